import { expect, test } from 'vitest';
import { answerByLines } from '../../../src/draft/answers/answer-by-lines.js';
import { APPROVAL, item, review } from '../../support/builders.js';
import { reviewFrom } from '../../support/hurried-replies.js';
import { ASKED, saidIn } from '../../support/written-answers.js';

const answer = (text, asked = ASKED, earlier = undefined) =>
  answerByLines(asked, text, { name: 'sam', at: '2026-12-21T09:00:00Z', earlier });
const withVerdicts = (labels) =>
  review('refunds', undefined, {
    verdictSet: {
      id: 'own',
      options: Object.entries(labels).map(([value, label]) => ({ value, label, tone: 'neutral' })),
    },
  });
const SCALE = withVerdicts({ 1: 'Poor', 2: 'Fair', 3: 'Good' });
const CROSSED = withVerdicts({ yes: 'Sure', ok: 'Yes', later: 'Not now: later' });
const CHECK_IN = reviewFrom([
  '1. (a choice) Checking in: A. With a card at the gate, B. With a QR code, C. By name at the front desk',
]);

test.each([
  '1 agree',
  '1. Agree',
  '1) AGREE',
  '- 1 agree',
  '* 1. agree.',
  '#1 agree',
  '1 - agree',
  '1 = agree',
  '\u200e1\u00a0agree',
  '    1 agree',
  '```\n1 agree\n```',
  'Voucher agree',
  '1 agree\n2\n3.\n4：',
  '1 agree\r\n1 agree',
  '> 2 disagree\n1 agree',
  '1 agree\n<!--\n2 agree\n-->',
  '<blockquote>\n2 agree\n</blockquote>\n1 agree',
  '1 agree\n-- \nSam\n2 Main Street',
  '1 agree\nSent from my phone',
  ...['(1) agree', '**1.** Agree', '**1. Agree**', '`1 agree`', 'Q1 agree', 'Question 1: agree', '### 1 agree'],
  ...['Re 1: agree', 'Re (1) agree', 'For 1, agree', 'On 1 - agree', '1: agree', '1\nagree', '1. **Agree**!!'],
  ...[
    '1. Yes',
    '1 ok',
    '1: OK',
    '1 agreed',
    '1 LGTM',
    '1 +1',
    '1 👍🏽',
    '1. Yes, that’s fine',
    '1 Sounds good, thanks',
  ],
  '/rounds answer 1 agree',
  '```\n/rounds answer 3fa9c2d17be04a55 1 agree\n```',
  '> 1. **About voucher**\n\nYes',
  '> voucher\n+1',
  '> About voucher\n1 agree',
  '1 agree\n> 2 disagree',
  '**1.**\n\nAgree',
  'Hello,\n\n1 agree\n2\n3\n\nThanks for the work!',
  '1 yes\n\nCheers,\nDana',
  '1 yes\nSam',
  '1 sounds\u00a0good',
  '1 yes\n\n– Tom',
  '1 yes\n\nSam Lee',
  '1 I agree',
  '1 agree\n\nOn 1 May 2026, Bot <notifications@example.test> wrote:\n\n> 2. About limit',
  '1 agree\n\n__________\nFrom: Bot <notifications@example.test>\nSent: Monday\n\n2. About limit\n3 agree',
])('%j agrees with the first question, and says no more', (text) => {
  expect(saidIn(answer(text).feedback)).toEqual(['voucher agree']);
});

