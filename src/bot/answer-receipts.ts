import type { GivenAnswers } from '../gate/snapshot.js';
import type { PostedReceipt } from './receipts.js';

/** Each person's latest answers to each review. */
export function givenAnswersIn(receipts: readonly PostedReceipt[]): GivenAnswers[] {
  const byPerson = new Map<string, GivenAnswers>();
  for (const { receipt, edited, url } of receipts.toSorted(
    (a, b) => a.order - b.order || Number(b.edited) - Number(a.edited),
  )) {
    if (receipt === 'damaged') continue;
    if (receipt.kind === 'answer') {
      const { review, by, code, digest } = receipt;
      const digests = [...(byPerson.get(`${review} ${by}`)?.digests ?? []), digest];
      byPerson.set(`${review} ${by}`, {
        review,
        by,
        code,
        digest,
        digests,
        url,
        file: edited ? undefined : receipt.file,
        isWithdrawn: false,
      });
    }
    if (receipt.kind === 'withdraw' && !edited)
      for (const given of byPerson.values()) given.isWithdrawn ||= given.by === receipt.whose;
  }
  return [...byPerson.values()];
}

export function hasAnswerReceipts(receipts: readonly PostedReceipt[]): boolean {
  return receipts.some(({ receipt }) => receipt !== 'damaged' && receipt.kind === 'answer');
}
