import type { Origin } from '../protocol/document.js';
import { copiesByPath, feedbackFilesOf, type Round } from '../rounds/chain.js';
import type { Copy } from '../rounds/copies.js';
import { shellWord } from '../support/text.js';

/** Whether a run would read the blob at that path, and the path is free. With `overCopy`, a competing copy may be there. */
export type MayRestoreTo = (path: string, blob: string, overCopy: boolean) => boolean;

function writeCommand({ path, commit, blob }: Origin, target: string): string {
  const git = 'git --literal-pathspecs';
  const write =
    target === path
      ? `${git} checkout ${commit} -- ${shellWord(path)}`
      : `git cat-file blob ${blob} > ${shellWord(target)} && ${git} add -- ${shellWord(target)}`;
  return `git fetch origin ${commit} && ${write}`;
}

/** Puts the copy back where it was. Where that cannot be, it goes beside it, or failing that over a competing copy. */
export function restoreCommand({ origin, digest }: Copy, round: Round, mayRestoreTo: MayRestoreTo): string | undefined {
  const { path, commit, blob } = origin;
  if (!commit || !blob) return undefined;
  const competing = feedbackFilesOf(round).map((file) => file.origin.path);
  const beside = pathBeside(path, digest);
  const target = [path, beside, ...competing].find((place) => mayRestoreTo(place, blob, competing.includes(place)));
  return writeCommand(origin, target ?? beside);
}

/** Puts a losing copy back without touching another: where it was, or beside that if another copy has or had the path. */
export function keepCommand(copy: Copy, round: Round, mayRestoreTo: MayRestoreTo): string | undefined {
  const { path, commit, blob } = copy.origin;
  if (!commit || !blob) return undefined;
  const isShared = copiesByPath(round)
    .get(path)
    ?.some((other) => other !== copy);
  const isFree = !isShared && mayRestoreTo(path, blob, false);
  return writeCommand(copy.origin, isFree ? path : pathBeside(path, copy.digest));
}

/** A name in the same folder that the usual globs still match. */
export function pathBeside(path: string, hash: string): string {
  const name = path.lastIndexOf('/') + 1;
  return `${path.slice(0, name)}${hash.slice(0, 8)}.${path.slice(name)}`;
}
