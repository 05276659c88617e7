export interface TreeFile {
  blob: string;
  size: number;
  symlink: boolean;
}

/** Every file of a commit, by path. A submodule is not a file. */
export type Tree = ReadonlyMap<string, TreeFile>;

export function filesDiffer(a: TreeFile | undefined, b: TreeFile | undefined): boolean {
  return a?.blob !== b?.blob || a?.symlink !== b?.symlink;
}

export function pathsThatDiffer(before: Tree, after: Tree): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) =>
    filesDiffer(before.get(path), after.get(path)),
  );
}
