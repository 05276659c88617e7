import type { BlockContent } from 'mdast';
import { ForgeFailure, failedWith } from '../../forge/failure.js';
import type { Pull } from '../../forge/forge.js';
import type { Files } from '../../gate/files.js';
import { scopeOf } from '../../gate/scope.js';
import { EVERYTHING, Layout } from '../../render/layout.js';
import { code, link, paragraph } from '../../render/nodes.js';
import { pullRequestView, withLinksToReceipts } from '../../render/views.js';
import type { Report } from '../../report/schema.js';
import { formatDateTime } from '../../support/date-time.js';
import { findSecretKinds } from '../../support/secrets.js';
import type { PlanContext } from '../bot.js';
import { addReceipts, type Command, type PostedCommand, type PullConversation } from '../conversation/conversation.js';
import { hintId, type Receipt } from '../conversation/markers.js';
import { latestReceipts, reviewsOf } from '../conversation/receipts.js';
import type { CommandContext, CommandResult, Refused } from './command.js';
import { handBack, withoutMail } from './hand-back.js';
import { nearestVerb } from './near-misses.js';
import { hasRight, lackOfRight, type Roles, requiredRight, turnsOnRole, whoMayChoose } from './permission.js';
import { helpBlocks, rowOf, whoMayGive } from './table.js';

/** What stays the same from one command to the next. */
export interface CommandFacts {
  bot: PlanContext;
  pull: Pull;
  files: Files;
  roles: Roles;
}

export interface Reply {
  to: PostedCommand;
  blocks: BlockContent[];
  receipt?: Receipt;
  /** The status stays red until it is posted: it is a receipt, or tells someone that a push overtook their answers. */
  isOwed?: boolean;
}

/** The writer's own text: that above the command, and each command with the lines below it. */
function ownTexts({ written }: Command): string[] {
  return written ? [written.above, withoutMail(written.text), ...written.others] : [];
}

function holdsSecret(command: Command): boolean {
  return ownTexts(command).some((text) => findSecretKinds(text).length > 0);
}

/** Each command of a comment as a comment of its own. */
function textsToPostAgain(command: Command): string[] {
  const [above = '', text = '', ...others] = ownTexts(command);
  return [[above, text].filter(Boolean).join('\n\n'), ...others];
}

function explainUnknownVerb({ url, command }: PostedCommand, { settings }: CommandContext): CommandResult {
  const help = helpBlocks(settings, [link(url, 'That'), ' is not a command. The commands are:']);
  const [verb, [, text]] = [nearestVerb(command.verb), ownTexts(command)];
  if (!verb || !text) return { blocks: help };
  // In "/rounds answer1 agree", the number is not part of the verb.
  const meant = { text: text.replace(/^\s*\S+\s+[^\s\d]*(\d?)/, (_, digit) => `/rounds ${verb} ${digit}`.trim()) };
  return { blocks: handBack([...help, paragraph('If you meant this, post it:')], [meant], [text]) };
}

/** Why a command cannot count, whatever it says. */
function objectionTo(
  posted: PostedCommand,
  { conversation, settings, by }: CommandContext,
  pull: Pull,
): string | undefined {
  const { command, byBot, edited, receiptsSeen = conversation.receipts.length } = posted;
  const [who, tooLate] = [whoMayGive(posted), rowOf(command)?.tooLate];
  if (who === 'anyone') return undefined;
  if (holdsSecret(command)) return 'Nothing was stored, since git would keep a secret for good.';
  if (tooLate && pull.isQueued) return `This pull request is in the merge queue. ${tooLate}`;
  if (byBot || !by) {
    const ask = who === 'choosers' ? ` Ask ${whoMayChoose(settings, pull.inPersonalRepository)}.` : '';
    return `Only a person can ${command.verb}.${ask}`;
  }
  if (edited === 'unknown')
    return "This server does not say whether a review's text was edited. Post the command as a comment.";
  if (edited)
    return "Its comment was edited, and any writer can edit anyone's comment. Post it again as a new comment.";
  if (receiptsSeen === conversation.receipts.length) return undefined;
  return 'A choice was made or taken back after that button was shown. Read the report, and choose again if you still mean to.';
}

/** Whether later commands have decided all that this receipt would, as when an earlier release passed its comment over. */
function isOvertaken(
  { order = Infinity }: PostedCommand,
  receipt: Receipt,
  { earlier, receipts }: PullConversation,
): boolean {
  const later = latestReceipts([...earlier, ...receipts].filter((other) => other.order > order));
  return reviewsOf(receipt).length > 0 && reviewsOf(receipt).every((review) => later.has(review));
}

