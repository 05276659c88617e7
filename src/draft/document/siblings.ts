import { readLabel } from '../../documents/headings.js';
import { type Part, partsAbove } from '../../documents/parts.js';
import { groupBy } from '../../support/collections.js';

/** What siblings share besides their parent: "Task 4" is one of "Task 3", and "Notes" is not. */
function familyOf({ kind, title, isTask }: Part): string {
  return kind === 'section' ? `section ${readLabel(title)?.kind}` : `listed ${Boolean(isTask)}`;
}

/**
 * The parts that stand beside known ones, are like them, and are not known themselves. Where the rules found the known
 * ones, a sibling must be one that the rules find too. So what they left out the first time stays out.
 */
export function findNewSiblings(known: ReadonlySet<Part>, all: readonly Part[], byRules: ReadonlySet<Part>): Part[] {
  const holders = new Set([...known].flatMap(partsAbove));
  return [...groupBy(all, ({ parent }) => parent).values()]
    .flatMap((children) => [...groupBy(children, familyOf).values()])
    .flatMap((family) => {
      const asked = family.filter((part) => known.has(part));
      if (asked.length === 0) return [];
      const takesAny = asked.some((part) => !byRules.has(part));
      const isLike = (part: Part): boolean => takesAny && part.kind === asked[0]?.kind && part.role !== 'informs';
      return family.filter((part) => !known.has(part) && !holders.has(part) && (byRules.has(part) || isLike(part)));
    });
}
