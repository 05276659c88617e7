import { shape as seedShape } from '../../generated/seed.js';
import type { Decoded, Unreadable } from '../../support/decode.js';
import { valueAt } from '../../support/json.js';
import {
  type Document,
  type FaultyDocument,
  locateProblems,
  type Origin,
  type RoundInPage,
  readableAnswersOf,
} from '../document.js';
import { type Finding, warning } from '../finding.js';
import { LIMITS, MIB } from '../limits.js';
import type { Review } from '../schemas/review.js';
import { checkValue, identify, laterVersion, type Place } from './check-value.js';
import { conform } from './conform.js';
import { parseJson } from './json.js';
import { type Declared, findDeclarations, restOfLine } from './page.js';
import { feedbackFromPage } from './page-feedback.js';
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

const OPENING = 'const HISTORY = ';
const DAMAGED = 'is damaged';

type Reading = { rounds: RoundInPage[] } | { cause: string };

/** Whether the only bytes that are not UTF-8 lie in the HISTORY line, where they say nothing of the page's own answers. */
export function isInHistory(html: string, { offset }: Unreadable): boolean {
  const [start] = findDeclarations(html, 'HISTORY');
  return start !== undefined && offset > start && html.lastIndexOf('\ufffd') < start + restOfLine(html, start).length;
}

function readRounds(entries: readonly unknown[], own: Review, place: Place, now: number): Reading {
  const rounds: RoundInPage[] = [];
  for (const entry of entries) {
    const asked = checkValue(valueAt(entry, ['review']), 'review', place, now);
    const answers = checkValue(valueAt(entry, ['feedback']), 'feedback', place, now);
    if (asked.kind !== 'review' || answers.kind !== 'feedback' || answers.reviewId !== asked.reviewId)
      return { cause: `has a faulty review or faulty answers in entry ${rounds.length + 1}` };
    rounds.push({ review: asked.review, answers });
  }
  const chain = [...rounds.map(({ review }) => review), own];
  const isChain =
    new Set(chain.map(({ id }) => id)).size === chain.length &&
    rounds.every(({ review }, n) => chain[n + 1]?.continues === review.id);
  return isChain ? { rounds } : { cause: "holds rounds that do not lead to the page's own" };
}

function readLine(line: string, own: Review, place: Place, now: number): Reading {
  const json = line.slice(OPENING.length).replace(/;$/, '');
  if (Buffer.byteLength(json) > LIMITS.jsonBytes)
    return { cause: `is over the limit of ${LIMITS.jsonBytes / MIB} MiB` };
  const { value, fault } = parseJson(json);
  if (fault) return { cause: DAMAGED };
  if (value === null) return { rounds: [] };
  if (laterVersion(value)) return { cause: 'has a later version than this release reads' };
  const entries = valueAt(value, ['rounds']);
  if (valueAt(value, ['protocol']) !== 'letmeshowyousomething/history' || !Array.isArray(entries))
    return { cause: DAMAGED };
  if (entries.length > LIMITS.roundsInPage)
    return { cause: `holds more than the limit of ${LIMITS.roundsInPage} rounds` };
  return readRounds(entries, own, place, now);
}

/** The earlier rounds in a page, oldest first. Whatever is wrong with them is a warning, and leaves all of them out. */
function readHistory(
  { text, fault }: Decoded,
  own: Review,
  origin: Origin,
  now: number,
): { rounds: RoundInPage[]; findings: Finding[] } {
  const [offset, second] = findDeclarations(text, 'HISTORY');
  if (offset === undefined) return { rounds: [], findings: [] };
  const position = positionFinder(text)(offset);
  const place = { origin, locate: () => position };
  const reading =
    fault || second !== undefined ? { cause: DAMAGED } : readLine(restOfLine(text, offset), own, place, now);
  if ('rounds' in reading) return { rounds: reading.rounds, findings: [] };
  const message = `The page's HISTORY line ${reading.cause}, so earlier rounds are not shown from it. The page's own answers count. Commit the earlier rounds' files to have them shown.`;
  return { rounds: [], findings: locateProblems(place, [warning('page-history-is-readable', [], message)]) };
}
