import { ForgeFailure } from '../forge/failure.js';
import type { Pull } from '../forge/forge.js';
import { assess, gateSettings } from '../gate/assess.js';
import { scopeOf } from '../gate/scope.js';
import { type Turn, turnOfReport } from '../gate/turn.js';
import { type Bot, refuseFaultySettings } from './bot.js';
import type { Waiting } from './commands/plan-replies.js';
import { replyOnClosed, replyToCommands } from './commands/reply-to-commands.js';
import { addReceipts, type PostedCommand } from './conversation/conversation.js';
import { foldConversation, type Reading } from './conversation/fold.js';
import { readChange } from './files/change.js';
import { isInvolved, readFiles } from './files/read-files.js';
import { readFilesAndOtherPulls } from './inspect-pull.js';
import { lookAfterWriting, lookBeforeWriting, type Moved } from './look-again.js';
import { commitToPull } from './publish/commit.js';
import { writeLabel } from './publish/notify.js';
import { publish } from './publish/publish.js';
import { watchStatuses } from './publish/status.js';
import { checkedResult, failedPullResult, type RunResult } from './run-result.js';
import type { TaskOf } from './task.js';

const MOST_ATTEMPTS = 6;

export interface PullTask extends TaskOf<'pull'> {
  /** Commands that came another way than by comment. */
  commands?: readonly PostedCommand[];
}

/** A result, or why the run must start over: the pull request has moved, or its branch has a new head. */
type Attempt = { result: RunResult | undefined } | Moved | { newHead: string };

/** What a run remembers from one attempt to the next. */
interface Progress {
  waiting?: readonly Waiting[];
  /** Whom its writes to the comment have passed the turn to. */
  passedTo: Set<Turn | undefined>;
}

async function attempt(bot: Bot, task: PullTask, first: Reading, progress: Progress): Promise<Attempt> {
  const { pull } = first;
  refuseFaultySettings(bot, pull.head);

  // Read.
  const change = await readChange(bot, first);
  const ours = await readFiles(bot, change);
  if (task.onlyIfInvolved && !isInvolved(ours) && !first.conversation.report) return { result: undefined };
  const { files, others } = await readFilesAndOtherPulls(bot, change, ours);
  const read = { pull, conversation: addReceipts(first.conversation, others) };

  // Reply to the commands.
  const replies = await replyToCommands(bot, read, files, task.commands, progress.waiting);
  const { conversation, waiting } = replies;
  progress.waiting = waiting;

  // Assess. In a flood there is always a new command, and each has a run of its own, so none starts this one over.
  const report = assess(files, conversation, gateSettings(bot.settings));
  const restsOn = { base: isInvolved(files), commands: waiting.length === 0 };

  // Publish, if that still holds. No file is committed on the strength of a receipt that could not be posted.
  const before = await lookBeforeWriting(bot, { pull, conversation }, report, restsOn);
  if ('moved' in before) return before;
  const assessed = { ...before, change, files, scope: scopeOf(files, conversation), report };
  const commit = replies.failure ? {} : await commitToPull(bot, assessed);
  if (commit.newHead) return { newHead: commit.newHead };
  const published = await publish(bot, assessed, task.queue);
  progress.passedTo.add(published.passedTo);

  // Look again.
  const after = await lookAfterWriting(bot, before, published, restsOn);
  if ('moved' in after) return after;
  const labelFailures = published.mayLabel ? await writeLabel(bot, after.conversation, report) : [];
  const result = checkedResult(assessed, { replies, commit, published, labelFailures });
  return { result: { ...result, turnChanged: progress.passedTo.has(turnOfReport(report)) } };
}

/**
 * Recomputes one pull request from the host's present state, replies to its commands, and publishes the result.
 * It never throws. The result is undefined for a pull request that is closed, was to be left alone, or
 * kept changing and has its status from another run. `firstRead` is one that the caller has started already.
 */
export async function checkPull(given: Bot, task: PullTask, firstRead?: Promise<Pull>): Promise<RunResult | undefined> {
  const progress: Progress = { passedTo: new Set() };
  const { bot, isWrittenByAnother } = watchStatuses(given);
  let pull: Pull | undefined;
  try {
    pull = await (firstRead ?? bot.forge.readPull(task.number, task));
    let conversation = foldConversation(pull, bot.settings);
    for (let attempts = 0; pull.open; attempts++) {
      if (attempts === MOST_ATTEMPTS) {
        if (await isWrittenByAnother(pull.head)) return undefined;
        throw new ForgeFailure('finish the check', 'the pull request kept changing');
      }
      const outcome: Attempt = await attempt(bot, task, { pull, conversation }, progress);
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
    await replyOnClosed(bot, { pull, conversation });
    return undefined;
  } catch (thrown) {
    return pull?.open === false ? undefined : failedPullResult(bot, task, thrown, pull);
  }
}
