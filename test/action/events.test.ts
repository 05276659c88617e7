import { describe, expect, test } from 'vitest';
import { refuse } from '../fake-github/rest.js';
import { COPY_A, COPY_B, feedback, item, nextRound, review, TWO_COPIES } from '../support/builders.js';
import { startGitHub } from '../support/harness.js';
import { runAction } from '../support/runner.js';

test.each([
  ['pull_request_target', (pull) => [pull.event('opened', 'pull_request_target')]],
  ['workflow_run', (pull) => [pull.workflowRun()]],
  [
    'workflow_dispatch',
    (pull) => [{ name: 'workflow_dispatch', payload: {} }, { inputs: { 'pull-request': String(pull.number) } }],
  ],
  ['issue_comment, even one that is no command', (pull) => [pull.say('will', 'Hello')]],
])("%s checks a fork's pull request", async (_, eventFor) => {
  const github = await startGitHub();
  const [other, pull] = [github.openPull(TWO_COPIES), github.openPull(TWO_COPIES, { owner: 'outsider' })];
  expect((await runAction(github, ...eventFor(pull))).code).toBe(0);
  expect([pull.status.state, pull.codes.length, other.status]).toEqual(['failure', 2, undefined]);
});

test('a comment on an issue, a tag and a closed pull request are left alone', async () => {
  const github = await startGitHub();
  const pull = github.openPull(TWO_COPIES);
  const push = pull.merge();
  const events = [
    { name: 'issue_comment', payload: { issue: { number: 7 } } },
    { name: 'push', payload: { ...push.payload, ref: 'refs/tags/v1' } },
    pull.say('maya', '/rounds reopen'),
  ];
  for (const event of events)
    expect(await runAction(github, event)).toEqual(expect.objectContaining({ code: 0, outputs: {} }));
  expect(github.writes).toEqual([]);
});

test('a changed base is judged afresh', async () => {
  const github = await startGitHub();
  github.branches.set('release', github.branches.get('main'));
  github.pushTo('release', { 'a.feedback.json': COPY_A });
  const pull = github.openPull({ 'b.feedback.json': COPY_B });
  await runAction(github, pull.event());
  expect(pull.status.state).toBe('success');
  pull.base = 'release';
  await runAction(github, pull.event('edited'));
  expect(pull.status.state).toBe('failure');
});

describe('a push to the base branch', () => {
  async function twoOpen() {
    const github = await startGitHub();
    return {
      github,
      pull: github.openPull({ 'b.feedback.json': COPY_B }),
      unrelated: github.openPull({ 'other.txt': 'x' }),
    };
  }

  test('costs two requests, one of them for the settings, where no candidate changed', async () => {
    const { github } = await twoOpen();
    await runAction(github, github.pushTo('main', { 'src/shop.ts': 'code' }));
    expect(github.requests).toHaveLength(2);
  });

  test.each([
    ['as usual', (github) => github.pushTo('main', { 'z.feedback.json': COPY_A })],
    [
      'past the 300 files that a comparison lists',
      (github) =>
        github.pushTo('main', {
          ...Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`${n}.txt`, 'x'])),
          'z.feedback.json': COPY_A,
        }),
    ],
    [
      'where the comparison fails',
      (github) =>
        Object.assign(github, {
          intercept: ({ route }) => (route.includes('compare') ? refuse(500, 'Oh') : undefined),
        }).pushTo('main', { 'z.feedback.json': COPY_A }),
    ],
  ])('rechecks the pull requests that it concerns, %s', async (_, push) => {
    const { github, pull, unrelated } = await twoOpen();
    expect(await runAction(github, push(github))).toMatchObject({ code: 0, outputs: { gate: 'blocked' } });
    expect([pull.status.state, unrelated.status]).toEqual(['failure', undefined]);
  });
});

test('a merge group passes on the receipts of a pull request ahead in it', async () => {
  const github = await startGitHub();
  const [first, second] = [github.openPull(TWO_COPIES), github.openPull({ 'other.txt': 'x' })];
  await runAction(github, first.event());
  await runAction(github, first.say('maya', `/rounds choose ${first.codes[0]}`));
  const [, last] = github.enqueue(first, second);
  expect((await runAction(github, last)).outputs.gate).toBe('pass');
  await runAction(github, first.say('maya', '/rounds reopen'));
  expect([(await runAction(github, last)).outputs.gate, second.comments]).toEqual(['blocked', []]);
});

describe('three rounds', () => {
  const r1 = review();
  const r2 = nextRound(r1, [item('voucher', { reply: 'The rest is kept now.' }), 'limit']);
  const r3 = nextRound(r2, [item('voucher', { summary: 'It never expires.', reply: 'No expiry.' })]);
  const steps = [
    [{ '1.review.json': r1 }, 'success', /round 1 · 3 questions/],
    [
      { '1.feedback.json': feedback(r1, { voucher: ['disagree', 'Customers lose the rest.'], invoice: 'agree' }) },
      'success',
      /2 gaps/,
    ],
    [{ '2.review.json': nextRound(r1, ['voucher']) }, 'failure', /"About limit".*is not carried/],
    [
      { '2.review.json': r2 },
      'success',
      /2 items still open from before[\s\S]*The rest is kept now[\s\S]*Round 1: Disagree\s+> Customers lose the rest/,
    ],
    [
      { '2.feedback.json': feedback(r2, { voucher: 'disagree', limit: 'agree' }) },
      'success',
      /round 2 · 2 of 2 answered[\s\S]*open since round 1 · asked again/,
    ],
    [{ '3.review.json': r3 }, 'success', /round 3 · 1 question[\s\S]*changed[\s\S]*open since round 1/],
    [
      { '3.feedback.json': feedback(r3) },
      'success',
      /all settled[\s\S]*Earlier rounds \(2\)[\s\S]*\| 2 \| 2 of 2 \| 1 \|.*2\.feedback.*\n\| 1 \| 2 of 3 \| 2 \|/,
    ],
  ];

  test.each([
    ['in one pull request', []],
    ['one in each pull request', [2, 5]],
  ])('%s', async (_, startsAnew) => {
    const github = await startGitHub();
    let pull = github.openPull({});
    for (const [n, [files, state, comment]] of steps.entries()) {
      if (startsAnew.includes(n)) {
        pull.merge();
        pull = github.openPull({});
      }
      await runAction(github, pull.push(files));
      expect([pull.status.state, pull.reports.length, pull.report]).toEqual([state, 1, expect.stringMatching(comment)]);
    }
  });
});
