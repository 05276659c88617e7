import * as v from 'valibot';
import { ForgeFailure } from '../failure.js';
import { Oid } from '../ids.js';
import type { Tree, TreeFile } from '../tree.js';
import { type Client, rest } from './client.js';

const TreeEntry = v.object({
  path: v.string(),
  mode: v.string(),
  type: v.string(),
  sha: Oid,
  size: v.optional(v.number(), 0),
});
const Listing = v.object({ truncated: v.boolean(), tree: v.nullish(v.array(TreeEntry), []) });
type TreeEntry = v.InferOutput<typeof TreeEntry>;

const WHAT = 'list the files of a commit';

/** Undefined where the listing is cut. */
async function list({ octokit, where }: Client, sha: string, recursive: boolean): Promise<TreeEntry[] | undefined> {
  const request = octokit.rest.git.getTree({ ...where, tree_sha: sha, recursive: recursive ? 'true' : undefined });
  const { truncated, tree } = await rest(WHAT, Listing, request);
  return truncated ? undefined : tree;
}

/** A pull request needs its base, its head, their merge base and its stack's base. */
const KEPT_COMMITS = 4;

/** What was read for one commit: its own tree, and those of the folders that had to be listed apart, by their ids. */
type Trees = Map<string, Promise<Tree>>;

function filesAmong(entries: readonly TreeEntry[]): Map<string, TreeFile> {
  const files = new Map<string, TreeFile>();
  for (const { path, type, sha, size, mode } of entries)
    if (type === 'blob') files.set(path, { blob: sha, size, symlink: mode === '120000' });
  return files;
}

async function readFiles(client: Client, sha: string, readFolder: (sha: string) => Promise<Tree>): Promise<Tree> {
  const whole = await list(client, sha, true);
  if (whole) return filesAmong(whole);
  const top = await list(client, sha, false);
  if (!top)
    throw new ForgeFailure(WHAT, 'one folder has more entries than GitHub lists', undefined, 'Split that folder.');
  const folders = await Promise.all(
    top.filter(({ type }) => type === 'tree').map(async ({ path, sha }) => ({ path, inside: await readFolder(sha) })),
  );
  const files = filesAmong(top);
  for (const { path, inside } of folders) for (const [name, file] of inside) files.set(`${path}/${name}`, file);
  return files;
}

/**
 * Reads whole trees, and keeps only those of the commits that were last asked for. Where GitHub cuts a listing, it
 * walks the folders, and those commits share the ones that they have in common.
 */
export function treeReader(client: Client): (commit: string) => Promise<Tree> {
  /** The one that was last asked for comes last. */
  const kept = new Map<string, Trees>();

  function read(sha: string, into: Trees): Promise<Tree> {
    const known = [into, ...kept.values()].find((trees) => trees.has(sha))?.get(sha);
    const tree = known ?? readFiles(client, sha, (folder) => read(folder, into));
    into.set(sha, tree);
    // The next call tries again.
    tree.catch(() => into.delete(sha));
    return tree;
  }

  return (commit) => {
    const trees: Trees = kept.get(commit) ?? new Map();
    kept.delete(commit);
    kept.set(commit, trees);
    for (const old of [...kept.keys()].slice(0, -KEPT_COMMITS)) kept.delete(old);
    return read(commit, trees);
  };
}
