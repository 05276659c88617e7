import type { Comment, Pull } from '../../forge/forge.js';
import { seenKeyOf } from '../../rounds/copies.js';
import type { Settings } from '../../settings/settings.js';
import { groupBy, uniqueBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { findCommands } from '../commands/find.js';
import { whoMayGive } from '../commands/table.js';
import { authorOf, NO_OTHER_PULLS, type PostedCommand, type PullConversation } from './conversation.js';
import { hintId, keyOf, type Marker, type Receipt, type RememberedReply, readMarker, type State } from './markers.js';
import { gatherOtherSetUps } from './other-set-ups.js';
import { isChoice, type PostedReceipt, replayReceipts, reviewsOf } from './receipts.js';

type Marked = Marker & { comment: Comment };
type MarkedReport = Extract<Marked, { kind: 'report' }>;
type MarkedReply = Extract<Marked, { kind: 'reply' }>;

/** A reply of ours, with its command's place among the comments. */
type OrderedReply = MarkedReply & { order: number };

const MOST_REMEMBERED = 100;

function summaryOf(receipt: OrderedReply['receipt']): Pick<RememberedReply, 'reviews' | 'answer'> | undefined {
  if (!receipt || receipt === 'damaged') return undefined;
  if (isChoice(receipt) || receipt.kind === 'reopen') return { reviews: reviewsOf(receipt) };
  if (receipt.kind !== 'answer') return {};
  const { review, by, account, code, digest, hasChanged } = receipt;
  return { answer: { review, by, account, code, digest, hasChanged } };
}

/** What the report keeps of the replies: the latest decisions, the latest others, and every person's last answers. */
function rememberReplies(stored: State, replies: OrderedReply[], commands: PostedCommand[]): State['answered'] {
  const restricted = new Set(commands.filter((posted) => whoMayGive(posted) !== 'anyone').map(({ id }) => id));
  const edited = new Set(commands.filter((posted) => posted.edited).map(({ id }) => id));
  const present = replies.flatMap(({ comment, command, receipt, order }): RememberedReply[] => {
    const summary = summaryOf(receipt);
    return !comment.edited && (summary || restricted.has(command) || command.startsWith(hintId('')))
      ? [{ command, order, ...summary, ...(edited.has(command) && { wasEdited: true }) }]
      : [];
  });
  const all = uniqueBy([...(stored.answered ?? []), ...present], ({ command }) => command).sort(
    (a, b) => a.order - b.order,
  );
  const answers = all.filter(({ answer }) => answer);
  const kept = new Set([
    ...all.filter(({ reviews }) => reviews).slice(-MOST_REMEMBERED),
    ...all.filter(({ reviews, answer }) => !reviews && !answer).slice(-MOST_REMEMBERED),
    ...answers.slice(-MOST_REMEMBERED),
    ...uniqueBy(answers.toReversed(), ({ answer }) => `${answer?.review} ${answer?.account ?? answer?.by}`).slice(
      0,
      3 * MOST_REMEMBERED,
    ),
  ]);
  return kept.size ? all.filter((reply) => kept.has(reply)) : undefined;
}

/** What stands in for a receipt that was edited or deleted: its reviews are undecided, and its answers are missing. */
function standInFor({ reviews, answer }: RememberedReply): Receipt | undefined {
  if (answer) return { kind: 'answer', ...answer, at: '', file: '' };
  return reviews && { kind: 'reopen', reviews, by: '' };
}

function receiptsIn(pull: number, replies: OrderedReply[], stored: State, commands: PostedCommand[]): PostedReceipt[] {
  const authors = new Map(commands.map((posted) => [posted.id, authorOf(posted)]));
  const byCommand = groupBy(replies, ({ command }) => command);
  const lost = (stored.answered ?? []).flatMap((remembered): PostedReceipt[] => {
    const { command, order } = remembered;
    const [receipt, found] = [standInFor(remembered), byCommand.get(command)];
    if (!receipt || found?.some(({ comment }) => !comment.edited)) return [];
    return [{ command, order, receipt, edited: true, url: found?.[0].comment.url, pull, author: authors.get(command) }];
  });
  const present = replies.flatMap(
    ({ comment: { edited, url, createdAt }, command, order, receipt }): PostedReceipt[] =>
      receipt
        ? [{ command, order, receipt, edited, url, pull, postedAt: createdAt, author: authors.get(command) }]
        : [],
  );
  return [...present, ...lost];
}

function mergeStates(reports: MarkedReport[]): State {
  const states = reports.flatMap(({ state }) => (state === 'damaged' ? [] : [state]));
  return {
    ...states[0],
    seen: uniqueBy(
      states.flatMap(({ seen }) => seen),
      seenKeyOf,
    ),
    wordings: uniqueBy(
      states.flatMap(({ wordings = [] }) => wordings),
      ({ answers }) => answers,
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

/** Reads all of a pull request's comments, once. Everything else works on the result. */
export function foldConversation(
  { number, comments, reviews = [] }: Pick<Pull, 'number' | 'comments'> & Partial<Pick<Pull, 'reviews'>>,
  settings: Settings,
): PullConversation {
  const marked = comments.flatMap((comment): Marked[] => {
    const marker = (comment.ours || comment.byBot) && readMarker(comment.body);
    return marker ? [{ ...marker, comment }] : [];
  });
  const key = keyOf(settings('status-context'));
  const own = marked.filter(({ context, comment }) => context === key && comment.ours);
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

  const commands = findCommands(comments, reviews);
  const stored = mergeStates(reports);
  const replies = withOrder(standing, stored, commands);
  const state = { ...stored, answered: rememberReplies(stored, replies, commands) };
  const replied = new Set([...byCommand.keys(), ...(state.answered ?? []).map(({ command }) => command)]);
  const receipts = receiptsIn(number, replies, stored, commands);
  return {
    ...replayReceipts(receipts, NO_OTHER_PULLS),
    chooseWhen: settings('choose-when'),
    number,
    report: reports[0]?.comment,
    state,
    stateIsDamaged: reports.some(({ state }) => state === 'damaged'),
    duplicates: [...reports.slice(1), ...repeated].map(({ comment }) => comment),
    receipts,
    ...NO_OTHER_PULLS,
    replied,
    lastCommentId: comments.reduce((last, { id }) => Math.max(last, id), 0),
    pending: commands.filter(({ id }) => !replied.has(id)),
    otherSetUps: gatherOtherSetUps(marked.filter(({ context }) => context !== key)),
  };
}

/** One read of a pull request. */
export interface Reading {
  pull: Pull;
  conversation: PullConversation;
}
