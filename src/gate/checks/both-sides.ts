import { FILE_START } from '../../protocol/finding.js';
import { pathBeside } from '../../report/restore.js';
import type { ReportFinding } from '../../report/schema.js';
import { shellWord } from '../../support/text.js';
import { type ChangedOnBothSides, type Files, wouldCount } from '../files.js';

/** Moves this side's answers to a name of their own, and takes the base branch's version of the file. */
function splitCommand({ onBase, inChange }: ChangedOnBothSides, files: Files): string | undefined {
  if (!onBase || !inChange) return undefined;
  const beside = pathBeside(inChange.path, inChange.blob);
  if (!wouldCount(files, beside, inChange.blob)) return undefined;
  const [git, path] = ['git --literal-pathspecs', shellWord(inChange.path)];
  return `git fetch origin ${onBase.commit} && ${git} mv -- ${path} ${shellWord(beside)} && ${git} checkout ${onBase.commit} -- ${path}`;
}

function remedyFor(file: ChangedOnBothSides, files: Files): string {
  const { document } = file;
  const role = document.kind === 'faulty' ? document.role : document.kind;
  if (role === 'review') return 'Merge the base branch into this one, and settle on one review.';
  if (role !== 'feedback') return 'Merge the base branch into this one, and check what that makes of the file.';
  const command = splitCommand(file, files);
  return command
    ? `Keep each side's answers as its own file, then commit and push: ${command}`
    : "Merge the base branch into this one, and keep each side's answers as its own file.";
}

/** No choice helps here: what would merge is neither of the versions that could be chosen. */
export function bothSidesFindings(files: Files): ReportFinding[] {
  return files.changedOnBothSides.map((file) => {
    const { path, commit } = file.inChange ?? file.document.origin;
    const here = file.inChange ? 'changes' : 'moves or removes';
    const there = file.onBase ? 'changed' : 'moved or removed';
    const message = `This pull request ${here} the file, and the base branch has ${there} it since the two parted, so git could merge them into a version that nobody wrote. ${remedyFor(file, files)}`;
    return {
      code: 'changed-on-one-side-only',
      severity: 'error',
      path,
      ...FILE_START,
      commit,
      message,
      review: file.document.reviewId,
    };
  });
}
