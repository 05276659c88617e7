import { describe, expect, test } from 'vitest';
import { readMarker } from '../../../src/bot/conversation/markers.js';
import { edited, feedback, fullReview, item, review } from '../../support/builders.js';
import { codesOf, filesToSync, idsOf, reportOn, runBot, startGitHub } from '../../support/harness.js';
import { answersBy, SPLIT } from '../../support/several.js';

/** Priya and Sam conflict on 1 and 2, and only Sam answers 3. */
const CONFLICTING = {
  'refunds.review.json': review(),
  'p.feedback.json': answersBy('Priya Shah', { voucher: 'agree', limit: 'agree' }),
  's.feedback.json': answersBy('Sam', { voucher: 'disagree', limit: ['disagree', 'Too low.'], invoice: 'agree' }),
};

async function shown(files = CONFLICTING, inputs = {}) {
  const github = await startGitHub();
  const pull = github.openPull(files);
  const run = async (event = pull.event()) => (await runBot(github, event, inputs)).report;
  const [first] = (await run()).reviews;
  /** The round as a comment leaves it, with the reply. */
  const say = async (text, who = 'maya') => {
    const report = await run(pull.say(who, text));
    const { body } = pull.replies.at(-1);
    return {
      ...report.reviews[0],
      gate: report.gate,
      reply: body.replaceAll('\\', ''),
      receipt: readMarker(body).receipt,
    };
  };
  return { github, pull, run, say, first };
}

const counting = ({ copies }) => copies.filter(({ chosen }) => chosen).map(({ name }) => name);

test('one "choose all" settles a review that three people split, and sync records it for a checkout', async () => {
  const { github, pull, run, say } = await shown(SPLIT);
  expect(await say('/rounds choose all', 'will')).toMatchObject({ gate: 'blocked', receipt: undefined });
  expect(await say('/rounds choose ALL: They split it.')).toMatchObject({
    gate: 'pass',
    state: 'settled',
    gaps: [],
    dissent: [],
  });
  const files = await filesToSync(github, pull);
  const choice = JSON.parse(files['refunds.choice.json']);
  expect(choice).toMatchObject({ schemaVersion: 2, chosen: 'all', by: 'maya', reason: 'They split it.' });
  expect(reportOn({ ...SPLIT, ...files }).reviews[0].state).toBe('settled');
  expect(codesOf(await run(pull.push(files)))).toEqual([]);
});

test('with commit: true, the bot commits that file', async () => {
  const { github, pull, say } = await shown(SPLIT, { commit: 'true' });
  github.required.branches = ['main'];
  await say('/rounds choose all');
  expect(github.git.files(pull.head).has('refunds.choice.json')).toBe(true);
});

test('a name chooses a whole copy, however it is typed', async () => {
  const { say } = await shown();
  for (const [text, name] of [
    ['priya  shah', 'Priya Shah'],
    ['@SAM: He knows best.', 'Sam'],
    ['`Priya Shah`.', 'Priya Shah'],
    ['sam in refunds', 'Sam'],
  ])
    expect(counting(await say(`/rounds choose ${text}`)), text).toEqual([name]);
});

test('words after a code are still its reason, even if they start with "on"', async () => {
  const { say, first } = await shown();
  const { choice } = await say(`/rounds choose ${first.copies[1].code} on second thought this one`);
  expect(choice.reason).toBe('on second thought this one');
});

