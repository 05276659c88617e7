// Holds the gate to what git itself makes of two branches.
import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { edited, feedback, item, review } from '../../support/builders.js';
import { commitAll, git, hasGit, writeFiles } from '../../support/checkout.js';
import { folderWith, runBot, startGitHub } from '../../support/harness.js';
import { cli } from '../../support/process.js';

const ASKED = review(
  'refunds',
  ['a', 'b', 'c', 'd'].map((id) => item(id, { summary: `Summary ${id}`, ref: `src/${id}.ts:1` })),
);
const ANSWERED = feedback(ASKED, { a: ['disagree', 'First thoughts.'], '*': 'agree' });

const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name.endsWith('.json'))
      .map((name) => [name, readFileSync(`${folder}/${name}`, 'utf8')]),
  );
const answersIn = (files) => Object.values(files).flatMap((text) => JSON.stringify(JSON.parse(text).responses) ?? []);
const noted = (text, at, note) => edited(JSON.parse(text), (file) => Object.assign(file.responses[at], { note }));

/** Each is given the files and one of the copies, and returns the changes. */
const EDITS = {
  note: (files, copy, at, side) => ({ [copy]: noted(files[copy], at, `Noted on ${side}.`) }),
  rename: (files, copy, _, side) => ({ [copy]: null, [`${side}-${copy}`]: files[copy] }),
  'rename and note': (files, copy, at, side) => ({
    [copy]: null,
    [`${side}-${copy}`]: noted(files[copy], at, `Moved on ${side}.`),
  }),
  add: (files, copy, at, side) => ({ [`${side}.feedback.json`]: noted(files[copy], at, `Added on ${side}.`) }),
  delete: (_, copy) => ({ [copy]: null }),
  reword: (files, _, at, side) => ({
    'review.json': edited(JSON.parse(files['review.json']), ({ items }) =>
      Object.assign(items[at], { summary: `From ${side}.` }),
    ),
  }),
};
const edits = fc.array(
  fc.record({ kind: fc.constantFrom('note', 'note', 'note', ...Object.keys(EDITS)), at: fc.nat(3), nth: fc.nat(1) }),
  { minLength: 1, maxLength: 2 },
);

/** Returns whether git merged it without a conflict. */
function merges(folder, branch) {
  try {
    git(folder, 'merge', '--no-edit', branch);
    return true;
  } catch {
    git(folder, 'merge', '--abort');
    return false;
  }
}

/** A real repository, and its mirror on the fake GitHub. */
async function startRepository() {
  const folder = commitAll(folderWith({ 'review.json': ASKED, 'feedback.json': ANSWERED }));
  git(folder, 'branch', 'topic');
  const github = await startGitHub();
  github.pushTo('main', filesIn(folder));
  const pull = github.openPull({});
  const written = new Set(answersIn(filesIn(folder)));
  const mirrored = (commit) => ({
    ...Object.fromEntries([...github.git.files(commit).keys()].map((name) => [name, null])),
    ...filesIn(folder),
  });
  return {
    folder,
    github,
    pull,
    written,
    edit(side, { kind, at, nth }) {
      git(folder, 'switch', side);
      const files = filesIn(folder);
      const copies = Object.keys(files).filter((name) => name.includes('feedback'));
      if (copies.length === 0) return;
      commitAll(writeFiles(folder, EDITS[kind](files, copies[nth % copies.length], at, side)));
      for (const answers of answersIn(filesIn(folder))) written.add(answers);
      if (side === 'main') github.pushTo('main', mirrored(pull.tip));
      else pull.push(mirrored(pull.head));
    },
    updateBranch() {
      git(folder, 'switch', 'topic');
      if (merges(folder, 'main')) pull.head = github.git.commit(pull.head, mirrored(pull.head), { merged: pull.tip });
    },
  };
}

/** The report, after a maintainer has chosen if that is asked for. */
async function settle({ github, pull }, nth) {
  const { report } = await runBot(github, pull.event());
  const copies = report.reviews[0]?.copies ?? [];
  if (report.reviews[0]?.state !== 'undecided') return report;
  return (await runBot(github, pull.say('maya', `/rounds choose ${copies[nth % copies.length].code}`))).report;
}

async function expectSameInCheckout(folder, report, hasInventedAnswers) {
  const staying = report.reviews[0].copies.filter(({ dropped }) => !dropped);
  const chosen = staying.find((copy) => copy.chosen);
  const path = chosen && readdirSync(folder).find((name) => name.endsWith(chosen.paths[0]));
  const checked = await cli(['check', '--format', 'json', ...(path ? ['--chosen', path] : [])], { cwd: folder });
  const after = JSON.parse(checked.stdout).reviews[0].copies;
  expect([checked.code, after.map(({ digest }) => digest).sort()]).toEqual([
    0,
    staying.map(({ digest }) => digest).sort(),
  ]);
  if (after.length > 1) expect(after.find((copy) => copy.chosen).digest).toBe(chosen.digest);
  // Answers that nobody wrote stay only where a maintainer has seen them, and chosen among them.
  if (hasInventedAnswers) expect(chosen).toBeDefined();
}

test.skipIf(!hasGit)(
  "whenever the gate is green, git's own merge passes with the same chosen copy, and nobody's answers are invented",
  async () => {
    const outcomes = { merged: 0, blendStopped: 0 };
    const holds = async (onTopic, onMain, updates, nth) => {
      const repository = await startRepository();
      const { folder, written } = repository;
      for (const edit of onTopic) repository.edit('topic', edit);
      await settle(repository, nth);
      for (const edit of onMain) repository.edit('main', edit);
      if (updates) repository.updateBranch();
      const report = await settle(repository, nth + 1);

      git(folder, 'switch', 'main');
      if (!merges(folder, 'topic') || report.reviews.length === 0) return;
      const files = filesIn(folder);
      const invented = Object.keys(files).filter((name) =>
        answersIn({ [name]: files[name] }).some((answers) => !written.has(answers)),
      );
      if (report.gate !== 'pass') {
        outcomes.blendStopped += Math.sign(invented.length);
        return;
      }
      outcomes.merged++;
      await expectSameInCheckout(folder, report, invented.length > 0);
    };
    await fc.assert(fc.asyncProperty(edits, edits, fc.boolean(), fc.nat(2), holds), {
      seed: Number(process.env.MODEL_SEED ?? 11),
      numRuns: Number(process.env.MODEL_RUNS ?? 60),
      endOnFailure: true,
    });
    expect([outcomes.merged > 5, outcomes.blendStopped > 2]).toEqual([true, true]);
  },
);
