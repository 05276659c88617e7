import { canonical, sha256 } from '../support/canonical.js';
import { groupBy, memoiseWeakly } from '../support/collections.js';
import { parseDateTime } from '../support/date-time.js';
import { APPROVAL_LABELS } from './answers.js';
import type { Item, Review, Section } from './schemas/review.js';

interface Option {
  letter: string;
  item: Item;
}

/** What a reviewer answers by its number: an item, or a whole choose-one section. */
export type Question =
  | { kind: 'item'; number: number; section?: Section; item: Item }
  | { kind: 'choice'; number: number; section: Section; options: Option[] };

/** "a" to "z", then "aa". */
export function letterAt(index: number): string {
  return `${index >= 26 ? letterAt(Math.floor(index / 26) - 1) : ''}${String.fromCharCode(97 + (index % 26))}`;
}

/**
 * In the order of the sections. Items outside every section come first if the review opens with one, and otherwise last.
 * People answer by these numbers, so the order is as fixed as a stored format.
 */
export function questionsOf({ items, sections = [] }: Review): Question[] {
  const bySection = groupBy(items, ({ sectionId }) => sectionId);
  const order = items[0]?.sectionId === undefined ? [undefined, ...sections] : [...sections, undefined];
  const questions: Question[] = [];
  for (const section of order) {
    const own = bySection.get(section?.id) ?? [];
    if (section?.mode === 'choose-one' && own.length > 0) {
      const options = own.map((item, index) => ({ letter: letterAt(index), item }));
      questions.push({ kind: 'choice', number: questions.length + 1, section, options });
    } else for (const item of own) questions.push({ kind: 'item', number: questions.length + 1, section, item });
  }
  return questions;
}

export function itemsOf(question: Question): Item[] {
  return question.kind === 'item' ? [question.item] : question.options.map(({ item }) => item);
}

const APPROVAL_VERDICTS = [...APPROVAL_LABELS].map(([value, label]) => ({ value, label }));

/** The verdicts that an item takes. */
export function verdictsFor({ verdictSet }: Review, { approval }: Item): readonly { value: string; label: string }[] {
  return approval ? APPROVAL_VERDICTS : verdictSet.options;
}

/** Whether it is too late to approve it. */
export function hasExpired({ approval }: Item, now: number): boolean {
  return approval !== undefined && now >= parseDateTime(approval.expiresAt);
}

/** Stands for all of a review's content, so that answers never land on questions that have changed. Receipts store it. */
export const answerCodeOf = memoiseWeakly((review: Review): string => sha256(canonical(review)).slice(0, 16));