describe('choices by question', () => {
  test('add up, and open the gate once they cover every conflict', async () => {
    const { github, pull, say, first } = await shown();
    const half = await say('/rounds choose priya shah on 1: Finance owns this.');
    expect([half.gate, idsOf(half.conflicts)]).toEqual(['blocked', ['limit']]);
    expect(half.reply).toMatch(/Still in conflict: question 2/);
    expect(await filesToSync(github, pull)).toEqual({});

    const whole = await say(`/rounds choose ${first.copies[1].code} on limit: Support knows.`, 'ada');
    expect([whole.gate, whole.allCount, idsOf(whole.gaps), idsOf(whole.settled)]).toEqual([
      'pass',
      true,
      ['limit'],
      ['voucher', 'invoice'],
    ]);
    expect(whole.reply).toMatch(/maya[\s\S]*Finance owns this[\s\S]*ada[\s\S]*Support knows/);
    const { questions } = JSON.parse((await filesToSync(github, pull))['refunds.choice.json']);
    expect(questions.map(({ id, by }) => `${id} ${by}`).sort()).toEqual(['limit ada', 'voucher maya']);
  });

  test.each([
    '/rounds choose Priya Shah on 1: One.\n/rounds choose sam on 2 and 3: Two,\nand more.',
    '```\n/rounds choose Priya Shah on question 1: One.\n/rounds choose sam on 2-3: Two,\nand more.\n```',
    '/rounds choose Priya Shah on voucher: One.\nsam on #2, 3: Two,\nand more.',
  ])('may share a comment: %j', async (text) => {
    const { questionChoices } = await (await shown()).say(text);
    expect(questionChoices.map(({ number, copy, reason }) => [number, copy, reason])).toEqual([
      [1, 'A', 'One.'],
      [2, 'B', 'Two,\nand more.'],
      [3, 'B', 'Two,\nand more.'],
    ]);
  });

  test('stay under "all", give way to a whole copy, start afresh after it, and are taken back by reopen', async () => {
    const { say } = await shown();
    const standing = ({ gate, questionChoices = [] }) => [gate, idsOf(questionChoices)];
    await say('/rounds choose sam on 1: One.');
    expect(standing(await say('/rounds choose all'))).toEqual(['pass', ['voucher']]);
    expect(standing(await say('/rounds choose sam on 3: Three.'))).toEqual(['pass', ['voucher', 'invoice']]);
    expect(standing(await say('/rounds choose sam'))).toEqual(['pass', []]);
    expect(standing(await say('/rounds choose sam on 2: Two.'))).toEqual(['blocked', ['limit']]);
    await say('/rounds reopen');
    expect(standing(await say('/rounds choose sam on 1: One.'))).toEqual(['blocked', ['voucher']]);
  });

  test('take a pick by its number, its section or an option', async () => {
    const asked = fullReview();
    const picking = (name, payout) => answersBy(name, {}, asked, { picks: { payout } });
    const { say } = await shown({
      'r.review.json': asked,
      'p.feedback.json': picking('P', 'card'),
      's.feedback.json': picking('Sam', 'credit'),
    });
    for (const word of ['6', 'payout', 'card'])
      expect(await say(`/rounds choose sam on ${word}: Cheaper.`)).toMatchObject({
        receipt: { questions: [{ id: 'payout', isSection: true }] },
        overruled: [{ picked: 'About credit' }],
      });
  });
});

test('what cannot be carried out is refused with what would work', async () => {
  const { say, first } = await shown();
  const { code } = first.copies[1];
  for (const [text, words] of [
    ['bob', `No copy is called \`bob\`[\\s\\S]*/rounds choose ${code}`],
    ["all of Priya's", 'a reason needs a colon'],
    ['all\nexcept question 2', 'with a colon before them'],
    ['all on 2: Why not.', 'one copy counts'],
    ['sam because he knows', 'a reason needs a colon'],
    ['sam on 4: Why not.', '`4` is not a question here.*from 1 to 3'],
    ['sam on 2-9: Why not.', 'from 1 to 3'],
    ['sam on: Why not.', 'names no question'],
    ['priya shah on 3: Why not.', 'Priya Shah did not answer.*those who did: Sam'],
    ['sam on 1, 2', `needs a reason[\\s\\S]*/rounds choose ${code} on 1, 2:`],
    [`${code} on 2`, 'needs a reason'],
    [`${code} on limit because he knows`, '`because` is not a question.*colon'],
    [`${code} on limti: Why not.`, '`limti` is not a question'],
    ['sam in returns', 'No review `returns`.*`refunds`'],
    ['sam on 1: Yes.\n/rounds choose priya shah on 1: No.', 'each question once'],
    ['sam on 1: Yes.\n/rounds choose priya shah', 'with a different command'],
    ['sam on 1: Yes.\n/rounds choose bob on 2: No.', 'No copy is called'],
  ])
    expect(await say(`/rounds choose ${text}`), text).toMatchObject({
      gate: 'blocked',
      receipt: undefined,
      reply: expect.stringMatching(words),
    });
});

test('a name captures no command, and stays text', async () => {
  const named = (name) => ({
    ...CONFLICTING,
    's.feedback.json': { ...CONFLICTING['s.feedback.json'], respondent: { name } },
  });
  const { pull, run, say, first } = await shown();
  const priya = first.copies[0].code;
  for (const [name, text, expected] of [
    ['all', 'all', ['Priya Shah', 'all']],
    [priya, priya, ['Priya Shah']],
    ['Priya Shah on 1', 'Priya Shah on 1: Why not.', []],
    ['A', 'A', []],
    ['p.feedback.json', 'p.feedback.json', []],
    ['priya shah', 'Priya Shah', []],
  ]) {
    await run(pull.push(named(name)));
    expect(counting(await say(`/rounds choose ${text}`)), name).toEqual(expected);
    await say('/rounds reopen');
  }
  await run(pull.push(named('<b>@acme/team</b>')));
  expect((await say('/rounds choose bob')).reply).toContain('`<b>@acme/team</b>`');
});

