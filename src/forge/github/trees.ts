import * as v from 'valibot';
import { memoise } from '../../support/collections.js';
import { GitHubFailure } from './failure.js';
import { Oid, type Repo, rest } from './repo.js';

export interface TreeFile {
  blob: string;
  size: number;
  symlink: boolean;
}

/** Every file of a commit, by path. A submodule is not a file. */
export type Tree = ReadonlyMap<string, TreeFile>;

const Entry = v.object({
  path: v.string(),
  mode: v.string(),
  type: v.string(),
  sha: Oid,
  size: v.optional(v.number(), 0),
});
const Listing = v.object({
  truncated: v.boolean(),
  tree: v.nullish(v.array(Entry), []),
  total_count: v.optional(v.number()),
});
type Entry = v.InferOutput<typeof Entry>;

const WHAT = 'list the files of a commit';

/** Undefined where the listing is cut. */
async function list(repo: Repo, sha: string, recursive: boolean): Promise<Entry[] | undefined> {
  const get = (more: object): Promise<v.InferOutput<typeof Listing>> =>
    rest(
      WHAT,
      Listing,
      repo.octokit.git.getTree({ ...repo.where, tree_sha: sha, ...(recursive && { recursive: 'true' }), ...more }),
    );
  const { truncated, tree, total_count: total } = await get({});
  if (total === undefined) return truncated ? undefined : tree;
  // Gitea gives a total, and pages instead of cutting.
  for (let page = 2; tree.length < total; page++) {
    const more = (await get({ page })).tree;
    if (more.length === 0) return undefined;
    tree.push(...more);
  }
  return tree;
}

/** Reads whole trees. Where GitHub cuts a listing, it walks the subtrees, each only once for all commits. */
export function treeReader(repo: Repo): (commit: string) => Promise<Tree> {
  const entriesOf = memoise(async (sha: string): Promise<Entry[]> => {
    const whole = await list(repo, sha, true);
    if (whole) return whole;
    const top = await list(repo, sha, false);
    if (!top)
      throw new GitHubFailure(WHAT, 'one folder has more entries than GitHub lists', undefined, 'Split that folder.');
    const below = top
      .filter(({ type }) => type === 'tree')
      .map(async ({ path, sha }) =>
        (await entriesOf(sha)).map((entry) => ({ ...entry, path: `${path}/${entry.path}` })),
      );
    return [top, ...(await Promise.all(below))].flat();
  });
  return memoise(async (commit: string) => {
    const files = (await entriesOf(commit)).filter(({ type }) => type === 'blob');
    return new Map(files.map(({ path, sha, size, mode }) => [path, { blob: sha, size, symlink: mode === '120000' }]));
  });
}

export function filesDiffer(a: TreeFile | undefined, b: TreeFile | undefined): boolean {
  return a?.blob !== b?.blob || a?.symlink !== b?.symlink;
}

export function pathsThatDiffer(before: Tree, after: Tree): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) =>
    filesDiffer(before.get(path), after.get(path)),
  );
}
