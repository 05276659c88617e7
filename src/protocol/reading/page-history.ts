import type { Decoded, Unreadable } from '../../support/decode.js';
import { valueAt } from '../../support/json.js';
import { locateProblems, type Origin, type RoundInPage } from '../document.js';
import { type Finding, warning } from '../finding.js';
import { LIMITS, MIB } from '../limits.js';
import type { Review } from '../schemas/review.js';
import { checkValue, laterVersion, type Place } from './check-value.js';
import { parseJson } from './json.js';
import { findDeclarations, restOfLine } from './page.js';
import { positionFinder } from './positions.js';

// The earlier rounds that an answered page holds in its HISTORY line.

const OPENING = 'const HISTORY = ';
const DAMAGED = 'is damaged';

type RoundsOrCause = { rounds: RoundInPage[] } | { cause: string };

/** Whether the only bytes that are not UTF-8 lie in the HISTORY line, where they say nothing of the page's own answers. */
export function isInHistory(html: string, { offset }: Unreadable): boolean {
  const [start] = findDeclarations(html, 'HISTORY');
  return start !== undefined && offset > start && html.lastIndexOf('\ufffd') < start + restOfLine(html, start).length;
}

function readRounds(entries: readonly unknown[], own: Review, place: Place, now: number): RoundsOrCause {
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

function readLine(line: string, own: Review, place: Place, now: number): RoundsOrCause {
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
export function readHistory(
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
