import { describe, expect, test } from 'vitest';
import { review } from '../../support/builders.js';
import { codesOf, filesToSync, runBot, startGitHub } from '../../support/harness.js';

const FILES = { 'reviews/review.json': review() };
const TESS = 'reviews/refunds.tess.feedback.json';

/** Tess has answered in the first pull request, which is then closed for a second from the same branch. */
async function replaced({ hasGraphql = true, owner = 'acme', beforeClosing = async () => {} } = {}) {
  const github = Object.assign(await startGitHub(), { hasGraphql });
  github.required.branches = ['main'];
  const run = async (event, inputs) => (await runBot(github, event, inputs))?.report;
  const first = github.openPull(FILES, { owner });
  const { answerCode } = (await run(first.event())).reviews[0];
  const answer = (pull, lines) => run(pull.say('tess', `/rounds answer ${answerCode}\n${lines}`));
  await answer(first, '1 disagree: Customers lose the rest.\n2-3 agree');
  await beforeClosing({ github, first, run, answer });
  first.close();
  return { github, first, second: github.openFromBranchOf(first), run, answer };
}

describe.each([{ hasGraphql: true }, { hasGraphql: false }, { owner: 'fork' }])('%j', (host) => {
  test('a new pull request from the branch is blocked until the answers are committed', async () => {
    const { github, first, second, run } = await replaced(host);
    const report = await run(second.event('opened'));
    expect([codesOf(report), second.status.state, report.uncommitted]).toMatchObject([
      ['answers-are-committed'],
      'failure',
      [{ by: 'tess', url: github.urlOf(first.replies[0]) }],
    ]);
    const files = await filesToSync(github, second);
    expect(files).toEqual({ [TESS]: expect.stringContaining('Customers lose the rest.') });
    expect([codesOf(await run(second.push(files))), second.status.state]).toEqual([[], 'success']);
  });
});

test.each([
  ['tess', '/rounds withdraw'],
  ['maya', '/rounds withdraw tess'],
])('%s can withdraw them from there, and that holds for a third', async (who, command) => {
  const { github, second, run } = await replaced();
  expect((await run(second.say(who, command))).gate).toBe('pass');
  second.close();
  expect((await run(github.openFromBranchOf(second).event())).gate).toBe('pass');
});

test('a further answer amends them, and competes with nothing', async () => {
  const { github, second, answer } = await replaced();
  const { reviews } = await answer(second, '2 disagree: Too low.');
  expect([reviews[0].copies.length, reviews[0].gaps.map(({ id }) => id)]).toEqual([1, ['voucher', 'limit']]);
  expect(Object.keys(await filesToSync(github, second))).toEqual([TESS]);
});

test('the bot commits them, where it may', async () => {
  const { github, second, run } = await replaced();
  await run(second.event(), { commit: 'true' });
  expect([github.git.files(second.head).has(TESS), second.status.state]).toEqual([true, 'success']);
});

test('they block only while the review is brought', async () => {
  const { second, run } = await replaced();
  expect((await run(second.forcePush({ 'other.review.json': review('other', ['tax']) }))).gate).toBe('pass');
  expect(codesOf(await run(second.push(FILES)))).toEqual(['answers-are-committed']);
});

test('a receipt that was deleted in the closed one still blocks', async () => {
  const { github, first, second, run } = await replaced();
  github.deleteComment(first.replies[0]);
  expect((await run(second.event())).uncommitted).toMatchObject([{ state: 'receipt-lost' }]);
});

test("another branch has none of them, nor has a fork's branch of the same name", async () => {
  const { github, first, run } = await replaced();
  const inFork = Object.assign(github.openPull(FILES, { owner: 'fork' }), { branch: first.branch });
  for (const pull of [github.openPull(FILES), inFork]) expect((await run(pull.event())).gate).toBe('pass');
});

test('what was amended in the closed one needs no choice, though its commits are still there', async () => {
  const beforeClosing = async ({ github, first, run, answer }) => {
    await run(first.push(await filesToSync(github, first)));
    await answer(first, '1 agree');
    await run(first.push(await filesToSync(github, first)));
  };
  const { second, run } = await replaced({ beforeClosing });
  expect(codesOf(await run(second.event()))).toEqual([]);
});

test('once the branch is merged, what was withdrawn before stays withdrawn', async () => {
  const { github, second, run } = await replaced();
  await run(second.say('tess', '/rounds withdraw'));
  second.merge();
  const third = github.openFromBranchOf(second);
  expect((await run(third.forcePush({ 'reviews/review.json': review('refunds', ['voucher']) }))).gate).toBe('pass');
});

test('a merge group knows of them too', async () => {
  const { github, second, run } = await replaced();
  expect((await run(github.enqueue(second)[0])).gate).toBe('blocked');
  await run(second.say('tess', '/rounds withdraw'));
  expect((await run(github.enqueue(second)[0])).gate).toBe('pass');
});

test('if they cannot be read, the status is an error', async () => {
  const { github, second, run } = await replaced();
  github.outages.set('GET /repos/{owner}/{repo}/pulls', Infinity);
  await run(second.event());
  expect(second.status.state).toBe('error');
});
