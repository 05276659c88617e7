import type { BlockContent } from 'mdast';
import type { Pull } from '../../forge/forge.js';
import type { Report } from '../../gate/report-schema.js';
import { EVERYTHING, Layout } from '../../report/layout.js';
import { markdownOfBlocks } from '../../report/markdown.js';
import type { Inline } from '../../report/nodes.js';
import { code, link, paragraph } from '../../report/nodes.js';
import { pullRequestView } from '../../report/views.js';
import type { PlanContext } from '../bot.js';
import type { CommandContext, CommandResult, PostedCommand } from '../commands/command.js';
import type { Roles } from '../commands/permission.js';
import { mayChoose, whoMayChoose } from '../commands/permission.js';
import { helpBlocks, rowOf } from '../commands/table.js';
import type { Conversation } from '../read/conversation.js';
import type { PostedReceipt } from '../receipts.js';
import { replyMarker } from '../stored/markers.js';

/** A flood of commands must not use up the rate limit. Receipts are always written; other replies wait for the next run. */
const MOST_PLAIN_REPLIES = 20;

export interface PlannedReply {
  body: string;
  receipt?: PostedReceipt;
}

export interface ReplyFacts {
  pull: Pull;
  conversation: Conversation;
  commands: readonly PostedCommand[];
  roles: Roles;
  reportUnder: (receipts: readonly PostedReceipt[]) => Report;
}

/** Why a command cannot count, whatever it says. */
function objectionTo(
  { command, author, byBot, edited, receiptsSeen }: PostedCommand,
  receipts: number,
  choosers: string,
): string | undefined {
  if (byBot || !author) return `Only a person can ${command.verb}. Ask ${choosers}.`;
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
  const row = rowOf(posted.command);
  if (!row) return { blocks: helpBlocks(settings, [link(posted.url, 'That'), ' is not a command. The commands are:']) };
  const result = row.run(posted.command.argument, context);
  if (row.who === 'anyone' || result === 'for-another-set-up') return result;
  const choosers = whoMayChoose(settings, pull.inPersonalRepository);
  const objection = objectionTo(posted, receipts, choosers);
  if (objection) return { refusal: objection };
  if ('refusal' in result || mayChoose(settings, roles, by)) return result;
  return { refusal: `To ${row.verb} takes ${choosers}. Ask one of them.` };
}

function refusalBlocks(
  { url, author, receiptsSeen }: PostedCommand,
  why: Inline,
  hints: BlockContent[] = [],
): BlockContent[] {
  const what = link(url, receiptsSeen === undefined ? 'The command' : 'The button press');
  return [paragraph(what, author && [' from ', code(author)], ' was not accepted. ', why), ...hints];
}

/** One reply for each command, in its turn, against the report as the commands before it leave it. */
export function planReplies({ settings, repositoryUrl }: PlanContext, facts: ReplyFacts): PlannedReply[] {
  const { pull, conversation, commands, reportUnder } = facts;
  const layout = new Layout(pullRequestView(repositoryUrl, pull.head), EVERYTHING);
  const receipts = [...conversation.receipts];
  const replies: PlannedReply[] = [];
  let plainReplies = 0;
  for (const posted of commands) {
    const context = {
      report: reportUnder(receipts),
      layout,
      settings,
      by: posted.author ?? '',
      otherSetUpsCodes: conversation.otherSetUpsCodes,
    };
    const result = resultOf(posted, context, facts, receipts.length);
    if (result === 'for-another-set-up') continue;
    const { blocks, receipt } =
      'refusal' in result ? { blocks: refusalBlocks(posted, result.refusal, result.hints) } : result;
    if (!receipt && ++plainReplies > MOST_PLAIN_REPLIES) continue;
    // A button press has no comment of its own, and comes after them all.
    const counted = receipt && { order: Number(posted.id) || Infinity, receipt, edited: false, pull: pull.number };
    if (counted) receipts.push(counted);
    replies.push({
      body: `${replyMarker(settings('status-context'), posted.id, receipt)}\n${markdownOfBlocks(blocks)}`,
      receipt: counted,
    });
  }
  return replies;
}

/** A choice needs its receipt in order to count. Taking one back counts even where the receipt cannot be written. */
export function countingUnwritten(unwritten: readonly PlannedReply[]): PostedReceipt[] {
  return unwritten.flatMap(({ receipt: posted }) =>
    posted && posted.receipt !== 'damaged' && posted.receipt.kind === 'reopen' ? [posted] : [],
  );
}