test.each([
  ['1 partly  Agree\n2 partly', ['voucher partly', 'limit partly']],
  ['2 Disagree: Too low: 50.\nAnd slow.', ['limit disagree | Too low: 50.\nAnd slow.']],
  [
    '2 agree:\nVouchers are rare.\nThey agree.\n€50 is low.',
    ['limit agree | Vouchers are rare.\nThey agree.\n€50 is low.'],
  ],
  ['2-3 agree: Yes.', ['limit agree | Yes.', 'invoice agree | Yes.']],
  ['1, 3 – 4, fraud agree', ['voucher agree', 'invoice agree', 'pay agree', 'fraud agree']],
  ['4: Ask Finance.', ['pay unset | Ask Finance.']],
  ['4\nAsk Finance.', ['pay unset | Ask Finance.']],
  ['4 agree\n4: One.\n4: Two.', ['pay agree | One.\nTwo.']],
  ['5 B: Cheaper.', ['credit unset | Cheaper.', 'pick credit']],
  ['payout: credit', ['pick credit']],
  ['5:\nb', ['pick credit']],
  ['5 a)\ncredit disagree\ncard explain', ['credit disagree', 'pick card', 'card explain']],
  ['2 explain: Why?\n2 agree\n3 example', ['limit agree', 'limit explain | Why?', 'invoice example']],
  ['7 approve', ['purge approve']],
  ['7 Declined', ['purge decline']],
  ['1 I’m not sure\n7 I approve', ['voucher unsure', 'purge approve']],
  ['1-2 agree\n2: Well put.', ['voucher agree', 'limit agree | Well put.']],
  ['+ Gift cards: Missing.\nAll of them.', ['+ Gift cards | Missing.\nAll of them.']],
  ['+ See https://x.example at 9:30', ['+ See https://x.example at 9:30']],
  ['+ Voucher: Another kind.', ['+ Voucher | Another kind.']],
  [`1: ${'🎉'.repeat(4000)}`, [`voucher unset | ${'🎉'.repeat(4000)}`]],
  ['1 3\n2-3 2', ['voucher 3', 'limit 2', 'invoice 2'], SCALE],
  ['1 sure\n2 not now: later: Busy.', ['voucher yes', 'limit later | Busy.'], CROSSED],
  ['1-2 disagree: but 2 is worst', ['voucher disagree | but 2 is worst', 'limit disagree | but 2 is worst']],
  ['1 and 3: agree\n2 to 2 no', ['voucher agree', 'limit disagree', 'invoice agree']],
  ['1 agree\n 2 agree', ['voucher agree', 'limit agree']],
  ['2: Disagree. It should be cash.', ['limit disagree | It should be cash.']],
  ['2 partly agree because of tax', ['limit partly | because of tax']],
  ['1 -1\n2 👎 slow\n3. No, never.', ['voucher disagree', 'limit disagree | slow', 'invoice disagree | never.']],
  ['> About limit\n-1', ['limit disagree']],
  ['6 agree, it happened', ['fraud agree | it happened']],
  ['7 decline for now', ['purge decline | for now']],
  ['5 option b', ['pick credit']],
  ['5. About credit', ['pick credit']],
  ['5/a disagree: Slow.', ['card disagree | Slow.']],
  ['2 - 20 would be better', ['limit unset | 20 would be better']],
  ['For 2 I would ask Finance', ['limit unset | I would ask Finance']],
  ['> About limit\nNo\n> About pay\n\nWhy?', ['limit disagree', 'pay unset | Why?']],
  ['1 disagree\n2\n3\n\nLooks good', ['voucher disagree | Looks good']],
  ['2 disagree: Slow.\n\nThanks,\nSam Lee', ['limit disagree | Slow.']],
])('reads line form %#', (text, said, asked = ASKED) => {
  expect(saidIn(answer(text, asked).feedback)).toEqual(said);
});

test.each([
  ...[
    '1 agree but why',
    '1. Agree...',
    '1 agree?',
    '1 agree\n\nUnfair',
    '1 agree\n\nMostly',
    '1 agree\nDear',
    '1 agree\n\nOverkill',
    '1 agree\n\nNeeds Work',
    '1 agree\n\nNot Really',
    '1:\nagree\nReally.',
  ],
  ...['1 yes, if it is free', '1 yes: why not', '1 ok\n1: Or not.', '1 ok\n1 explain', '1-4 agree\n1. is unfair'],
  ...['1 No problem', "1 No, that's fine", '1 not yet', '1 agree\nFor 2 weeks only', '```\n1 agree\n```\nfor now'],
  ...['1-4 agree\nexcept 3', '1 agree\n> About limit\n> About pay\nYes', '1 agree\nSent from my phone\nfor now'],
  ...['6 yes', '6 no', '6 disagree since it is rare', '7 ok', '7 agree', '7 approve after the backup'],
])('%j is a note, and settles nothing', (text) => {
  const [first] = answer(text).feedback.responses.filter(({ verdict, note }) => verdict !== 'unset' || note);
  expect(first).toMatchObject({ verdict: 'unset', note: expect.any(String) });
});

test.each([
  ['except 1', 'unset'],
  ['actually no on 1, sorry', 'unset'],
  ['Edit: 1 disagree', 'unset'],
  ['same for Q1', 'unset'],
  ['wait for 1.5 days', 'agree'],
  ['it failed on 1 May', 'agree'],
  ['make it 1', 'agree'],
  ['  except 1', 'agree'],
])('with the afterthought %j below another answer, an agreement is %s', (line, verdict) => {
  const [first, second] = answer(`1 agree\n2 disagree: Slow.\n\n${line}`).feedback.responses;
  expect([first.verdict, first.note?.includes(line) ?? false]).toEqual([verdict, verdict === 'unset']);
  expect(second.note).toContain(line);
});

