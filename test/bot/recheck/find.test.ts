import { describe, expect, test } from 'vitest';
import { endStoppedJob, fanOutRechecks } from '../../../src/app/run-job.js';
import { taskForEvent } from '../../../src/bot/events.js';
import { configureBot, createSetUp } from '../../../src/bot/set-up.js';
import { refuse } from '../../fake-github/rest.js';
import { COPY_A, COPY_B, feedback, item, nextRound, page, review } from '../../support/builders.js';
import { forgeOn, runBot, startGitHub } from '../../support/harness.js';
import { pushAmidManyPulls } from '../../support/many-pulls.js';

const SCHEDULE = { name: 'schedule', payload: {} };
const ANSWERS = { 'reviews/a.feedback.json': COPY_A };
const OTHER = { 'reviews/other.feedback.json': feedback(review('other')) };
const PAGE = page(review(), { exportedAt: '2026-12-03T09:30:00Z', verdicts: { voucher: 'partly' } });

/** The numbers of the pull requests that a run reads one by one. */
async function checkedOn(github, event) {
  github.forgetRequests();
  await runBot(github, event);
  const numbers = github.requests.flatMap(({ body, route, parameters }) =>
    route.endsWith('/pulls/{pull_number}') ? Number(parameters.at(-1)) : (body?.variables?.number ?? []),
  );
  return [...new Set(numbers)].sort((a, b) => a - b);
}

test('a push that affects 3 of 1,000 open pull requests takes at most 60 requests', async () => {
  const github = await startGitHub();
  const { affected, push } = pushAmidManyPulls(github);
  expect(await checkedOn(github, push)).toEqual(affected.map(({ number }) => number));
  expect(affected.map(({ status }) => status.state)).toEqual(['failure', 'failure', 'failure']);
  expect(github.requests.length).toBeLessThanOrEqual(60);
});

describe.each([true, false])('with GraphQL: %s', (hasGraphql) => {
  const second = nextRound(review(), ['voucher']);
  const decision = { review: 'refunds', itemId: 'voucher', title: 'About voucher', verdict: 'agree' };
  const quoting = review('quoting', [
    item('fee', { affects: [{ decision, effect: 'depends-on', why: 'It sets the fee.' }] }),
  ]);
  const manyFiles = Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`a/${n}.txt`, `${n}`]));

  async function started(onBase = {}) {
    const github = Object.assign(await startGitHub(), { hasGraphql });
    github.pushTo('main', { 'reviews/refunds.review.json': review(), ...onBase });
    return github;
  }

  test.each([
    ['a copy in another folder', {}, { 'b.feedback.json': COPY_B }],
    ['a copy past the first page of files', {}, { ...manyFiles, 'z.feedback.json': COPY_B }],
    ['a removed copy', { 'b.feedback.json': COPY_B }, { 'b.feedback.json': null }],
    ['a copy renamed out of our names', { 'b.feedback.json': COPY_B }, { 'b.feedback.json': null, 'b.txt': COPY_B }],
    ['a page beside a candidate', {}, { 'reviews/sam.html': PAGE }],
    ['a round two steps on', { '2.review.json': second }, { '3.review.json': nextRound(second, ['voucher']) }],
    ['a quote of the review', {}, { 'quoting.review.json': quoting }],
    ['a round before one that quotes it', { 'q.review.json': { ...quoting, continues: 'other' } }, OTHER],
    ['another review under the same path', {}, { 'reviews/a.feedback.json': feedback(review('other')) }],
    [
      'a file that GraphQL cannot give',
      {},
      { 'b.feedback.json': Buffer.from(`\ufeff${JSON.stringify(COPY_B)}`, 'utf16le') },
    ],
  ])('a push rechecks a pull request with %s, and no bystander', async (_, onBase, files) => {
    const github = await started(onBase);
    github.openPull(files);
    github.openPull({ ...manyFiles, 'README.md': null, 'READ.md': 'A shop.\n' });
    // Without GraphQL, a file's content is only seen in a check.
    if (hasGraphql)
      github.openPull({ 'reviews/third.review.json': review('third'), 'reviews/index.html': '<p>Hello</p>' });
    expect(await checkedOn(github, github.pushTo('main', ANSWERS))).toEqual([1]);
  });

  test('a page begins to count when a push puts a candidate beside it', async () => {
    const github = await started(ANSWERS);
    const pull = github.openPull({ 'inbox/sam.html': PAGE });
    await runBot(github, github.pushTo('main', { 'inbox/other.review.json': review('other') }));
    expect(pull.status.state).toBe('failure');
  });

  test('a copy that only our comment remembers ties a pull request to its review', async () => {
    const github = await started();
    const pull = github.openPull({ 'b.feedback.json': COPY_B });
    await runBot(github, pull.event());
    await runBot(github, pull.forcePush({ 'other.txt': 'x' }));
    expect(await checkedOn(github, github.pushTo('main', OTHER))).toEqual([]);
    expect(await checkedOn(github, github.pushTo('main', ANSWERS))).toEqual([1]);
  });

  test('so do answers by comment', async () => {
    const github = await started();
    const pull = github.openPull({ 'reviews/refunds.review.json': JSON.stringify(review()) });
    const [{ answerCode }] = (await runBot(github, pull.event())).report.reviews;
    await runBot(github, pull.say('tess', `/rounds answer ${answerCode}\n1 agree`));
    pull.forcePush({ 'other.txt': 'x' });
    github.deleteComment(pull.reports[0]);
    expect(await checkedOn(github, github.pushTo('main', ANSWERS))).toEqual([1]);
  });

  test('a pull request high in a stack is rechecked when a choice file changes, and not otherwise', async () => {
    const github = await started();
    const middle = github.stackOn(github.openPull({ 'one.txt': '1' }), { 'two.txt': '2' });
    github.stackOn(middle, { 'b.feedback.json': COPY_B });
    expect(await checkedOn(github, github.pushTo('main', OTHER))).toEqual([]);
    expect(await checkedOn(github, github.pushTo('main', { 'reviews/refunds.choice.json': '{' }))).toEqual([3]);
  });

  test.each(['push', 'schedule'])('a %s retries an error status, whatever the pull request touches', async (name) => {
    const github = await started();
    const pull = github.openPull({ 'other.txt': 'x' });
    github.intercept = ({ route }) => (route.endsWith('/files') ? refuse(500, 'Oh') : undefined);
    await runBot(github, pull.event());
    expect(pull.status.state).toBe('error');
    github.intercept = undefined;
    await runBot(github, name === 'push' ? github.pushTo('main', ANSWERS) : SCHEDULE);
    expect(pull.status.state).toBe('success');
  });
});

