import type { BlockContent } from 'mdast';
import type { Pull } from '../../forge/forge.js';
import type { Scope } from '../../gate/scope.js';
import { EVERYTHING, Layout } from '../../render/layout.js';
import { markdownOfBlocks } from '../../render/markdown.js';
import type { Inline } from '../../render/nodes.js';
import { code, link, paragraph } from '../../render/nodes.js';
import { pullRequestView, withLinksToReceipts } from '../../render/views.js';
import type { Report } from '../../report/schema.js';
import type { Settings } from '../../settings/settings.js';
import { memoise } from '../../support/collections.js';
import { formatDateTime } from '../../support/date-time.js';
import type { PlanContext } from '../bot.js';
import type { Conversation } from '../conversation/conversation.js';
import type { Receipt } from '../conversation/markers.js';
import { replyMarker } from '../conversation/markers.js';
import type { PostedReceipt } from '../conversation/receipts.js';
import { latestReceipts, reviewsOf } from '../conversation/receipts.js';
import type { CommandContext, CommandResult, PostedCommand } from './command.js';
import type { Roles } from './permission.js';
import { hasRight, lackOfRight, rightOf, whoMayChoose } from './permission.js';
import { MOST_PLAIN_REPLIES, ReplyLimits } from './reply-limits.js';
import { helpBlocks, rowOf, whoMayGive } from './table.js';

export interface PlannedReply {
  /** The id of the command that it replies to. */
  command: string;
  body: string;
  receipt?: PostedReceipt;
}

export interface ReplyPlan {
  replies: PlannedReply[];
  /** The ids of the commands that are left to another set-up. */
  forOthers: ReadonlySet<string>;
}

export interface ReplyFacts {
  pull: Pull;
  conversation: Conversation;
  commands: readonly PostedCommand[];
  roles: Roles;
  /** The receipts of merged pull requests. */
  earlier: readonly PostedReceipt[];
  reportUnder: (receipts: readonly PostedReceipt[]) => Report;
  snapshotUnder: (receipts: readonly PostedReceipt[]) => Scope;
}

/** Why a command cannot count, whatever it says. */
function objectionTo(
  { command, author, byBot, edited, receiptsSeen }: PostedCommand,
  receipts: number,
  choosers: string | undefined,
): string | undefined {
  if (byBot || !author) return `Only a person can ${command.verb}.${choosers ? ` Ask ${choosers}.` : ''}`;
  if (edited === 'unknown')
    return "This server does not say whether a review's text was edited. Post the command as a comment.";
  if (edited)
    return "Its comment was edited, and any writer can edit anyone's comment. Post it again as a new comment.";
  if ((receiptsSeen ?? receipts) === receipts) return undefined;
  return 'A choice was made or taken back after that button was shown. Read the report, and choose again if you still mean to.';
}

function resultOf(
  posted: PostedCommand,
  context: CommandContext,
  { roles, pull }: ReplyFacts,
  receipts: number,
): CommandResult {
  const { settings, by } = context;
  if (posted.command.isOneOfSeveral)
    return {
      refusal: 'It stands with a different command, so neither was carried out. Post each in a comment of its own.',
    };
  const row = rowOf(posted.command);
  if (!row) return { blocks: helpBlocks(settings, [link(posted.url, 'That'), ' is not a command. The commands are:']) };
  const [result, who] = [row.run(posted.command.argument, context), whoMayGive(posted)];
  if (who === 'anyone' || result === 'for-another-set-up') return result;
  if (row.tooLate && pull.isQueued) return { refusal: `This pull request is in the merge queue. ${row.tooLate}` };
  const objection = objectionTo(
    posted,
    receipts,
    who === 'choosers' ? whoMayChoose(settings, pull.inPersonalRepository) : undefined,
  );
  if (objection) return { refusal: objection };
  if ('refusal' in result || hasRight(rightOf(who, settings, pull), roles, by)) return result;
  return { refusal: lackOfRight(row.verb, who, settings, pull) };
}

/** Whether later commands have decided all that this receipt would, as when an earlier release passed its comment over. */
function isOvertaken({ order = Infinity }: PostedCommand, receipt: Receipt, all: readonly PostedReceipt[]): boolean {
  const later = latestReceipts(all.filter((other) => other.order > order));
  return reviewsOf(receipt).length > 0 && reviewsOf(receipt).every((review) => later.has(review));
}

