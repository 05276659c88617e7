import { memoiseWeakly } from '../support/collections.js';
import { normalise } from '../support/text.js';
import type { DifferenceReport, Entry, Gap, Place, ReviewReport } from './schema.js';

/** What a row is about: an item, a choose-one section, or something of a reviewer's own. */
export interface Subject extends Place, Pick<Entry, 'id' | 'title' | 'section' | 'choice'> {
  source: DifferenceReport['about'];
}

/** Where a subject stands among a round's questions. */
export interface Position {
  /** The same for all subjects of one question, as the options of a section are. */
  question: string;
  /** Tells the subjects of one question apart. */
  key: string;
  /** Such as `3`, or `4b` for an option. Missing without the review. */
  number?: string;
}

/** An unset option as its choose-one section. Any other gap is a question of its own. */
export function asQuestion(gap: Gap): Gap {
  const { choice } = gap;
  return choice ? { ...gap, source: 'choice', id: choice.sectionId, title: choice.title, section: undefined } : gap;
}

/** The ids of the choose-one sections in which copies differ. */
export function sectionsThatDiffer({ differences }: ReviewReport): Set<string> {
  return new Set(differences.flatMap(({ about, id }) => (about === 'choice' ? id : [])));
}

/** Tells which question a subject belongs to. */
export const positionsIn = memoiseWeakly((review: ReviewReport) => {
  const { questionnaire, conflicts = [] } = review;
  const known = new Map<string, Omit<Position, 'key'>>();
  // A round that is continued has no questionnaire, but a maintainer may still have to choose on its conflicts.
  const sections = sectionsThatDiffer(review);
  for (const { id, number } of conflicts) {
    const question = `${sections.has(id) ? 'choice' : 'response'} ${id}`;
    if (number) known.set(question, { question, number: `${number}` });
  }
  for (const { id, number, options } of questionnaire?.questions ?? []) {
    const question = `${options ? 'choice' : 'response'} ${id}`;
    known.set(question, { question, number: `${number}` });
    for (const option of options ?? [])
      known.set(`response ${option.id}`, { question, number: number + option.letter });
  }
  return ({ source, id, title, choice }: Omit<Subject, keyof Place>): Position => {
    // Each copy numbers its added items for itself, so only the title tells which is which.
    const key =
      source === 'added' ? `added ${normalise(title)}` : `${source === 'request' ? 'response' : source} ${id}`;
    return { key, question: choice ? `choice ${choice.sectionId}` : key, ...known.get(key) };
  };
});

/** The same for an answer that is known by its id and title alone. Undefined if the round asks no such question. */
export function findQuestion(review: ReviewReport, { id, title }: Pick<Subject, 'id' | 'title'>): Position | undefined {
  return (['response', 'choice'] as const)
    .map((source) => positionsIn(review)({ source, id, title }))
    .find(({ number }) => number);
}

/** How many questions these answers are about. The options of a section count once. */
export function countQuestions(review: ReviewReport, answers: readonly Omit<Subject, keyof Place>[]): number {
  return new Set(answers.map((answer) => positionsIn(review)(answer).question)).size;
}

/** Such as "10 of 12", in questions. */
export function countAnswered(review: ReviewReport): [answered: number, total: number] {
  const { gaps, total, questionCount = total } = review;
  const unset = gaps.filter(({ kind, source }) => kind === 'unset' && (source === 'response' || source === 'choice'));
  return [questionCount - countQuestions(review, unset), questionCount];
}
