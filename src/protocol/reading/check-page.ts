import { shape as seedShape } from '../../generated/seed.js';
import type { Decoded } from '../../support/decode.js';
import { type Document, type FaultyDocument, locateProblems, type Origin, readableAnswersOf } from '../document.js';
import { checkValue, identify, type Place } from './check-value.js';
import { conform } from './conform.js';
import type { Declared } from './page.js';
import { feedbackFromPage } from './page-feedback.js';
import { readHistory } from './page-history.js';
import { positionFinder } from './positions.js';

/** Holds an answered page to the rules of the feedback that it stands for. */
export function checkPage(
  decoded: Decoded,
  page: { review: Declared; seed: Declared },
  origin: Origin,
  now: number,
): Document {
  const positionOf = positionFinder(decoded.text);
  const placeOf = ({ offset }: Declared): Place => {
    const position = positionOf(offset);
    return { origin, locate: () => position };
  };
  const identity = { ...identify(page.review.value, 'review'), role: 'feedback' as const };
  const faultyIn = (part: string, findings: Document['findings']): FaultyDocument => ({
    kind: 'faulty',
    origin,
    ...identity,
    findings: findings.map((finding) => ({ ...finding, message: `In the page's ${part}: ${finding.message}` })),
  });

  const embedded = checkValue(page.review.value, 'review', placeOf(page.review), now);
  if (embedded.kind !== 'review') return faultyIn('REVIEW line', embedded.findings);

  const place = placeOf(page.seed);
  const { value: seed, problems } = conform(page.seed.value, seedShape);
  if (!seed) return faultyIn('SEED line', locateProblems(place, problems));

  const document = checkValue(feedbackFromPage(embedded.review, seed), 'feedback', place, now);
  if (document.kind !== 'feedback')
    return { ...faultyIn('answers', document.findings), salvaged: readableAnswersOf(document) };

  const { rounds, findings } = readHistory(decoded, embedded.review, origin, now);
  const secrets = embedded.findings.filter(({ code }) => code === 'no-secrets');
  return {
    ...document,
    embedded: embedded.review,
    history: rounds,
    findings: [...secrets, ...document.findings, ...findings],
  };
}
