import { expect, test } from 'vitest';
import { COPY_A, feedback, fullFeedback, fullReview, nextRound, review, TWO_COPIES } from '../../support/builders.js';
import { codesOf, idsOf, reportOn, runBot, startGitHub } from '../../support/harness.js';

async function blocked(files = { 'review.json': review(), 'feedback.json': COPY_A }, failOn = 'negative, unset') {
  const github = await startGitHub();
  const pull = github.openPull(files);
  const run = async (event = pull.event()) => (await runBot(github, event, { 'fail-on': failOn })).report;
  const { deferCode } = await run();
  return {
    github,
    pull,
    run,
    deferCode,
    defer: (who = 'maya', rest = 'It ships today.') => run(pull.say(who, `/rounds defer ${deferCode} ${rest}`)),
  };
}

test('a deferral lets the answers through, and they stay gaps, shown with who and why', async () => {
  const { pull, deferCode, defer } = await blocked();
  expect(pull.report).toContain(`/rounds defer ${deferCode}\n`);
  const report = await defer();
  expect([report.gate, report.deferCode, idsOf(report.reviews[0].gaps)]).toEqual(['pass', undefined, ['voucher']]);
  expect(report.reviews[0].deferred).toMatchObject([
    { by: 'maya', reason: 'It ships today.', answers: [{ id: 'voucher', failOn: 'negative' }] },
  ]);
  expect(pull.report).toMatch(/1\. About voucher[\s\S]*`maya` \[deferred\].*question 1.*\n.*It ships today/);
  expect(pull.replies[0].body).toMatch(/^<!-- review-rounds reply v3 /);
});

test.each([
  ['by a writer', ({ defer }) => defer('will'), /takes someone with the maintain role/],
  ['without a reason', ({ defer }) => defer('maya', ''), /needs its reason/],
  [
    'once other answers block',
    ({ pull, defer }) => pull.push({ 'b.feedback.json': feedback(review('other'), { '*': 'disagree' }) }) && defer(),
    /not the code of the answers that block now/,
  ],
])('it is refused %s', async (_, act, reply) => {
  const scene = await blocked();
  expect([(await act(scene)).gate, scene.pull.replies[0].body]).toEqual(['blocked', expect.stringMatching(reply)]);
});

test.each([
  ['undecided copies', TWO_COPIES],
  ['an invalid file', { 'feedback.json': '{' }],
])('%s cannot be deferred', async (_, files) => {
  const { pull, deferCode, defer } = await blocked(files);
  expect([deferCode, (await defer()).gate, pull.replies[0].body]).toEqual([
    undefined,
    'blocked',
    expect.stringContaining('cannot'),
  ]);
});

test('it lifts those answers and no others, wherever they move', async () => {
  const half = feedback(review(), { voucher: ['disagree', 'Customers lose the rest.'] });
  const { pull, run, defer } = await blocked({ 'feedback.json': half });
  await defer();
  expect((await run(pull.push({ 'feedback.json': null, 'reviews/moved.json': JSON.stringify(half) }))).gate).toBe(
    'pass',
  );
  const whole = feedback(review(), { voucher: ['disagree', 'Customers lose the rest.'], limit: 'disagree' });
  expect(idsOf((await run(pull.push({ 'reviews/moved.json': whole }))).reviews[0].blocking)).toEqual(['limit']);
});

test.each([
  ['/rounds reopen', ({ pull }) => pull.say('ada', '/rounds reopen')],
  ['an edit of its receipt', ({ github, pull }) => github.editComment(pull.replies[0], `${pull.replies[0].body}!`)],
  ['the deletion of its receipt', ({ github, pull }) => github.deleteComment(pull.replies[0])],
])('%s takes it back, until it is given again', async (_, undo) => {
  const scene = await blocked();
  await scene.defer();
  undo(scene);
  expect([codesOf(await scene.run()), (await scene.defer()).gate]).toEqual([['fail-on'], 'pass']);
});

test('it holds in the merge queue, but not in the next pull request, whose round must still carry the answers', async () => {
  const { github, pull, run, defer } = await blocked();
  await defer();
  expect((await run(github.enqueue(pull)[0])).gate).toBe('pass');
  pull.merge();
  expect(codesOf(await run(github.openPull({ 'feedback.json': JSON.stringify(COPY_A) }).event()))).toEqual(['fail-on']);
  expect(codesOf(await run(github.openPull({ '2.review.json': nextRound(review(), ['other']) }).event()))).toEqual([
    'gaps-carried',
  ]);
});

test.each([
  ['every kind of answer', { 'review.json': fullReview(), 'feedback.json': fullFeedback() }],
  ['a round that awaits answers', { 'review.json': review() }],
])('%s can be deferred', async (_, files) => {
  const { defer } = await blocked(files, 'negative, unset, open, overruled, dropped, awaiting');
  expect((await defer()).gate).toBe('pass');
});

test('a checkout offers no deferral', () => {
  expect(reportOn({ 'feedback.json': COPY_A }, { failOn: ['negative'] })).toMatchObject({
    gate: 'blocked',
    deferCode: undefined,
  });
});

test('dissent that blocks after a choice can be deferred', async () => {
  const { pull, run } = await blocked(TWO_COPIES, 'dissent');
  const [{ copies }] = (await run()).reviews;
  const chosen = await run(pull.say('maya', `/rounds choose ${copies[1].code}`));
  expect([chosen.gate, chosen.reviews[0].dissent.length > 0]).toEqual(['blocked', true]);
  const deferred = await run(pull.say('maya', `/rounds defer ${chosen.deferCode} Later.`));
  expect([deferred.gate, deferred.reviews[0].dissent]).toEqual(['pass', chosen.reviews[0].dissent]);
});
