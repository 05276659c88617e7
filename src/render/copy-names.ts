import type { CopyReport } from '../report/schema.js';
import { groupBy, indexBy, memoise, memoiseWeakly } from '../support/collections.js';
import { normalise, shorten } from '../support/text.js';

const LONGEST_NAME = 40;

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

const namesakesIn = memoiseWeakly((copies: readonly CopyReport[]) => ({
  name: groupBy(copies, ({ name }) => tidy(name).toLowerCase()),
  respondent: groupBy(copies, ({ respondent }) => tidy(respondent).toLowerCase()),
}));

/** The shorter of a copy's name, and its name and role, that no other copy shares. */
function uniqueName(copy: CopyReport, copies: readonly CopyReport[]): string | undefined {
  for (const field of ['name', 'respondent'] as const) {
    const name = tidy(copy[field]);
    const isShared = [field, 'respondent' as const].some((other) =>
      namesakesIn(copies)
        [other].get(name.toLowerCase())
        ?.some((each) => each !== copy),
    );
    const passesForOurs = /^(both|@?all( \d+)?)$|\bcopy [a-z]+\b/i.test(name);
    if (name && !passesForOurs && !isShared) return name;
  }
  return undefined;
}

export function listInWords(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

/** A copy is called by its respondent where that tells it from the others, and has its letter otherwise. */
export function copyNamesOf(copies: readonly CopyReport[]): CopyNames {
  const byLetter = indexBy(copies, ({ letter }) => letter);
  const person = memoise((letter: string) => {
    const copy = byLetter.get(letter);
    return copy && uniqueName(copy, copies);
  });
  const of = (letter: string): string => {
    const name = tidy(byLetter.get(letter)?.name);
    return person(letter) ?? (name ? `${name} (copy ${letter})` : `Copy ${letter}`);
  };
  const people = (letter: string): string[] =>
    (person(letter) && byLetter.get(letter)?.people?.map(tidy)) || [of(letter)];
  const list = (letters: readonly string[]): string => listInWords(letters.flatMap(people));
  return {
    of,
    isPerson: (letter) => person(letter) !== undefined,
    list,
    ofAll(letters) {
      if (letters.length < 2 || letters.length < copies.length) return list(letters);
      const { length } = letters.flatMap(people);
      return length === 2 ? 'both' : `all ${length}`;
    },
  };
}
