import type { ForgeFailure } from '../../forge/failure.js';
import { assess, gateSettings } from '../../gate/assess.js';
import type { Report } from '../../report/schema.js';
import type { Role } from '../../settings/parsers.js';
import type { PostedCommand, PullConversation } from '../conversation/conversation.js';
import { type CommandFacts, carryOut, mayGive, type Reply } from './carry-out.js';
import { ReplyLimits } from './reply-limits.js';
import type { KnownRoles } from './roles.js';

/** A command that is left for a later run. */
export interface Waiting {
  posted: PostedCommand;
  /** As its reply would be. */
  isOwed: boolean;
}

export interface PlannedReplies {
  replies: Reply[];
  /** As they all leave it. */
  report: Report;
  waiting: Waiting[];
}

/** One reply for each command in its turn, then for each hint, as far as one run has room for them. */
export function planReplies(
  commands: readonly PostedCommand[],
  hints: readonly Reply[],
  before: PullConversation,
  facts: CommandFacts & KnownRoles,
): PlannedReplies {
  const { bot, files, roles, unread, listed } = facts;
  const ready = commands.filter(({ author = '' }) => !unread.has(author));
  const limits = new ReplyLimits(ready, roles, bot.settings);
  const replies: Reply[] = [];
  const left = new Set(commands);
  let conversation = before;
  let report = assess(files, conversation, gateSettings(bot.settings));
  for (const posted of ready) {
    if (!limits.admit(posted)) continue;
    const step = carryOut(posted, conversation, report, facts);
    if (step && !limits.takeReply(step.reply.receipt)) continue;
    left.delete(posted);
    if (step) replies.push(step.reply);
    if (step && step.next !== conversation) {
      conversation = step.next;
      report = assess(files, conversation, gateSettings(bot.settings));
    }
  }
  replies.push(...hints.filter(({ to }) => mayGive(to, facts) && limits.takeReply(undefined)));

  // A stranger must not keep the status red by waiting. Until it is looked up, the host's list is believed on a role.
  const believed = new Map<string, Role | ForgeFailure>([
    ...[...listed].map((login) => [login, 'admin'] as const),
    ...roles,
  ]);
  const waiting = [...left].map((posted) => {
    const { author = '' } = posted;
    const isKnown = !unread.has(author) || listed.has(author);
    const step = isKnown ? carryOut(posted, conversation, report, { ...facts, roles: believed }) : undefined;
    return { posted, isOwed: step?.reply.isOwed ?? false };
  });
  return { replies, report, waiting };
}
