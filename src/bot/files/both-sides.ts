import { filesDiffer } from '../../forge/tree.js';
import type { ChangedOnBothSides } from '../../gate/files.js';
import type { Document } from '../../protocol/document.js';
import { refuseTooLargeTogether } from '../../protocol/limits.js';
import { readDocument } from '../../protocol/read.js';
import { mayCount } from '../../settings/candidates.js';
import type { Bot, PlanContext } from '../bot.js';
import type { Change } from './change.js';
import { findListedFile, isReadable, type ListedFile, loadListed } from './listed-files.js';

/** The paths that the base branch has changed. A change that only adds our files needs no request to find its clashes. */
export async function readPathsChangedOnBase(bot: PlanContext, change: Change): Promise<ReadonlySet<string>> {
  const altersOurFiles = change.paths.some((path) => mayCount(bot, path) && !change.added.has(path));
  return new Set(altersOurFiles ? await change.listPathsChangedOnBase() : []);
}

/** The files of ours that both sides have changed since they parted, and differently. */
export async function readChangedOnBothSides(
  bot: Bot<'readTree' | 'readBlobs'>,
  change: Change,
  changedOnBase: ReadonlySet<string>,
  counts: (path: string) => boolean,
): Promise<ChangedOnBothSides[]> {
  const { forge, isCandidate, now } = bot;
  const [baseTree, headTree] = await Promise.all([forge.readTree(change.tip), forge.readTree(change.head)]);
  const versionsOf = (path: string): (ListedFile | undefined)[] => [
    findListedFile(baseTree, change.tip, path),
    findListedFile(headTree, change.head, path),
  ];
  const clashing = change.paths.map(versionsOf).filter(([onBase, inChange]) => {
    const path = (inChange ?? onBase)?.path ?? '';
    const bothChanged = changedOnBase.has(path) || (change.added.has(path) && onBase !== undefined);
    // Git follows a rename, so a file under any name matters if one side may have moved it to a name of ours.
    return bothChanged && filesDiffer(onBase, inChange) && (counts(path) || !onBase || !inChange);
  });
  const readable = (files: (ListedFile | undefined)[]): ListedFile[] =>
    files.filter((file) => file !== undefined).filter(isReadable);
  const baseFiles = readable(clashing.map(([onBase]) => onBase));
  const headFiles = readable(clashing.map(([, inChange]) => inChange));
  refuseTooLargeTogether(baseFiles, headFiles);
  const blobs = await forge.readBlobs([...baseFiles, ...headFiles]);
  const read = (file: ListedFile | undefined): Document | undefined =>
    file && readDocument(loadListed(file, blobs), now);
  return clashing.flatMap(([onBase, inChange]) => {
    const document = read(inChange) ?? read(onBase);
    const isOurs = document && (isCandidate(document.origin.path) || document.reviewId !== undefined);
    return isOurs ? [{ document, onBase, inChange }] : [];
  });
}
