import { shape as feedbackShape } from '../../generated/feedback.js';
import { shape as reviewShape } from '../../generated/review.js';
import type { Unreadable } from '../../support/decode.js';
import { isRecord, type JsonPath, valueAt } from '../../support/json.js';
import { shorten } from '../../support/text.js';
import { type Document, type FaultyDocument, type FeedbackDocument, locateProblems, type Origin } from '../document.js';
import { error, FILE_START, isError, type Problem } from '../finding.js';
import { feedbackRules } from '../rules/feedback.js';
import { REVIEW_RULES } from '../rules/review.js';
import { reviewWarnings, secretsInAnswers, textWarnings } from '../rules/review-warnings.js';
import type { Feedback } from '../schemas/feedback.js';
import { conform } from './conform.js';
import { parseLeniently } from './json.js';
import type { Locate } from './positions.js';
import { salvage } from './salvage.js';

type Role = 'feedback' | 'review';

export interface Place {
  origin: Origin;
  locate: Locate;
}

/** Content decides what a file is: its `protocol`, or its shape where that is missing or wrong. */
export function detectRole(value: unknown): Role | undefined {
  if (!isRecord(value)) return undefined;
  if (value.protocol === 'letmeshowyousomething/feedback') return 'feedback';
  if (value.protocol === 'letmeshowyousomething/review') return 'review';
  if (!('verdictSet' in value)) return undefined;
  if ('responses' in value) return 'feedback';
  return 'items' in value ? 'review' : undefined;
}

/** The review that a file names, however broken the rest of it is. */
export function identify(value: unknown, role: Role): Pick<FaultyDocument, 'role' | 'reviewId' | 'title'> {
  const text = (key: string): string | undefined => {
    const found = valueAt(value, role === 'feedback' ? ['review', key] : [key]);
    return typeof found === 'string' && found.trim() ? shorten(found, 200) : undefined;
  };
  return { role, reviewId: text('id'), title: text('title') };
}

export function laterVersion(value: unknown, latest = 1): Problem | undefined {
  const version = valueAt(value, ['schemaVersion']);
  if (typeof version !== 'number' || !Number.isInteger(version) || version <= latest) return undefined;
  return error(
    'matches-the-schema',
    ['schemaVersion'],
    `The file has schemaVersion ${version}, and this release reads ${latest > 1 ? 'up to ' : ''}version ${latest}. Upgrade review-rounds.`,
  );
}

/** Holds a parsed file to the schema and the one-file rules of its role. */
export function checkValue(value: unknown, role: Role, place: Place, now: number): Document {
  const identity = identify(value, role);
  const faulty = (problems: Problem[]): FaultyDocument => ({
    kind: 'faulty',
    origin: place.origin,
    ...identity,
    findings: locateProblems(place, problems),
  });
  const refusal = laterVersion(value);
  if (refusal) return faulty([refusal]);

  if (role === 'review') {
    const { value: review, problems } = conform(value, reviewShape, REVIEW_RULES);
    if (!review || problems.some(isError)) return faulty([...problems, ...textWarnings(value)]);
    const findings = locateProblems(place, [...problems, ...reviewWarnings(review, now)]);
    return { kind: 'review', ...place, reviewId: review.id, review, findings };
  }
  const { value: feedback, problems, typed } = conform(value, feedbackShape, feedbackRules(now));
  if (!feedback || problems.some(isError))
    return { ...faulty(problems), salvaged: typed && salvagedDocument(typed.value, typed.faults, place) };
  return {
    kind: 'feedback',
    ...place,
    reviewId: feedback.review.id,
    feedback,
    findings: locateProblems(place, [...problems, ...secretsInAnswers(feedback)]),
  };
}

function salvagedDocument(value: Feedback, faults: readonly JsonPath[], place: Place): FeedbackDocument | undefined {
  const feedback = salvage(value, faults);
  return (
    feedback && { kind: 'feedback', ...place, reviewId: feedback.review.id, feedback, findings: [], isSalvaged: true }
  );
}

/** The answers in JSON whose text is at fault: by its encoding, a repeated key, a comment or a comma too many. */
export function salvageText(
  text: string,
  fault: Unreadable,
  origin: Origin,
  now: number,
): FeedbackDocument | undefined {
  const { value, doubtful } = parseLeniently(text, fault);
  if (detectRole(value) !== 'feedback' || laterVersion(value)) return undefined;
  const { typed } = conform(value, feedbackShape, feedbackRules(now));
  return typed && salvagedDocument(typed.value, [...typed.faults, ...doubtful], { origin, locate: () => FILE_START });
}