test('a schedule, and a forced push, check all that touch reviews and none that touch only HTML', async () => {
  const github = await startGitHub();
  for (const files of [ANSWERS, { 'index.html': '<p>Hello</p>' }, OTHER, { 'other.txt': 'x' }]) github.openPull(files);
  await runBot(github, SCHEDULE);
  const { payload } = github.pushTo('main', { 'src/shop.ts': 'code' });
  expect(await checkedOn(github, SCHEDULE)).toEqual([1, 3]);
  expect(await checkedOn(github, { name: 'push', payload: { ...payload, forced: true } })).toEqual([1, 3]);
});

test('a schedule rules out pull requests that rename other files, under a quota too', async () => {
  const github = await startGitHub();
  for (let n = 0; n < 3; n++) github.openPull({ 'README.md': null, [`${n}.md`]: 'A shop.\n' });
  await runBot(github, SCHEDULE);
  github.quota.core = 1000;
  expect(await checkedOn(github, SCHEDULE)).toEqual([]);
});

test.each([20, 0])('a bulk query that times out above %i pull requests misses none', async (most) => {
  const github = await startGitHub();
  for (let n = 0; n < 25; n++) github.openPull(n === 24 ? { 'b.feedback.json': COPY_B } : { 'other.txt': 'x' });
  github.intercept = ({ body }) => (body?.variables?.first > most ? refuse(502, 'Too slow') : undefined);
  expect(await checkedOn(github, github.pushTo('main', ANSWERS))).toEqual([25]);
});

describe.each([true, false])('pull requests that were open before the installation, with GraphQL: %s', (hasGraphql) => {
  const WORKFLOW = { '.github/workflows/gate.yml': 'on: push' };
  const manyFiles = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`${n}.txt`, 'x']));

  test.each([
    ['the push that adds the workflow', (github) => github.pushTo('main', WORKFLOW)],
    ['a push that adds it among 300 files', (github) => github.pushTo('main', { ...manyFiles, ...WORKFLOW })],
    ['the push that adds the settings', (github) => github.pushTo('main', { '.github/review-rounds.yml': '# None' })],
    ['a schedule', () => SCHEDULE],
    ['a manual run', () => ({ name: 'workflow_dispatch', payload: {} })],
  ])('get a status from %s', async (_, eventFor) => {
    const github = Object.assign(await startGitHub(), { hasGraphql });
    const pulls = [{ 'other.txt': 'x' }, { ...ANSWERS, 'b.feedback.json': COPY_B }].map((files) =>
      github.openPull(files),
    );
    await runBot(github, eventFor(github));
    expect([pulls.map(({ status }) => status?.state), pulls[0].comments]).toEqual([['success', 'failure'], []]);
  });

  test('are not checked again when a workflow changes later', async () => {
    const github = Object.assign(await startGitHub(), { hasGraphql });
    github.openPull(ANSWERS);
    await runBot(github, SCHEDULE);
    expect(await checkedOn(github, github.pushTo('main', WORKFLOW))).toEqual([]);
  });

  test('get theirs within the quota, and the next run goes on', async () => {
    const github = Object.assign(await startGitHub(), { hasGraphql });
    const pulls = Array.from({ length: 25 }, () => github.openPull({ 'other.txt': 'x' }));
    const waiting = () => pulls.filter(({ status }) => !status).length;
    github.quota.core = 150 - 50 * hasGraphql;
    await runBot(github, github.pushTo('main', WORKFLOW));
    expect([waiting() > 0, waiting() < 25, github.quota.core >= 40]).toEqual([true, true, true]);
    github.quota.core = 1000;
    await runBot(github, SCHEDULE);
    expect(waiting()).toBe(0);
  });
});

