import { expect, test } from 'vitest';
import { answerByLines } from '../../../src/draft/answers/answer-by-lines.js';
import { APPROVAL, item, review } from '../../support/builders.js';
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
])('%j agrees with the first question, and says no more', (text) => {
  expect(saidIn(answer(text).feedback)).toEqual(['voucher agree']);
});

test.each([
  ['1 partly  Agree\n2 partly', ['voucher partly', 'limit partly']],
  ['2 Disagree: Too low: 50.\nAnd slow.', ['limit disagree | Too low: 50.\nAnd slow.']],
  [
    '2 agree\nVouchers are rare.\nThey agree.\n€50 is low.',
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
  ['+ Gift cards: Missing.\nAll of them.', ['+ Gift cards | Missing.\nAll of them.']],
  ['+ See https://x.example at 9:30', ['+ See https://x.example at 9:30']],
  ['+ Voucher: Another kind.', ['+ Voucher | Another kind.']],
  [`1: ${'🎉'.repeat(4000)}`, [`voucher unset | ${'🎉'.repeat(4000)}`]],
  ['1 3\n2-3 2', ['voucher 3', 'limit 2', 'invoice 2'], SCALE],
  ['1 sure\n2 not now: later: Busy.', ['voucher yes', 'limit later | Busy.'], CROSSED],
])('reads line form %#', (text, said, asked = ASKED) => {
  expect(saidIn(answer(text, asked).feedback)).toEqual(said);
});

test.each([
  ['1 agre', '"Agree", "Partly agree"'],
  ['1 agree but why', 'A note goes after a colon'],
  ['0 agree', 'no question 0'],
  ['3-8 agree', 'They go from 1 to 7'],
  ['3-2 agree', '"2-3"'],
  ['1-7, 1-7 agree', 'more than once'],
  ['1-3', 'says nothing of them'],
  ['1 agree\n1 disagree', 'differently'],
  ['1 agree\n1 unset', 'differently'],
  ['5 a\n5 b', 'differently'],
  ['1: agree', 'leave that colon out'],
  ['1 agree\n**2** agree', 'without formatting'],
  ['1 agree\n`limit` agree', 'without formatting'],
  ['1 agree\n２ agree', 'number or exact id'],
  ['1 agree\nthe-limit agree', 'exact id'],
  ['1 agree\nlimt agree', 'exact id'],
  ['2 agree: Yes.\nVuocher Disagree: No.', 'exact id'],
  ['2 agree\n\nvouchr partly agree.', 'exact id'],
  ['2 agree\nvouchr, invoice agree', 'exact id'],
  ['2 agree\nvouchr explain: What is it?', 'exact id'],
  ['1 agree\npayot: credit', 'exact id'],
  ['1 agree\npurg approve', 'exact id'],
  ['1 agree\n.2 agree', 'without formatting'],
  ['1 agree\n✅ 2-3 agree', 'without formatting'],
  ['1 agree\n- [x] 5 b: Cheaper.', 'without formatting'],
  ['5 c', 'from a to b'],
  ['5 agree', 'is a choice'],
  ['5 unset: Neither.', 'letter of an option'],
  ['card', 'To pick an option'],
  ['7 agree', '"approve", "decline"'],
  ['1 approve', 'takes one of'],
  ['+1', 'An added item is written'],
  ['+ : Nothing.', 'An added item is written'],
  ['+ 1 agree', 'leave the "+" out'],
  [`+ ${'x'.repeat(301)}`, 'may have 300'],
  [`1: ${'x'.repeat(4001)}`, 'may have 4,000'],
  [`1: ${'x'.repeat(3000)}\n1: ${'y'.repeat(3000)}`, 'may have 4,000'],
  [`${'1 agree\n'.repeat(20)}1 agree`, 'Too many lines'],
  [
    `1-300: ${'x'.repeat(4000)}`,
    'All notes together',
    review(
      'long',
      Array.from({ length: 300 }, (_, n) => `item-${n}`),
    ),
  ],
  [`1-4 agree:${' '.repeat(20_000)}x`, 'may have 4,000'],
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

test.each(['1\nagree', '1:\nagree\nReally.'])('%j is not taken for a note', (text) => {
  expect(answer(text).faults).toMatchObject([{ message: expect.stringContaining('reads like a verdict') }]);
});

test.each(['', '1\n2\n3', '1 unset', 'Looks good!', '> 1 agree'])('%j has no answer in it', (text) => {
  expect(answer(text).faults).toEqual([{ message: expect.stringContaining('no answer') }]);
});

test('names every faulty line', () => {
  expect(answer('1 yes\n2 agree\n9 agree').faults.map(({ text }) => text)).toEqual(['1 yes', '9 agree']);
});

test('talk after a blank line is not recorded, and that is told', () => {
  const { feedback, hasOtherTalk } = answer('1 agree\n\nThanks!');
  expect([saidIn(feedback), hasOtherTalk, answer('1 agree').hasOtherTalk]).toEqual([['voucher agree'], true, false]);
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
