import { expect, test } from 'vitest';
import { looksLikeAnswers } from '../../../src/draft/answers/looks-like-answers.js';
import { ASKED } from '../../support/written-answers.js';

test.each([
  '1 yes 2 no 5 a',
  '@dana 1 and 2 ok, 3 no',
  '5 b please',
  '5: B, it is cheaper',
  'Agree with 1, 3 and 4. Not 2.',
  'I would say no on Q2',
  'Agree\nDisagree\nNot sure',
])('%j looks like answers', (text) => {
  expect(looksLikeAnswers(ASKED, text)).toBe(true);
});

test.each([
  'LGTM',
  'Yes\nThanks',
  'I will look at 2 and 3 tonight',
  'Only 2 agree with that.',
  'I agree with 2 of them',
  'Works for 3 days, ok on 2 May',
  'Tested on Node 20, ok. Version 2.1 ok too',
  '5. A test fails',
  'Todo\n1: rebase\n2: fix lint',
  'OK for 3 pm?',
  'ok for 2 more days',
  '> 1 yes 2 no\n\nWho wrote that?',
  'The log:\n```\nstep 1 ok, step 2 ok\n```',
])('%j is talk', (text) => {
  expect(looksLikeAnswers(ASKED, text)).toBe(false);
});
