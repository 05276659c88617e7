import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { outcomeOfAnswers, outcomeOfComment, recorded } from '../../support/hurried-replies.js';
import { hasShared, SHARED } from '../../support/shared.js';

const json = (path) => JSON.parse(readFileSync(path, 'utf8'));

function countOutcomes(file, outcomeOf) {
  const { questions, replies } = json(new URL(file, import.meta.url));
  const counts = {};
  for (const outcome of replies.map((reply) => outcomeOf(questions, reply)))
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  return counts;
}

test.each([
  ['hurried-replies.json', outcomeOfAnswers, { 'as meant': 31, 'asked about': 14, refused: 5 }],
  [
    'hurried-bare-numbers.json',
    outcomeOfComment,
    { 'as meant': 17, 'asked about': 9, hint: 4, refused: 18, 'no reply': 1, wrong: 1 },
  ],
  ['hurried-car-park.json', outcomeOfComment, { 'as meant': 20, 'asked about': 20, refused: 7, wrong: 3 }],
  ['hurried-school-lunch.json', outcomeOfComment, { 'as meant': 23, 'asked about': 16, refused: 10, wrong: 1 }],
])('the fifty replies of %s give the counts in the figures, and none is settled wrongly', (file, outcomeOf, counts) => {
  expect(countOutcomes(file, outcomeOf)).toEqual(counts);
});

test.skipIf(!hasShared)('each shared example gives its result', () => {
  const asked = json(`${SHARED}/cases/two-reviewers/refunds.review.json`);
  for (const { text, verdicts, notes = {}, refused } of json(`${SHARED}/cases/replies.json`).replies) {
    const result = recorded(asked, text);
    expect.soft(result?.verdicts, text).toEqual(refused ? undefined : verdicts);
    for (const [number, part] of Object.entries(notes)) expect.soft(result?.notes[number], text).toContain(part);
  }
});
