import { shape } from '../../generated/choice.js';
import { shape as shapeV2 } from '../../generated/choice-v2.js';
import { isRecord, valueAt } from '../../support/json.js';
import { type Document, type FaultyDocument, locateProblems, type Origin } from '../document.js';
import { error, type Finding, type Problem } from '../finding.js';
import type { ChoiceFile, ChoiceFileV1, ChoiceFileV2 } from '../schemas/choice.js';
import { laterVersion, type Place } from './check-value.js';
import { conform } from './conform.js';

export const CHOICE_PROTOCOL = 'review-rounds/choice';
const LATEST_VERSION = 2;
const NOT_SEEN = 'The chosen digest is not among those in "seen".';
const WRITE_IT_AGAIN = 'Do not edit a choice file: have "review-rounds sync" write it again, or remove it.';

export function hasChoiceName(path: string): boolean {
  return /\.choice\.json$/i.test(path);
}

/** Content decides: its `protocol`, or its shape where that is missing or wrong. */
export function isChoice(value: unknown): boolean {
  if (!isRecord(value)) return false;
  return value.protocol === CHOICE_PROTOCOL || ['review', 'chosen', 'seen', 'receipt'].every((key) => key in value);
}

function* chosenWasSeen({ chosen, seen }: ChoiceFileV1): Iterable<Problem> {
  if (!seen.includes(chosen)) yield error('matches-the-schema', ['chosen'], NOT_SEEN);
}

function* eachQuestionHasOneCopy({ questions, seen }: ChoiceFileV2): Iterable<Problem> {
  const named = new Set<string>();
  for (const [n, { id, isSection = false, chosen }] of questions.entries()) {
    if (!seen.includes(chosen)) yield error('matches-the-schema', ['questions', n, 'chosen'], NOT_SEEN);
    if (named.has(`${isSection} ${id}`))
      yield error('matches-the-schema', ['questions', n, 'id'], 'This question is chosen on twice.');
    named.add(`${isSection} ${id}`);
  }
}

function conformChoice(value: unknown): { value?: ChoiceFile; problems: Problem[] } {
  const later = laterVersion(value, LATEST_VERSION);
  if (later) return { problems: [later] };
  return valueAt(value, ['schemaVersion']) === 2
    ? conform(value, shapeV2, [{ check: eachQuestionHasOneCopy, needs: ['questions', 'seen'] }])
    : conform(value, shape, [{ check: chosenWasSeen, needs: ['seen'] }]);
}

/** A choice file that cannot be used. `value` is as much of it as was parsed. */
export function faultyChoice(value: unknown, origin: Origin, findings: Finding[]): FaultyDocument {
  const review = valueAt(value, ['review']);
  const isLater = laterVersion(value, LATEST_VERSION) !== undefined;
  return {
    kind: 'faulty',
    role: 'choice',
    origin,
    reviewId: typeof review === 'string' && review ? review.slice(0, 200) : undefined,
    isOfLaterVersion: isLater,
    findings: isLater
      ? findings
      : findings.map((finding) => ({ ...finding, message: `${finding.message} ${WRITE_IT_AGAIN}` })),
  };
}

export function checkChoice(value: unknown, place: Place): Document {
  const { value: choice, problems } = conformChoice(value);
  if (!choice || problems.length) return faultyChoice(value, place.origin, locateProblems(place, problems));
  return { kind: 'choice', origin: place.origin, reviewId: choice.review, choice, findings: [] };
}
