import { describe, expect, test } from 'vitest';
import { settingsFrom } from '../../src/settings/settings.js';
import { readSettingsFile } from '../../src/settings/settings-file.js';
import { edited, feedback, nextRound, review } from '../support/builders.js';
import { codesOf, filesToSync, idsOf, reportOn, runBot, startGitHub } from '../support/harness.js';
import { answersBy, SPLIT } from '../support/several.js';

const ASKING = { 'refunds.review.json': review() };
const AGREED = { '*': 'agree' };
const THREE = { reviewers: 'priya, Sam, @tia' };
const by = (...names) => Object.fromEntries(names.map((name) => [`${name}.feedback.json`, answersBy(name, AGREED)]));

/** `will` is the author. */
async function opened(files, inputs = THREE) {
  const github = await startGitHub();
  const pull = github.openPull({ ...ASKING, ...files });
  const run = async (event = pull.event()) => {
    const { report } = await runBot(github, event, inputs);
    return { ...report.reviews[0], gate: report.gate, deferCode: report.deferCode, report };
  };
  return { github, pull, run, first: await run() };
}

describe('a pull request waits', () => {
  const nameless = (note) => feedback(review(), { '*': ['agree', note] });

  test.each([
    ['for everyone in reviewers', by('Priya'), THREE, ['sam', 'tia']],
    ['for nobody once all have answered, even alike', by('Priya', 'SAM', 'tia'), THREE, undefined],
    ['for a quorum of them', by('Priya', 'Bob'), { ...THREE, quorum: '2' }, ['sam', 'tia']],
    ['no longer at the quorum', by('Priya'), { ...THREE, quorum: '1' }, undefined],
    ['for a quorum of anyone', by('Bob'), { quorum: '2' }, []],
    ['not for anyone in particular', by('Bob', 'Eve'), { quorum: '2' }, undefined],
    ['for nobody by default, whoever has answered', by('will'), {}, undefined],
    ['never for its author, who caps the quorum', by('Priya'), { reviewers: 'will, priya', quorum: '2' }, undefined],
    ['without counting its author', by('Bob', 'Will'), { quorum: '2' }, []],
    [
      "not for someone whose file has sync's name",
      { 'refunds.sam.2.feedback.json': nameless() },
      THREE,
      ['priya', 'tia'],
    ],
    [
      'for the second person that one file names',
      { 'refunds.sam.feedback.json': answersBy('Priya', AGREED) },
      THREE,
      ['sam', 'tia'],
    ],
    [
      'for someone whose file is empty',
      { ...by('Priya', 'Tia'), 's.feedback.json': answersBy('Sam', {}) },
      THREE,
      ['sam'],
    ],
    [
      'for more than nameless files',
      { 'a.feedback.json': nameless('A'), 'b.feedback.json': nameless('B') },
      { quorum: '2' },
      [],
    ],
  ])('%s', async (_, files, inputs, waitingFor) => {
    const { first } = await opened(files, inputs);
    expect(first.waitingFor).toEqual(waitingFor);
    expect([first.state === 'settled', first.turn]).toEqual(waitingFor ? [false, 'reviewer'] : [true, 'nobody']);
  });

  test('for someone whose file it removes, and only in its newest round', async () => {
    const { pull, run } = await opened(by('Priya', 'Sam'));
    expect((await run(pull.push({ 'Sam.feedback.json': null }))).waitingFor).toEqual(['sam', 'tia']);
    const { report } = await run(pull.push({ '2.review.json': nextRound(review(), ['limit']) }));
    expect(report.reviews.map(({ waitingFor }) => waitingFor)).toEqual([['priya', 'sam', 'tia'], undefined]);
  });

  test('where a checkout only lists who answered', () => {
    const [round] = reportOn({ ...ASKING, ...by('Priya', 'Sam') }).reviews;
    expect(round).toMatchObject({
      state: 'settled',
      answeredBy: ['Priya', 'Sam'],
      copies: [{ people: ['Priya', 'Sam'] }],
    });
  });
});

test('while it waits it lists its gaps, and fail-on blocks on the wait and on the answers so far', async () => {
  const files = { 'p.feedback.json': answersBy('Priya', { limit: 'disagree', '*': 'agree' }) };
  const { first } = await opened(files, { ...THREE, 'fail-on': 'awaiting, negative' });
  expect([first.state, first.turn, idsOf(first.gaps)]).toEqual(['awaiting', 'reviewer', ['limit']]);
  expect(first.blocking.map(({ failOn }) => failOn)).toEqual(['awaiting', 'negative']);
  expect(first.report.findings.map(({ message }) => message).join()).toContain('awaits the answers of sam, tia');
});

