import { LIMITS } from '../protocol/limits.js';
import { letterAt } from '../protocol/questions.js';
import type { Review } from '../protocol/schemas/review.js';
import { memoise } from '../support/collections.js';
import {
  type CompetingCopy,
  type Copy,
  completes,
  isReplaced,
  isSalvaged,
  nameKey,
  namesIn,
  possiblyFullerAmong,
} from './copies.js';
import { asksTheSame, isConflict, type QuestionId, type Table, tabulate } from './table.js';

/** In place of a digest: every copy counts. */
export const ALL = 'all';

/** When differing copies need a maintainer's command. */
export const CHOOSE_WHEN = ['different', 'conflict'] as const;
export type ChooseWhen = (typeof CHOOSE_WHEN)[number];

/** Whose answer counts on one question. */
export interface QuestionChoice extends QuestionId {
  chosen: string;
  by: string;
  reason: string;
}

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
  /** A copy's digest, or `ALL`. */
  chosen: string;
  seen: readonly string[];
  reason?: string;
  /** With `ALL`: the questions on which one copy alone counts. */
  questions?: readonly QuestionChoice[];
  /** Only `questions` were chosen on, and conflicts are left. */
  isPartial?: boolean;
}

/** The latest decision on a review's copies. */
export type Decision = Choice | (Receipted & { kind: 'reopened' | 'edited' });

type Lapse = Pick<Receipted, 'by' | 'url'> & { why: 'new-answers' | 'chosen-copy-gone' | 'reopened' | 'edited' };

export interface CompetingCopies {
  /** The copies that compete, oldest first. */
  copies: CompetingCopy[];
  table: Table;
  /** The only copy, or the chosen one. */
  chosen?: CompetingCopy;
  allCount?: boolean;
  /** The choices by question, whether or not they decide the round yet. */
  questions?: readonly QuestionChoice[];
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
 * A replaced copy stops competing once another copy completes it, even one that is replaced too. Otherwise, removing a
 * losing copy would bring back its half-done earlier version, and the maintainer would have to choose again.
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

/** Why the copies cannot all count, if they cannot. */
export function obstacleToAll({
  copies,
  table,
  overLimit,
}: CompetingCopies): 'over-limit' | 'replaced' | 'other-questions' | undefined {
  if (overLimit) return 'over-limit';
  if (copies.some(isReplaced)) return 'replaced';
  return asksTheSame(table) ? undefined : 'other-questions';
}

function areByDifferentPeople(copies: readonly Copy[]): boolean {
  const names = copies.map((copy) => namesIn(copy).map(nameKey));
  return names.every((own) => own.length > 0) && new Set(names.flat()).size === names.flat().length;
}

/** A choice stands while every competing digest is among those that it saw. A choice of all lapses if one is gone. */
function applyDecision(undecided: CompetingCopies, decision: Decision): CompetingCopies {
  const { copies } = undecided;
  const lapsed = (why: Lapse['why']): CompetingCopies => ({
    ...undecided,
    lapse: { why, by: decision.by, url: decision.url },
  });
  if (decision.kind !== 'chosen') return lapsed(decision.kind);
  const seen = new Set(decision.seen);
  if (!copies.every(({ digest }) => seen.has(digest))) return lapsed('new-answers');
  if (decision.chosen !== ALL) {
    const chosen = copies.find(({ digest }) => digest === decision.chosen);
    return chosen ? { ...undecided, chosen, choice: decision } : lapsed('chosen-copy-gone');
  }
  if (copies.filter((copy) => !isReplaced(copy)).length < seen.size) return lapsed('chosen-copy-gone');
  if (obstacleToAll(undecided)) return undecided;
  const { questions, isPartial } = decision;
  return isPartial ? { ...undecided, questions } : { ...undecided, questions, allCount: true, choice: decision };
}

/** Works out which copies compete, and which of them count. */
export function decide(
  all: readonly Copy[],
  review: Review | undefined,
  decision: Decision | undefined,
  chooseWhen: ChooseWhen,
): CompetingCopies {
  const overLimit = all.filter((copy) => !isReplaced(copy)).length > LIMITS.copies;
  const copies = (overLimit ? all : stillCompeting(all, decision)).map((copy, n) => ({
    ...copy,
    letter: letterAt(n).toUpperCase(),
  }));
  const undecided = { copies, table: tabulate(copies, review), overLimit };
  if (copies.length < 2) return { ...undecided, chosen: copies[0] };
  if (overLimit) return undecided;
  if (decision) return applyDecision(undecided, decision);
  const needsNoChoice =
    chooseWhen === 'conflict' &&
    areByDifferentPeople(copies) &&
    !obstacleToAll(undecided) &&
    !undecided.table.rows.some(isConflict);
  return needsNoChoice ? { ...undecided, allCount: true } : undecided;
}

/** The digests of the copies that a choice saw, and that do not count under it. */
export function losersOf({ chosen, seen }: Pick<Choice, 'chosen' | 'seen'>): string[] {
  return chosen === ALL ? [] : seen.filter((digest) => digest !== chosen);
}

export function isUndecided({ copies, chosen, allCount }: CompetingCopies): boolean {
  return copies.length > 1 && !chosen && !allCount;
}

export function counts(copy: Copy, { chosen, allCount = false }: CompetingCopies): boolean {
  return allCount || copy === chosen;
}
