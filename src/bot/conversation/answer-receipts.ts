import type { GivenAnswers } from '../../gate/conversation.js';
import type { Receipt } from './markers.js';
import type { PostedReceipt } from './receipts.js';

function withdraw({ whose, kept = [] }: Extract<Receipt, { kind: 'withdraw' }>, all: readonly GivenAnswers[]): void {
  for (const given of all) if (given.by === whose && !kept.includes(given.review)) given.isWithdrawn = true;
}

/** Each person's latest answers to each review. In a merge group, a receipt amends and withdraws within its own pull request. */
export function givenAnswersIn(receipts: readonly PostedReceipt[]): GivenAnswers[] {
  const byPerson = new Map<string, GivenAnswers & { pull: number; digests: string[] }>();
  for (const { receipt, edited, url, pull } of receipts.toSorted(
    (a, b) => a.order - b.order || Number(b.edited) - Number(a.edited),
  )) {
    if (receipt === 'damaged') continue;
    if (receipt.kind === 'answer') {
      const { review, by, code, digest } = receipt;
      const key = `${pull} ${review} ${by}`;
      const digests = byPerson.get(key)?.digests ?? [];
      digests.push(digest);
      byPerson.set(key, {
        pull,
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
      withdraw(
        receipt,
        [...byPerson.values()].filter((given) => given.pull === pull),
      );
  }
  return [...byPerson.values()];
}

export function hasAnswerReceipts(receipts: readonly PostedReceipt[]): boolean {
  return receipts.some(({ receipt }) => receipt !== 'damaged' && receipt.kind === 'answer');
}
