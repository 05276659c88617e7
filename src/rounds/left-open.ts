import type { Item, Review } from '../protocol/schemas/review.js';
import { lazy } from '../support/collections.js';
import type { AnswerToCarry } from './answers-to-carry.js';
import { listedMarks, mayIdBeReused, searchableTextOf, titleKey, wordsToRepeat } from './carrying.js';
import type { Round } from './chain.js';

// Finds the older answers that a review may carry without trying each, so that a long chain takes linear time.
// An answer and a review share a key wherever `findCarriers` could find a carrier. Sharing one proves nothing.

const EVERY_REVIEW = 'every review';

/** A number stands for a run of three characters in a word. Such runs are all that a text of one or two words has. */
type Key = string | number;

/** Runs share these numbers, because a script without spaces has a new run at nearly every character. */
const RUN_KEYS = 2 ** 16;

function* runKeys(word = ''): Iterable<Key> {
  for (let n = 2; n < word.length; n++)
    yield (word.charCodeAt(n - 2) * 1369 + word.charCodeAt(n - 1) * 37 + word.charCodeAt(n)) % RUN_KEYS;
}

/** A review can repeat a text only if it has all of that text's keys. */
export function wordKeysOfReview({ items }: Review): Set<Key> {
  const keys = new Set<Key>();
  for (const word of new Set(items.flatMap((item) => searchableTextOf(item).split(' ')))) {
    keys.add(`word ${word}`);
    for (const key of runKeys(word)) keys.add(key);
  }
  return keys;
}

/** Its first and last word may be parts of longer ones in a review. */
function wordKeysOfText(text: string): Key[] {
  const words = text.split(' ');
  return [...words.slice(1, -1).map((word) => `word ${word}`), ...runKeys(words[0]), ...runKeys(words.at(-1))];
}

function keysOfReview({ items, sections = [] }: Review): string[] {
  const keysOfItem = (item: Item): string[] => [
    `item ${item.id}`,
    `title ${titleKey(item.title)}`,
    `section ${item.sectionId}`,
    ...(item.affects ?? []).map(({ decision }) => `quote ${decision.review} ${decision.itemId}`),
    ...listedMarks(item).map((id) => `mark ${id}`),
  ];
  return [EVERY_REVIEW, ...sections.map(({ id }) => `section ${id}`), ...items.flatMap(keysOfItem)];
}

/** What the rounds before some round have left open, while a chain is walked. */
export class LeftOpen {
  /** Each with its keys. */
  private readonly open = new Map<AnswerToCarry, Key[]>();
  private readonly byKey = new Map<Key, Set<AnswerToCarry>>();
  private readonly positions = new Map<AnswerToCarry, number>();
  private readonly reviewsByWordKey: () => Map<Key, number>;
  private hasWordKeys = false;

  constructor(rounds: readonly Round[]) {
    this.reviewsByWordKey = lazy(() => {
      const counts = new Map<Key, number>();
      for (const { questions } of rounds)
        for (const key of questions ? wordKeysOfReview(questions.review) : [])
          counts.set(key, (counts.get(key) ?? 0) + 1);
      return counts;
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
    const words = this.hasWordKeys ? wordKeysOfReview(review) : [];
    const keys = new Set([...keysOfReview(review), ...words]);
    return this.latestFirst(new Set([...keys].flatMap((key) => [...(this.byKey.get(key) ?? [])])));
  }

  private latestFirst(answers: Iterable<AnswerToCarry>): AnswerToCarry[] {
    const positionOf = (answer: AnswerToCarry): number => this.positions.get(answer) ?? 0;
    return [...answers].sort((a, b) => b.round.number - a.round.number || positionOf(a) - positionOf(b));
  }

  private keysOf(answer: AnswerToCarry): Key[] {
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

  /** The rarest key that a review must have in order to repeat it. */
  private wordKeyOf(answer: AnswerToCarry): Key {
    const countOf = (key: Key): number => this.reviewsByWordKey().get(key) ?? 0;
    const [rarest] = wordsToRepeat(answer)
      .flatMap(wordKeysOfText)
      .sort((a, b) => countOf(a) - countOf(b));
    this.hasWordKeys ||= rarest !== undefined;
    return rarest ?? EVERY_REVIEW;
  }
}
