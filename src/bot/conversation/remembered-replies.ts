import type { Comment } from '../../forge/forge.js';
import { groupBy, uniqueBy } from '../../support/collections.js';
import type { PostedCommand } from '../commands/command.js';
import { whoMayGive } from '../commands/table.js';
import type { Marker, Receipt, State } from './markers.js';
import type { PostedReceipt } from './receipts.js';
import { reviewsOf } from './receipts.js';

/** A reply of ours, with its command's place among the comments. */
export type OrderedReply = Extract<Marker, { kind: 'reply' }> & { comment: Comment; order: number };

type Remembered = NonNullable<State['answered']>[number];

const MOST_REMEMBERED = 100;

function summaryOf(receipt: OrderedReply['receipt']): Pick<Remembered, 'reviews' | 'answer'> | undefined {
  if (!receipt || receipt === 'damaged') return undefined;
  if (receipt.kind === 'choose' || receipt.kind === 'reopen') return { reviews: reviewsOf(receipt) };
  if (receipt.kind !== 'answer') return {};
  const { review, by, code, digest } = receipt;
  return { answer: { review, by, code, digest } };
}

/** What the report keeps of the replies: the latest decisions, the latest others, and every person's last answers. */
export function rememberedReplies(
  stored: State,
  replies: OrderedReply[],
  commands: PostedCommand[],
): State['answered'] {
  const restricted = new Set(commands.filter((posted) => whoMayGive(posted) !== 'anyone').map(({ id }) => id));
  const present = replies.flatMap(({ comment, command, receipt, order }): Remembered[] => {
    const summary = summaryOf(receipt);
    return !comment.edited && (summary || restricted.has(command)) ? [{ command, order, ...summary }] : [];
  });
  const all = uniqueBy([...(stored.answered ?? []), ...present], ({ command }) => command).sort(
    (a, b) => a.order - b.order,
  );
  const answers = all.filter(({ answer }) => answer);
  const kept = new Set([
    ...all.filter(({ reviews }) => reviews).slice(-MOST_REMEMBERED),
    ...all.filter(({ reviews, answer }) => !reviews && !answer).slice(-MOST_REMEMBERED),
    ...answers.slice(-MOST_REMEMBERED),
    ...uniqueBy(answers.toReversed(), ({ answer }) => `${answer?.review} ${answer?.by}`).slice(0, 3 * MOST_REMEMBERED),
  ]);
  return kept.size ? all.filter((reply) => kept.has(reply)) : undefined;
}

/** What stands in for a receipt that was edited or deleted: its reviews are undecided, and its answers are missing. */
function standInFor({ reviews, answer }: Remembered): Receipt | undefined {
  if (answer) return { kind: 'answer', ...answer, at: '', file: '' };
  return reviews && { kind: 'reopen', reviews, by: '' };
}

export function receiptsIn(pull: number, replies: OrderedReply[], stored: State): PostedReceipt[] {
  const byCommand = groupBy(replies, ({ command }) => command);
  const lost = (stored.answered ?? []).flatMap((remembered): PostedReceipt[] => {
    const [receipt, found] = [standInFor(remembered), byCommand.get(remembered.command)];
    if (!receipt || found?.some(({ comment }) => !comment.edited)) return [];
    return [{ order: remembered.order, receipt, edited: true, url: found?.[0].comment.url, pull }];
  });
  const present = replies.flatMap(({ comment: { edited, url, createdAt }, order, receipt }): PostedReceipt[] =>
    receipt ? [{ order, receipt, edited, url, pull, postedAt: createdAt }] : [],
  );
  return [...present, ...lost];
}
