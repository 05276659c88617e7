import { expect, test } from 'vitest';
import { answersOf } from '../../src/protocol/answers.js';
import { valueAt } from '../../src/support/json.js';
import { fullFeedback, fullReview } from '../support/builders.js';

test('every kind of answer is listed with its label, its standing and what it belongs to', () => {
  const others = answersOf(fullFeedback()).filter(({ kind }) => kind !== 'response');
  expect(others.map(({ kind, itemId, label, standing }) => [kind, itemId, label, standing])).toEqual([
    ['pick', 'payout', 'picked "About credit"', 'settled'],
    ['added', 'added-1', 'not answered', 'unset'],
    ['layer', 'pay', 'Disagree', 'negative'],
    ['request', 'pay', 'asks for an example', 'open'],
    ['comment', 'comment-1', 'comment', 'open'],
    ['proposal', 'proposal-1', 'proposal: rename it to "Support checks"', 'open'],
    ['picture', 'voucher', 'picture', 'nothing'],
  ]);
});

test('every entry of the file is one answer, which knows its place', () => {
  const file = fullFeedback();
  const { gaps: _, ...rest } = file;
  const entries = Object.values(rest).filter(Array.isArray).flat();
  const found = answersOf(file, fullReview()).map(({ at }) => valueAt(file, at));
  expect(found).toHaveLength(entries.length);
  expect(new Set(found)).toEqual(new Set(entries));
});