test.each([
  ['I disagree with 3, otherwise:\n1-4 agree', [3]],
  ['Except for 2 and 3:\n1-4 agree', [2, 3]],
  ['/rounds answer Apart from 3\n1-4 agree', [3]],
  ['1-4 agree: except 3', [3]],
  ['1-4 agree: but not 2 or 4', [2, 4]],
  ['6 agree\nand no on 3\n1-4 agree', [3]],
  ['1 agree\n2 agree\n3 agree\n4 agree\n6 agree\nsame for 1, 2', [1, 2]],
  ['1-4 agree: except for 2-4', [2, 3, 4]],
  ['1-4 agree: I disagree with 3', [3]],
  ['1-4 agree: not sure about Q3', [3]],
  ['All but #3\n1-4 agree', [3]],
  ['Everything other than number 3.\n1-4 agree', [3]],
  ['1-4 agree\n6 agree\nEdit: no on 1-3', [1, 2, 3]],
  ['No objections on 1, 2 and 3.\n1-4 agree', []],
  ['Sorry, I only had time for 1 and 2.\n1-4 agree', []],
  ['1-4 agree\n6 agree\nIt should go up from 2 to 5.', []],
  ['1-4 agree: if not 2 days, then 3', []],
  ['My answers for 1 to 4:\n1-4 agree', []],
  ['> not 3\n\n1-4 agree', []],
  ['1-4 agree: 3 days will do', []],
])('in %j an exception keeps a question from being settled, wherever it stands', (text, excepted) => {
  const verdicts = answer(text).feedback.responses.map(({ verdict }) => verdict);
  expect(verdicts.slice(0, 4)).toEqual([1, 2, 3, 4].map((number) => (excepted.includes(number) ? 'unset' : 'agree')));
});

test.each([
  ['1: a) With a card at the gate', 0],
  ['1: b) QR code', 1],
  ['1 C - front desk', 2],
])('a letter with words from its own title, as in %j, is a pick', (text, option) => {
  expect(saidIn(answer(text, CHECK_IN).feedback)).toEqual([`pick item-0-${option}`]);
});

test.each([
  ['1: Cards', 0, 'a'],
  ['1: A code would be best', 1, 'b'],
  ['1: A card', 0, 'a'],
  ['1: A but only at night', 0, undefined],
  ["1: A or B, I don't mind", 0, undefined],
  ['1: I prefer b', 1, 'b'],
  ['1 front desk', 2, 'c'],
  ['1: b) QR code?', 1, 'b'],
  ['1: b) front desk', 1, 'b'],
  ['1 C, since nobody has a card', 2, 'c'],
  ['1: anything but the desk', 2, undefined],
  ['1: Cards get lost', 0, undefined],
  ['1: b) no', 1, undefined],
  ['1: b) QR code 👎', 1, undefined],
  ['1: b) ~~QR code~~', 1, undefined],
  ['1: b) is wrong', 1, undefined],
])('%j is a note on the option that it speaks of, and picks nothing', (text, option, proposed) => {
  const { feedback, remarks } = answer(text, CHECK_IN);
  expect(saidIn(feedback)).toEqual([`item-0-${option} unset | ${text.replace(/^1:? /, '')}`]);
  expect(remarks.proposed.get(1)).toBe(proposed);
});

test('agreeing with a choice is a note on the recommended option, which is proposed', () => {
  const { feedback, remarks } = answer('4-5 agree');
  expect([saidIn(feedback), [...remarks.proposed]]).toEqual([['pay agree', 'card unset | agree'], [[5, 'a']]]);
});

test.each(['5 a\n6 agree\nactually b for 5', '5 a\nif it is free', '5 a\n5: a is slow, though'])(
  'the second thoughts in %j undo the pick',
  (text) => {
    expect(answer(text).feedback.choices).toMatchObject([{ itemId: null }]);
  },
);

