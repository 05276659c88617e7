import { describe, expect, test } from 'vitest';
import { refuse } from '../../fake-github/rest.js';
import { COPY_A, COPY_B, COPY_C, feedback, page, review, TWO_COPIES } from '../../support/builders.js';
import { codesOf, filesToSync, runBot, startGitHub } from '../../support/harness.js';

const PATH = 'reviews/a.feedback.json';
const DEEP = 'docs/a/b/c/a.feedback.json';
const SENT = '2026-12-03T09:30:00Z';

/** A pull request with these commits, of which no run has seen any. */
async function pushed([first, ...later], { base = {}, ...state } = {}) {
  const github = Object.assign(await startGitHub(), state);
  github.pushTo('main', base);
  const pull = github.openPull(first);
  for (const changes of later) pull.push(changes);
  return { github, pull, run: async (event = pull.event()) => (await runBot(github, event)).report };
}

const others = (count) => Array.from({ length: count }, (_, n) => ({ 'notes.txt': `Note ${n}` }));

describe.each([{ hasGraphql: true }, { hasGraphql: false }])('%j', (host) => {
  test.each([
    ['overwritten', [{ [PATH]: COPY_A }, { [PATH]: COPY_B }]],
    [
      'overwritten at the top, among other commits',
      [...others(2), { 'feedback.json': COPY_A }, { 'feedback.json': COPY_B }, ...others(2)],
    ],
    ['replaced by a file of another name', [{ [PATH]: COPY_A }, { [PATH]: null, 'reviews/b.json': COPY_B }]],
    ['moved to another folder and overwritten', [{ [PATH]: COPY_A }, { [PATH]: null, 'feedback/b.json': COPY_B }]],
    [
      'moved out of a deep folder that is gone, among other changes',
      [
        { [DEEP]: COPY_A, 'docs/a/text.md': '1' },
        { [DEEP]: null, 'docs/a/text.md': '2' },
        ...others(2),
        { [PATH]: COPY_B },
      ],
    ],
    ['moved from the top', [{ 'feedback.json': COPY_A }, { 'feedback.json': null, [DEEP]: COPY_B }]],
    [
      'in a page beside a review, and both are gone',
      [
        {
          'old/review.json': review(),
          'old/sam.html': page(review(), { exportedAt: SENT, verdicts: { voucher: 'disagree' } }),
        },
        { 'old/review.json': null, 'old/sam.html': null, [PATH]: COPY_B },
      ],
    ],
    ['overwritten and then restored', [{ [PATH]: COPY_B }, { [PATH]: COPY_A }, { [PATH]: COPY_B }]],
  ])('answers that are %s within one push need a choice', async (_, commits) => {
    const report = await (await pushed(commits, host)).run();
    expect([codesOf(report), report.reviews[0].copies.map(({ dropped }) => dropped)]).toEqual([
      ['copies-agree'],
      [true, false],
    ]);
  });

  test('files that would not have counted are left alone', async () => {
    const paths = ['data/a.json', 'site/node_modules/a/feedback.json'];
    const holding = (content) => Object.fromEntries(paths.map((path) => [path, content]));
    expect(codesOf(await (await pushed([holding(COPY_A), holding(null), { [PATH]: COPY_B }], host)).run())).toEqual([]);
  });

  test("the base branch's earlier answers are not the pull request's", async () => {
    const { github, pull, run } = await pushed(others(2), { ...host, base: { [PATH]: COPY_A } });
    github.pushTo('main', { [PATH]: COPY_B });
    pull.head = github.git.commit(pull.head, { [PATH]: COPY_B }, { merged: pull.tip });
    expect(codesOf(await run(pull.push({ 'reviews/same.feedback.json': COPY_B })))).toEqual([]);
  });
});

test('they are remembered across a force push, and the chosen ones must be restored', async () => {
  const { pull, run } = await pushed([{ [PATH]: COPY_A }, { [PATH]: COPY_B }]);
  await run();
  expect(codesOf(await run(pull.rebase()))).toEqual(['copies-agree']);
  expect(codesOf(await run(pull.say('maya', `/rounds choose ${pull.codes[0]}`)))).toContain('chosen-copy-is-present');
  expect((await run(pull.say('maya', `/rounds choose ${pull.codes[1]}`))).gate).toBe('pass');
});

test('answers that a merge within the branch threw away compete', async () => {
  const { github, pull, run } = await pushed([{ [PATH]: COPY_B }]);
  const theirs = github.git.commit(pull.tip, { [PATH]: COPY_A });
  pull.head = github.git.commit(pull.head, {}, { merged: theirs });
  expect(codesOf(await run())).toEqual(['copies-agree']);
});

test.each([
  ['completed', feedback(review(), { limit: 'agree' })],
  ['reformatted', JSON.stringify(COPY_B)],
  ['mended', `${JSON.stringify(COPY_B)},`],
])('answers that were only %s pass', async (_, before) => {
  expect(codesOf(await (await pushed([{ [PATH]: before }, { [PATH]: COPY_B }])).run())).toEqual([]);
});

