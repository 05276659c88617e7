import { LIMITS } from '../protocol/limits.js';
import { memoise } from '../support/collections.js';
import { type Copy, completes, isReplaced, isSalvaged, possiblyFullerAmong } from './copies.js';

interface Receipted {
  /** The login of whoever gave the command. A choice made with `--chosen` has none. */
  by?: string;
  /** The receipt. */
  url?: string;
  at?: string;
  /** It was made in another pull request than the one that is being checked. */
  isInherited?: boolean;
}

export interface Choice extends Receipted {
  kind: 'chosen';
  chosen: string;
  seen: readonly string[];
  reason?: string;
}

/** The latest decision on a review's copies. */
export type Decision = Choice | (Receipted & { kind: 'reopened' | 'edited' });

export type Lapse = Pick<Receipted, 'by' | 'url'> & { why: 'new-answers' | 'chosen-copy-gone' | 'reopened' | 'edited' };

export interface CompetingCopy extends Copy {
  /** Its name in a report: A to Z, then AA. */
  letter: string;
}

export interface CompetingCopies {
  /** The copies that compete, oldest first. */
  copies: CompetingCopy[];
  /** The only copy, or the chosen one. */
  chosen?: CompetingCopy;
  /** The choice that stands. */
  choice?: Choice;
  /** Why an earlier choice does not. */
  lapse?: Lapse;
  overLimit: boolean;
}

/** Whether it completes two copies of which neither completes the other, as git's merge of two reviewers' files does. */
function isBlend(copy: Copy, all: readonly Copy[]): boolean {
  const filledIn = ({ answers = [] }: Copy): number =>
    answers.reduce((count, { said }) => count + 1 + Object.values(said).filter(Boolean).length, 0);
  const completed = all
    .filter((other) => other !== copy && !isSalvaged(other) && completes(copy, other))
    .sort((a, b) => filledIn(a) - filledIn(b));
  return completed.some((fuller, n) => !completes(fuller, completed[n - 1] ?? fuller));
}

/**
 * A replaced copy stops competing once another copy completes it. That other may be replaced too: otherwise removing a
 * copy that was not chosen would bring back its half-done earlier version, and with it a question that the maintainer has answered.
 */
function stillCompeting(all: readonly Copy[], decision: Decision | undefined): Copy[] {
  const remaining = new Set(all);
  const possiblyFuller = possiblyFullerAmong(all);
  const blends = memoise((copy: Copy) => isBlend(copy, all));
  for (const copy of all.filter(isReplaced)) {
    // A maintainer who preferred the shorter copy to a fuller one keeps that choice when the shorter one is deleted.
    const passedOver = decision?.kind === 'chosen' && decision.chosen === copy.digest ? decision.seen : [];
    const supersedes = (other: Copy): boolean =>
      other !== copy &&
      remaining.has(other) &&
      !passedOver.includes(other.digest) &&
      completes(other, copy) &&
      (isSalvaged(copy) || !blends(other));
    if (possiblyFuller(copy).some(supersedes)) remaining.delete(copy);
  }
  return [...remaining];
}

function letterAt(n: number): string {
  return (n >= 26 ? letterAt(Math.floor(n / 26) - 1) : '') + String.fromCharCode(65 + (n % 26));
}

/** A choice stands while every competing digest is among those that it saw. */
export function decide(all: readonly Copy[], decision: Decision | undefined): CompetingCopies {
  const overLimit = all.filter((copy) => !isReplaced(copy)).length > LIMITS.copies;
  const copies = (overLimit ? all : stillCompeting(all, decision)).map((copy, n) => ({ ...copy, letter: letterAt(n) }));
  if (copies.length < 2) return { copies, chosen: copies[0], overLimit };
  if (!decision || overLimit) return { copies, overLimit };

  const lapsed = (why: Lapse['why']): CompetingCopies => ({
    copies,
    overLimit,
    lapse: { why, by: decision.by, url: decision.url },
  });
  if (decision.kind !== 'chosen') return lapsed(decision.kind);
  const seen = new Set(decision.seen);
  if (!copies.every(({ digest }) => seen.has(digest))) return lapsed('new-answers');
  const chosen = copies.find(({ digest }) => digest === decision.chosen);
  return chosen ? { copies, chosen, choice: decision, overLimit } : lapsed('chosen-copy-gone');
}

export function isUndecided({ copies, chosen }: CompetingCopies): boolean {
  return copies.length > 1 && !chosen;
}
