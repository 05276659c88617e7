import { EMPTY_CONVERSATION } from '../../gate/conversation.js';
import type { Files } from '../../gate/files.js';
import { scopeOf } from '../../gate/scope.js';
import type { Bot } from '../bot.js';
import type { Change } from '../files/change.js';
import { foldConversation } from './fold.js';
import type { PostedReceipt } from './receipts.js';

/**
 * Answers by comment belong to the branch, so closing a pull request and opening another loses none. These are the
 * receipts of the others from the same branch, as if they were posted in this one. Their answers count while it brings
 * that review.
 */
export async function readBranchReceipts(
  { forge, settings }: Bot<'readPull'>,
  change: Change,
  files: Files,
): Promise<PostedReceipt[]> {
  const { shown } = scopeOf(files, EMPTY_CONVERSATION);
  const reviews = new Set(shown.filter(({ questions }) => questions).map(({ id }) => id));
  if (shown.length === 0 && change.answeredReviews.size === 0) return [];
  const reads = (await change.listOthersFromBranch()).map(async ({ number, sharesWith }) => {
    const { receipts } = foldConversation(await forge.readPull(number), settings);
    return receipts
      .filter(({ receipt }) => receipt === 'damaged' || receipt.kind !== 'answer' || reviews.has(receipt.review))
      .map((posted) => ({ ...posted, pull: sharesWith }));
  });
  return (await Promise.all(reads)).flat();
}
