import { ForgeFailure, orFailure } from '../../forge/failure.js';
import { assess, gateSettings } from '../../gate/assess.js';
import type { Files } from '../../gate/files.js';
import { markdownOfBlocks } from '../../render/markdown.js';
import type { Report } from '../../report/schema.js';
import type { Bot } from '../bot.js';
import type { PostedCommand, PullConversation } from '../conversation/conversation.js';
import type { Reading } from '../conversation/fold.js';
import { replyMarker } from '../conversation/markers.js';
import { planStatus, writeStatus } from '../publish/status.js';
import { addReply, type CommandFacts, carryOut, type Reply, refuse } from './carry-out.js';
import { MOST_PLAIN_REPLIES, ReplyLimits } from './reply-limits.js';
import { readRoles } from './roles.js';
import { rowOf } from './table.js';

export interface Replies {
  /** The conversation as the replies that were posted leave it. */
  conversation: PullConversation;
  /** Those that could not be posted, and why. */
  unposted: Reply[];
  failure?: ForgeFailure;
  /** The commands that were too many for this run. */
  waiting: PostedCommand[];
}

/** One reply for each command, in its turn, and the report as they all leave it. */
function planReplies(
  commands: readonly PostedCommand[],
  before: PullConversation,
  facts: CommandFacts,
): { replies: Reply[]; handled: Set<PostedCommand>; report: Report } {
  const { bot, files, roles } = facts;
  const limits = new ReplyLimits(commands, roles, bot.settings);
  const replies: Reply[] = [];
  const handled = new Set<PostedCommand>();
  let conversation = before;
  let report = assess(files, conversation, gateSettings(bot.settings));
  for (const posted of commands) {
    if (!limits.admit(posted)) continue;
    const step = carryOut(posted, conversation, report, facts);
    if (step && !limits.takeReply(step.reply.receipt)) continue;
    handled.add(posted);
    if (step) replies.push(step.reply);
    if (step && step.next !== conversation) {
      conversation = step.next;
      report = assess(files, conversation, gateSettings(bot.settings));
    }
  }
  return { replies, handled, report };
}

/** Stops at the first that cannot be posted, since those after it were planned on it. */
async function postReplies(
  { forge, settings }: Bot<'createComment'>,
  before: PullConversation,
  replies: readonly Reply[],
): Promise<Omit<Replies, 'waiting'>> {
  let conversation = before;
  for (const [n, reply] of replies.entries()) {
    const { to, blocks, receipt } = reply;
    const body = `${replyMarker(settings('status-context'), to.id, receipt)}\n${markdownOfBlocks(blocks)}`;
    const created = await orFailure(forge.createComment(conversation.number, body));
    if (created instanceof ForgeFailure) return { conversation, unposted: replies.slice(n), failure: created };
    const pending = conversation.pending.filter(({ id }) => id !== to.id);
    conversation = { ...addReply(conversation, reply, created.url), pending };
  }
  return { conversation, unposted: [] };
}

export async function replyToCommands(
  bot: Bot<'listCollaborators' | 'readRole' | 'writeStatus' | 'createComment'>,
  { pull, conversation }: Reading,
  files: Files,
  commands: readonly PostedCommand[],
): Promise<Replies> {
  if (commands.length === 0) return { conversation, unposted: [], waiting: [] };
  const { roles, unread } = await readRoles(bot, pull, commands);
  const ready = commands.filter(({ author = '' }) => !unread.has(author));
  const { replies, handled, report } = planReplies(ready, conversation, { bot, pull, files, roles });
  // Nobody is told that their answers are recorded while a merge could still lose them.
  if (report.gate === 'blocked' && replies.some(({ receipt }) => receipt?.kind === 'answer'))
    await writeStatus(bot, pull.head, planStatus(report, conversation.report?.url));
  const waiting = commands.filter((posted) => !handled.has(posted));
  return { ...(await postReplies(bot, conversation, replies)), waiting };
}

/** A choice needs its receipt in order to count. Taking one back counts even where the receipt cannot be posted. */
export function addUnpostedReopens(conversation: PullConversation, { unposted }: Replies): PullConversation {
  const reopens = unposted.filter(({ receipt }) => receipt?.kind === 'reopen');
  return reopens.reduce((before, reply) => addReply(before, reply), conversation);
}

/** Nobody's answers go unheard without a word, even where they come after the merge. */
export async function refuseLateCommands(bot: Bot<'createComment'>, conversation: PullConversation): Promise<void> {
  const refusals = conversation.pending.flatMap((posted) => {
    const remedy = rowOf(posted.command)?.tooLate;
    return remedy ? refuse(posted, `This pull request is closed. ${remedy}`) : [];
  });
  await postReplies(bot, conversation, refusals.slice(0, MOST_PLAIN_REPLIES));
}
