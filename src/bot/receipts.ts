import { assess } from '../gate/assess.js';
import type { Report } from '../gate/report-schema.js';
import type { Snapshot } from '../gate/snapshot.js';
import type { Decision } from '../rounds/competing-copies.js';
import type { SeenCopy } from '../rounds/copies.js';
import type { Settings } from './settings.js';
import type { Receipt } from './stored/markers.js';

export interface PostedReceipt {
  /** Receipts count in the order of their commands, however late one was answered. */
  order: number;
  receipt: Receipt | 'damaged';
  edited: boolean;
  url?: string;
  pull: number;
  /** For a merged pull request: the later ones that it has been told of, because they change a choice made in it. */
  laterPulls?: number[];
}

export function reviewsOf(receipt: Receipt): string[] {
  return receipt.kind === 'choose' ? [receipt.review] : receipt.reviews;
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

function decisionOf({ receipt, edited, url }: PostedReceipt): Decision {
  if (edited || receipt === 'damaged') return { kind: 'edited', url };
  return receipt.kind === 'reopen'
    ? { kind: 'reopened', by: receipt.by, url }
    : { kind: 'chosen', chosen: receipt.chosen, seen: receipt.seen, by: receipt.by, url };
}

/** A pull request's own receipts come before those of merged ones. */
export function decisionsOf(own: readonly PostedReceipt[], earlier: readonly PostedReceipt[]): Map<string, Decision> {
  return new Map(
    [...latestReceipts(own, latestReceipts(earlier))].map(([review, posted]) => [review, decisionOf(posted)]),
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

/** The report on one snapshot, under a pull request's own receipts and those of merged ones. */
export type ReportUnder = (own: readonly PostedReceipt[], earlier: readonly PostedReceipt[]) => Report;

/** It assesses again only when the decisions differ from the last call's. */
export function reporterFor(snapshot: Snapshot, settings: Settings): ReportUnder {
  const gateSettings = { failOn: settings('fail-on'), testGapThreshold: settings('test-gap-threshold') };
  let last: { key: string; report: Report } | undefined;
  return (own, earlier) => {
    const decisions = decisionsOf(own, earlier);
    const key = JSON.stringify([...decisions]);
    if (last?.key !== key) last = { key, report: assess({ ...snapshot, decisions }, gateSettings) };
    return last.report;
  };
}
