import { ForgeFailure, orFailure } from '../../forge/failure.js';
import type { UnrecordedCommand } from '../../gate/conversation.js';
import type { Files } from '../../gate/files.js';
import { renderBlocks } from '../../render/markdown.js';
import type { Bot } from '../bot.js';
import { listUnanswered, type PostedCommand, type PullConversation } from '../conversation/conversation.js';
import type { Reading } from '../conversation/fold.js';
import { replyMarker } from '../conversation/markers.js';
import { listLeftToBranch } from '../conversation/same-branch.js';
import { isInvolved } from '../files/read-files.js';
import { describeStatus, writeStatus } from '../publish/status.js';
import { addReply, noteLeftToBranch, type Reply, refuse } from './carry-out.js';
import { findCommandsOnLines, oldestFirst } from './find.js';
import { planHints } from './hints.js';
import { planReplies, type Waiting } from './plan-replies.js';
import { MOST_PLAIN_REPLIES } from './reply-limits.js';
import { readRoles } from './roles.js';
import { rowOf } from './table.js';

export interface Replies {
  /** The conversation as the replies that were posted leave it. */
  conversation: PullConversation;
  /** Why the others could not be posted. */
  failure?: ForgeFailure;
  waiting: readonly Waiting[];
}

/** Comments on lines may cost requests, which are not spent on a pull request that has nothing to do with us. */
async function readCommandsOnLines(
  { forge }: Bot<'readLineComments'>,
  { pull, conversation }: Reading,
  files: Files,
): Promise<PostedCommand[]> {
  const isOurs = isInvolved(files) || conversation.report !== undefined;
  return findCommandsOnLines(pull.lineComments ?? (isOurs ? await forge.readLineComments(pull) : []));
}

/** Such a command blocks until it has its reply. */
function addUnrecorded(conversation: PullConversation, commands: PostedCommand[], failure?: string): PullConversation {
  if (commands.length === 0) return conversation;
  const added = commands.map(
    ({ id, command, author = '' }): UnrecordedCommand => ({ id, verb: command.verb, by: author, failure }),
  );
  return { ...conversation, unrecorded: [...conversation.unrecorded, ...added] };
}

function leaveWaiting(conversation: PullConversation, waiting: readonly Waiting[]): Replies {
  const owed = waiting.filter(({ isOwed }) => isOwed).map(({ posted }) => posted);
  return { conversation: addUnrecorded(conversation, owed), waiting };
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
    const body = `${replyMarker(settings('status-context'), to.id, receipt)}\n${renderBlocks(blocks)}`;
    const created = await orFailure(forge.createComment(conversation.number, body));
    if (created instanceof ForgeFailure) {
      const owed = replies.slice(n).flatMap((unposted) => (unposted.isOwed ? unposted.to : []));
      return { conversation: addUnrecorded(conversation, owed, created.reason), failure: created };
    }
    const pending = conversation.pending.filter(({ id }) => id !== to.id);
    conversation = { ...addReply(conversation, reply, created.url), pending };
  }
  return { conversation };
}

/**
 * Replies to the commands that have no reply yet, its own and its branch's, and to `others` that came another way than by
 * comment. `leftEarlier` is what the run's earlier attempts have left waiting, and is missing in its first.
 */
export async function replyToCommands(
  bot: Bot<'listCollaborators' | 'readRole' | 'readLineComments' | 'writeStatus' | 'createComment'>,
  reading: Reading,
  files: Files,
  others: readonly PostedCommand[] = [],
  leftEarlier?: readonly Waiting[],
): Promise<Replies> {
  const { pull, conversation: before } = reading;
  // A flood must not get its share of replies in each attempt.
  const hints = leftEarlier ? [] : planHints(pull, before, files);
  const onLines = leftEarlier ? [] : await readCommandsOnLines(bot, reading, files);
  const stillWaiting = leftEarlier?.filter(({ posted }) => !before.replied.has(posted.id)) ?? [];
  const skipped = new Set([...before.replied, ...stillWaiting.map(({ posted }) => posted.id)]);
  const inComments = [...listUnanswered(before), ...before.commandsFromBranch].sort(oldestFirst);
  const commands = [...inComments, ...others, ...onLines].filter(({ id }) => !skipped.has(id));
  if (commands.length === 0 && hints.length === 0) return leaveWaiting(before, stillWaiting);

  // The last are looked up first, so hints take no look-up from a command.
  const roles = await readRoles(bot, pull, [...hints.map(({ to }) => to), ...commands]);
  const { replies, report, waiting } = planReplies(commands, hints, before, { bot, pull, files, ...roles });
  // Nobody is told that their answers are recorded while a merge could still lose them.
  if (report.gate === 'blocked' && replies.some(({ receipt }) => receipt?.kind === 'answer'))
    await writeStatus(bot, pull.head, describeStatus(report, before.report?.url));
  const { conversation, failure } = await postReplies(bot, before, replies);
  return { ...leaveWaiting(conversation, [...stillWaiting, ...waiting]), failure };
}

/** Nobody's answers go unheard without a word, even where they come after the merge. */
export async function replyOnClosed(bot: Bot<'createComment'>, reading: Reading): Promise<void> {
  const { conversation } = reading;
  const left = new Set(listLeftToBranch(reading));
  const replies = conversation.pending.flatMap((posted) => {
    const remedy = rowOf(posted.command)?.tooLate;
    if (left.has(posted)) return noteLeftToBranch(posted);
    if (!remedy || conversation.otherSetUps.accepted.has(posted.id)) return [];
    return refuse(posted, { refusal: `This pull request is closed. ${remedy}` });
  });
  const due = replies.filter(({ to }) => !conversation.replied.has(to.id));
  await postReplies(bot, conversation, due.slice(0, MOST_PLAIN_REPLIES));
}
