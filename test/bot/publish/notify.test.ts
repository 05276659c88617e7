import { describe, expect, test } from 'vitest';
import { FORBIDDEN } from '../../fake-github/rest.js';
import { COPY_A, COPY_B, feedback, nextRound, review, TWO_COPIES } from '../../support/builders.js';
import { runBot, startApp, startGitHub } from '../../support/harness.js';
import { runAction } from '../../support/runner.js';

const ASKING = { 'review.json': review() };
const byTess = (file) => ({ ...file, respondent: { name: 'Tess' } });
const INPUTS = { notify: 'request, label', reviewers: '@Tess, will', maintainers: 'maya' };
const REQUEST = 'POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers';

/** `will` is the author. `asked` runs the bot, and gives the logins that it requested a review from. */
async function opened(files, inputs = {}, hasGraphql = true) {
  const github = Object.assign(await startGitHub(), { hasGraphql });
  const pull = github.openPull(files);
  const run = (event = pull.event(), more = {}) => {
    github.forgetRequests();
    return runBot(github, event, { ...INPUTS, ...inputs, ...more });
  };
  const asked = async (event = undefined, more = {}) => {
    await run(event, more);
    return github.writes.filter(({ route }) => route === REQUEST).flatMap(({ body }) => body.reviewers);
  };
  return { github, pull, run, asked };
}

test.each([true, false])('each turn is told once, and a rerun writes nothing (GraphQL: %s)', async (hasGraphql) => {
  const { github, pull, run, asked } = await opened(ASKING, {}, hasGraphql);
  pull.labels.push('bug');
  const step = async (event) => {
    const logins = await asked(event);
    await run();
    expect(github.writes).toEqual([]);
    return [logins, pull.labels];
  };
  expect(await step(pull.event())).toEqual([['tess'], ['bug', 'rounds: needs answers']]);
  expect(await step(pull.review('tess', 'I will answer tomorrow.'))).toEqual([[], ['bug', 'rounds: needs answers']]);
  expect(await step(pull.push({ 'code.ts': '' }))).toEqual([[], ['bug', 'rounds: needs answers']]);
  expect(await step(pull.push({ ...TWO_COPIES, 'a.feedback.json': byTess(COPY_A) }))).toEqual([
    ['maya'],
    ['bug', 'rounds: needs a choice'],
  ]);
  expect(await step(pull.say('maya', `/rounds choose ${pull.codes[0]}`))).toEqual([[], ['bug', 'rounds: needs work']]);
  expect(await step(pull.say('maya', '/rounds reopen'))).toEqual([['maya'], ['bug', 'rounds: needs a choice']]);
});

test('without notify nothing is asked or labelled, and the comment names the reviewers without a mention', async () => {
  const { github, pull, run } = await opened(ASKING, { notify: '', reviewers: 'tess, will, ada' });
  await run();
  expect(github.requests.filter(({ route }) => /labels|reviewers|\{pull_number\}$/.test(route))).toEqual([]);
  expect(pull.report).toContain("Answers are awaited from `tess`, `ada`.\\\n**The reviewers' turn.**");
});

test('a word that notify does not know is refused', async () => {
  const { run } = await opened(ASKING, { notify: 'mail' });
  await expect(run()).rejects.toThrow('Use one of: request, label');
});

describe('a review is requested', () => {
  test('for a new round, even if it comes with the answers to the one before', async () => {
    const { pull, asked } = await opened(ASKING);
    await asked();
    const next = { 'a.feedback.json': COPY_A, '2.review.json': nextRound(review(), ['voucher']) };
    expect(await asked(pull.push(next))).toEqual(['tess']);
  });

  test('from a login that is added, and not again from the others', async () => {
    const { asked } = await opened(ASKING);
    await asked();
    expect(await asked(undefined, { reviewers: 'tess, ada' })).toEqual(['ada']);
  });

  test('once a draft is ready, and never on a closed pull request', async () => {
    const { github, pull, asked } = await opened(ASKING);
    pull.isDraft = true;
    expect([await asked(), pull.labels]).toEqual([[], ['rounds: needs answers']]);
    Object.assign(pull, { isDraft: false, state: 'closed' });
    expect([await asked(), github.writes]).toEqual([[], []]);
    pull.state = 'open';
    expect(await asked(pull.event('ready_for_review'))).toEqual(['tess']);
  });

  test('not again after the comment is deleted', async () => {
    const { github, pull, asked } = await opened(ASKING);
    await asked();
    github.deleteComment(pull.reports[0]);
    expect(await asked()).toEqual([]);
  });

  test('from the others where one is no collaborator, who is not tried again', async () => {
    const { github, pull, run } = await opened(ASKING, { reviewers: 'sam, tess' });
    expect((await run()).warnings).toEqual([expect.stringMatching(/from sam.*Give them access/)]);
    expect([pull.status.state, [...pull.requested]]).toEqual(['success', ['tess']]);
    await run();
    expect(github.writes).toEqual([]);
  });

  test('by the next run after an outage', async () => {
    const { github, pull, run, asked } = await opened(ASKING);
    github.outages.set(REQUEST, 1);
    expect([(await run()).worthRetrying, pull.status.state, await asked()]).toEqual([true, 'success', ['tess']]);
  });
});

