import { ForgeFailure, failedWith, isTemporary } from '../forge/failure.js';
import type { Pull } from '../forge/forge.js';
import { assess, gateSettings } from '../gate/assess.js';
import type { UnrecordedCommand } from '../gate/conversation.js';
import { picturesOf } from '../gate/pictures.js';
import { type Turn, turnOfReport } from '../gate/turn.js';
import { indexBy } from '../support/collections.js';
import { figure } from '../support/text.js';
import { type Bot, refuseFaultySettings } from './bot.js';
import { planHints } from './commands/hints.js';
import { addUnrecorded, refuseLateCommands, replyToCommands } from './commands/reply-to-commands.js';
import { addReceipts, type PostedCommand, type PullConversation } from './conversation/conversation.js';
import { readOtherReceipts } from './conversation/earlier-receipts.js';
import { foldConversation, type Reading } from './conversation/fold.js';
import { readChange } from './files/change.js';
import { isInvolved, readFiles } from './files/read-files.js';
import { addTestGaps } from './files/test-gaps.js';
import { type CommitOutcome, commitToPull } from './publish/commit.js';
import { writeLabel } from './publish/notify.js';
import { type Assessed, type Published, publish } from './publish/publish.js';
import { listSharers } from './publish/shared-commit.js';
import { listPostedEarlier } from './publish/state.js';
import { watchStatuses } from './publish/status.js';
import { failedPullResult, type RunResult } from './run-result.js';
import type { TaskOf } from './task.js';

const MOST_ATTEMPTS = 6;

const STATE_IS_DAMAGED =
  "The comment's hidden state was edited and cannot be read, so copies that were overwritten earlier in this pull request are forgotten.";

export interface PullTask extends TaskOf<'pull'> {
  /** Commands that came another way than by comment. */
  commands?: readonly PostedCommand[];
}

/** A result, the pull request as it now is if it has moved meanwhile, or the head that its branch has moved to. */
type Attempt = { result: RunResult | undefined } | { moved: Reading } | { newHead: string };

/** Whether a result would change with the base branch's tip, and with the commands that have no reply yet. */
interface RestsOn {
  base: boolean;
  commands: boolean;
}

/** Whether anything differs that a result rests on. Other people's talk is not part of it. */
function hasMoved(expected: Reading, actual: Reading, restsOn: RestsOn): boolean {
  const fingerprint = ({ pull, conversation: { report, receipts, duplicates, pending } }: Reading): string =>
    JSON.stringify([
      [pull.open, pull.head, pull.base, restsOn.base && pull.tip, pull.botLogin, pull.isQueued],
      report?.body.trim(),
      receipts.map(({ url, edited, receipt }) => JSON.stringify([url, edited && receipt])).sort(),
      duplicates.map(({ id }) => id),
      restsOn.commands && pending.map(({ id, command, edited }) => [id, command, edited]),
    ]);
  return fingerprint(expected) !== fingerprint(actual);
}

async function readAgain({ forge, settings }: Bot<'readPull'>, number: number): Promise<Reading> {
  const pull = await forge.readPull(number);
  return { pull, conversation: foldConversation(pull, settings) };
}

/** A command that turns up just after our write was posted before anyone could read that. */
function notePostedEarlier({ pull, conversation }: Reading, beforeWrite: Reading): Reading {
  const { pending, state } = conversation;
  const postedEarlier = listPostedEarlier(pending, beforeWrite.conversation.state, state.offers);
  return { pull, conversation: { ...conversation, state: { ...state, postedEarlier } } };
}

function gatherWarnings(
  failures: (ForgeFailure | undefined)[],
  readOnly: boolean,
  commit: CommitOutcome,
  { stateIsDamaged }: PullConversation,
  waiting: number,
): Pick<RunResult, 'warnings' | 'worthRetrying'> {
  const real = failures
    .filter((failure) => failure !== undefined)
    .filter((failure) => !(readOnly && failedWith(failure, 403, 404)));
  const warnings = [...new Set(real.map(({ message }) => message))];
  if (commit.warning) warnings.push(commit.warning);
  if (waiting > 0)
    warnings.push(
      `Too many commands for one run: ${figure(waiting)} wait for later ones. Comment "/rounds check" to go on, or lock the conversation against a flood.`,
    );
  if (stateIsDamaged) warnings.push(STATE_IS_DAMAGED);
  return { warnings, worthRetrying: commit.worthRetrying || real.some(isTemporary) };
}

/** The commands that are left for a later run, so that another attempt does not spend as much again. By id. */
type Waiting = Map<string, UnrecordedCommand | undefined>;

/** Whose turn the comment now says that it is, if it said otherwise before. */
function turnPassedOn({ conversation, report }: Assessed, { changed }: Published): Turn | undefined {
  const turn = turnOfReport(report);
  return changed && turn !== conversation.state.lastRun?.turn ? turn : undefined;
}

/** What a run remembers from one attempt to the next. */
interface Progress {
  waiting: Waiting;
  /** Whom its writes to the comment have passed the turn to. */
  passedTo: Set<Turn | undefined>;
}

