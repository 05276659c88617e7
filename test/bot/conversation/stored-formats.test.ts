// test/samples holds what each version of the stored formats wrote. Add to it; never change what is there.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandOf, taskOfCheckRun } from '../../../src/app/check-run.js';
import { readMarker } from '../../../src/bot/conversation/markers.js';
import { review, TWO_COPIES } from '../../support/builders.js';
import { reportOn, runBot, startGitHub } from '../../support/harness.js';
import { ROOT } from '../../support/process.js';

const sample = (name) => readFileSync(`${ROOT}test/samples/v1/${name}`, 'utf8');
const expected = JSON.parse(sample('expected.json'));

test('version 1 digests and codes are unchanged', () => {
  const { copies } = reportOn({ 'a.feedback.json': sample('first.json'), 'b.feedback.json': sample('second.json') })
    .reviews[0];
  expect(copies.map(({ digest, code }) => ({ digest, code }))).toEqual(expected.copies);
});

test.each(['report.md', 'later-report.md', 'choice.md', 'reopen.md', 'refusal.md'])(
  'the version 1 marker of %s opens whole',
  (name) => {
    expect(readMarker(sample(name))).toEqual(expected.markers[name]);
  },
);

test('a pull request that version 1 left is carried on: its dropped copy competes, and its receipts rule', async () => {
  const github = await startGitHub();
  const pull = github.openPull({ 'feedback.json': sample('first.json') });
  pull.push({ 'feedback.json': sample('second.json') });
  const stateAfter = async (name) => (await runBot(github, pull.say('github-actions[bot]', sample(name)))).report.gate;
  expect([
    await stateAfter('report.md'),
    await stateAfter('choice.md'),
    await stateAfter('reopen.md'),
    pull.reports.length,
  ]).toEqual(['blocked', 'pass', 'blocked', 1]);
});

test('what a later version wrote is an error, and is not overwritten', async () => {
  const github = await startGitHub();
  const pull = github.openPull(TWO_COPIES);
  const { comment } = pull.say('github-actions[bot]', sample('report.md').replace('report v1', 'report v99'));
  expect([(await runBot(github, pull.event())).report.error, pull.status.state, comment.edited]).toEqual([
    expect.stringContaining('Upgrade'),
    'error',
    null,
  ]);
});

test('a version 1 check run and its button are understood', () => {
  const { pull, group, identifier } = JSON.parse(sample('check-run.json'));
  expect([taskOfCheckRun(pull, 'head'), taskOfCheckRun(group, 'head')]).toMatchObject([
    { kind: 'pull', number: 12 },
    { kind: 'group', base: 'release/2' },
  ]);
  expect(commandOf({ id: 'delivery', identifier, login: 'maya', byBot: false })).toMatchObject({
    id: 'button-b4af39d5b65a1484',
    command: { argument: '6d823a7023726b71' },
    receiptsSeen: 11,
  });
});

test('a version 2 deferral opens whole, and still lifts its answers', async () => {
  const receipt = readFileSync(`${ROOT}test/samples/v2/defer.md`, 'utf8');
  expect(readMarker(receipt).receipt).toMatchObject({ kind: 'defer', by: 'maya', reason: 'It ships today.' });
  const github = await startGitHub();
  const pull = github.openPull({ 'feedback.json': sample('first.json') });
  const gateAfter = async (event) => (await runBot(github, event, { 'fail-on': 'negative' })).report.gate;
  expect([await gateAfter(pull.event()), await gateAfter(pull.say('github-actions[bot]', receipt))]).toEqual([
    'blocked',
    'pass',
  ]);
});

test('the fields that version 1 markers have gained open whole', () => {
  const later = (name) => readMarker(readFileSync(`${ROOT}test/samples/v2/${name}`, 'utf8'));
  expect(later('choice.md').receipt).toMatchObject({
    kind: 'choose',
    reason: 'Support hears from the customers.',
    at: expect.any(String),
  });
  expect(later('report.md').state).toMatchObject({ codes: expected.copies.map(({ code }) => code), canReopen: true });
});

