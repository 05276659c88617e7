import type { Pull } from '../forge/forge.js';
import type { Report } from '../gate/report-schema.js';
import { hasAnswerReceipts } from './answer-receipts.js';
import type { WrittenReplies } from './apply.js';
import { writeReplies, writeStatus } from './apply.js';
import type { Bot } from './bot.js';
import type { PostedCommand } from './commands/command.js';
import { rowOf } from './commands/table.js';
import { planReplies, planRepliesOnClosedPull } from './plan/replies.js';
import { planStatus } from './plan/report.js';
import type { ReadChange } from './read/change.js';
import type { Conversation } from './read/conversation.js';
import { conversationOf } from './read/conversation.js';
import { commandsIn } from './read/posted-commands.js';
import { readRoles } from './read/roles.js';
import type { PostedReceipt } from './receipts.js';
import { snapshotUnder } from './under-receipts.js';

export interface Replies extends WrittenReplies {
  /** The ids of the commands that were too many for this run. */
  waiting: ReadonlySet<string>;
}

export async function replyToCommands(
  bot: Bot,
  pull: Pull,
  conversation: Conversation,
  change: ReadChange,
  pending: readonly PostedCommand[],
): Promise<Replies> {
  if (pending.length === 0) return { posted: [], unwritten: [], waiting: new Set() };
  const [earlier, { roles, unread }] = await Promise.all([change.readEarlierReceipts(), readRoles(bot, pull, pending)]);
  const reportUnder = (receipts: readonly PostedReceipt[]): Report => change.reportUnder(receipts, earlier);
  const { replies, forOthers } = planReplies(bot, {
    pull,
    conversation,
    commands: pending.filter(({ author = '' }) => !unread.has(author)),
    roles,
    earlier,
    reportUnder,
    snapshotUnder: (receipts) => snapshotUnder(change.snapshot, receipts, earlier),
  });

  const planned = replies.flatMap(({ receipt }) => receipt ?? []);
  const report = hasAnswerReceipts(planned) ? reportUnder([...conversation.receipts, ...planned]) : undefined;
  // Nobody is told that their answers are recorded while a merge could still lose them.
  if (report?.gate === 'blocked') await writeStatus(bot, pull.head, planStatus(report, conversation.report?.url));

  const handled = new Set([...forOthers, ...replies.map(({ command }) => command)]);
  const waiting = new Set(pending.map(({ id }) => id).filter((id) => !handled.has(id)));
  return { ...(await writeReplies(bot, pull.number, replies)), waiting };
}

export async function refuseLateCommands(bot: Bot, pull: Pull): Promise<void> {
  const hasAny = commandsIn(pull.comments, pull.reviews).some(({ command }) => rowOf(command)?.tooLate);
  if (hasAny)
    await writeReplies(bot, pull.number, planRepliesOnClosedPull(bot, pull.number, conversationOf(pull, bot.settings)));
}