describe('a name or "all" is stale', () => {
  const third = { 't.feedback.json': answersBy('Tia', { invoice: 'disagree' }) };
  const isStale = { gate: 'blocked', reply: expect.stringMatching(/did not show the copies as they are now/) };

  test('where a copy has come, or the names have changed, since the comment was written', async () => {
    const { pull, say } = await shown();
    pull.push(third);
    expect(await say('/rounds choose all')).toMatchObject(isStale);
    const renamed = (path, name) => ({ [path]: { ...CONFLICTING[path], respondent: { name } } });
    pull.push({ ...renamed('p.feedback.json', 'Sam'), ...renamed('s.feedback.json', 'Priya Shah') });
    expect(await say('/rounds choose sam')).toMatchObject(isStale);
    expect((await say('/rounds choose sam')).gate).toBe('pass');
  });

  test('where it was posted just before the comment showed the new copy', async () => {
    const { github, pull, run } = await shown();
    github.intercept = (request) => {
      if (!request.body?.body?.startsWith('<!-- review-rounds report')) return;
      github.intercept = undefined;
      pull.say('maya', '/rounds choose all');
    };
    expect((await run(pull.push(third))).gate).toBe('blocked');
    expect(pull.replies[0].body).toMatch(/did not show/);
  });
});

test('with a replaced copy, "all" is refused with the command that keeps it, and lapses if it was made', async () => {
  const { pull, run, say } = await shown();
  await say('/rounds choose all');
  pull.world.deleteComment(pull.reports[0]);
  const [round] = (await run(pull.forcePush({ ...CONFLICTING, 's.feedback.json': null }))).reviews;
  expect([round.state, round.lapsed.why]).toEqual(['undecided', 'chosen-copy-gone']);
  for (const text of ['all', 'priya shah on 1: Why not.'])
    expect((await say(`/rounds choose ${text}`)).reply).toMatch(/git fetch origin \w+ && git .* -- s.feedback.json/);
});

test('copies of different questions cannot count side by side', async () => {
  const other = review('refunds', [item('voucher', { title: 'Something else' }), 'limit', 'invoice']);
  const { say } = await shown({
    'p.feedback.json': CONFLICTING['p.feedback.json'],
    's.feedback.json': answersBy('Sam', {}, other),
  });
  expect((await say('/rounds choose all')).reply).toMatch(/differ in their questions/);
});

test('where several reviews wait, a name needs "in"', async () => {
  const returns = review('returns');
  const { say, run } = await shown({
    ...CONFLICTING,
    'x.feedback.json': answersBy('Sam', { '*': 'agree' }, returns),
    'y.feedback.json': feedback(returns, { '*': 'partly' }),
  });
  expect((await say('/rounds choose sam')).reply).toMatch(/write `in` and one of `refunds`, `returns`/);
  await say('/rounds choose sam in returns: Why not.');
  await say('/rounds choose all');
  expect((await run()).reviews.map(counting)).toEqual([['Priya Shah', 'Sam'], ['Sam']]);
});

test('where another set-up offers a choice too, only a code will do', async () => {
  const { github, pull, say, first } = await shown();
  await runBot(github, pull.event(), { 'status-context': 'other' });
  expect((await say('/rounds choose all')).reply).toMatch(`only a code will do`);
  expect((await say(`/rounds choose ${first.allCode}`)).allCount).toBe(true);
});

test('a version 2 choice file that says anything but its receipt blocks', async () => {
  const { github, pull, run, say } = await shown();
  await say('/rounds choose sam on 1: One.');
  await say('/rounds choose all');
  const honest = JSON.parse((await filesToSync(github, pull))['refunds.choice.json']);
  const other = honest.seen.find((digest) => digest !== honest.questions[0].chosen);
  for (const forge of [
    (file) => file.questions.push({ id: 'limit', chosen: other, by: 'maya', reason: 'Made up.' }),
    (file) => file.questions.pop(),
    (file) => Object.assign(file.questions[0], { chosen: other }),
    (file) => Object.assign(file.questions[0], { by: 'ada' }),
    (file) => Object.assign(file.questions[0], { reason: 'Made up.' }),
    (file) => Object.assign(file, { receipt: github.urlOf(pull.replies[0]) }),
  ]) {
    const report = await run(pull.push({ 'refunds.choice.json': edited(honest, forge) }));
    expect(codesOf(report), String(forge)).toEqual(['choice-has-a-receipt']);
  }
  expect(codesOf(await run(pull.push({ 'refunds.choice.json': honest })))).toEqual([]);
  await say('/rounds choose sam on 2: Two.');
  expect(codesOf(await run())).toEqual(['choice-file-is-current']);
});