async function attempt(
  bot: Bot,
  task: PullTask,
  first: Reading,
  { waiting, passedTo }: Progress,
  isFirst: boolean,
): Promise<Attempt> {
  const { pull } = first;
  const { number, head } = pull;
  refuseFaultySettings(bot, head);

  // Read.
  const change = await readChange(bot, first);
  const ours = await readFiles(bot, change);
  if (task.onlyIfInvolved && !isInvolved(ours) && !first.conversation.report) return { result: undefined };
  const files = await addTestGaps(bot, change, ours);
  const others = await readOtherReceipts(bot, change, files);

  // Reply to the commands.
  const before = addReceipts(first.conversation, others);
  const commands = [...before.pending, ...(task.commands ?? [])].filter(
    ({ id }) => !before.replied.has(id) && !waiting.has(id),
  );
  // Only once, so that a flood does not get its share of replies in each attempt.
  const hints = isFirst ? planHints(pull, before, files) : [];
  const replies = await replyToCommands(bot, { pull, conversation: before }, files, commands, hints);
  const owed = indexBy(replies.unrecorded, ({ id }) => id);
  for (const { id } of replies.waiting) waiting.set(id, owed.get(id));

  // Assess, on a fresh read. In a flood there is always a new command, and each has a run of its own.
  const restsOn = { base: isInvolved(files), commands: waiting.size === 0 };
  const [fresh, status] = await Promise.all([
    readAgain(bot, number),
    bot.forge.readStatus(head, bot.settings('status-context')),
  ]);
  if (hasMoved({ pull, conversation: replies.conversation }, fresh, restsOn)) return { moved: fresh };
  const unrecorded = [...new Set([...owed.values(), ...waiting.values()])].filter((each) => each !== undefined);
  const conversation = addUnrecorded(addReceipts(fresh.conversation, others), replies.unposted, unrecorded);
  const report = assess(files, conversation, gateSettings(bot.settings));

  // Publish. No file is committed on the strength of a receipt that could not be posted.
  const assessed = { pull, conversation, files, report, status };
  const commit = replies.failure ? {} : await commitToPull(bot, assessed);
  if (commit.newHead) return { newHead: commit.newHead };
  const published = await publish(bot, assessed, task.queue, await listSharers(bot, change, assessed));
  passedTo.add(turnPassedOn(assessed, published));

  // Look again: another run may have published between our read and our writes.
  const hasWritten = published.isWanted && (published.changed || published.status === 'written');
  const after = hasWritten ? await readAgain(bot, number) : fresh;
  const expected = { pull, conversation: { ...published.conversation, receipts: fresh.conversation.receipts } };
  if (hasWritten && hasMoved(expected, after, restsOn)) return { moved: notePostedEarlier(after, fresh) };

  // A set-up that has never had anything to say here leaves the label to another.
  const readOnly = published.status === 'read-only';
  const unlabelled = readOnly || !published.isWanted ? [] : await writeLabel(bot, after.conversation, report);
  const failures = [replies.failure, ...published.failures, ...unlabelled];
  const shown = {
    form: published.form,
    report,
    pictures: picturesOf(report, files),
    turnChanged: passedTo.has(turnOfReport(report)),
    commentUrl: published.comment?.url,
    heldBy: published.heldBy,
  };
  const warnings = gatherWarnings(failures, readOnly, commit, conversation, waiting.size);
  return { result: { number, head, readOnly, receipts: conversation.receipts.length, ...shown, ...warnings } };
}

function giveUp(isSettled: boolean): undefined {
  if (!isSettled) throw new ForgeFailure('finish the check', 'the pull request kept changing');
}

/**
 * Recomputes one pull request from the host's present state, replies to its commands, and publishes the result.
 * It never throws. The result is undefined for a pull request that is closed, was to be left alone, or
 * kept changing and has its status from another run.
 */
export async function checkPull(given: Bot, task: PullTask): Promise<RunResult | undefined> {
  const progress: Progress = { waiting: new Map(), passedTo: new Set() };
  const { bot, isWrittenByAnother } = watchStatuses(given);
  let pull: Pull | undefined;
  try {
    pull = await bot.forge.readPull(task.number, task);
    let conversation = foldConversation(pull, bot.settings);
    for (let attempts = 0; pull.open; attempts++) {
      if (attempts === MOST_ATTEMPTS) return giveUp(await isWrittenByAnother(pull.head));
      const outcome: Attempt = await attempt(bot, task, { pull, conversation }, progress, attempts === 0);
      if ('result' in outcome) return outcome.result;
      if ('moved' in outcome) ({ pull, conversation } = outcome.moved);
      else {
        const expected = { head: outcome.newHead, previousHead: pull.head };
        // If the read fails, the error belongs on the new head.
        pull = { ...pull, head: expected.head };
        pull = await bot.forge.readPull(task.number, expected);
        conversation = foldConversation(pull, bot.settings);
      }
    }
    await refuseLateCommands(bot, conversation);
    return undefined;
  } catch (thrown) {
    return pull?.open === false ? undefined : failedPullResult(bot, task, thrown, pull);
  }
}
