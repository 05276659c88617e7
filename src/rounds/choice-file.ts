import { CHOICE_PROTOCOL } from '../protocol/reading/check-choice.js';
import type { ChoiceFile } from '../protocol/schemas/choice.js';
import { parseDateTime } from '../support/date-time.js';
import { normalise } from '../support/text.js';
import type { Choice, Decision } from './competing-copies.js';

/** A receipt is followed by these two numbers, so that a choice outlives the repository's name and host. */
export function receiptNumbersOf(url: string | undefined): { pull: number; comment: number } | undefined {
  const [, pull, comment] = /\/(?:pulls?|issues)\/([1-9]\d{0,8})\/?#issuecomment-(\d{1,15})$/.exec(url ?? '') ?? [];
  return pull && comment ? { pull: Number(pull), comment: Number(comment) } : undefined;
}

export function choiceOf({ chosen, seen, by, at, reason, receipt }: ChoiceFile): Choice {
  return { kind: 'chosen', chosen, seen, by, at, reason, url: receipt, isInherited: true };
}

/** Undefined for a choice that has no receipt, such as one made with `--chosen`. */
export function choiceFileOf(review: string, { chosen, seen, by, at, reason, url }: Choice): ChoiceFile | undefined {
  if (!by || !at || !url) return undefined;
  return {
    protocol: CHOICE_PROTOCOL,
    schemaVersion: 1,
    review,
    chosen,
    seen: seen.toSorted(),
    by,
    at,
    reason,
    receipt: url,
  };
}

/** Equal for files that tell the same story, however they are formatted. */
export function storyOf({ review, chosen, seen, by, at, reason, receipt }: ChoiceFile): string {
  return JSON.stringify([
    review,
    chosen,
    seen.toSorted(),
    by.toLowerCase(),
    parseDateTime(at),
    normalise(reason),
    receiptNumbersOf(receipt) ?? receipt,
  ]);
}

/** Earlier first. Within one second, the receipts' ids say which came first. */
export function byTime(a: Decision, b: Decision): number {
  const time = ({ at }: Decision): number => (at ? parseDateTime(at) : 0);
  const id = ({ url }: Decision): number => receiptNumbersOf(url)?.comment ?? 0;
  return time(a) - time(b) || id(a) - id(b);
}
