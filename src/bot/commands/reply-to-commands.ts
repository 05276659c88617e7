import type { Pull } from '../../forge/forge.js';
import { scopeOf } from '../../gate/scope.js';
import type { Report } from '../../report/schema.js';
import type { Bot } from '../bot.js';
import { hasAnswerReceipts } from '../conversation/answer-receipts.js';
import type { Conversation } from '../conversation/conversation.js';
import { conversationOf } from '../conversation/conversation.js';
import { commandsIn } from '../conversation/posted-commands.js';
import type { PostedReceipt } from '../conversation/receipts.js';
import { conversationUnder } from '../conversation/under-receipts.js';
import type { ReadChange } from '../files/change.js';
import type { WrittenReplies } from '../publish/apply.js';
import { writeReplies, writeStatus } from '../publish/apply.js';
import { planStatus } from '../publish/report.js';
import type { PostedCommand } from './command.js';
import { planReplies, planRepliesOnClosedPull } from './replies.js';
import { readRoles } from './roles.js';
import { rowOf } from './table.js';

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
    snapshotUnder: (receipts) => scopeOf(change.snapshot, conversationUnder(receipts, earlier)),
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
