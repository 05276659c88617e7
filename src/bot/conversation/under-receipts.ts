import { isDeepStrictEqual } from 'node:util';
import { assess } from '../../gate/assess.js';
import type { Conversation, Deferral } from '../../gate/conversation.js';
import type { Files } from '../../gate/files.js';
import type { Report } from '../../report/schema.js';
import type { Settings } from '../../settings/settings.js';
import { givenAnswersIn } from './answer-receipts.js';
import type { PostedReceipt } from './receipts.js';
import { decisionsOf, receiptedChoices } from './receipts.js';

/** A reopen takes back the deferrals before it in its pull request. So does a receipt that may have been one. */
function deferralsIn(receipts: readonly PostedReceipt[]): Deferral[] {
  const reopens = receipts.filter(({ receipt }) => receipt === 'damaged' || receipt.kind === 'reopen');
  return receipts.flatMap(({ receipt, edited, url, order, pull }) => {
    if (edited || receipt === 'damaged' || receipt.kind !== 'defer') return [];
    return reopens.some((reopen) => reopen.pull === pull && reopen.order > order) ? [] : [{ ...receipt, url }];
  });
}

/** The snapshot with all that a pull request's own receipts, and those of others, have decided and said. */
export function conversationUnder(own: readonly PostedReceipt[], earlier: readonly PostedReceipt[]): Conversation {
  return {
    answers: givenAnswersIn(own),
    decisions: decisionsOf(own, earlier),
    deferrals: deferralsIn(own),
    receiptedChoices: receiptedChoices([...own, ...earlier]),
  };
}

/** The report on one snapshot, under a pull request's own receipts and those of merged ones. */
export type ReportUnder = (own: readonly PostedReceipt[], earlier: readonly PostedReceipt[]) => Report;

/** Receipts are read afresh in a run, so they are compared by what they say. */
function areSame(a: readonly PostedReceipt[], b: readonly PostedReceipt[]): boolean {
  return a.length === b.length && a.every((receipt, n) => receipt === b[n] || isDeepStrictEqual(receipt, b[n]));
}

/** It assesses again only when the receipts differ from the last call's. Most commands of a flood leave none. */
export function reporterFor(snapshot: Files, settings: Settings): ReportUnder {
  const gateSettings = { failOn: settings('fail-on'), testGapThreshold: settings('test-gap-threshold') };
  let last: { own: PostedReceipt[]; earlier: PostedReceipt[]; report: Report } | undefined;
  return (own, earlier) => {
    if (!last || !areSame(own, last.own) || !areSame(earlier, last.earlier)) {
      const report = assess(snapshot, conversationUnder(own, earlier), gateSettings);
      last = { own: [...own], earlier: [...earlier], report };
    }
    return last.report;
  };
}
