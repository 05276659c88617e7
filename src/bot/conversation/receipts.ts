import type { ChoiceFile } from '../../protocol/schemas/choice.js';
import { choiceFileOf } from '../../rounds/choice-file.js';
import type { Decision } from '../../rounds/competing-copies.js';
import type { SeenCopy } from '../../rounds/copies.js';
import { formatDateTime } from '../../support/date-time.js';
import type { Receipt } from './markers.js';

export interface PostedReceipt {
  /** Receipts count in the order of their commands, however late one was answered. */
  order: number;
  receipt: Receipt | 'damaged';
  edited: boolean;
  url?: string;
  pull: number;
  /** When it was posted. A receipt of the first release has no other time. */
  postedAt?: number;
  /** For a merged pull request: the later ones that it has been told of, because they change a choice made in it. */
  laterPulls?: number[];
}

/** The reviews whose choice it makes or takes back. */
export function reviewsOf(receipt: Receipt): string[] {
  if (receipt.kind === 'choose') return [receipt.review];
  return receipt.kind === 'reopen' ? receipt.reviews : [];
}

/** The latest receipt for each review. One that cannot be read may have been about any review, so it undoes all before it. */
export function latestReceipts(
  receipts: readonly PostedReceipt[],
  before: ReadonlyMap<string, PostedReceipt> = new Map(),
): Map<string, PostedReceipt> {
  const latest = new Map(before);
  for (const posted of receipts.toSorted((a, b) => a.order - b.order || Number(a.edited) - Number(b.edited))) {
    for (const review of posted.receipt === 'damaged' ? [...latest.keys()] : reviewsOf(posted.receipt))
      latest.set(review, posted);
  }
  return latest;
}

function decisionOf({ receipt, edited, url, postedAt }: PostedReceipt): Decision {
  if (edited || receipt === 'damaged') return { kind: 'edited', url };
  const { by, at = postedAt === undefined ? undefined : formatDateTime(postedAt) } = receipt;
  if (receipt.kind !== 'choose') return { kind: 'reopened', by, url, at };
  return { kind: 'chosen', chosen: receipt.chosen, seen: receipt.seen, reason: receipt.reason, by, url, at };
}

/** What a choice file may say: each valid receipt of a choice, even one that has been overruled since. */
export function receiptedChoices(receipts: readonly PostedReceipt[]): ChoiceFile[] {
  return receipts.flatMap((posted) => {
    const [{ receipt }, decision] = [posted, decisionOf(posted)];
    if (receipt === 'damaged' || receipt.kind !== 'choose' || decision.kind !== 'chosen') return [];
    return choiceFileOf(receipt.review, decision) ?? [];
  });
}

/** A pull request's own receipts come before those of others. */
export function decisionsOf(own: readonly PostedReceipt[], earlier: readonly PostedReceipt[]): Map<string, Decision> {
  const latest = [...latestReceipts(own, latestReceipts(earlier))];
  const isOwn = new Set(own);
  return new Map(
    latest.map(([review, posted]) => [review, { ...decisionOf(posted), isInherited: !isOwn.has(posted) }]),
  );
}

/** The copies that the receipts choose. They are remembered even if the report comment is deleted. */
export function chosenCopies(receipts: readonly PostedReceipt[]): SeenCopy[] {
  return [...latestReceipts(receipts).values()].flatMap(({ receipt, edited }) => {
    if (edited || receipt === 'damaged' || receipt.kind !== 'choose') return [];
    const { review, chosen: digest, path, blob, commit } = receipt;
    return [{ review, digest, path, blob, commit }];
  });
}
