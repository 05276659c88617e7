import type { FileChange } from '../../draft/files-to-commit.js';
import { filesToCommit } from '../../draft/files-to-commit.js';
import { ForgeFailure, failedWith, isTemporary, orFailure } from '../../forge/failure.js';
import type { StoredStatus } from '../../forge/forge.js';
import type { Scope } from '../../gate/scope.js';
import type { Report } from '../../report/schema.js';
import type { Bot } from '../bot.js';
import type { WrittenReplies } from './apply.js';
import { writeStatus } from './apply.js';
import type { CommitFacts } from './plan-commit.js';
import { planCommit } from './plan-commit.js';
import { planStatus } from './report.js';

export interface CommitOutcome {
  /** The branch has moved on, by our commit or by someone else's. */
  newHead?: string;
  /** Why the files are left to `sync`. */
  warning?: string;
  worthRetrying?: boolean;
}

function leftToSync(cause: string): CommitOutcome {
  return { warning: `Could not commit the files: ${cause}. Run "review-rounds sync", then commit and push.` };
}

function outcomeOf(failure: ForgeFailure): CommitOutcome {
  const hint = failedWith(failure, 403) ? '; "commit" needs the permission contents: write' : '';
  return { ...leftToSync(failure.reason + hint), worthRetrying: isTemporary(failure) };
}

async function commitToHeadBranch(bot: Bot, facts: Omit<CommitFacts, 'branch'>): Promise<CommitOutcome> {
  const branch = await bot.forge.readHeadBranch(facts.pull.number);
  if (!branch) return leftToSync('the pull request comes from a fork');
  if (branch.commit !== facts.pull.head) return { newHead: branch.commit };
  const plan = planCommit(bot, { ...facts, branch });
  return 'obstacle' in plan ? leftToSync(plan.obstacle) : { newHead: await bot.forge.commitFiles(branch, plan) };
}

/** The files that this run is to commit. `decided` has the receipts' decisions in it. */
export function filesDue(
  { settings, settingsFaultAt }: Bot,
  decided: () => Scope,
  replies: WrittenReplies,
): FileChange[] {
  // A file must not rest on a receipt that could not be written. And under bad settings, a new head could not be judged.
  if (!settings('commit') || replies.failure || settingsFaultAt) return [];
  return filesToCommit(decided());
}

/** Commits the files to the pull request's own branch. A refusal stops nothing else. `report` and `status` are the present head's. */
export async function commitToPull(
  bot: Bot,
  facts: Omit<CommitFacts, 'branch'>,
  report: Report,
  status: StoredStatus | undefined,
): Promise<CommitOutcome> {
  if (facts.files.length === 0) return {};
  // No run comes back to the head that a commit leaves behind, so a green status that no longer holds goes first.
  if (status?.state === 'success' && report.gate !== 'pass')
    await writeStatus(bot, facts.pull.head, planStatus(report, status.url));
  const outcome = await orFailure(commitToHeadBranch(bot, facts));
  return outcome instanceof ForgeFailure ? outcomeOf(outcome) : outcome;
}