test.each([
  ['1 c', ['item-0-2 unset | the desk', 'pick item-0-2']],
  ['1 a', ['item-0-2 unset | the desk', 'pick item-0-0']],
  ['1 a: Quicker.', ['item-0-0 unset | Quicker.', 'pick item-0-0']],
])('a letter alone keeps a note that had no pick: %j', (text, said) => {
  const earlier = answer('1: the desk', CHECK_IN).feedback;
  expect(saidIn(answer(text, CHECK_IN, earlier).feedback)).toEqual(said);
});

test('set phrases are notes where the verdicts are not Agree and Disagree', () => {
  expect(saidIn(answer('1 yes\n2 no', SCALE).feedback)).toEqual(['voucher unset | yes', 'limit unset | no']);
});

test('a verdict that more words follow is proposed, but not for a question that they single out', () => {
  expect([...answer('1-3 agree\nexcept 2\n7 approve later').remarks.proposed]).toEqual([
    [1, 'Agree'],
    [3, 'Agree'],
    [7, 'approve'],
  ]);
});

test.each([
  '02:00 was the first error.',
  '2.5 seconds is slow.',
  '1,000 orders and the 2nd batch',
  '30 days is short.',
  '99. Whatever',
  'On 3 May it failed.',
  'Limit is the wrong word.',
  'Only 2 agree with that.',
  '> sixty days\n\nAnd more.',
  '> About pay\nis what I mean.',
  '```diff\n- 30\n+ 60\n2 agree\n```',
  '- one\n- two',
  '1. No email arrives.\n2. OK',
  'The steps:\n1. Open it.\n2. Pay.',
  '  2 agree\n  + Tax\n  ```\n  --',
  'From: a customer\nTo: support\nWhere is it?',
  '\n-----Original Message-----\nFrom: a customer\nSent: Monday',
  'On 1 May, Ann wrote:\n> Where is it?',
])('a note keeps %j, and the answer after it counts', (lines) => {
  expect(saidIn(answer(`4 disagree: See.\n${lines}\n6 agree`).feedback)).toEqual([
    `pay disagree | See.\n${lines}`,
    'fraud agree',
  ]);
});

test.each([
  ['1 agre', 'Did you mean "Agree"'],
  ['2: disagre', 'Did you mean "Disagree"'],
  ['2 too slow', 'a sentence that starts with a number'],
  ['1 disagree: See.\n2 bookings failed', 'with two spaces'],
  ['1 disagree: too short. 2 agree', 'a line of its own'],
  ['1 agree 2 agree 3 disagree', 'a line of its own'],
  ['4: agree: I tried both:\n1. OK', 'a list in the note above'],
  ['4: Disagree.\nI tried these:\n\n1) No', 'a list in the note above'],
  ['1-4 yes\n3 no', 'differently'],
  ['5. A bit slow', 'from a to b'],
  ['5: n/a', 'after a colon'],
  ["5: I'd rather not say", 'from a to b'],
  ['1 desks are broken', 'a sentence that starts with a number', CHECK_IN],
  ['5 a: Fine.\n5: actually b', 'differently'],
  ['5/c explain', 'no option "c"'],
  ['0 agree', 'no question 0'],
  ['3-8 agree', 'They go from 1 to 7'],
  ['3-2 agree', '"2-3"'],
  ['1-7, 1-7 agree', 'more than once'],
  ['1-3', 'says nothing of them'],
  ['1 agree\n1 disagree', 'differently'],
  ['1 agree\n1 unset', 'differently'],
  ['5 a\n5 b', 'differently'],
  ['1 agree\n２ agree', 'number or exact id'],
  ['1 agree\nthe-limit agree', 'exact id'],
  ['1 agree\nlimt agree', 'exact id'],
  ['2 agree: Yes.\nVuocher Disagree: No.', 'exact id'],
  ['2 agree\n\nvouchr partly agree.', 'exact id'],
  ['2 agree\nvouchr, invoice agree', 'exact id'],
  ['2 agree\nvouchr explain: What is it?', 'exact id'],
  ['1 agree\npayot: credit', 'exact id'],
  ['1 agree\npurg approve', 'exact id'],
  ['1 agree\n.2 agree', 'number or exact id'],
  ['1 agree\n✅ 2-3 agree', 'number or exact id'],
  ['1 agree\n- [x] 5 b: Cheaper.', 'number or exact id'],
  ['5 c', 'from a to b'],
  ['1 agree', 'is a choice', CHECK_IN],
  ['5 unset: Neither.', 'letter of an option'],
  ['card', 'To pick an option'],
  ['1 approve', 'Its verdicts are'],
  ['+ : Nothing.', 'An added item is written'],
  ['+ 1 agree', 'leave the "+" out'],
  [`+ ${'x'.repeat(301)}`, 'may have 300'],
  [`1: ${'x'.repeat(4001)}`, 'may have 4,000'],
  [`1: ${'x'.repeat(3000)}\n1: ${'y'.repeat(3000)}`, 'may have 4,000'],
  [`${'1 agree\n'.repeat(10)}1 agree`, 'Too many lines'],
  [
    `1-300: ${'x'.repeat(4000)}`,
    'All notes together',
    review(
      'long',
      Array.from({ length: 300 }, (_, n) => `item-${n}`),
    ),
  ],
  ['+ Tax', 'takes no added items', { ...ASKED, allowAddedItems: false }],
  ['1 approve', 'has expired', review('late', [item('purge', { approval: APPROVAL })])],
  ['payout agree', 'both an item and a section', { ...ASKED, items: [...ASKED.items, item('payout')] }],
  ['1 - 3: Why.', 'a range or a verdict', SCALE],
  ['1 yes', '"Sure", "ok"', CROSSED],
])('refuses faulty line %#, names it, and says what would do', (text, remedy, asked = ASKED) => {
  expect(answer(text, asked)).toEqual({
    faults: [{ text: text.split('\n').at(-1), message: expect.stringContaining(remedy) }],
  });
});

