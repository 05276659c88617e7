import type { Finding } from '../../protocol/finding.js';
import type { Files } from '../files.js';
import { findingOn } from '../finding.js';

const MESSAGE =
  "This pull request's history is too large to be read whole: GitHub lists only 250 commits, and these may change only so many folders. Answers that the unread ones overwrote, or whose questions they reworded, would go unnoticed. Look through the history of these files, or bring the answers in a shorter pull request.";

export function unreadCommitFindings({ pull, documents, changed }: Files): Finding[] {
  const file = documents.find(({ kind, origin }) => kind !== 'review' && changed.has(origin.path));
  return pull?.hasUnreadCommits && file ? [findingOn(file.origin, 'all-commits-are-read', 'warning', MESSAGE)] : [];
}
