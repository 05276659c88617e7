// Several people who answer one review.

import { feedback, review } from './builders.js';
import { reportOn } from './harness.js';

export const TWELVE = review(
  'refunds',
  Array.from({ length: 12 }, (_, n) => `q${n + 1}`),
);

export const answersBy = (name, answers, asked = review(), more = {}) =>
  feedback(asked, answers, { respondent: { name }, ...more });

const agreeing = (...numbers) => Object.fromEntries(numbers.map((n) => [`q${n}`, 'agree']));

/** Three people split twelve questions, and nobody objects. */
export const SPLIT = {
  'refunds.review.json': TWELVE,
  'priya.feedback.json': answersBy('Priya', { ...agreeing(1, 2, 3), q4: ['agree', 'Thanks!'] }, TWELVE),
  'sam.feedback.json': answersBy('Sam', agreeing(5, 6), TWELVE),
  'tia.feedback.json': answersBy('Tia', agreeing(7, 8, 9, 10, 11, 12), TWELVE),
};

/** The files, with a choice file in which all copies count. `on` lists `[id, path, isSection]` for each question chosen on. */
export function withAllChosen(files, on = [], id = 'refunds') {
  const { copies } = reportOn(files).reviews.find((each) => each.id === id);
  const digestAt = (path) => copies.find(({ paths }) => paths.includes(path)).digest;
  const choice = {
    protocol: 'review-rounds/choice',
    schemaVersion: 2,
    review: id,
    chosen: 'all',
    questions: on.map(([question, path, isSection]) => ({
      id: question,
      isSection,
      chosen: digestAt(path),
      by: 'maya',
      reason: 'Finance owns this.',
    })),
    seen: copies.map(({ digest }) => digest),
    by: 'maya',
    at: '2026-12-09T00:00:00Z',
    receipt: 'https://github.example/acme/shop/pull/1#issuecomment-1',
  };
  return copies.length > 1 ? { ...files, [`${id}.choice.json`]: choice } : files;
}
