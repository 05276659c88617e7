import type { Comment, Pull } from '../../forge/forge.js';
import { seenKeyOf } from '../../rounds/copies.js';
import type { Settings } from '../../settings/settings.js';
import { groupBy, uniqueBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import type { OtherSetUps, PostedCommand } from '../commands/command.js';
import type { Marker, State } from './markers.js';
import { keyOf, readMarker } from './markers.js';
import { otherSetUpsIn } from './other-set-ups-comments.js';
import { commandsIn } from './posted-commands.js';
import type { PostedReceipt } from './receipts.js';
import type { OrderedReply } from './remembered-replies.js';
import { receiptsIn, rememberedReplies } from './remembered-replies.js';

/** What a pull request's comments say. Only a comment of ours with our marker at its start is trusted. */
export interface Conversation {
  report?: Comment;
  state: State;
  stateIsDamaged: boolean;
  /** Our own duplicates, left by runs that overlapped. The oldest of each stays. */
  duplicates: Comment[];
  receipts: PostedReceipt[];
  /** The ids of the commands that have had their reply. */
  replied: ReadonlySet<string>;
  pending: PostedCommand[];
  otherSetUps: OtherSetUps;
}

type Marked = Marker & { comment: Comment };
type MarkedReport = Extract<Marked, { kind: 'report' }>;
type MarkedReply = Extract<Marked, { kind: 'reply' }>;

function mergedState(reports: MarkedReport[]): State {
  const states = reports.flatMap(({ state }) => (state === 'damaged' ? [] : [state]));
  return {
    ...states[0],
    seen: uniqueBy(
      states.flatMap(({ seen }) => seen),
      seenKeyOf,
    ),
  };
}

/** A reply has its command's place. That of a review is stored once it is known, since comments can be deleted. */
function withOrder(replies: MarkedReply[], stored: State, commands: PostedCommand[]): OrderedReply[] {
  const orders = new Map([
    ...commands.map(({ id, order }) => [id, order] as const),
    ...(stored.answered ?? []).map(({ command, order }) => [command, order] as const),
  ]);
  return replies.map((reply) => ({
    ...reply,
    order: Number(reply.command) || Math.min(orders.get(reply.command) ?? Infinity, reply.comment.id),
  }));
}

export function conversationOf(
  { number, comments, reviews = [] }: Pick<Pull, 'number' | 'comments'> & Partial<Pick<Pull, 'reviews'>>,
  settings: Settings,
): Conversation {
  const marked = comments.flatMap((comment): Marked[] => {
    const marker = comment.ours && readMarker(comment.body);
    return marker ? [{ ...marker, comment }] : [];
  });
  const key = keyOf(settings('status-context'));
  const own = marked.filter(({ context }) => context === key);
  const later = own.find((each) => each.kind === 'later-version');
  if (later)
    throw new Refusal(`A later release of review-rounds wrote ${later.comment.url}. Upgrade, or delete that comment.`);

  const reports = own.filter((each) => each.kind === 'report');
  const byCommand = groupBy(
    own.filter((each) => each.kind === 'reply'),
    ({ command }) => command,
  );
  const repeated = new Set(
    [...byCommand.values()].flatMap((same) => same.filter(({ comment }) => !comment.edited).slice(1)),
  );
  const standing = own.filter((each) => each.kind === 'reply').filter((reply) => !repeated.has(reply));

  const commands = commandsIn(comments, reviews);
  const stored = mergedState(reports);
  const replies = withOrder(standing, stored, commands);
  const state = { ...stored, answered: rememberedReplies(stored, replies, commands) };
  const replied = new Set([...byCommand.keys(), ...(state.answered ?? []).map(({ command }) => command)]);
  return {
    report: reports[0]?.comment,
    state,
    stateIsDamaged: reports.some(({ state }) => state === 'damaged'),
    duplicates: [...reports.slice(1), ...repeated].map(({ comment }) => comment),
    receipts: receiptsIn(number, replies, stored),
    replied,
    pending: commands.filter(({ id }) => !replied.has(id)),
    otherSetUps: otherSetUpsIn(comments, key),
  };
}
