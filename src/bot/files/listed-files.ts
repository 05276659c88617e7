import type { ChangedPaths, Stack } from '../../forge/forge.js';
import type { Tree, TreeFile } from '../../forge/tree.js';
import type { SourceFile } from '../../protocol/document.js';
import { sizeLimitOf } from '../../protocol/limits.js';
import type { SeenCopy } from '../../rounds/copies.js';

/** What a pull request or a merge group does to a branch. */
export interface Change extends ChangedPaths {
  tip: string;
  head: string;
  mergeBase: () => Promise<string>;
  listPathsChangedOnBase: () => Promise<readonly string[]>;
  readStack: () => Promise<Stack>;
  /** The pull requests that it is made of. Their receipts are its own. */
  pulls: readonly number[];
  /** Someone has answered by comment, so their review matters even if the change touches none of our files. */
  hasCommentAnswers: boolean;
  seen: readonly SeenCopy[];
  chosen: readonly SeenCopy[];
  /** Paths that another set-up in the repository is known to check. */
  checkedByOthers?: readonly string[];
}

/** A file as the tree of a commit lists it. */
export interface ListedFile extends TreeFile {
  path: string;
  commit: string;
  /** `include` does not match it: it is read only because of where it lies. */
  nearby?: boolean;
}

export function listedIn(tree: Tree, commit: string, path: string): ListedFile | undefined {
  const file = tree.get(path);
  return file && { path, commit, ...file };
}

export function isReadable({ path, size, symlink }: ListedFile): boolean {
  return !symlink && size <= sizeLimitOf(path);
}

export function contentOfListed(
  file: ListedFile,
  blobs: ReadonlyMap<string, Uint8Array | undefined>,
): SourceFile['content'] {
  if (!isReadable(file)) return file.symlink ? 'symlink' : 'too-large';
  const content = blobs.get(file.blob);
  if (!content) throw new Error(`The blob ${file.blob} was not read.`);
  return content;
}