test.each(['none', 'awaiting'])('once anyone has answered, a deferral ends the wait (fail-on: %s)', async (failOn) => {
  const { pull, run, first } = await opened({}, { ...THREE, 'fail-on': failOn });
  expect(first.deferrable).toBeUndefined();
  const { deferCode } = await run(pull.push(by('Priya')));
  const ended = await run(pull.say('maya', `/rounds defer ${deferCode} Sam and Tia are away.`));
  expect([ended.gate, ended.state, ended.waitingFor, ended.deferCode]).toEqual([
    'pass',
    'settled',
    undefined,
    undefined,
  ]);
  expect(pull.replies[0].body).toContain('ended the wait');
  expect((await run(pull.say('maya', '/rounds reopen'))).state).toBe('awaiting');
});

test('the turn stays with the reviewers, so that the maintainer chooses once and the author syncs once', async () => {
  const { github, pull, run, first } = await opened({}, { ...THREE, notify: 'label' });
  const after = async (event) => [(await run(event)).gate, ...pull.labels];
  const answer = (who, line) => after(pull.say(who, `/rounds answer ${first.answerCode}\n${line}`));
  const [asking] = pull.labels;
  expect([await answer('priya', '1 agree'), await answer('sam', '2 agree')]).toEqual(
    Array(2).fill(['blocked', asking]),
  );
  expect(await answer('tia', '3 agree')).toEqual(['blocked', 'rounds: needs a choice']);
  expect(await after(pull.say('maya', '/rounds choose all'))).toEqual(['blocked', 'rounds: needs work']);
  const done = await run(pull.push(await filesToSync(github, pull)));
  expect([done.state, done.answeredBy, codesOf(done.report)]).toEqual(['settled', ['priya', 'sam', 'tia'], []]);
});

test("a faulty file is the author's turn all the same", async () => {
  const faulty = edited(answersBy('Sam', AGREED), (file) => file.summary.total++);
  expect((await opened({ ...by('Priya'), 's.feedback.json': faulty })).first.turn).toBe('author');
});

test('only those who are missing are asked', async () => {
  const { pull } = await opened(by('tess'), { reviewers: 'tess, ada', notify: 'request' });
  expect([...pull.requested]).toEqual(['ada']);
});

test("a late answer is refused with the new round's block", async () => {
  const { pull, run, first } = await opened(by('Priya'));
  const { answerCode } = await run(pull.push({ '2.review.json': nextRound(review(), ['limit']) }));
  await run(pull.say('sam', `/rounds answer ${first.answerCode}\n2 disagree: Too low.`));
  expect(pull.replies[0].body).toMatch(new RegExp(`/rounds answer ${answerCode}\\n1\\b.*Too low`, 's'));
});

test('a quorum that can never be met is a bad setting, which a pull request can mend', () => {
  const withQuorum = (quorum) => () => settingsFrom((name) => ({ reviewers: 'a, b, A', quorum })[name]);
  expect(withQuorum('3')).toThrow(/quorum: 3 can never be met.*at most 2/);
  for (const bad of ['0', '1.5', 'two', '21']) expect(withQuorum(bad)).toThrow(/from 1 to 20/);
  const { valid, fault } = readSettingsFile(Buffer.from('reviewers: [a, b]\nquorum: 3\n'));
  expect([fault, valid('quorum'), valid('reviewers')]).toEqual([expect.stringMatching(/quorum: 3/), undefined, 'a\nb']);
});

describe('with choose-when: conflict', () => {
  const stateOf = (files) => reportOn(files, { chooseWhen: 'conflict' }).reviews[0].state;
  const sam = SPLIT['sam.feedback.json'];

  test('three people who split a review settle it without a command, and nothing is to be committed', async () => {
    const { github, pull, first } = await opened(SPLIT, { 'choose-when': 'conflict', 'fail-on': 'uncommitted' });
    expect(first).toMatchObject({ gate: 'pass', state: 'settled', allCount: true, choice: undefined });
    expect(await filesToSync(github, pull)).toEqual({});
    expect([stateOf(SPLIT), reportOn(SPLIT).reviews[0].state]).toEqual(['settled', 'undecided']);
  });

  test.each([
    ['a conflict', answersBy('Sam', { q1: 'partly' }, SPLIT['refunds.review.json'])],
    ['two copies under one name', { ...sam, respondent: { name: ' priya' } }],
    ['a copy without a name', { ...sam, respondent: { role: 'Support' } }],
  ])('%s still needs a choice', (_, file) => {
    expect(stateOf({ ...SPLIT, 'sam.feedback.json': file })).toBe('undecided');
  });

  test('so does a replaced copy, a choice that was reopened, and one that has lapsed', async () => {
    const inputs = { 'choose-when': 'conflict' };
    const { pull, run } = await opened(SPLIT, inputs);
    expect((await run(pull.push({ 'sam.feedback.json': null }))).state).toBe('undecided');
    expect((await run(pull.push(SPLIT))).state).toBe('settled');
    expect((await run(pull.say('maya', '/rounds reopen'))).state).toBe('undecided');
    expect((await run(pull.say('maya', '/rounds choose all'))).state).toBe('settled');
    const late = answersBy('Bob', { q1: 'agree' }, SPLIT['refunds.review.json']);
    expect((await run(pull.push({ 'bob.feedback.json': late }))).lapsed.why).toBe('new-answers');
  });
});
