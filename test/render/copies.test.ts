import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { COPY_A, COPY_B, edited, feedback, fullReview, review } from '../support/builders.js';
import { exampleFiles } from '../support/examples.js';
import { answersTo } from '../support/generators.js';
import { reportOn, runBot, startGitHub } from '../support/harness.js';
import { VIEW } from '../support/hostile.js';

const withoutLinks = (markdown) => markdown.replace(/\[([^\]]*)\]\(https[^)]*\)/g, '$1');
const commentOn = (files, options) => withoutLinks(renderMarkdown(reportOn(files, options), VIEW, COMMENT_LIMIT));
const unfolded = (comment) => comment.replace(/<details>[\s\S]*?<\/details>/g, '');
const filesOf = (copies) => Object.fromEntries(copies.map((copy, n) => [`${n}.feedback.json`, copy]));
const namesIn = (comment) =>
  [...comment.matchAll(/^\*\*(.*?)\*\*.*\n\n```\n\/rounds choose/gm)].map(([, name]) => name);
const copyBy = (respondent, n) =>
  feedback(review(), { voucher: ['disagree', `Note ${n}.`], '*': 'agree' }, { respondent });

test('the likeliest command comes first, then conflicts and other gaps, and the codes last', () => {
  const comment = commentOn(exampleFiles('two-reviewers'));
  expect(comment.split('<details><summary>Questions')[0].match(/^(\/rounds choose|#### .*|<details>.*)/gm)).toEqual([
    ...Array(3).fill('/rounds choose'),
    '#### Conflicts (3)',
    '#### Other gaps (4)',
    '<details><summary>Other differences (5)</summary>',
    '#### Or let one copy count',
    '/rounds choose',
    '/rounds choose',
  ]);
  expect(comment).toContain('**Ines**, Store manager, 8 Dec · 5 Agree, 2 Partly agree, 2 Disagree, 1 not answered');
});

test('only different verdicts and different picks are conflicts', () => {
  const copies = [
    feedback(
      fullReview(),
      { voucher: 'agree', limit: ['agree', 'Yes.'], invoice: 'disagree' },
      { picks: { payout: 'card' } },
    ),
    feedback(fullReview(), { voucher: 'partly', limit: 'agree' }, { picks: { payout: 'credit' } }),
  ];
  const [{ differences }] = reportOn(filesOf(copies)).reviews;
  expect(Object.fromEntries(differences.map(({ id, conflict }) => [id, conflict]))).toEqual({
    voucher: true,
    limit: false,
    invoice: false,
    payout: true,
  });
});

test('a picked option with a note is not called unanswered', () => {
  const copies = ['Quick.', 'Cheap.'].map((note) =>
    feedback(
      fullReview(),
      { card: ['unset', note], credit: 'unset', purge: 'approve', '*': 'partly' },
      { picks: { payout: 'card' } },
    ),
  );
  const comment = commentOn(filesOf(copies));
  expect(comment).toContain('picked: Quick.');
  expect(comment).not.toMatch(/not answered/i);
});

describe('a copy is called', () => {
  const sam = { name: 'Sam' };
  test.each([
    ['by its name, or else its role', [sam, { role: 'Finance' }, undefined], ['Sam', 'Finance', 'Copy C']],
    ['by a letter without either', [undefined, undefined], ['Copy A', 'Copy B']],
    [
      'by name and role where only the roles differ',
      [
        { ...sam, role: 'Support' },
        { ...sam, role: 'Legal' },
      ],
      ['Sam, Support', 'Sam, Legal'],
    ],
    ['by name and letter where the names are the same', [sam, { name: 'sam ' }], ['Sam (copy A)', 'sam (copy B)']],
    [
      'by its letter too where its name could pass for another',
      [{ name: 'Copy B' }, undefined],
      ['Copy B (copy A)', 'Copy B'],
    ],
  ])('%s', (_, respondents, names) => {
    expect(namesIn(commentOn(filesOf(respondents.map(copyBy))))).toEqual(names);
  });
});

test('twenty copies each have a command and their note, and what they share is said once', () => {
  const copies = Array.from({ length: 20 }, (_, n) =>
    feedback(
      review(),
      { voucher: ['disagree', `Note ${n}.`], limit: 'agree' },
      { respondent: { name: `Person ${n}` } },
    ),
  );
  const comment = unfolded(commentOn(filesOf(copies)));
  expect([new Set(namesIn(comment)).size, comment.match(/Disagree: Note \d+\./g).length]).toEqual([20, 20]);
  expect(comment).toContain('Not answered: About invoice (all 20)');
});

test("a replaced copy says so, and is told from the same person's new one", async () => {
  const github = await startGitHub();
  const respondent = { name: 'Sam' };
  github.pushTo('main', { 'feedback.json': { ...COPY_A, respondent } });
  const pull = github.openPull({ 'feedback.json': { ...COPY_B, respondent } });
  await runBot(github, pull.event());
  expect(pull.report).toMatch(/^\*\*Sam \(copy \w\)\*\*, .*3 Dec, overwritten or removed here · 2 Agree, 1 Disagree$/m);
  expect(pull.report).toMatch(/❌ \*\*Sam \(copy \w\)\*\* · Disagree: Customers lose the rest/);
});

test("no line of a note can pass for another person's", () => {
  const forged = feedback(
    review(),
    { voucher: ['disagree', 'No.\n✅ **Noor** · Agree'] },
    { respondent: { name: 'Sam' } },
  );
  const comment = commentOn(filesOf([forged, copyBy({ name: 'Noor' }, 1)]));
  expect(comment).toContain('No. ↵ ✅ \\*\\*Noor\\*\\* · Agree');
});

test('after a choice, a settled item names who dissents, and each note is shown once', () => {
  const comment = commentOn(filesOf([{ ...COPY_A, respondent: { name: 'Sam' } }, COPY_B]), {
    chosen: ['1.feedback.json'],
  });
  expect(comment).toMatch(/Settled[\s\S]*About voucher.* Agree, with dissent from Sam\n/);
  expect(comment.match(/Customers lose the rest/g)).toHaveLength(1);
});

function expectInSight(copy, copies, comment) {
  const rows = unfolded(comment)
    .replace(/\b\d+[a-z]?\. /g, '')
    .split(/\n(?= *- |⬜)/);
  const who = `(${copy.respondent.name}|[Bb]oth|[Aa]ll \\d)`;
  const isShown = (title, said) =>
    rows.some(
      (row) => new RegExp(`^ *- (\\*\\*${title}\\*\\*|Also)`).test(row) && new RegExp(`${who}.*· ${said}`).test(row),
    );
  const isListed = (title) => rows.some((row) => new RegExp(`^⬜.*${title} \\([^)]*${who}`).test(row));
  for (const id of copy.gaps) {
    const gap = [...copy.responses, ...copy.addedItems, ...copy.layerVerdicts].find(
      (each) => (each.itemId ?? each.id) === id,
    );
    const title = gap.title ?? `${gap.stepTitle}: ${gap.entry}`;
    const label = { agree: 'Agree \\(a real problem\\)', disagree: 'Disagree', unset: '(not answered|raised this)' }[
      gap.verdict
    ];
    const section = gap.sectionId === 'payout' && 'How refunds are paid';
    const isBare = gap.verdict === 'unset' && !gap.note;
    const isAnsweredByAnother =
      gap.itemId &&
      copies.some(
        (other) =>
          !other.gaps.includes(id) || other.responses.some((each) => each.itemId === id && each.verdict !== 'unset'),
      );
    const hasRow = (name) => rows.some((row) => row.startsWith(`- **${name}**`));
    const isCompact =
      isBare &&
      (isAnsweredByAnother ||
        hasRow(title) ||
        isListed(title) ||
        (section && (isListed(section) || hasRow(section) || hasRow('About card') || hasRow('About credit'))));
    expect(
      isCompact || isShown(title, `${label}${gap.note ? `: ${gap.note}` : ''}`),
      `${copy.respondent.name} on ${id}\n${comment}`,
    ).toBe(true);
  }
  if (copy.choices[0].followedRecommendation === false)
    expect(isShown('How refunds are paid', 'About credit, against the recommendation'), comment).toBe(true);
}

test('no objection, overruled recommendation or question that nobody answered is folded, and nothing appears twice', () => {
  const asked = fullReview();
  const NAMES = ['Ada', 'Ben', 'Cy', 'Dee'];
  // A note is its writer's own, or one that all who have it share. Either way it belongs to one answer.
  const signed = (copy, n) =>
    edited(
      { ...copy, respondent: { name: NAMES[n] } },
      ({ responses, addedItems, layerVerdicts, comments, requests }) => {
        for (const answer of [...responses, ...addedItems, ...layerVerdicts, ...comments]) {
          const subject = answer.itemId ?? answer.title ?? answer.id;
          const writer = answer.note === 'A note.' ? `all who say ${answer.verdict}` : NAMES[n];
          if (answer.note) answer.note = `«${writer} on ${subject}»`;
        }
        for (const request of requests) request.note = `«${request.kind} of ${request.itemId}»`;
      },
    );
  const holds = (generated) => {
    const copies = generated.map(signed);
    const comment = commentOn({ 'review.json': asked, ...filesOf(copies) });
    fc.pre(comment.includes('copies of the answers differ'));
    const notes = comment.match(/«.*?»/g) ?? [];
    expect(notes).toEqual([...new Set(notes)]);
    const numbers = [...unfolded(comment).matchAll(/(?:^- \*\*|: | · )(\d+)[a-z]?\. /gm)].map(([, number]) => number);
    expect(numbers, comment).toEqual([...new Set(numbers)]);
    for (const copy of copies) expectInSight(copy, copies, comment);
  };
  fc.assert(fc.property(fc.array(answersTo(asked), { minLength: 2, maxLength: 4 }), holds), { seed: 13, numRuns: 150 });
});