test('a file for another review that came and went is left alone', async () => {
  const other = { 'reviews/other.json': feedback(review('other')) };
  const { run } = await pushed([other, { 'reviews/other.json': null, [PATH]: COPY_B }]);
  expect(await run()).toMatchObject({ findings: [], reviews: [{ id: 'refunds' }] });
});

test.each([
  ['amended', (code) => `/rounds answer ${code}\n1 agree`],
  ['withdrawn', () => '/rounds withdraw'],
])('answers by comment that were %s need no choice', async (_, command) => {
  const { github, pull, run } = await pushed([{ 'reviews/review.json': review() }]);
  const { answerCode } = (await run()).reviews[0];
  await run(pull.say('tess', `/rounds answer ${answerCode}\n1 disagree: No.\n2-3 agree`));
  pull.push(await filesToSync(github, pull));
  await run(pull.say('tess', command(answerCode)));
  expect(codesOf(await run(pull.push({ ...(await filesToSync(github, pull)), [PATH]: COPY_B })))).toEqual([]);
});

test('a copy that lost in a closed pull request from the branch does not come back', async () => {
  const { github, pull, run } = await pushed([{ [PATH]: COPY_A }, { [PATH]: COPY_B }]);
  await run();
  await run(pull.say('maya', `/rounds choose ${pull.codes[1]}`));
  pull.close();
  expect(codesOf(await run(github.openFromBranchOf(pull).event()))).toEqual([]);
});

test('a copy that lost before the branch was squashed and used again does not come back', async () => {
  const half = feedback(review(), { limit: 'agree' });
  const { github, pull, run } = await pushed([{ [PATH]: COPY_C }, { [PATH]: half }]);
  await run();
  await run(pull.say('maya', `/rounds choose ${pull.codes[0]}`));
  pull.merge();
  const next = github.openFromBranchOf(pull);
  next.head = github.git.commit(next.head, {}, { merged: next.tip });
  expect((await run(next.push({ [PATH]: COPY_B }))).gate).toBe('pass');
});

test.each([
  [248, ['copies-agree']],
  [249, ['copies-agree', 'warning all-commits-are-read']],
])('with %i more commits, the findings are %j', async (count, codes) => {
  expect(codesOf(await (await pushed([{ [PATH]: COPY_A }, { [PATH]: COPY_B }, ...others(count)])).run())).toEqual(
    codes,
  );
});

test('a query that times out is split', async () => {
  const { github, run } = await pushed([{ [PATH]: COPY_A }, ...others(40), { [PATH]: COPY_B }]);
  github.limits.graphqlLookUps = 30;
  expect(codesOf(await run())).toEqual(['copies-agree']);
});

test('where even small queries time out, the commits are read one by one', async () => {
  const { github, run } = await pushed([{ [DEEP]: COPY_A }, { [DEEP]: null }, { [PATH]: COPY_B }]);
  github.intercept = ({ body }) => (body?.query?.includes('on Tree') ? refuse(502, 'Too slow') : undefined);
  expect(codesOf(await run())).toEqual(['copies-agree']);
});

test('a long list of commits that GraphQL refuses is read through REST', async () => {
  const { github, run } = await pushed([{ [PATH]: COPY_A }, ...others(100), { [PATH]: COPY_B }]);
  github.intercept = ({ body }) =>
    body?.query?.includes('first: 250') ? { body: { errors: [{ message: 'Too many records.' }] } } : undefined;
  expect(codesOf(await run())).toEqual(['copies-agree']);
});

test('more folders than can be looked through give a warning, and those with our files come first', async () => {
  const vendored = Object.fromEntries(Array.from({ length: 1600 }, (_, n) => [`vendor/${n}/index.js`, 'code']));
  const { run } = await pushed([{ ...vendored, [PATH]: COPY_A }, { [PATH]: COPY_B }]);
  expect(codesOf(await run())).toEqual(['copies-agree', 'warning all-commits-are-read']);
});

async function cost(commits) {
  const { github, run } = await pushed(commits);
  await run();
  return github.requests.length;
}

test('commits that change code in many folders take one request more than one does', async () => {
  const code = Array.from({ length: 10 }, (_, n) => ({ [`src/shop/part-${n}/lib/index.ts`]: 'code' }));
  expect(await cost([...code, TWO_COPIES])).toBe((await cost([TWO_COPIES])) + 1);
});

test('250 commits take three more', async () => {
  expect(await cost([{ [PATH]: COPY_A }, ...others(248), { [PATH]: COPY_B }])).toBe((await cost([TWO_COPIES])) + 3);
});

test('a hundred commits take one request more than one does, and none where nothing is ours', async () => {
  expect(await cost([...others(99), TWO_COPIES])).toBe((await cost([TWO_COPIES])) + 1);
  expect(await cost(others(300))).toBe(await cost(others(1)));
});
