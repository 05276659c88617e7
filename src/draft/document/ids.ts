import { transliterate } from 'transliteration';
import { sha256 } from '../../support/canonical.js';
import { groupBy } from '../../support/collections.js';

export interface Named {
  kind: 'section' | 'item';
  title: string;
  /** The id that the document gives it. */
  key?: string;
  /** The label of the section that it is in. */
  section?: string;
}

const LONGEST = 40;

/** These would be read as a question's number, an option's letter, or an id that feedback gives. */
const MISTAKABLE = /^(\d|[a-z]$|(added|comment|proposal|picture)-\d+$)/;

function hashOf({ kind, title, section }: Named): string {
  return sha256(JSON.stringify([kind, section, title])).slice(0, 8);
}

export function makeSlug(text: string): string | undefined {
  const whole = transliterate(text.slice(0, 300))
    .toLowerCase()
    .replaceAll("'", '')
    .match(/[a-z0-9]+/g)
    ?.join('-');
  if (!whole) return undefined;
  const lastBreak = whole.lastIndexOf('-', LONGEST);
  return whole.slice(0, whole.length > LONGEST && lastBreak > 0 ? lastBreak : LONGEST);
}

function baseId(named: Named): string {
  const slug = named.key?.slice(0, LONGEST) ?? makeSlug(named.title);
  if (!slug) return `${named.kind}-${hashOf(named)}`;
  return MISTAKABLE.test(slug) ? `${named.kind}-${slug}` : slug;
}

/**
 * An id comes from the title, so that moving a part cannot give it another's answers. Only titles that are the same
 * in one section are told apart by their order.
 */
export function assignIds(all: readonly Named[]): Map<Named, string> {
  const byBase = groupBy(all, baseId);
  const wanted = [...byBase].flatMap(([base, group]) =>
    group.map((named) => ({ named, id: group.length === 1 ? base : `${base}-${hashOf(named)}` })),
  );
  const repeats = [...groupBy(wanted, ({ id }) => id).values()];
  return new Map(repeats.flatMap((group) => group.map(({ named, id }, n) => [named, n ? `${id}.${n + 1}` : id])));
}
