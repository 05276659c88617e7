import { ForgeFailure, failedWith, isTemporary } from '../forge/failure.js';
import type { Pull } from '../forge/forge.js';
import { picturesOf } from '../gate/pictures.js';
import { scopeOf } from '../gate/scope.js';
import { figure } from '../support/text.js';
import type { Bot } from './bot.js';
import { refuseFaultySettings } from './bot.js';
import type { PostedCommand } from './commands/command.js';
import { countingUnwritten } from './commands/replies.js';
import type { Replies } from './commands/reply-to-commands.js';
import { refuseLateCommands, replyToCommands } from './commands/reply-to-commands.js';
import type { Conversation } from './conversation/conversation.js';
import { conversationOf } from './conversation/conversation.js';
import { conversationUnder } from './conversation/under-receipts.js';
import type { ReadChange } from './files/change.js';
import { changeOf, readChange } from './files/change.js';
import { hasMoved, withComments } from './files/moved.js';
import { isInvolved, readSnapshot } from './files/snapshot.js';
import { writeComment, writeForwardNotes, writeStatus } from './publish/apply.js';
import type { CommitOutcome } from './publish/commit.js';
import { commitToPull, filesDue } from './publish/commit.js';
import { readUnenforced } from './publish/enforcement.js';
import { planForwardNotes } from './publish/forward-notes.js';
import { requestReviews, writeLabel } from './publish/notify.js';
import { planReport, planStatus } from './publish/report.js';
import type { RunResult } from './run-result.js';
import { failedPullResult } from './run-result.js';
import type { TaskOf } from './task.js';

const MOST_ATTEMPTS = 6;

const STATE_IS_DAMAGED =
  "The comment's hidden state was edited and cannot be read, so copies that were overwritten earlier in this pull request are forgotten.";

export interface PullTask extends TaskOf<'pull'> {
  /** Commands that came another way than by comment. */
  commands?: readonly PostedCommand[];
}

/** A result, the pull request as it now is if it has moved meanwhile, or the head that its branch has moved to. */
type Attempt = { result: RunResult | undefined } | { moved: Pull } | { newHead: string };

function warningsOf(
  failures: (ForgeFailure | undefined)[],
  readOnly: boolean,
  commit: CommitOutcome,
  { stateIsDamaged }: Conversation,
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

/** The comment is planned after the replies are written, because it links to them. */
async function publishReport(
  bot: Bot,
  task: PullTask,
  pull: Pull,
  change: ReadChange,
  replies: Replies,
): Promise<Attempt> {
  const { forge, settings } = bot;
  const { number, head } = pull;
  const { snapshot } = change;
  const conversation = conversationOf(pull, settings);
  const receipts = [...conversation.receipts, ...countingUnwritten(replies.unwritten)];

  // In a flood there is always a new command. Each has a run of its own, so none starts this one over.
  const restsOn = { base: isInvolved(snapshot), commands: replies.waiting.size === 0 };

  const mayBlock = change.hasEarlierReceipts || change.reportUnder(receipts, []).gate === 'blocked';
  const [earlier, fresh, status, unenforced] = await Promise.all([
    change.readEarlierReceipts(),
    forge.readPull(number),
    forge.readStatus(head, settings('status-context')),
    mayBlock ? readUnenforced(bot, pull) : undefined,
  ]);
  if (hasMoved(pull, fresh, settings, restsOn)) return { moved: fresh };

  const report = change.reportUnder(receipts, earlier);
  const files = filesDue(bot, () => scopeOf(snapshot, conversationUnder(receipts, earlier)), replies);
  const commit = await commitToPull(bot, { pull, files, receipts: [...receipts, ...earlier] }, report, status);
  if (commit.newHead) return { newHead: commit.newHead };

  const { requested, failures: unrequested } = await requestReviews(bot, number, conversation, report);
  const plan = planReport(bot, {
    conversation,
    snapshot,
    report,
    head,
    earlier,
    unenforced,
    queue: task.queue,
    requested,
  });
  const unwrittenNotes = await writeForwardNotes(bot, planForwardNotes(bot, number, receipts, earlier));
  // The comment goes first: it remembers the copies that a green status lets someone overwrite.
  const { comment, changed, failure } = await writeComment(bot, number, plan);
  const written = await writeStatus(bot, head, planStatus(report, comment?.url ?? bot.fullReport?.url, status));

  // Another run may have published between our last read and our writes. Whoever writes last looks again.
  let after = fresh;
  if (plan.comment && (changed || written === 'written')) {
    after = await forge.readPull(number);
    const expected = withComments(pull, comment ? [comment] : [], failure ? [] : plan.duplicates);
    if (hasMoved(expected, after, settings, restsOn)) return { moved: after };
  }

  const readOnly = written === 'read-only';
  const unlabelled = readOnly ? [] : await writeLabel(bot, after, plan);
  const problems = warningsOf(
    [replies.failure, failure, ...unwrittenNotes, ...unrequested, ...unlabelled],
    readOnly,
    commit,
    conversation,
    replies.waiting.size,
  );
  const pictures = picturesOf(report, snapshot);
  return {
    result: {
      number,
      head,
      report,
      pictures,
      commentUrl: comment?.url,
      readOnly,
      receipts: receipts.length,
      ...problems,
    },
  };
}

/** `waiting` gathers the commands that are left for a later run, so that another attempt does not spend as much again. */
async function attempt(bot: Bot, task: PullTask, pull: Pull, waiting: Set<string>): Promise<Attempt> {
  refuseFaultySettings(bot, pull.head);
  const conversation = conversationOf(pull, bot.settings);
  const paths = await changeOf(bot, pull, conversation);
  const files = await readSnapshot(bot, paths);
  if (task.onlyIfInvolved && !isInvolved(files) && !conversation.report) return { result: undefined };
  const change = await readChange(bot, paths, files);
  const pending = [...conversation.pending, ...(task.commands ?? [])].filter(
    ({ id }) => !conversation.replied.has(id) && !waiting.has(id),
  );
  const replies = await replyToCommands(bot, pull, conversation, change, pending);
  for (const id of replies.waiting) waiting.add(id);
  return publishReport(bot, task, withComments(pull, replies.posted), change, { ...replies, waiting });
}

/**
 * Recomputes one pull request from the host's present state, replies to its commands, and publishes the result.
 * It never throws. The result is undefined for a pull request that is closed, or was to be left alone.
 */
export async function checkPull(bot: Bot, task: PullTask): Promise<RunResult | undefined> {
  const waiting = new Set<string>();
  let pull: Pull | undefined;
  try {
    pull = await bot.forge.readPull(task.number, task);
    for (let attempts = 0; pull.open; attempts++) {
      if (attempts === MOST_ATTEMPTS) throw new ForgeFailure('finish the check', 'the pull request kept changing');
      const outcome: Attempt = await attempt(bot, task, pull, waiting);
      if ('result' in outcome) return outcome.result;
      if ('moved' in outcome) pull = outcome.moved;
      else {
        const expected = { head: outcome.newHead, previousHead: pull.head };
        // If the read fails, the error belongs on the new head.
        pull = { ...pull, head: expected.head };
        pull = await bot.forge.readPull(task.number, expected);
      }
    }
    await refuseLateCommands(bot, pull);
    return undefined;
  } catch (thrown) {
    return failedPullResult(bot, task, thrown, pull);
  }
}
