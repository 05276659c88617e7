import { ForgeFailure, failedWith, isTemporary, StaleHeadFailure } from '../forge/failure.js';
import type { Pull, Status } from '../forge/forge.js';
import type { FormRound } from '../form/pack.js';
import { errorReport } from '../gate/assess.js';
import { type AttachedPicture, picturesOf } from '../gate/pictures.js';
import type { Report } from '../report/schema.js';
import { explain, Refusal } from '../support/refusal.js';
import { figure } from '../support/text.js';
import type { Bot } from './bot.js';
import type { Replies } from './commands/reply-to-commands.js';
import { foldConversation } from './conversation/fold.js';
import { writeComment } from './publish/comment.js';
import type { CommitOutcome } from './publish/commit.js';
import type { Assessed, Published } from './publish/publish.js';
import { describeStatus, writeStatus } from './publish/status.js';
import type { TaskOf } from './task.js';

/** What a run made of one pull request or merge group. */
export interface RunResult {
  /** Missing for a merge group. */
  number?: number;
  head?: string;
  report: Report;
  /** Those of a pull request's copies, for the page. */
  pictures?: AttachedPicture[];
  /** The round that awaits answers, for the form. */
  form?: FormRound;
  commentUrl?: string;
  /** What the status says, where another pull request with the same head has a worse result. */
  heldBy?: Status;
  /** The token may not set the status, so the job's own result is all that shows. */
  readOnly: boolean;
  /** What went wrong on the side, each with its remedy. */
  warnings: string[];
  /** Something failed that may work another time. */
  worthRetrying?: boolean;
  /** This run passed the turn on, and recorded that in the comment. */
  turnChanged?: boolean;
  /** How many receipts the pull request has. */
  receipts?: number;
}

const STATE_IS_DAMAGED =
  "The comment's hidden state was edited and cannot be read, so copies that were overwritten earlier in this pull request are forgotten.";

/** What each of a run's writes came to. */
interface Writes {
  replies: Replies;
  commit: CommitOutcome;
  published: Published;
  labelFailures: ForgeFailure[];
}

export function checkedResult(
  { pull, conversation, files, report }: Assessed,
  { replies, commit, published, labelFailures }: Writes,
): RunResult {
  const readOnly = published.status === 'read-only';
  const failures = [replies.failure, ...published.failures, ...labelFailures]
    .filter((failure) => failure !== undefined)
    .filter((failure) => !(readOnly && failedWith(failure, 403, 404)));
  const warnings = [...new Set(failures.map(({ message }) => message)), ...published.warnings];
  if (commit.warning) warnings.push(commit.warning);
  if (replies.waiting.length > 0)
    warnings.push(
      `Too many commands for one run: ${figure(replies.waiting.length)} wait for later ones. Comment "/rounds check" to go on, or lock the conversation against a flood.`,
    );
  if (conversation.stateIsDamaged) warnings.push(STATE_IS_DAMAGED);
  return {
    number: pull.number,
    head: pull.head,
    report,
    pictures: picturesOf(report, files),
    form: published.form,
    commentUrl: published.comment?.url,
    heldBy: published.heldBy,
    readOnly,
    warnings,
    worthRetrying: commit.worthRetrying || failures.some(isTemporary),
    receipts: conversation.receipts.length,
  };
}

/** Whatever went wrong, the status becomes `error`, never `success`. */
export async function failedResult(
  bot: Bot<'writeStatus'>,
  head: string | undefined,
  thrown: unknown,
  number?: number,
): Promise<RunResult> {
  const result: RunResult = {
    number,
    head,
    report: errorReport(explain(thrown)),
    readOnly: false,
    warnings: [],
    worthRetrying: isTemporary(thrown),
  };
  try {
    if (head)
      result.readOnly =
        (await writeStatus(bot, head, describeStatus(result.report, bot.fullReport?.url))) === 'read-only';
  } catch (second) {
    result.worthRetrying ||= isTemporary(second);
    if (explain(second) !== result.report.error) result.warnings.push(explain(second));
  }
  return result;
}

/** What the comment remembers stays as it is. */
async function commentOnError(bot: Bot, { number, head }: Pull, report: Report): Promise<string | undefined> {
  const fresh = await bot.forge.readPull(number);
  if (fresh.head !== head) return undefined;
  const conversation = foldConversation(fresh, bot.settings);
  return (await writeComment(bot, conversation, { report, state: conversation.state, head })).comment?.url;
}

/** `pull` is missing where it could not even be read. */
export async function failedPullResult(
  bot: Bot,
  task: TaskOf<'pull'>,
  thrown: unknown,
  pull?: Pull,
): Promise<RunResult> {
  const known = thrown instanceof StaleHeadFailure ? thrown.head : pull?.head;
  const head = known ?? (await bot.forge.readHead(task.number).catch(() => task.head));
  const result = await failedResult(bot, head, thrown, task.number);
  // A limit will not go away on its own, so the comment names it.
  if (pull && thrown instanceof Refusal && !(thrown instanceof ForgeFailure))
    result.commentUrl = await commentOnError(bot, pull, result.report).catch(() => undefined);
  return result;
}
