import { markdownOfBlocks } from '../../render/markdown.js';
import { link, paragraph } from '../../render/nodes.js';
import type { PlanContext } from '../bot.js';
import { laterPullId, replyMarker } from '../conversation/markers.js';
import type { PostedReceipt } from '../conversation/receipts.js';
import { latestReceipts, reviewsOf } from '../conversation/receipts.js';

export interface ForwardNote {
  pull: number;
  body: string;
}

/**
 * A merged pull request is found through the files that it changed, and those may all be removed later. So one that
 * changes an earlier choice says so where that choice was made, and whoever finds the old choice finds the new one too.
 */
export function planForwardNotes(
  { settings, repositoryUrl }: PlanContext,
  number: number,
  own: readonly PostedReceipt[],
  earlier: readonly PostedReceipt[],
): ForwardNote[] {
  const decidedHere = latestReceipts(own);
  const overturned = earlier.filter(
    ({ receipt, laterPulls = [] }) =>
      receipt !== 'damaged' &&
      !laterPulls.includes(number) &&
      reviewsOf(receipt).some((review) => decidedHere.has(review)),
  );
  return [...new Set(overturned.map(({ pull }) => pull))].map((pull) => {
    const words = paragraph(
      link(`${repositoryUrl}/pull/${number}`, `Pull request ${number}`),
      ' decides again on a choice that was made here. If it is merged, its decision counts.',
    );
    return {
      pull,
      body: `${replyMarker(settings('status-context'), laterPullId(number))}\n${markdownOfBlocks([words])}`,
    };
  });
}
