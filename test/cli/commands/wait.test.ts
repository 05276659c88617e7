import { describe, expect, test } from 'vitest';
import { feedback } from '../../support/builders.js';
import { commitAll, git, hasGit, writeFiles } from '../../support/checkout.js';
import { PLAN, PLAN_PATH, reviewOf } from '../../support/documents.js';
import { folderWith, runBot, startGitHub, until } from '../../support/harness.js';
import { cli } from '../../support/process.js';

const ASKED = reviewOf(PLAN);
const FILES = { [PLAN_PATH]: PLAN, 'docs/refunds.review.json': ASKED };
const AGREED = { 'docs/a.feedback.json': feedback(ASKED, { '*': 'agree' }, { picks: { payout: 'to-the-card' } }) };

async function askedPull(inputs = {}) {
  const github = await startGitHub();
  github.required.branches = ['main'];
  const pull = github.openPull(FILES);
  await runBot(github, pull.event(), inputs);
  const cwd = folderWith(FILES);
  const env = { GITHUB_API_URL: github.apiUrl, GITHUB_TOKEN: 'maya-token', REVIEW_ROUNDS_RETRY_DELAY_MS: '1' };
  const wait = (...args) =>
    cli(['wait', '--pr', `acme/shop#${pull.number}`, '--interval', '0.05', ...args], { cwd, env });
  const answer = (login, lines) =>
    runBot(github, pull.say(login, `${/^\/rounds answer \w+$/m.exec(pull.report)[0]}\n${lines}`), inputs);
  /** Returns once `wait` has looked a few more times. */
  const whileWaiting = async () => {
    const polls = () => github.requests.filter(({ route }) => route === 'POST /graphql').length;
    const before = polls();
    await until(() => expect(polls()).toBeGreaterThan(before + 8));
  };
  return { github, pull, cwd, wait, answer, whileWaiting };
}

test('returns with the gaps and the commands once everyone has answered, through a fault, at one request a poll', async () => {
  const { github, wait, answer, whileWaiting } = await askedPull({ reviewers: 'sam, noor' });
  const waiting = wait();
  // The reviewers are only in the bot's workflow, so it is the bot's word that keeps this waiting.
  await answer('sam', '1 disagree: Too harsh.');
  await whileWaiting();
  await whileWaiting();
  github.forgetRequests();
  await whileWaiting();
  expect(github.requests.filter(({ route, isWrite }) => isWrite || route !== 'POST /graphql')).toEqual([]);

  github.intercept = () => ({ status: 502, body: {} });
  await whileWaiting();
  github.intercept = undefined;
  await answer('noor', '1 disagree: Too harsh.');
  const { code, stdout, stderr } = await waiting;
  expect([code, stderr]).toEqual([0, expect.stringContaining('Trying again')]);
  expect(stdout).toMatch(
    /Too harsh\.[\s\S]*\n {2}review-rounds sync --pr 'acme\/shop#\d+'\n {2}# Edit docs\/plan.md.*\n {2}review-rounds next refunds --out docs\/refunds-r2.review.json\n/,
  );
});

test('a poll that finds nothing new is one request, however many comments there are', async () => {
  const { github, pull, wait, answer, whileWaiting } = await askedPull({ reviewers: 'sam' });
  for (let n = 0; n < 250; n++) pull.say('noor', `Remark ${n}`);
  const waiting = wait();
  await whileWaiting();
  await whileWaiting();
  github.forgetRequests();
  await whileWaiting();
  expect(github.requests.filter(({ body }) => !body?.query?.includes('comments(last: 100)'))).toEqual([]);
  await answer('sam', '1 disagree: Too harsh.');
  expect((await waiting).code).toBe(0);
});

test('exits 3 when the time is up, and says whom it waits for', async () => {
  const { github, wait } = await askedPull();
  github.openPull({ '.github/review-rounds.yml': 'reviewers: [sam, noor]' }).merge();
  const { code, stdout, stderr } = await wait('--timeout', '0', '--format', 'json');
  expect([code, JSON.parse(stdout).reviews[0].turn]).toEqual([3, 'reviewer']);
  expect(stderr).toContain('Still waiting for the answers of sam, noor.');
});

test("waits for the bot to check the last push, and then finds that it is nobody's turn", async () => {
  const { github, pull, wait } = await askedPull();
  const pushed = pull.push(AGREED);
  expect(await wait('--timeout', '0')).toMatchObject({ code: 3, stderr: expect.stringContaining('the bot to check') });
  await runBot(github, pushed);
  expect(await wait()).toMatchObject({ code: 0, stdout: expect.stringContaining("It is nobody's turn") });
});

test.skipIf(!hasGit)('waits while the host still gives the commit from before the push', async () => {
  const { github, pull, cwd, wait } = await askedPull();
  const push = () => git(commitAll(writeFiles(cwd, AGREED)), 'push', '--set-upstream', 'origin', 'main');
  const remote = folderWith({});
  git(remote, 'init', '--bare');
  git(commitAll(cwd), 'remote', 'add', 'origin', remote);
  push();
  // The fake's commit takes the name of the real one.
  await runBot(github, pull.push(AGREED));
  const first = git(cwd, 'rev-parse', 'HEAD').trim();
  github.git.commits.set(first, { ...github.git.commits.get(pull.head), sha: first });
  pull.head = first;
  await runBot(github, pull.event());
  expect((await wait('--timeout', '0')).code).toBe(0);
  push();
  expect(await wait('--timeout', '0')).toMatchObject({ code: 3, stderr: expect.stringContaining('your last push') });
});

test.skipIf(!hasGit)('asks for a pull in place of a sync where the bot commits the answers', async () => {
  const { cwd, wait, answer } = await askedPull({ commit: 'true' });
  commitAll(cwd);
  await answer('maya', '1 disagree');
  expect((await wait()).stdout).toMatch(/Next:\n {2}git pull\n {2}# Edit docs\/plan.md.*\n {2}review-rounds next /);
});

describe('exits 2', () => {
  test('once the pull request is closed', async () => {
    const { pull, wait, whileWaiting } = await askedPull();
    const waiting = wait();
    await whileWaiting();
    pull.close();
    expect(await waiting).toMatchObject({ code: 2, stderr: expect.stringContaining('is closed') });
  });

  test('on a time that is no number, and where the server never answers', async () => {
    const { github, wait } = await askedPull();
    expect(await wait('--timeout', '9m')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--timeout: "9m"'),
    });
    github.intercept = () => 'reset';
    expect((await wait()).code).toBe(2);
  });
});

test('turn-changed is true in the one run that passes the turn on', async () => {
  const github = await startGitHub();
  const pull = github.openPull(FILES);
  const changes = [];
  for (const event of [
    () => pull.event(),
    () => pull.push({ 'a.txt': 'a' }),
    () => pull.push(AGREED),
    () => pull.event(),
  ])
    changes.push((await runBot(github, event())).turnChanged);
  expect(changes).toEqual([true, false, true, false]);
});
