import { describe, expect, test } from 'vitest';
import { buildCheckRun } from '../../../src/app/check-run.js';
import { refuse } from '../../fake-github/rest.js';
import { COPY_A, COPY_B, review } from '../../support/builders.js';
import { runBot, startGitHub } from '../../support/harness.js';

/** One commit, against `main`, where a rival copy blocks it, and against `release`, where it passes. */
async function twoPulls({ hasGraphql = true, branch = undefined } = {}) {
  const github = Object.assign(await startGitHub(), { hasGraphql });
  github.branches.set('release', github.tipOf('main'));
  const blocked = github.openPull({ 'b.feedback.json': COPY_B });
  github.pushTo('main', { 'a.feedback.json': COPY_A });
  const passing = github.openFromBranchOf(blocked, { base: 'release' });
  passing.branch = branch ?? passing.branch;
  return { github, blocked, passing, run: (event) => runBot(github, event) };
}

describe.each([{}, { hasGraphql: false }, { branch: 'other' }, { hasGraphql: false, branch: 'other' }])(
  '%j',
  (host) => {
    test('a shared commit has the worse result, until one is closed and the other is checked again', async () => {
      const { blocked, passing, run } = await twoPulls(host);
      await run(blocked.event());
      await run(passing.event());
      expect(blocked.status).toMatchObject({
        state: 'failure',
        description: 'Pull request 1 has the same commit. Blocked until a maintainer chooses a copy',
        target_url: expect.stringMatching(/\/pull\/1$/),
      });
      blocked.close();
      await run(passing.say('will', '/rounds check'));
      expect(passing.status.state).toBe('success');
    });
  },
);

test('it is never green in between, whichever runs first, and turns green once both pass', async () => {
  const { github, blocked, passing, run } = await twoPulls();
  const result = await run(passing.event());
  expect(buildCheckRun(result, passing.head, { kind: 'pull' }, 'review-rounds', '').conclusion).toBe('failure');
  await run(blocked.event());
  expect(github.statuses.map(({ state }) => state)).toEqual(['failure', 'failure']);
  await run(blocked.say('maya', `/rounds choose ${blocked.codes[0]}`));
  expect(passing.status.state).toBe('success');
});

test('one that cannot be checked gives the commit its error', async () => {
  const { github, passing, run } = await twoPulls();
  github.intercept = ({ url }) => (url.pathname.endsWith('/1/files') ? refuse(500, 'Oh') : undefined);
  await run(passing.event());
  expect(passing.status).toMatchObject({ state: 'error', description: expect.stringContaining('Pull request 1') });
});

async function askedTwice() {
  const github = await startGitHub();
  const first = github.openPull({ 'review.json': review() });
  const run = (event) => runBot(github, event);
  const { answerCode } = (await run(first.event())).report.reviews[0];
  const answer = () => run(first.say('tess', `/rounds answer ${answerCode}\n1-3 agree`));
  return { github, first, second: github.openFromBranchOf(first), run, answer };
}

test('answers in one of two open pull requests block both, and can be withdrawn in either', async () => {
  const { first, second, run, answer } = await askedTwice();
  await answer();
  await run(second.event());
  expect(first.status.state).toBe('failure');
  await run(second.say('tess', '/rounds withdraw'));
  await run(first.event());
  expect(first.status.state).toBe('success');
});

test("a receipt that could not be posted in one keeps the commit red through the other's run", async () => {
  const { first, second, run, answer } = await askedTwice();
  first.locked = true;
  await answer();
  await run(second.event());
  expect(first.status.state).toBe('failure');
});

test("a green that lands after the other's red is put right", async () => {
  const { github, first, second, run, answer } = await askedTwice();
  github.intercept = async ({ route }) => {
    if (!route.includes('/statuses/')) return;
    github.intercept = undefined;
    await answer();
  };
  await run(second.event());
  expect([github.statuses.at(-2).state, first.status.state]).toEqual(['success', 'failure']);
});
