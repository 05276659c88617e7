import type { FileChange } from '../../draft/files-to-commit.js';
import type { HeadBranch, NewCommit, Pull } from '../../forge/forge.js';
import { mayCount } from '../../settings/candidates.js';
import { sha256 } from '../../support/canonical.js';
import { quote } from '../../support/text.js';
import type { PlanContext } from '../bot.js';
import type { PostedReceipt } from '../conversation/receipts.js';

export interface CommitFacts {
  pull: Pull;
  branch: HeadBranch;
  files: readonly FileChange[];
  /** The pull request's own, and those of others that the run read. */
  receipts: readonly PostedReceipt[];
}

const TRAILER = /^Review-Rounds: [0-9a-f]{16}$/gm;
const MOST_TRAILERS = 20;

/**
 * Our commit may start another run, so it says which set-up made it for which receipts, and repeats what our commits
 * directly below it say. Another for the same receipts has to wait for someone else's push, whatever the files are.
 */
function trailerOf({ settings }: PlanContext, receipts: readonly PostedReceipt[]): string {
  const states = receipts.map(({ pull, order, edited }) => `${pull} ${order} ${edited}`).sort();
  return `Review-Rounds: ${sha256(JSON.stringify([settings('status-context'), states])).slice(0, 16)}`;
}

/** The commit to make, or why none is made. */
export function planCommit(
  context: PlanContext,
  { pull, branch, files, receipts }: CommitFacts,
): NewCommit | { obstacle: string } {
  // A token that may bypass the protection must not be used to.
  if (branch.isProtected) return { obstacle: `the branch ${quote(branch.name)} is protected` };
  if (branch.name === pull.defaultBranch) return { obstacle: `${quote(branch.name)} is the default branch` };
  const unread = files.find(({ path, replaces }) => !replaces && !mayCount(context, path));
  if (unread) return { obstacle: `"include" and "exclude" leave out ${quote(unread.path)}` };

  const trailer = trailerOf(context, receipts);
  const below: string[] = branch.message.match(TRAILER) ?? [];
  if (below.includes(trailer))
    return { obstacle: 'they have been committed once already, and are still not as the receipts call for' };
  return {
    headline: 'Record what was decided in the review',
    body: [...below, trailer].slice(-MOST_TRAILERS).join('\n'),
    files,
  };
}