describe('where the quota runs low', () => {
  const appBot = (github) =>
    configureBot(createSetUp({ forge: forgeOn(github), repositoryUrl: '', now: 0 }, () => undefined));

  async function twentyGreen(quota) {
    const github = await startGitHub();
    const pulls = Array.from({ length: 20 }, () => github.openPull({ 'b.feedback.json': COPY_B }));
    await runBot(github, SCHEDULE);
    Object.assign(github.quota, quota);
    const states = () => [...new Set(pulls.map(({ status }) => status.state))];
    return { github, pulls, states, push: github.pushTo('main', ANSWERS) };
  }

  test.each([
    [{ core: 100 }, ['failure', 'error']],
    [{ graphql: 70 }, ['failure', 'error']],
    [{ graphql: 0 }, ['error']],
  ])('with %o left, no stale green stays, and the next schedule makes up for it', async (quota, expected) => {
    const { github, pulls, states, push } = await twentyGreen(quota);
    await runBot(github, push);
    expect(states()).toEqual(expected);
    expect(pulls.at(-1).status.description).toContain('Comment "/rounds check" once it has reset.');
    github.quota = { core: Infinity, graphql: Infinity };
    github.pushTo('main', { 'reviews/a.feedback.json': null });
    await runBot(github, SCHEDULE);
    expect(states()).toEqual(['success']);
  });

  test('the run names what is left, and the green statuses that it could not turn', async () => {
    const { github, push } = await twentyGreen({ core: 22 });
    const { report } = await runBot(github, push);
    expect(report.error).toMatch(/20 pull requests unchecked: 1, 2, .* on 18 that .* Still green.*: 19, 20\./);
  });

  test('a schedule knows of no change, so it stops and turns no status', async () => {
    const { github, states } = await twentyGreen({ graphql: 30 });
    expect((await runBot(github, SCHEDULE)).report.error).toContain('20 pull requests unchecked');
    expect(states()).toEqual(['success']);
  });

  test('the App turns the statuses that it cannot check, and queues their checks for after the reset', async () => {
    const { github, pulls, push } = await twentyGreen({ core: 100 });
    const bot = await appBot(github);
    const { next, later } = await fanOutRechecks(bot, {}, taskForEvent('push', push.payload));
    const statesOf = (jobs) => new Set(jobs.map(({ task }) => pulls[task.number - 1].status.state));
    expect([statesOf(next), statesOf(later.jobs)]).toEqual([new Set(['success']), new Set(['error'])]);
    expect(next.length + later.jobs.length).toBe(20);
    expect(later.delayMs).toBeGreaterThan(3_000_000);
  });

  test('a push whose job was stopped keeps within the quota too, and takes in stacked pull requests', async () => {
    const { github, pulls, push } = await twentyGreen({ core: 100 });
    const stacked = github.stackOn(pulls[0], { 'c.txt': 'c' });
    const task = taskForEvent('push', push.payload);
    const [again] = (await endStoppedJob({}, { task }, undefined, 'Stopped.')).next;
    const bot = await appBot(github);
    const { next, later } = await fanOutRechecks(bot, again, task);
    const numbers = [...next, ...later.jobs].map(({ task }) => task.number);
    expect(numbers).toEqual([...pulls, stacked].map(({ number }) => number));
    expect(pulls.filter(({ status }) => status.state === 'success')).toHaveLength(next.length);
    expect(next.length).toBeLessThan(5);
  });

  test.each([
    ['written', 'choose-role: admin'],
    ['missing', null],
  ])('with a settings file that is now %s, the App leaves no green that it cannot check', async (_, content) => {
    const { github, pulls } = await twentyGreen({ core: 100 });
    github.pushTo('main', { '.github/review-rounds.yml': 'choose-role: write' });
    const push = github.pushTo('main', { '.github/review-rounds.yml': content });
    const bot = await appBot(github);
    const { next, later } = await fanOutRechecks(bot, {}, taskForEvent('push', push.payload));
    const statesOf = (jobs) => new Set(jobs.map(({ task }) => pulls[task.number - 1].status.state));
    expect([statesOf(next), statesOf(later.jobs)]).toEqual([new Set(['success']), new Set(['error'])]);
    expect([...next, ...later.jobs].filter(({ task }) => !task.onlyIfInvolved)).toHaveLength(20);
  });
});