test('"1." on every line is refused, and handed back with the numbers that Markdown showed', () => {
  expect(answer('/rounds answer 1. agree\n1. Why?\n  1. Inner\n1. No')).toMatchObject({
    faults: [{ message: expect.stringContaining('Markdown shows') }],
    renumbered: '/rounds answer 1. agree\n2. Why?\n  1. Inner\n3. No',
  });
});

test('a fence that is never closed does not swallow the answers below it', () => {
  expect(answer('1 disagree\n```js\nx\n2 agree').faults).toMatchObject([{ text: '```js' }]);
});

test.each(['', '1\n2\n3', '1 unset', 'Looks good!', '> 1 agree', '+1', 'I agree with 1 but not 2.'])(
  '%j has no answer in it',
  (text) => {
    expect(answer(text).faults).toEqual([{ message: expect.stringContaining('no answer') }]);
  },
);

test('a secret given as the role is refused too', () => {
  const answering = { name: 'sam', role: `ghp_${'a1B2'.repeat(9)}`, at: '2026-12-21T09:00:00Z' };
  expect(answerByLines(ASKED, '1 agree', answering).faults).toEqual([{ message: expect.stringContaining('role') }]);
});

test('names every faulty line', () => {
  expect(answer('1 agre\n2 agree\n9 agree').faults.map(({ text }) => text)).toEqual(['1 agre', '9 agree']);
});

test('what is not in the file is in the remarks', () => {
  expect(answer('Hello!\n\n1 Sounds good\n2 No, never\n\nThanks!\nSent from my phone').remarks).toMatchObject({
    unrecorded: 'Hello!\n\nThanks!',
    takenAsVerdicts: ['Sounds good', 'No,'],
    hasMailText: true,
  });
});

test('a verdict alone keeps a note that had none', () => {
  const earlier = answer('1 agree if it is free\n2: Why?').feedback;
  expect(saidIn(answer('1 yes\n2 disagree: Slow.', ASKED, earlier).feedback)).toEqual([
    'voucher agree | agree if it is free',
    'limit disagree | Slow.',
  ]);
});

test('an amendment replaces what was said of its questions, and keeps the rest', () => {
  const earlier = answer('1 agree: Old.\n2 agree\n3 example: Which?\n5 a: Kept.\n+ Tax: Old.\n+ Fees').feedback;
  expect(saidIn(answer('1 disagree\n2 unset\n+ tax: New.', ASKED, earlier).feedback)).toEqual([
    'voucher disagree',
    'card unset | Kept.',
    'pick card',
    'invoice example | Which?',
    '+ Fees',
    '+ tax | New.',
  ]);
});

test('an amendment after an approval has expired is told which line to add', () => {
  const asked = review('late', ['voucher', item('purge', { approval: APPROVAL })]);
  const earlier = answerByLines(asked, '2 approve', { name: 'sam', at: '2026-12-03T09:00:00Z' }).feedback;
  expect(answer('1 agree', asked, earlier).faults).toEqual([{ message: expect.stringContaining('"2 unset"') }]);
  expect(saidIn(answer('1 agree\n2 unset', asked, earlier).feedback)).toEqual(['voucher agree']);
});
