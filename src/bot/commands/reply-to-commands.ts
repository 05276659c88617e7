import { ForgeFailure, failedWith, orFailure } from '../../forge/failure.js';
import { assess, gateSettings } from '../../gate/assess.js';
import type { UnrecordedCommand } from '../../gate/conversation.js';
import type { Files } from '../../gate/files.js';
import { markdownOfBlocks } from '../../render/markdown.js';
import type { Report } from '../../report/schema.js';
import type { Role } from '../../settings/roles.js';
import { indexBy } from '../../support/collections.js';
import type { Bot } from '../bot.js';
import type { PostedCommand, PullConversation } from '../conversation/conversation.js';
import type { Reading } from '../conversation/fold.js';
import { replyMarker } from '../conversation/markers.js';
import { isInvolved } from '../files/read-files.js';
import { planStatus, writeStatus } from '../publish/status.js';
import { addReply, type CommandFacts, carryOut, type Reply, refuse } from './carry-out.js';
import { findCommandsOnLines } from './find.js';
import { planHints } from './hints.js';
import { hasRight, type Roles, rightOf, turnsOnRole } from './permission.js';
import { MOST_PLAIN_REPLIES, ReplyLimits } from './reply-limits.js';
import { readRoles } from './roles.js';
import { rowOf, whoMayGive } from './table.js';

/** The commands that are left for a later run, by id. One that would be recorded has an entry that says so. */
export type Waiting = ReadonlyMap<string, UnrecordedCommand | undefined>;

export interface Replies {
  /** The conversation as the replies that were posted leave it. */
  conversation: PullConversation;
  /** Why the others could not be posted. */
  failure?: ForgeFailure;
  waiting: Waiting;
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

/** A hint is not worth failing a run for, so a role that could not be looked up counts as none. */
function mayGive(posted: PostedCommand, { bot, pull, roles }: CommandFacts): boolean {
  const { author = '' } = posted;
  const right = rightOf(whoMayGive(posted), bot.settings, pull);
  const role = roles.get(author);
  const isUnknown =
    turnsOnRole(right, author) && role instanceof ForgeFailure && !(failedWith(role, 403) && right?.role === 'read');
  return !isUnknown && hasRight(right, roles, author);
}

/** One reply for each command, in its turn, then the hints that there is room for, and the report as they all leave it. */
function planReplies(
  commands: readonly PostedCommand[],
  hints: readonly Reply[],
  before: PullConversation,
  facts: CommandFacts,
): { replies: Reply[]; handled: Set<PostedCommand>; conversation: PullConversation; report: Report } {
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
  replies.push(...hints.filter(({ to }) => mayGive(to, facts) && limits.takeReply(undefined)));
  return { replies, handled, conversation, report };
}

/** Stops at the first that cannot be posted, since those after it were planned on it. */
async function postReplies(
  { forge, settings }: Bot<'createComment'>,
  before: PullConversation,
  replies: readonly Reply[],
): Promise<Omit<Replies, 'waiting'> & { unposted: Reply[] }> {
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

function describeUnrecorded({ id, command, author = '' }: PostedCommand, failure?: string): UnrecordedCommand {
  return { id, verb: command.verb, by: author, failure };
}

/** Replies to as many as one run may. Those that would be recorded, and get no receipt, become `unrecorded`. */
async function replyToEach(
  bot: Bot<'listCollaborators' | 'readRole' | 'writeStatus' | 'createComment'>,
  { pull, conversation }: Reading,
  files: Files,
  commands: readonly PostedCommand[],
  hints: readonly Reply[],
): Promise<Omit<Replies, 'waiting'> & { left: PostedCommand[]; unrecorded: UnrecordedCommand[] }> {
  if (commands.length === 0 && hints.length === 0) return { conversation, left: [], unrecorded: [] };
  // The last are looked up first, so hints take no look-up from a command.
  const { roles, unread, listed } = await readRoles(bot, pull, [...hints.map(({ to }) => to), ...commands]);
  const facts = { bot, pull, files, roles };
  const ready = commands.filter(({ author = '' }) => !unread.has(author));
  const { replies, handled, report, conversation: planned } = planReplies(ready, hints, conversation, facts);
  // Nobody is told that their answers are recorded while a merge could still lose them.
  if (report.gate === 'blocked' && replies.some(({ receipt }) => receipt?.kind === 'answer'))
    await writeStatus(bot, pull.head, planStatus(report, conversation.report?.url));
  const { unposted, ...posted } = await postReplies(bot, conversation, replies);

  // A stranger must not keep the status red by waiting. Until it is looked up, the host's list is believed on a role.
  const left = commands.filter((each) => !handled.has(each));
  const known: Roles = new Map<string, Role | ForgeFailure>([
    ...[...listed].map((login) => [login, 'admin'] as const),
    ...roles,
  ]);
  const isKnown = ({ author = '' }: PostedCommand): boolean => !unread.has(author) || listed.has(author);
  const owed = left.filter(
    (each) => isKnown(each) && carryOut(each, planned, report, { ...facts, roles: known })?.reply.receipt,
  );
  const unrecorded = [
    ...unposted.flatMap(({ to, receipt }) => (receipt ? describeUnrecorded(to, posted.failure?.reason) : [])),
    ...owed.map((each) => describeUnrecorded(each)),
  ];
  return { ...posted, left, unrecorded };
}

/**
 * Replies to the commands that have no reply yet, and to `others` that came another way than by comment. `waiting` is
 * what the run's earlier attempts have left, and is missing in its first.
 */
export async function replyToCommands(
  bot: Bot<'listCollaborators' | 'readRole' | 'readLineComments' | 'writeStatus' | 'createComment'>,
  reading: Reading,
  files: Files,
  others: readonly PostedCommand[] = [],
  waiting?: Waiting,
): Promise<Replies> {
  const { pull, conversation: before } = reading;
  // Only once, so that a flood does not get its share of replies in each attempt.
  const hints = waiting ? [] : planHints(pull, before, files);
  const onLines = waiting ? [] : await readCommandsOnLines(bot, reading, files);
  const commands = [...before.pending, ...others, ...onLines].filter(
    ({ id }) => !before.replied.has(id) && !waiting?.has(id),
  );
  const { conversation, failure, left, unrecorded } = await replyToEach(bot, reading, files, commands, hints);

  const owedEarlier = [...(waiting?.values() ?? [])].flatMap((each) =>
    each && !before.replied.has(each.id) ? each : [],
  );
  const all = [...unrecorded, ...owedEarlier];
  const owed = indexBy(unrecorded, ({ id }) => id);
  return {
    conversation: all.length ? { ...conversation, unrecorded: all } : conversation,
    failure,
    waiting: new Map([...(waiting ?? []), ...left.map(({ id }) => [id, owed.get(id)] as const)]),
  };
}

/** Nobody's answers go unheard without a word, even where they come after the merge. */
export async function refuseLateCommands(bot: Bot<'createComment'>, conversation: PullConversation): Promise<void> {
  const refusals = conversation.pending.flatMap((posted) => {
    const remedy = rowOf(posted.command)?.tooLate;
    return remedy ? refuse(posted, { refusal: `This pull request is closed. ${remedy}` }) : [];
  });
  await postReplies(bot, conversation, refusals.slice(0, MOST_PLAIN_REPLIES));
}