test('a refusal names the permission, leaves the status, and is made up for once that is granted', async () => {
  const { github, pull, run } = await opened(ASKING);
  github.mayCreateLabels = false;
  github.intercept = ({ route }) => (route === REQUEST ? FORBIDDEN : undefined);
  expect([(await run()).warnings, pull.status.state]).toEqual([
    [expect.stringMatching(/from tess.*pull-requests: write/), expect.stringMatching(/add the label.*issues: write/)],
    'success',
  ]);
  Object.assign(github, { mayCreateLabels: true, intercept: undefined });
  await run();
  expect([[...pull.requested], pull.labels]).toEqual([['tess'], ['rounds: needs answers']]);
});

test("a fork's read-only run adds no warning, and leaves the telling to the second workflow", async () => {
  const { pull, run, asked } = await opened(ASKING);
  expect((await run(undefined, { token: 'fork-token' })).warnings).toEqual([]);
  expect(await asked(pull.workflowRun())).toEqual(['tess']);
});

test.each([
  ['is settled', (pull) => pull.push({ 'feedback.json': byTess(feedback()) })],
  ['no longer touches a review', (pull) => pull.forcePush({ 'code.ts': '' })],
])('the label goes when the pull request %s', async (_, change) => {
  const { pull, run } = await opened(ASKING);
  await run();
  await run(change(pull));
  expect([pull.labels, pull.report.includes(' turn.')]).toEqual([[], false]);
});

test('a pull request that deletes an unanswered review asks nobody', async () => {
  const { github, asked } = await opened({ 'code.ts': '' });
  github.pushTo('main', ASKING);
  const pull = github.openPull({ 'review.json': null });
  expect([await asked(pull.event()), pull.labels]).toEqual([[], []]);
});

test('two set-ups agree on the more urgent label, and their reruns write nothing', async () => {
  const { github, pull, run } = await opened({
    'x/review.json': review('other'),
    'y/a.feedback.json': byTess(COPY_A),
    'y/b.feedback.json': COPY_B,
  });
  const runAll = async (folders) => {
    const writes = [];
    for (const folder of folders) {
      const exclude = folders.filter((other) => other !== folder).join('\n');
      await run(undefined, { exclude, 'status-context': folder });
      writes.push(...github.writes);
    }
    return writes;
  };
  await runAll(['x', 'y', 'z']);
  expect([await runAll(['z', 'y', 'x']), pull.labels]).toEqual([[], ['rounds: needs a choice']]);
});

test('the Action has the output turn, and the App takes the settings from its file', async () => {
  const github = await startGitHub();
  const { outputs } = await runAction(github, github.openPull(TWO_COPIES).event());
  expect(outputs.turn).toBe('maintainer');

  github.pushTo('main', { '.github/review-rounds.yml': 'notify: [request, label]\nreviewers: [tess]' });
  const pull = github.openPull(ASKING);
  await (await startApp(github)).handle(pull.event());
  expect([[...pull.requested], pull.labels]).toEqual([['tess'], ['rounds: needs answers']]);
});

test('someone whom GitHub leaves out of a request gets a warning, and is asked again', async () => {
  const { github, pull, run, asked } = await opened(ASKING, { reviewers: 'tess, maya' });
  github.mostRequested = 1;
  expect((await run()).warnings).toEqual([expect.stringContaining('request a review from maya: GitHub left them out')]);
  expect(await asked(pull.review('tess', 'I will answer tomorrow.'))).toEqual(['maya']);
  expect([await asked(), [...pull.requested]]).toEqual([[], ['maya']]);
});
