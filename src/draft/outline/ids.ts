import { createHash } from 'node:crypto';
import { transliterate } from 'transliteration';
import { groupBy } from '../../support/collections.js';

export interface Named {
  kind: 'section' | 'item';
  title: string;
  /** An item's section, by its label. */
  section?: string;
}

const LONGEST = 40;

/** These would be read as a question's number, an option's letter, or an id that feedback gives. */
const MISTAKABLE = /^(\d|[a-z]$|(added|comment|proposal|picture)-\d+$)/;

function hashOf({ kind, title, section }: Named): string {
  return createHash('sha256')
    .update(JSON.stringify([kind, section, title]))
    .digest('hex')
    .slice(0, 8);
}

function slugOf(named: Named): string {
  const words = transliterate(named.title)
    .toLowerCase()
    .replaceAll("'", '')
    .match(/[a-z0-9]+/g);
  if (!words) return `${named.kind}-${hashOf(named)}`;
  const whole = words.join('-');
  const lastBreak = whole.lastIndexOf('-', LONGEST);
  const slug = whole.slice(0, whole.length > LONGEST && lastBreak > 0 ? lastBreak : LONGEST);
  return MISTAKABLE.test(slug) ? `${named.kind}-${slug}` : slug;
}

/** An id comes from the title and never from the position, so that moving an entry cannot give it another's answers. */
export function idsAmong(all: readonly Named[]): (named: Named) => string {
  const bySlug = groupBy(all, slugOf);
  return (named) => {
    const slug = slugOf(named);
    return bySlug.get(slug)?.length === 1 ? slug : `${slug}-${hashOf(named)}`;
  };
}
