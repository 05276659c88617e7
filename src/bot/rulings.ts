import type { Decision } from '../rounds/competing-copies.js';
import type { SeenCopy } from '../rounds/copies.js';
import type { Receipt } from './markers.js';

/** A receipt in a pull request. */
export interface Entry {
  /** Receipts count in the order of their commands, however late one was answered. */
  order: number;
  receipt: Receipt | 'damaged';
  edited: boolean;
  url?: string;
  pull: number;
}

export function reviewsOf(receipt: Receipt): string[] {
  return receipt.kind === 'choose' ? [receipt.review] : receipt.reviews;
}

/** The latest receipt for each review. One that cannot be read may have been about any review, so it undoes all before it. */
export function latestEntries(
  entries: readonly Entry[],
  before: ReadonlyMap<string, Entry> = new Map(),
): Map<string, Entry> {
  const latest = new Map(before);
  for (const entry of entries.toSorted((a, b) => a.order - b.order || Number(a.edited) - Number(b.edited))) {
    for (const review of entry.receipt === 'damaged' ? [...latest.keys()] : reviewsOf(entry.receipt))
      latest.set(review, entry);
  }
  return latest;
}

function decisionOf({ receipt, edited, url }: Entry): Decision {
  if (edited || receipt === 'damaged') return { kind: 'edited', url };
  return receipt.kind === 'reopen'
    ? { kind: 'reopened', by: receipt.by, url }
    : { kind: 'chosen', chosen: receipt.chosen, seen: receipt.seen, by: receipt.by, url };
}

/** A pull request's own receipts come before those of merged ones. */
export function decisionsOf(own: readonly Entry[], earlier: readonly Entry[]): Map<string, Decision> {
  return new Map([...latestEntries(own, latestEntries(earlier))].map(([review, entry]) => [review, decisionOf(entry)]));
}

/** The copies that the receipts choose. They are remembered even if the report comment is deleted. */
export function chosenCopies(entries: readonly Entry[]): SeenCopy[] {
  return [...latestEntries(entries).values()].flatMap(({ receipt, edited }) => {
    if (edited || receipt === 'damaged' || receipt.kind !== 'choose') return [];
    const { review, chosen: digest, path, blob, commit } = receipt;
    return [{ review, digest, path, blob, commit }];
  });
}
