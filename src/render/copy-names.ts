import type { CopyReport } from '../report/schema.js';
import { groupBy, indexBy, memoiseWeakly } from '../support/collections.js';
import { normalise, shorten } from '../support/text.js';
import { listInWords } from './words.js';

const LONGEST_NAME = 40;
/** A respondent with such a name could be mistaken for other copies. */
const OUR_OWN_WORDS = /^(both|@?all( \d+)?)$|\bcopy [a-z]+\b/i;

export interface CopyNames {
  of: (letter: string) => string;
  /** Whether the name is the respondent's alone, with no letter in it. */
  isPerson: (letter: string) => boolean;
  /** Everyone who gave these copies, by name. */
  list: (letters: readonly string[]) => string;
  /** Several copies in a sentence: "both", "all 3", or their names. */
  ofAll: (letters: readonly string[]) => string;
}

function tidy(name: string | undefined): string {
  return shorten(normalise(name).replace(/\s+/g, ' '), LONGEST_NAME);
}

/** By letter: a copy's name if no other copy has it, or else its name and role if no other has those. */
function findUniqueNames(copies: readonly CopyReport[]): Map<string, string | undefined> {
  const byName = groupBy(copies, ({ name }) => tidy(name).toLowerCase());
  const byRespondent = groupBy(copies, ({ respondent }) => tidy(respondent).toLowerCase());
  return new Map(
    copies.map((copy) => {
      const isFree = (name: string, ...indexes: Map<string, CopyReport[]>[]): boolean =>
        name !== '' &&
        !OUR_OWN_WORDS.test(name) &&
        !indexes.some((index) => index.get(name.toLowerCase())?.some((other) => other !== copy));
      const name = tidy(copy.name);
      if (isFree(name, byName, byRespondent)) return [copy.letter, name];
      const respondent = tidy(copy.respondent);
      return [copy.letter, isFree(respondent, byRespondent) ? respondent : undefined];
    }),
  );
}

/** A copy is called by its respondent where that tells it from the others, and has its letter otherwise. */
export const copyNamesOf = memoiseWeakly((copies: readonly CopyReport[]): CopyNames => {
  const byLetter = indexBy(copies, ({ letter }) => letter);
  const unique = findUniqueNames(copies);
  const of = (letter: string): string => {
    const name = tidy(byLetter.get(letter)?.name);
    return unique.get(letter) ?? (name ? `${name} (copy ${letter})` : `Copy ${letter}`);
  };
  const people = (letter: string): string[] =>
    (unique.get(letter) && byLetter.get(letter)?.people?.map(tidy)) || [of(letter)];
  const list = (letters: readonly string[]): string => listInWords(letters.flatMap(people));
  return {
    of,
    isPerson: (letter) => unique.get(letter) !== undefined,
    list,
    ofAll(letters) {
      if (letters.length < 2 || letters.length < copies.length) return list(letters);
      const { length } = letters.flatMap(people);
      return length === 2 ? 'both' : `all ${length}`;
    },
  };
});
