import type { Item, Review } from '../protocol/schemas/review.js';
import { groupBy, lazy } from '../support/collections.js';
import type { AnswerToCarry } from './answers-to-carry.js';
import { mayIdBeReused, searchableTextOf, titleKey, wordsToRepeat } from './carrying.js';
import type { Round } from './chain.js';

// Finds the older answers that a review may carry without trying each, so that a long chain takes linear time.
// An answer and a review share a key wherever `carryingOf` could find a carrier. Sharing one proves nothing.

const EVERY_REVIEW = 'every review';

function wordsIn({ items }: Review): Set<string> {
  return new Set(items.flatMap((item) => searchableTextOf(item).split(' ')));
}

function keysOfReview({ items, sections = [] }: Review): string[] {
  const keysOfItem = ({ id, title, sectionId, affects = [], answers = [] }: Item): string[] => [
    `item ${id}`,
    `title ${titleKey(title)}`,
    `section ${sectionId}`,
    ...affects.map(({ decision }) => `quote ${decision.review} ${decision.itemId}`),
    ...answers.map((answer) => `mark ${typeof answer === 'string' ? answer : answer.id}`),
  ];
  return [EVERY_REVIEW, ...sections.map(({ id }) => `section ${id}`), ...items.flatMap(keysOfItem)];
}

/** What the rounds before some round have left open, while a chain is walked. */
export class LeftOpen {
  /** Each with its keys. */
  private readonly open = new Map<AnswerToCarry, string[]>();
  private readonly byKey = new Map<string, Set<AnswerToCarry>>();
  private readonly positions = new Map<AnswerToCarry, number>();
  private readonly reviewsByWord: () => Map<string, string[]>;
  private hasWordKeys = false;

  constructor(rounds: readonly Round[]) {
    this.reviewsByWord = lazy(() => {
      const words = rounds.flatMap(({ questions }) => (questions ? [...wordsIn(questions.review)] : []));
      return groupBy(words, (word) => word);
    });
  }

  /** `position` is its place among the answers of its round. One that was here before keeps its place. */
  add(answer: AnswerToCarry, position?: number): void {
    if (position !== undefined) this.positions.set(answer, position);
    const keys = this.keysOf(answer);
    this.open.set(answer, keys);
    for (const key of keys) this.byKey.set(key, (this.byKey.get(key) ?? new Set<AnswerToCarry>()).add(answer));
  }

  remove(answer: AnswerToCarry): void {
    for (const key of this.open.get(answer) ?? []) this.byKey.get(key)?.delete(answer);
    this.open.delete(answer);
  }

  all(): AnswerToCarry[] {
    return this.latestFirst(this.open.keys());
  }

  candidatesFor(review: Review): AnswerToCarry[] {
    if (this.open.size === 0) return [];
    const words = this.hasWordKeys ? Array.from(wordsIn(review), (word) => `word ${word}`) : [];
    const keys = new Set([...keysOfReview(review), ...words]);
    return this.latestFirst(new Set([...keys].flatMap((key) => [...(this.byKey.get(key) ?? [])])));
  }

  private latestFirst(answers: Iterable<AnswerToCarry>): AnswerToCarry[] {
    const positionOf = (answer: AnswerToCarry): number => this.positions.get(answer) ?? 0;
    return [...answers].sort((a, b) => b.round.number - a.round.number || positionOf(a) - positionOf(b));
  }

  private keysOf(answer: AnswerToCarry): string[] {
    const { round, subject } = answer;
    const asking = (id: string): string[] => [`item ${id}`, `quote ${round.id} ${id}`];
    const title = `title ${titleKey(answer.title)}`;
    const titleIfReused = mayIdBeReused(answer) ? [title] : [];
    switch (subject.type) {
      case 'item':
        return [...asking(subject.id), ...titleIfReused];
      case 'pick':
        return [...subject.options.flatMap(asking), `section ${subject.id}`];
      case 'mark':
        return [`mark ${subject.id}`, this.wordKeyOf(answer), ...titleIfReused];
      case 'words':
        return [this.wordKeyOf(answer)];
      case 'added':
        return [...asking(subject.id), ...asking(answer.id), title];
    }
  }

  /** The rarest word that a review must have in order to repeat it. The first and last may be parts of longer ones. */
  private wordKeyOf(answer: AnswerToCarry): string {
    const countOf = (word: string): number => this.reviewsByWord().get(word)?.length ?? 0;
    const words = wordsToRepeat(answer).flatMap((text) => text.split(' ').slice(1, -1));
    const [rarest] = words.sort((a, b) => countOf(a) - countOf(b));
    if (rarest === undefined) return EVERY_REVIEW;
    this.hasWordKeys = true;
    return `word ${rarest}`;
  }
}
