import { expect, test } from 'vitest';
import { checkoutFiles } from '../../src/gate/files.js';
import { buildLog } from '../../src/log/log.js';
import { readDocument } from '../../src/protocol/read.js';
import { logBlocks } from '../../src/render/log.js';
import { renderBlocks } from '../../src/render/markdown.js';
import { FOLDER_VIEW } from '../../src/render/views.js';
import { bytesOf } from '../fake-github/git.js';
import { feedback, fullReview, item, nextRound, review } from '../support/builders.js';
import { NOW } from '../support/harness.js';
import { answersBy, withAllChosen } from '../support/several.js';

function logOn(files) {
  const read = ([path, content]) => readDocument({ path, content: bytesOf(content) }, NOW.getTime());
  return buildLog(checkoutFiles(Object.entries(files).map(read)));
}
const decisionsIn = (files) => JSON.parse(JSON.stringify(logOn(files).chains[0].decisions));
const markdownOn = (files) => renderBlocks(logBlocks(logOn(files), FOLDER_VIEW));

const FULL = fullReview();
const FIRST = {
  'r.review.json': FULL,
  'p.feedback.json': answersBy(
    'Priya',
    { voucher: 'agree', limit: 'agree', invoice: 'agree', fraud: 'disagree' },
    FULL,
    {
      picks: { payout: 'credit' },
    },
  ),
  's.feedback.json': answersBy('Sam', { voucher: 'agree', limit: ['disagree', 'Too low.'], invoice: 'disagree' }, FULL),
};
const CHOSEN = withAllChosen(FIRST, [['limit', 'p.feedback.json']]);

test('each settled question is decided, with who said so and what a choice overruled', () => {
  const overruled = [{ by: ['Sam'], label: 'Disagree', note: 'Too low.' }];
  const choice = { by: 'maya', reason: 'Finance owns this.', overruled };
  expect(decisionsIn(CHOSEN)).toEqual([
    {
      id: 'voucher',
      title: 'About voucher',
      text: 'The rest stays on the voucher.',
      label: 'Agree',
      round: 1,
      by: ['Priya', 'Sam'],
    },
    { id: 'limit', title: 'About limit', label: 'Agree', round: 1, by: ['Priya'], choice },
    { id: 'payout', title: 'How refunds are paid', label: 'About credit', round: 1, by: ['Priya'] },
    { id: 'fraud', title: 'About fraud', label: 'Disagree', isDoubt: true, round: 1, by: ['Priya'] },
  ]);
  const text = markdownOn(CHOSEN);
  for (const words of [
    'Decided (4)',
    'chose all copies',
    'Finance owns this.',
    'Overruled: Disagree (Sam)',
    'Disagree: no problem',
  ])
    expect(text).toContain(words);
  expect(text.match(/Too low/g)).toHaveLength(1);
});

test('a decision has the words that were agreed to, and a pick those of its option', () => {
  const words = { voucher: { summary: 'It stays.', body: 'For a year.' }, credit: { body: 'Within a day.' } };
  const asked = { ...FULL, items: FULL.items.map((each) => ({ ...each, ...words[each.id] })) };
  const answers = answersBy('Sam', { voucher: 'agree' }, asked, { picks: { payout: 'credit' } });
  const files = { 'r.review.json': asked, 's.feedback.json': answers };
  expect(decisionsIn(files).map(({ text }) => text)).toEqual(['It stays.\n\nFor a year.', 'Within a day.']);
  expect(markdownOn(files)).toMatch(/About voucher.*\n {2}> It stays\./);
});

test('a round is counted in questions, as in the comment', () => {
  expect(markdownOn(CHOSEN)).toContain(`of ${FULL.items.length - 1} answered`);
});

test('a choice that leaves its question open keeps what it overruled too', () => {
  const files = withAllChosen(FIRST, [['limit', 's.feedback.json']]);
  expect(decisionsIn(files).map(({ id }) => id)).not.toContain('limit');
  expect(markdownOn(files)).toMatch(/chose the copy by Sam on \*\*About limit[\s\S]*Overruled: Agree \(Priya\)/);
});

test('nothing is decided while copies are, nor where dissent must be asked again', () => {
  expect(decisionsIn(FIRST)).toEqual([]);
  const { questions, ...all } = CHOSEN['refunds.choice.json'];
  const whole = { ...all, schemaVersion: 1, chosen: questions[0].chosen, reason: 'Priya owns it.' };
  expect(decisionsIn({ ...FIRST, 'refunds.choice.json': whole }).map(({ id, choice }) => [id, choice?.reason])).toEqual(
    [
      ['voucher', undefined],
      ['payout', 'Priya owns it.'],
      ['fraud', 'Priya owns it.'],
    ],
  );
});

test('a question that is asked again stands as it was last worded and answered', () => {
  const second = nextRound(review(), [item('limit', { title: 'A higher limit' }), 'invoice']);
  const files = {
    '1.review.json': review(),
    '1.feedback.json': feedback(review(), { limit: 'disagree', '*': 'agree' }),
    '2.review.json': second,
  };
  const told = (more) => decisionsIn({ ...files, ...more }).map(({ title, round }) => `${title} ${round}`);
  expect(told()).toEqual(['About voucher 1']);
  expect(told({ '2.feedback.json': feedback(second, { limit: 'agree', invoice: 'partly' }) })).toEqual([
    'About voucher 1',
    'A higher limit 2',
  ]);
});

test('two people with the same answers are one copy and two people', () => {
  const files = {
    'p.feedback.json': answersBy('Priya', { '*': 'agree' }),
    's.feedback.json': answersBy('Sam', { '*': 'agree' }),
  };
  expect(decisionsIn(files)[0].by).toEqual(['Priya', 'Sam']);
  expect(markdownOn(files)).toContain('Answered by **Priya, Sam**');
});

test('a request and a bare note keep their giver beside the verdict of another', () => {
  const requests = [{ itemId: 'limit', title: 'About limit', kind: 'explain', note: 'How so?' }];
  const files = withAllChosen({
    'p.feedback.json': answersBy('Priya', { '*': 'agree' }),
    's.feedback.json': answersBy('Sam', { voucher: ['unset', 'Is that legal?'] }, review(), { requests }),
  });
  expect(
    logOn(files).chains[0].open.map(({ said }) => said.map(({ respondent, label }) => `${respondent}: ${label}`)),
  ).toEqual([
    ['Priya: Agree', 'Sam: a note without a verdict'],
    ['Priya: Agree', 'Sam: asks for another explanation'],
  ]);
});
