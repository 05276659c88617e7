import { filesDiffer, type Tree, type TreeFile } from '../../forge/tree.js';
import type { SourceFile } from '../../protocol/document.js';
import { sizeLimitOf, withoutMoved } from '../../protocol/limits.js';
import { nearbyTest, type PathTests, withinNearbyLimits } from '../../settings/candidates.js';
import type { Change } from './change.js';

/** A file as the tree of a commit lists it. */
export interface ListedFile extends TreeFile {
  path: string;
  commit: string;
  /** `include` does not match it: it is read only because of where it lies. */
  nearby?: boolean;
}

export function findListedFile(tree: Tree, commit: string, path: string): ListedFile | undefined {
  const file = tree.get(path);
  return file && { path, commit, ...file };
}

export function isReadable({ path, size, symlink }: ListedFile): boolean {
  return !symlink && size <= sizeLimitOf(path);
}

export function loadListed(file: ListedFile, blobs: ReadonlyMap<string, Uint8Array | undefined>): SourceFile {
  const { path, blob, commit, nearby } = file;
  const content = isReadable(file) ? blobs.get(blob) : file.symlink ? 'symlink' : 'too-large';
  if (!content) throw new Error(`The blob ${blob} was not read.`);
  return { path, blob, commit, nearby, content };
}

export function listFiles(tree: Tree, commit: string, wanted: (path: string) => boolean): ListedFile[] {
  const files: ListedFile[] = [];
  for (const [path, file] of tree) if (wanted(path)) files.push({ path, commit, ...file });
  return files;
}

export interface Candidates {
  /** Whether a file at this path is looked at. */
  counts: (path: string) => boolean;
  changed: Set<string>;
  /** The files as they are after the merge. */
  after: ListedFile[];
  /** The base branch's versions of those that the change alters or removes. */
  replaced: ListedFile[];
}

/** A page that has only moved counts once towards the limits, and is read at both of its places or at neither. */
function nearbyToRead(after: ListedFile[], replaced: ListedFile[], changed: ReadonlySet<string>): Set<ListedFile> {
  const isChanged = (path: string): boolean => changed.has(path);
  const brought = after.filter(({ path }) => isChanged(path));
  const gone = new Set(withoutMoved(replaced, brought));
  const taken = withinNearbyLimits([...after, ...gone], isChanged);
  const blobs = new Set(taken.map(({ blob }) => blob));
  return new Set([...taken, ...replaced.filter((file) => !gone.has(file) && blobs.has(file.blob))]);
}

/** The files to read for a change: the candidates, and the pages near them. */
export function findCandidates(
  tests: PathTests,
  { tip, head, paths }: Change,
  baseTree: Tree,
  headTree: Tree,
): Candidates {
  const isNearby = nearbyTest(tests, [...baseTree.keys(), ...paths]);
  const counts = (path: string): boolean => tests.isCandidate(path) || isNearby(path);
  const changed = new Set(paths.filter(counts));
  const onBase = listFiles(baseTree, tip, counts);
  const after = [
    ...onBase.filter(({ path }) => !changed.has(path)),
    ...listFiles(headTree, head, (path) => changed.has(path)),
  ];
  const replaced = onBase.filter((file) => changed.has(file.path) && filesDiffer(file, headTree.get(file.path)));

  const nearby = (files: ListedFile[]): ListedFile[] => files.filter(({ path }) => isNearby(path));
  const taken = nearbyToRead(nearby(after), nearby(replaced), changed);
  const toRead = (file: ListedFile): ListedFile[] => {
    if (tests.isCandidate(file.path)) return [file];
    return taken.has(file) ? [{ ...file, nearby: true }] : [];
  };
  return { counts, changed, after: after.flatMap(toRead), replaced: replaced.flatMap(toRead) };
}
