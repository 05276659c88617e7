import type { JsonPath } from '../support/json.js';

export const FINDING_CODES = [
  'file-is-readable',
  'matches-the-schema',
  'self-describing',
  'answer-ids-unique',
  'verdicts-in-vocabulary',
  'summary-is-true',
  'gaps-are-derived',
  'choices-are-derived',
  'approvals-still-valid',
  'comments-well-formed',
  'pictures-are-pictures',
  'nothing-answered',
  'answers-in-markdown',
  'review-is-well-formed',
  'nothing-left-to-fill-in',
  'no-secrets',
  'item-fields-declared',
  'choices-well-formed',
  'approvals-well-formed',
  'approval-already-expired',
  'diagrams-resolve',
  'flow-resolves',
  'flow-parts-resolve',
  'focus-resolves',
  'brief-highlights-resolve',
  'examples-are-honest',
  'each-round-has-its-own-id',
  'every-item-answered',
  'no-unknown-responses',
  'answers-echo-the-review',
  'every-choice-recorded',
  'approvals-echo-the-review',
  'requests-resolve',
  'comments-resolve',
  'proposals-fit-the-diagram',
  'layer-verdicts-echo-the-review',
  'added-items-permitted',
  'page-shows-the-review',
  'page-history-is-readable',
  'copies-agree',
  'copies-within-limit',
  'chosen-copy-is-present',
  'choice-has-a-receipt',
  'choice-file-is-current',
  'choice-is-committed',
  'choice-files-agree',
  'choice-names-a-review',
  'answers-are-committed',
  'answered-review-is-unchanged',
  'receipts-are-posted',
  'no-command-waits',
  'document-is-unchanged',
  'answers-removed',
  'all-commits-are-read',
  'changed-on-one-side-only',
  'each-round-continues-the-one-before',
  'gaps-carried',
  'open-answers-carried',
  'added-items-carried',
  'requests-answered',
  'comments-answered',
  'proposals-answered',
  'proposal-outcomes-true',
  'replies-answer-something',
  'earlier-decisions-quoted-truthfully',
  'decision-not-verified',
  'differences-asked-again',
  'reused-ids-continue',
  'answers-are-included',
  'fail-on',
  'test-gap-totals-true',
  'test-gap-threshold',
] as const;

export type FindingCode = (typeof FINDING_CODES)[number];
export type Severity = 'error' | 'warning';

export interface Position {
  line: number;
  column: number;
}

export const FILE_START: Position = { line: 1, column: 1 };

/** What a rule returns: a fault that is not yet tied to a file. */
export interface Problem {
  code: FindingCode;
  severity: Severity;
  at: JsonPath;
  /** One line: what is wrong, then what to do. */
  message: string;
}

export interface Finding extends Position {
  code: FindingCode;
  severity: Severity;
  path: string;
  message: string;
  /** The commit at which the file can be viewed, in a pull request. */
  commit?: string;
}

export function error(code: FindingCode, at: JsonPath, message: string): Problem {
  return { code, severity: 'error', at, message };
}

export function warning(code: FindingCode, at: JsonPath, message: string): Problem {
  return { code, severity: 'warning', at, message };
}

export function isError(fault: { severity: Severity }): boolean {
  return fault.severity === 'error';
}

export function asWarning<T extends { severity: Severity }>(fault: T): T {
  return { ...fault, severity: 'warning' };
}
