import * as v from 'valibot';
import { memoise } from '../../support/collections.js';
import { ForgeFailure } from '../failure.js';
import { Oid } from '../ids.js';
import type { Tree } from '../tree.js';
import { type Client, rest } from './client.js';

const TreeEntry = v.object({
  path: v.string(),
  mode: v.string(),
  type: v.string(),
  sha: Oid,
  size: v.optional(v.number(), 0),
});
const Listing = v.object({
  truncated: v.boolean(),
  tree: v.nullish(v.array(TreeEntry), []),
});
type TreeEntry = v.InferOutput<typeof TreeEntry>;

const WHAT = 'list the files of a commit';

/** Undefined where the listing is cut. */
async function list(client: Client, sha: string, recursive: boolean): Promise<TreeEntry[] | undefined> {
  const request = client.octokit.request('GET /repos/{owner}/{repo}/git/trees/{tree_sha}', {
    ...client.where,
    tree_sha: sha,
    ...(recursive && { recursive: 'true' }),
  });
  const { truncated, tree } = await rest(WHAT, Listing, request);
  return truncated ? undefined : tree;
}

/** Reads whole trees. Where GitHub cuts a listing, it walks the subtrees, each only once for all commits. */
export function treeReader(client: Client): (commit: string) => Promise<Tree> {
  const entriesOf = memoise(async (sha: string): Promise<TreeEntry[]> => {
    const whole = await list(client, sha, true);
    if (whole) return whole;
    const top = await list(client, sha, false);
    if (!top)
      throw new ForgeFailure(WHAT, 'one folder has more entries than GitHub lists', undefined, 'Split that folder.');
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
