import type { Review } from '../protocol/schemas/review.js';
import { searchableTextOf } from './carrying.js';

// A review can repeat a text only if it has all of that text's keys. `withParts` adds keys for parts of words, which
// cost more to find, but are all that a text of one or two words has.

/** A number stands for a run of three characters. */
export type Key = string | number;

/** Runs share these numbers, because a script without spaces has a new run at nearly every character. */
const PART_KEYS = 2 ** 16;

function addParts(word: string, keys: Set<Key>): void {
  for (let n = 2; n < word.length; n++)
    keys.add((word.charCodeAt(n - 2) * 1369 + word.charCodeAt(n - 1) * 37 + word.charCodeAt(n)) % PART_KEYS);
}

export function wordKeysOfReview({ items }: Review, withParts: boolean): Set<Key> {
  const words = new Set(items.flatMap((item) => searchableTextOf(item).split(' ')));
  const keys = new Set<Key>(Array.from(words, (word) => `word ${word}`));
  if (withParts) for (const word of words) addParts(word, keys);
  return keys;
}

/** Its first and last word may be parts of longer ones in a review. */
export function wordKeysOfText(text: string, withParts: boolean): Key[] {
  const words = text.split(' ');
  const keys = new Set<Key>(words.slice(1, -1).map((word) => `word ${word}`));
  if (withParts) for (const word of [words[0], words.at(-1)]) addParts(word ?? '', keys);
  return [...keys];
}
