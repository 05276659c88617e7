import type { Tree } from '../../forge/tree.js';
import { filesDiffer } from '../../forge/tree.js';
import { withoutMoved } from '../../protocol/limits.js';
import type { PathTests } from '../../settings/candidates.js';
import { nearbyTest, withinNearbyLimits } from '../../settings/candidates.js';
import type { Change, ListedFile } from './listed-files.js';

export function listed(tree: Tree, commit: string, wanted: (path: string) => boolean): ListedFile[] {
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
export function candidatesOf(
  tests: PathTests,
  { tip, head, paths }: Change,
  baseTree: Tree,
  headTree: Tree,
): Candidates {
  const isNearby = nearbyTest(tests, [...baseTree.keys(), ...paths]);
  const counts = (path: string): boolean => tests.isCandidate(path) || isNearby(path);
  const changed = new Set(paths.filter(counts));
  const onBase = listed(baseTree, tip, counts);
  const after = [
    ...onBase.filter(({ path }) => !changed.has(path)),
    ...listed(headTree, head, (path) => changed.has(path)),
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
