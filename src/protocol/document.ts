import { figure } from '../support/text.js';
import { type Finding, isError, type Problem } from './finding.js';
import { LIMITS } from './limits.js';
import type { Locate } from './reading/positions.js';
import type { ChoiceFile } from './schemas/choice.js';
import type { Feedback } from './schemas/feedback.js';
import type { Review } from './schemas/review.js';

/** Where a file lies. In a pull request, `blob` is its git object and `commit` a commit that holds it. */
export interface Origin {
  path: string;
  blob?: string;
  commit?: string;
}

export interface SourceFile extends Origin {
  /** Its bytes, or why they were not read. */
  content: Uint8Array | 'symlink' | 'too-large';
  /** The user named it, so it is judged whatever it turns out to hold. */
  named?: boolean;
  /** `include` does not match it: it was read only because of where it lies. */
  nearby?: boolean;
}

interface Checked {
  origin: Origin;
  findings: Finding[];
}

/** A feedback file, or an answered page, that passes the one-file rules. */
export interface FeedbackDocument extends Checked {
  kind: 'feedback';
  reviewId: string;
  feedback: Feedback;
  locate: Locate;
  /** The review inside an answered page. */
  embedded?: Review;
  /** The earlier rounds inside an answered page, oldest first. */
  history?: RoundInPage[];
  /** It stands for a faulty file, and holds only the answers that could be read from it. */
  isSalvaged?: boolean;
}

export interface RoundInPage {
  review: Review;
  answers: FeedbackDocument;
}

export interface ReviewDocument extends Checked {
  kind: 'review';
  reviewId: string;
  review: Review;
  locate: Locate;
}

export interface ChoiceDocument extends Checked {
  kind: 'choice';
  reviewId: string;
  choice: ChoiceFile;
}

/** A file of ours that cannot be used, with as much as it still says about itself. */
export interface FaultyDocument extends Checked {
  kind: 'faulty';
  role?: 'feedback' | 'review' | 'choice';
  reviewId?: string;
  title?: string;
  /** A later release wrote it, so it is never written over. */
  isOfLaterVersion?: boolean;
  /** The answers that can be read all the same. They compete once the file is replaced. */
  salvaged?: FeedbackDocument;
}

/** A file in the shape of a test-gap report. It is checked only if the change commits it. */
export interface TestGapDocument extends Checked {
  kind: 'test-gaps';
  reviewId?: undefined;
  value: unknown;
  locate: Locate;
}

export type Document = FeedbackDocument | ReviewDocument | ChoiceDocument | FaultyDocument | TestGapDocument;

/** Ties problems to their places in a file, in reading order. */
export function locateProblems(
  { origin, locate }: { origin: Origin; locate: Locate },
  problems: readonly Problem[],
): Finding[] {
  const { path, commit } = origin;
  const most = LIMITS.findingsPerFile;
  const errorsFirst =
    problems.length > most ? problems.toSorted((a, b) => Number(isError(b)) - Number(isError(a))) : problems;
  const findings = errorsFirst
    .slice(0, most)
    .map(({ code, severity, at, message }): Finding => ({ code, severity, path, ...locate(at), message, commit }))
    .sort((a, b) => a.line - b.line || a.column - b.column);
  const last = findings.at(-1);
  if (last && problems.length > most)
    last.message += ` More faults follow these ${figure(most)}: fix these and check again.`;
  return findings;
}

/** The answers in a file, even in a faulty one. */
export function readableAnswersOf(document: Document | undefined): FeedbackDocument | undefined {
  if (document?.kind === 'faulty') return document.salvaged;
  return document?.kind === 'feedback' ? document : undefined;
}

/** Whether it is a choice file, valid or not. */
export function isChoiceRole(document: Document): boolean {
  return document.kind === 'choice' || (document.kind === 'faulty' && document.role === 'choice');
}
