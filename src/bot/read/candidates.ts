import type { Tree } from '../../forge/tree.js';
import { filesDiffer } from '../../forge/tree.js';
import type { PathTests } from '../../gate/candidates.js';
import { nearbyTest, withinNearbyLimits } from '../../gate/candidates.js';
import type { Change, ListedFile } from './listed-files.js';

export function listed(tree: Tree, commit: string, wanted: (path: string) => boolean): ListedFile[] {
  return [...tree].flatMap(([path, file]) => (wanted(path) ? [{ path, commit, ...file }] : []));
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

  const nearby = [...after, ...replaced].filter(({ path }) => isNearby(path));
  const taken = new Set(withinNearbyLimits(nearby, (path) => changed.has(path)));
  const toRead = (file: ListedFile): ListedFile[] => {
    if (tests.isCandidate(file.path)) return [file];
    return taken.has(file) ? [{ ...file, nearby: true }] : [];
  };
  return { counts, changed, after: after.flatMap(toRead), replaced: replaced.flatMap(toRead) };
}
