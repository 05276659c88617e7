import { describe, expect, test } from 'vitest';
import { COPY_A, COPY_B, COPY_C, feedback, review, TWO_COPIES } from '../../support/builders.js';
import { codesOf, filesToSync, runBot, startGitHub } from '../../support/harness.js';

const PATH = 'reviews/a.feedback.json';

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
    ['overwritten and then restored', [{ [PATH]: COPY_B }, { [PATH]: COPY_A }, { [PATH]: COPY_B }]],
  ])('answers that are %s within one push need a choice', async (_, commits) => {
    const report = await (await pushed(commits, host)).run();
    expect([codesOf(report), report.reviews[0].copies.map(({ dropped }) => dropped)]).toEqual([
      ['copies-agree'],
      [true, false],
    ]);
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

test('a hundred commits take one request more than one does, and none where nothing is ours', async () => {
  const cost = async (commits) => {
    const { github, run } = await pushed(commits);
    await run();
    return github.requests.length;
  };
  expect(await cost([...others(99), TWO_COPIES])).toBe((await cost([TWO_COPIES])) + 1);
  expect(await cost(others(300))).toBe(await cost(others(1)));
});
