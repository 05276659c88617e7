import { comparable, readKey, readLabel } from '../../documents/headings.js';
import { type Part, partsAbove } from '../../documents/parts.js';
import { parseRef } from '../../documents/ref.js';
import type { SourceDocument } from '../../documents/source-document.js';
import type { Item } from '../../protocol/schemas/review.js';
import { groupBy } from '../../support/collections.js';
import { wordPart } from './wording.js';

/** What is compared of an item and a part. */
interface Likeness {
  /** The title without its number, which changes when a part is put in above it. */
  name: string;
  label?: string;
  key?: string;
  words: Set<string>;
}

/** The share of their words that two texts must have in common, if nothing else speaks for them. */
const LEAST_SCORE = 0.6;
/** Past this many pairs, only those of one name are compared. */
const MOST_PAIRS = 250_000;

function describe({ title, body = '' }: { title: string; body?: string }, key?: string): Likeness {
  const label = readLabel(title);
  // Scripts without spaces are compared letter by letter.
  const words = comparable(`${title} ${body}`).match(/\p{Lo}|[^\s\p{Lo}]+/gu);
  return {
    name: comparable(label?.rest || title),
    label: label && /\d|\b[A-Z]$/.test(label.text) ? comparable(label.text) : undefined,
    key,
    words: new Set(words),
  };
}

function score(before: Likeness, now: Likeness, isAsked: boolean): number {
  let shared = 0;
  for (const word of before.words) if (now.words.has(word)) shared++;
  const byWords = (2 * shared) / (before.words.size + now.words.size || 1);
  const byKey = before.key && now.key ? (before.key === now.key ? 0.6 : -0.4) : 0;
  const byName = before.name === now.name ? 0.6 * (isAsked ? 2 : 1) : 0;
  const byLabel = before.label && before.label === now.label ? 0.25 : 0;
  return byWords + byKey + byName + byLabel + (isAsked ? 0.15 : 0);
}

/** Where the same words stand twice, each item gets a place of its own: the likeliest, and then the nearest. */
function matchByHash(items: readonly Item[], document: SourceDocument, asked: ReadonlySet<Part>): Map<Item, Part> {
  const matches = new Map<Item, Part>();
  for (const [hash = '', same] of groupBy(items, ({ ref }) => parseRef(ref)?.hash)) {
    const found = document.partsWithHash(hash);
    const likely = found.some((part) => asked.has(part)) ? found.filter((part) => asked.has(part)) : found;
    const atLine = new Map(likely.map((part) => [part.lines.first, part]));
    for (const [n, item] of same.entries()) {
      const unmoved = same.length === 1 ? atLine.get(parseRef(item.ref)?.lines.first ?? 0) : undefined;
      const part = unmoved ?? likely[n] ?? likely.at(-1);
      if (part) matches.set(item, part);
    }
  }
  return matches;
}

/** Finds the part of today's document that each item was about. `asked` has the parts that the rules would ask today. */
export function matchParts(
  items: readonly Item[],
  document: SourceDocument,
  asked: ReadonlySet<Part>,
): Map<Item, Part> {
  const matches = matchByHash(items, document, asked);
  const taken = new Set(matches.values());
  const changed = items.filter((item) => !matches.has(item));
  if (changed.length === 0) return matches;

  const isFree = (part: Part): boolean =>
    !taken.has(part) &&
    (asked.has(part) || !partsAbove(part).some((above) => taken.has(above) || above.role === 'informs'));
  const candidates = document.parts
    .filter((part) => isFree(part) && (part.heading || part.kind !== 'section' || asked.has(part)))
    .map((part) => ({ part, likeness: describe(wordPart(part), part.key) }));
  const byName = groupBy(candidates, ({ likeness }) => likeness.name);
  const comparesAll = changed.length * candidates.length <= MOST_PAIRS;

  const pairs = changed.flatMap((item) => {
    const before = describe(item, readKey(item.title)?.key ?? readKey(item.id.toUpperCase())?.key);
    const near = comparesAll ? candidates : (byName.get(before.name) ?? []).slice(0, 20);
    return near
      .map(({ part, likeness }) => ({ item, part, score: score(before, likeness, asked.has(part)) }))
      .filter((pair) => pair.score >= LEAST_SCORE);
  });
  for (const { item, part } of pairs.sort((a, b) => b.score - a.score)) {
    if (matches.has(item) || taken.has(part)) continue;
    matches.set(item, part);
    taken.add(part);
  }
  return matches;
}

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
