import { assess } from '../gate/assess.js';
import { withCommentAnswers } from '../gate/comment-answers.js';
import type { Deferral } from '../gate/deferrals.js';
import type { Report } from '../gate/report-schema.js';
import type { Snapshot } from '../gate/snapshot.js';
import { givenAnswersIn } from './answer-receipts.js';
import type { PostedReceipt } from './receipts.js';
import { decisionsOf, receiptedChoices } from './receipts.js';
import type { Settings } from './settings.js';

/** A reopen takes back the deferrals before it in its pull request. So does a receipt that may have been one. */
function deferralsIn(receipts: readonly PostedReceipt[]): Deferral[] {
  const reopens = receipts.filter(({ receipt }) => receipt === 'damaged' || receipt.kind === 'reopen');
  return receipts.flatMap(({ receipt, edited, url, order, pull }) => {
    if (edited || receipt === 'damaged' || receipt.kind !== 'defer') return [];
    return reopens.some((reopen) => reopen.pull === pull && reopen.order > order) ? [] : [{ ...receipt, url }];
  });
}

/** The snapshot with all that a pull request's own receipts, and those of others, have decided and said. */
export function snapshotUnder(
  snapshot: Snapshot,
  own: readonly PostedReceipt[],
  earlier: readonly PostedReceipt[],
): Snapshot {
  const proof = { trusted: snapshot.proof?.trusted ?? [], receipted: receiptedChoices([...own, ...earlier]) };
  return {
    ...withCommentAnswers(snapshot, givenAnswersIn(own)),
    decisions: decisionsOf(own, earlier),
    deferrals: deferralsIn(own),
    proof,
  };
}

/** The report on one snapshot, under a pull request's own receipts and those of merged ones. */
export type ReportUnder = (own: readonly PostedReceipt[], earlier: readonly PostedReceipt[]) => Report;

/** It assesses again only when the decisions differ from the last call's. */
export function reporterFor(snapshot: Snapshot, settings: Settings): ReportUnder {
  const gateSettings = { failOn: settings('fail-on'), testGapThreshold: settings('test-gap-threshold') };
  let last: { key: string; report: Report } | undefined;
  let lastReceipts: (PostedReceipt | 'earlier')[] = [];
  return (own, earlier) => {
    // Most commands of a flood leave no receipt, so they need not even work out the decisions.
    const receipts = [...own, 'earlier' as const, ...earlier];
    if (last && receipts.length === lastReceipts.length && receipts.every((receipt, n) => receipt === lastReceipts[n]))
      return last.report;
    lastReceipts = receipts;
    const decided = snapshotUnder(snapshot, own, earlier);
    const key = JSON.stringify([[...decided.decisions], decided.proof, decided.deferrals, givenAnswersIn(own)]);
    if (last?.key !== key) last = { key, report: assess(decided, gateSettings) };
    return last.report;
  };
}
