import { groupBy } from '../support/collections.js';
import { normalise } from '../support/text.js';
import { type Lists, sortIntoLists } from './entries.js';
import type { Gap } from './schema.js';

/** Entries with the same key become one, which names all their copies. */
function mergeBy<T extends { copies: string[] }>(
  entries: readonly T[],
  keyOf: (entry: T) => string,
  merge: (same: [T, ...T[]]) => T,
): T[] {
  return Array.from(groupBy(entries, keyOf).values(), (same) => ({
    ...merge(same),
    copies: [...new Set(same.flatMap(({ copies }) => copies))],
  }));
}

/** The first gap, with only the details on which all agree. */
function keepShared<T extends Gap>([first, ...rest]: [T, ...T[]]): T {
  const shared = <K extends keyof Gap>(key: K): Gap[K] | undefined =>
    rest.every((gap) => JSON.stringify(gap[key]) === JSON.stringify(first[key])) ? first[key] : undefined;
  const note = shared('note') ?? null;
  return { ...first, note, body: shared('body'), requests: shared('requests'), pictures: shared('pictures') };
}

/** While copies are undecided, a round lists the gaps and overruled recommendations of every copy, and nothing else. */
export function listUndecided(copies: readonly (Lists & { letter: string })[]): Lists {
  const gaps = mergeBy(
    copies.flatMap(({ letter, gaps }) => gaps.map((gap) => ({ ...gap, copies: [letter] }))),
    ({ source, kind, verdict, id, title }) =>
      [source, kind, verdict, source === 'added' ? normalise(title) : id].join(' '),
    keepShared,
  );
  const overruled = mergeBy(
    copies.flatMap(({ letter, overruled }) => overruled.map((pick) => ({ ...pick, copies: [letter] }))),
    ({ sectionId, picked }) => `${sectionId} ${normalise(picked)}`,
    ([first]) => first,
  );
  return sortIntoLists(gaps, overruled);
}