test('a stored review request opens whole, and is not made again', async () => {
  const report = readFileSync(`${ROOT}test/samples/v2/notified-report.md`, 'utf8');
  expect(readMarker(report).state).toMatchObject({ turn: 'reviewer', requested: [{ logins: ['tess', 'will'] }] });
  const github = await startGitHub();
  const pull = github.openPull({ 'review.json': review() });
  await runBot(github, pull.say('github-actions[bot]', report), { notify: 'request', reviewers: 'tess, ada' });
  expect([...pull.requested]).toEqual(['ada']);
});

test('a version 2 answer opens whole and still fits its review, a withdrawal still takes it back, and a lost receipt is still missed', async () => {
  const later = (name) => readFileSync(`${ROOT}test/samples/v2/${name}`, 'utf8');
  const github = await startGitHub();
  const after = async (pull, name) => (await runBot(github, pull.say('github-actions[bot]', later(name)))).report;
  const [pull, another] = [1, 2].map(() => github.openPull({ 'review.json': later('answered.review.json') }));
  expect(await after(pull, 'answer.md')).toMatchObject({
    findings: [{ code: 'answers-are-committed', path: 'refunds.tess.feedback.json' }],
    reviews: [{ gaps: [{ note: 'Customers lose the rest.' }, { id: 'invoice' }, { title: 'Gift cards' }] }],
  });
  expect((await after(pull, 'withdraw.md')).gate).toBe('pass');
  expect((await after(another, 'answered-report.md')).findings).toMatchObject([
    { message: expect.stringContaining('edited or deleted') },
  ]);
});

test('version 3 answers open whole: their account, the questions as they were asked, and those that had changed', async () => {
  const v3 = (name) => readFileSync(`${ROOT}test/samples/v3/${name}`, 'utf8');
  const github = await startGitHub();
  const after = async (pull, name) => (await runBot(github, pull.say('github-actions[bot]', v3(name)))).report;
  const [pull, another] = [1, 2].map(() => github.openPull({ 'review.json': v3('answered.review.json') }));
  const changed = { message: expect.stringContaining('answered them: 2 "About limit". ') };
  expect(readMarker(v3('answer.md')).receipt).toMatchObject({ by: 'tess', account: 1001 });
  expect(await after(pull, 'answer.md')).toMatchObject({
    findings: [changed],
    reviews: [{ gaps: [{ note: 'Customers lose the rest.' }, { id: 'limit' }, { id: 'invoice' }] }],
  });
  expect((await after(pull, 'amendment.md')).findings).toMatchObject([changed, { code: 'answers-are-committed' }]);
  expect((await after(pull, 'withdraw.md')).gate).toBe('pass');
  expect((await after(another, 'answered-report.md')).findings).toMatchObject([
    { message: expect.stringContaining('edited or deleted') },
  ]);
});

test('a version 3 receipt for all copies opens whole, and proves its version 2 choice file', async () => {
  const stored = (name) => readFileSync(`${ROOT}test/samples/${name}`, 'utf8');
  const copies = { 'a.feedback.json': sample('first.json'), 'b.feedback.json': sample('second.json') };
  const files = { ...copies, 'refunds.choice.json': stored('v2/refunds.choice.json') };
  const decided = {
    allCount: true,
    choice: { by: 'maya', reason: 'The rest can be asked again.' },
    questionChoices: [{ id: 'voucher', copy: 'A', by: 'maya', reason: 'Support hears from the customers.' }],
  };
  expect(reportOn(files)).toMatchObject({ findings: [], reviews: [decided] });
  const github = await startGitHub();
  const pull = github.openPull(files);
  const event = pull.say('github-actions[bot]', stored('v3/choose-all.md'));
  event.comment.id = 3000000004;
  expect((await runBot(github, event)).report).toMatchObject({ findings: [], reviews: [decided] });
});