/** The result in the light of what other commands and other set-ups have done. */
function finalResultOf(
  posted: PostedCommand,
  context: CommandContext,
  facts: ReplyFacts,
  receipts: readonly PostedReceipt[],
): CommandResult {
  const result = resultOf(posted, context, facts, receipts.length);
  if (result === 'for-another-set-up') return result;
  if ('refusal' in result)
    return context.otherSetUps.accepted.has(posted.id) && !isOurs(posted, context) ? 'for-another-set-up' : result;
  if (result.receipt && isOvertaken(posted, result.receipt, [...facts.earlier, ...receipts]))
    return { refusal: 'A later command has decided this since. Post it again if you still mean it.' };
  return result;
}

/** Whether the command has something to act on here, whoever gave it. */
function isOurs({ command }: PostedCommand, context: CommandContext): boolean {
  const result = rowOf(command)?.run(command.argument, context);
  return typeof result === 'object' && 'blocks' in result;
}

function refusalBlocks(
  { url, author, receiptsSeen, command }: PostedCommand,
  why: Inline,
  hints: BlockContent[] = [],
): BlockContent[] {
  const what = link(url, receiptsSeen === undefined ? 'The command' : 'The button press');
  return [
    paragraph(what, author && [' from ', code(author)], ' was not accepted. ', why),
    ...hints,
    ...(rowOf(command)?.giveBack?.(command.argument) ?? []),
  ];
}

function replyOf(
  posted: PostedCommand,
  result: Exclude<CommandResult, string>,
  settings: Settings,
  pull: number,
): PlannedReply {
  const { blocks, receipt } =
    'refusal' in result ? { blocks: refusalBlocks(posted, result.refusal, result.hints) } : result;
  return {
    command: posted.id,
    body: `${replyMarker(settings('status-context'), posted.id, receipt)}\n${markdownOfBlocks(blocks)}`,
    receipt: receipt && { order: posted.order ?? Infinity, receipt, edited: false, pull },
  };
}

/** One reply for each command, in its turn, against the report as the commands before it leave it. */
export function planReplies({ settings, repositoryUrl, now }: PlanContext, facts: ReplyFacts): ReplyPlan {
  const { pull, conversation, commands, reportUnder } = facts;
  const view = pullRequestView(repositoryUrl, pull.head);
  const receipts = [...conversation.receipts];
  const replies: PlannedReply[] = [];
  const forOthers = new Set<string>();
  const limits = new ReplyLimits(commands, facts.roles, settings);
  const snapshotAfter = memoise((count: number) => facts.snapshotUnder(receipts.slice(0, count)));
  for (const posted of commands) {
    if (!limits.admit(posted)) continue;
    const report = reportUnder(receipts);
    const context = {
      report,
      snapshot: () => snapshotAfter(receipts.length),
      layout: new Layout(withLinksToReceipts(view, report), EVERYTHING),
      settings,
      by: posted.author ?? '',
      at: formatDateTime(posted.postedAt ?? now),
      otherSetUps: conversation.otherSetUps,
    };
    const result = finalResultOf(posted, context, facts, receipts);
    if (result === 'for-another-set-up') {
      forOthers.add(posted.id);
      continue;
    }
    if (!limits.takeReply('refusal' in result ? undefined : result.receipt)) continue;
    const reply = replyOf(posted, result, settings, pull.number);
    if (reply.receipt) receipts.push(reply.receipt);
    replies.push(reply);
  }
  return { replies, forOthers };
}

/** A choice needs its receipt in order to count. Taking one back counts even where the receipt cannot be written. */
export function countingUnwritten(unwritten: readonly PlannedReply[]): PostedReceipt[] {
  return unwritten.flatMap(({ receipt: posted }) =>
    posted && posted.receipt !== 'damaged' && posted.receipt.kind === 'reopen' ? [posted] : [],
  );
}

/** Nobody's answers go unheard without a word, even where they come after the merge. */
export function planRepliesOnClosedPull(
  { settings }: PlanContext,
  pull: number,
  { pending }: Conversation,
): PlannedReply[] {
  const replies = pending.flatMap((posted) => {
    const remedy = rowOf(posted.command)?.tooLate;
    return remedy ? [{ posted, remedy }] : [];
  });
  return replies
    .slice(0, MOST_PLAIN_REPLIES)
    .map(({ posted, remedy }) =>
      replyOf(posted, { refusal: `This pull request is closed. ${remedy}` }, settings, pull),
    );
}