/** For a hint or a refusal, which is not worth failing a run for. So a role that could not be looked up counts as none. */
export function mayGive(posted: PostedCommand, { bot, pull, roles }: CommandFacts): boolean {
  const { author = '' } = posted;
  const right = requiredRight(whoMayGive(posted), bot.settings, pull);
  const role = roles.get(author);
  const isUnknown =
    turnsOnRole(right, author) && role instanceof ForgeFailure && !(failedWith(role, 403) && right?.role === 'read');
  return !isUnknown && hasRight(right, roles, author);
}

/** What the command itself says, held against who gave it and what others have done. */
function decide(posted: PostedCommand, context: CommandContext, { pull, roles }: CommandFacts): CommandResult {
  const [{ command }, { conversation, settings, by }] = [posted, context];
  if (posted.isOnLine)
    return conversation.otherSetUps.replied.has(posted.id)
      ? 'for-another-set-up'
      : {
          refusal:
            "A command does not count on a line of the diff. Post it as a comment, at the bottom of the pull request's conversation.",
        };
  const result = rowOf(command)?.run(command.argument, context) ?? explainUnknownVerb(posted, context);
  const appliesHere = result !== 'for-another-set-up' && 'blocks' in result;
  if (!appliesHere && conversation.otherSetUps.accepted.has(posted.id)) return 'for-another-set-up';
  if (command.written?.others.length)
    return {
      refusal: 'It stands with a different command, so neither was carried out. Post each in a comment of its own.',
    };
  if (result === 'for-another-set-up') return result;
  const objection = objectionTo(posted, context, pull);
  if (objection) return { refusal: objection };
  if (!appliesHere) return result;
  const who = whoMayGive(posted);
  if (!hasRight(requiredRight(who, settings, pull), roles, by))
    return { refusal: lackOfRight(command.verb, who, settings, pull) };
  if (result.receipt && isOvertaken(posted, result.receipt, conversation))
    return { refusal: 'A later command has decided this since. Post it again if you still mean it.' };
  return result;
}

export function refuse(to: PostedCommand, { refusal, hints = [], toPost }: Refused): Reply {
  const { url, author, receiptsSeen, command } = to;
  const what = link(url, receiptsSeen === undefined ? 'The command' : 'The button press');
  const lead = paragraph(what, author && [' from ', code(author)], ' was not accepted. ', refusal);
  const isHandedBack = rowOf(command)?.isHandedBack || command.written?.others.length || holdsSecret(command);
  const asWritten = isHandedBack ? textsToPostAgain(command).map((text) => ({ text })) : [];
  return { to, blocks: handBack([lead, ...hints], toPost ?? asWritten, ownTexts(command)) };
}

/** It has an id of its own, so that the command still has no reply. */
export function noteLeftToBranch(to: PostedCommand): Reply {
  const { id, url, author, command } = to;
  const lead = paragraph(
    [link(url, 'The command'), author && [' from ', code(author)], ' was not recorded here before this was closed. '],
    'It is taken up if this pull request is reopened, or in another from the same branch. If that is open already, comment ',
    [code('/rounds check'), ' there.'],
  );
  return { to: { ...to, id: hintId(`closed-${id}`) }, blocks: handBack([lead], [], ownTexts(command)) };
}

/** The conversation once a reply is part of it. `url` is missing until the reply is posted. */
export function addReply(conversation: PullConversation, { to, receipt }: Reply, url?: string): PullConversation {
  if (!receipt) return conversation;
  const own = [{ command: to.id, order: to.order ?? Infinity, receipt, edited: false, pull: conversation.number, url }];
  return addReceipts(conversation, conversation, own);
}

/**
 * One command, as a pure step from a conversation and its report to a reply and the next conversation. A reply without a
 * receipt leaves the conversation as it is. The result is undefined where the command is left to another set-up.
 */
export function carryOut(
  posted: PostedCommand,
  conversation: PullConversation,
  report: Report,
  facts: CommandFacts,
): { reply: Reply; next: PullConversation } | undefined {
  const { bot, pull, files } = facts;
  const { offers = [], postedEarlier } = conversation.state;
  const context = {
    posted,
    conversation,
    report,
    scope: scopeOf(files, conversation),
    layout: new Layout(withLinksToReceipts(pullRequestView(bot.repositoryUrl, pull.head), report), EVERYTHING),
    settings: bot.settings,
    by: posted.author ?? '',
    person: { account: posted.account, logins: [posted.author?.toLowerCase() ?? ''] },
    offersSeen: postedEarlier?.includes(posted.id) ? [] : offers,
    at: formatDateTime(posted.postedAt ?? bot.now),
  };
  const result = decide(posted, context, facts);
  if (result === 'for-another-set-up') return undefined;
  const reply: Reply =
    'refusal' in result
      ? { ...refuse(posted, result), isOwed: result.isOutdated && mayGive(posted, facts) }
      : { to: posted, ...result, isOwed: result.receipt !== undefined };
  return { reply, next: addReply(conversation, reply) };
}
