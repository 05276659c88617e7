import { expect, test } from 'vitest';
import { turnOfReport } from '../../src/gate/turn.js';
import { COPY_A, feedback, fullReview, nextRound, review, TWO_COPIES } from '../support/builders.js';
import { reportOn } from '../support/harness.js';

const ASKING = { 'review.json': review() };
const OPEN = { 'other.feedback.json': feedback(review('other'), { '*': 'disagree' }) };
const OVERRULING = {
  'feedback.json': feedback(
    fullReview(),
    { '*': 'agree', card: 'unset', credit: 'unset', fraud: 'disagree', purge: 'approve' },
    { picks: { payout: 'credit' } },
  ),
};

test.each([
  ['no answers yet', ASKING, [], ['reviewer'], 'reviewer'],
  ['no answers yet, which blocks', ASKING, ['awaiting'], ['reviewer'], 'reviewer'],
  ['a gap', OPEN, [], ['author'], 'author'],
  [
    'a gap that the next round carries',
    { ...ASKING, 'a.feedback.json': COPY_A, '2.review.json': nextRound(review(), ['voucher']) },
    [],
    ['nobody', 'reviewer'],
    'reviewer',
  ],
  ['an overruled recommendation', OVERRULING, [], ['nobody'], 'nobody'],
  ['an overruled recommendation that blocks', OVERRULING, ['overruled'], ['author'], 'author'],
  ['two copies beside a gap elsewhere', { ...TWO_COPIES, ...OPEN }, [], ['author', 'maintainer'], 'maintainer'],
  ['two copies beside an unreadable file', { ...TWO_COPIES, 'x/feedback.json': '{' }, [], ['maintainer'], 'author'],
])('whose turn it is with %s', (_, files, failOn, turns, urgent) => {
  const report = reportOn(files, { failOn });
  expect([report.reviews.map(({ turn }) => turn).sort(), turnOfReport(report)]).toEqual([turns, urgent]);
});
