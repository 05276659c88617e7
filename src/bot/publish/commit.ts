import { type FileChange, filesToCommit } from '../../draft/files-to-commit.js';
import { ForgeFailure, failedWith, isTemporary } from '../../forge/failure.js';
import type { HeadBranch, NewCommit } from '../../forge/forge.js';
import { RUN_SYNC } from '../../gate/finding.js';
import { mayCount } from '../../settings/candidates.js';
import { sha256 } from '../../support/canonical.js';
import { quote } from '../../support/text.js';
import type { Bot, PlanContext } from '../bot.js';
import type { PullConversation } from '../conversation/conversation.js';
import type { Reading } from '../conversation/fold.js';
import type { Assessed } from './publish.js';
import { describeStatus, writeStatus } from './status.js';

export interface CommitOutcome {
  /** The branch has moved on, by our commit or by someone else's. */
  newHead?: string;
  /** Why the files are left to `sync`. */
  warning?: string;
  worthRetrying?: boolean;
}

function leftToSync(cause: string): CommitOutcome {
  return { warning: `Could not commit the files: ${cause}. ${RUN_SYNC}` };
}

function explainFailure(failure: ForgeFailure): CommitOutcome {
  const hint = failedWith(failure, 403) ? '; "commit" needs the permission contents: write' : '';
  return { ...leftToSync(failure.reason + hint), worthRetrying: isTemporary(failure) };
}

const TRAILER = /^Review-Rounds: [0-9a-f]{16}$/gm;
const MOST_TRAILERS = 20;

/**
 * Our commit may start another run, so it says which set-up made it for which receipts, and repeats what our commits
 * directly below it say. Another for the same receipts has to wait for someone else's push, whatever the files are.
 */
function trailerOf({ settings }: PlanContext, { receipts, earlier, fromBranch }: PullConversation): string {
  const states = [...receipts, ...earlier, ...fromBranch]
    .map(({ pull, order, edited }) => `${pull} ${order} ${edited}`)
    .sort();
  return `Review-Rounds: ${sha256(JSON.stringify([settings('status-context'), states])).slice(0, 16)}`;
}

/** Git reads trailers from the last paragraph alone, so ours join any that the message ends in, such as a sign-off. */
function addTrailers(message: string, trailers: string[]): Omit<NewCommit, 'files'> {
  const [headline = '', ...rest] = message.split('\n');
  const body = rest.join('\n').trim();
  const endsInTrailers = body
    .split(/\n\s*\n/)
    .at(-1)
    ?.split('\n')
    .every((line) => /^([\w-]+: |\s)/.test(line));
  return { headline, body: `${body}${endsInTrailers ? '\n' : '\n\n'}${trailers.join('\n')}`.trim() };
}

/** The commit to make, or why none is made. */
function planCommit(
  context: PlanContext,
  { pull, conversation }: Reading,
  branch: HeadBranch,
  files: readonly FileChange[],
): NewCommit | { obstacle: string } {
  // A token that may bypass the protection must not be used to.
  if (branch.isProtected) return { obstacle: `the branch ${quote(branch.name)} is protected` };
  if (branch.name === pull.defaultBranch) return { obstacle: `${quote(branch.name)} is the default branch` };
  const unread = files.find(({ path, replaces }) => !replaces && !mayCount(context, path));
  if (unread) return { obstacle: `"include" and "exclude" leave out ${quote(unread.path)}` };

  const trailer = trailerOf(context, conversation);
  const below: string[] = branch.message.match(TRAILER) ?? [];
  if (below.includes(trailer))
    return { obstacle: 'they have been committed once already, and are still not as the receipts call for' };
  return { ...addTrailers(context.settings('commit-message'), [...below, trailer].slice(-MOST_TRAILERS)), files };
}

/**
 * With `commit: true`, commits the files that the receipts call for to the pull request's own branch. A refusal stops
 * nothing else. `report` and `status` are the present head's.
 */
export async function commitToPull(
  bot: Bot<'writeStatus' | 'readHeadBranch' | 'commitFiles'>,
  { pull, conversation, scope, report, status }: Assessed,
): Promise<CommitOutcome> {
  const due = bot.settings('commit') ? filesToCommit(scope) : [];
  if (due.length === 0) return {};
  // No run comes back to the head that a commit leaves behind, so a green status that no longer holds goes first.
  if (status?.state === 'success' && report.gate !== 'pass')
    await writeStatus(bot, pull.head, describeStatus(report, status.url));
  try {
    const branch = await bot.forge.readHeadBranch(pull.number);
    if (!branch) return leftToSync('the pull request comes from a fork');
    if (branch.commit !== pull.head) return { newHead: branch.commit };
    const plan = planCommit(bot, { pull, conversation }, branch, due);
    return 'obstacle' in plan ? leftToSync(plan.obstacle) : { newHead: await bot.forge.commitFiles(branch, plan) };
  } catch (thrown) {
    if (thrown instanceof ForgeFailure) return explainFailure(thrown);
    throw thrown;
  }
}
