import { dirname, posix } from 'node:path';
import * as v from 'valibot';
import { chunks } from '../../support/collections.js';
import type { ListedCommit, OwnCommits, Pull } from '../forge.js';
import { Oid } from '../ids.js';
import { filesDiffer, type Tree, type TreeFile } from '../tree.js';
import { type Client, graphql } from './client.js';
import { askInBatches, parsePages } from './lists.js';
import { treeReader } from './trees.js';

/** GitHub lists no more commits of a pull request than this. */
const MOST_COMMITS = 250;
/** A folder counts as at least `perFolder` entries, which bounds the look-ups too. */
const ENTRIES = { perFolder: 100, perQuery: 30_000, inAll: 300_000 };
const SYMLINK = 0o120000;

type Folders = ReadonlyMap<string, number>;

const RestCommit = v.object({
  sha: Oid,
  parents: v.nullish(v.array(v.object({ sha: Oid })), []),
  /** Only Gitea has them here. */
  files: v.nullish(v.array(v.object({ filename: v.string() }))),
});

/** Oldest first, and without those that are known to leave the folders alone. */
async function listCommits(
  { octokit, where }: Client,
  pull: Pull,
  folders: Folders,
): Promise<{ commits: ListedCommit[]; isCut: boolean }> {
  if (pull.commits) return { commits: pull.commits, isCut: false };
  const parameters = { ...where, pull_number: pull.number, per_page: 100 };
  const pages = octokit.paginate.iterator(octokit.rest.pulls.listCommits, parameters);
  const listed: v.InferOutput<typeof RestCommit>[] = [];
  for await (const page of parsePages(`list the commits of pull request ${pull.number}`, RestCommit, pages))
    if (listed.push(...page) > MOST_COMMITS) break;
  const isCut = listed.length >= MOST_COMMITS + Number(listed.some(({ sha }) => sha === pull.head));
  // Gitea starts with the newest.
  const commits = (listed[0]?.sha === pull.head ? listed.slice(0, MOST_COMMITS).reverse() : listed)
    .filter(
      ({ parents, files }) =>
        parents.length > 1 || (files?.some(({ filename }) => folders.has(dirname(filename))) ?? true),
    )
    .map(({ sha, parents }) => ({ id: sha, parents: parents.map((parent) => parent.sha) }));
  return { commits, isCut };
}

const Entry = v.object({ name: v.string(), type: v.string(), mode: v.number(), oid: Oid, size: v.number() });
const Listings = v.object({
  repository: v.record(v.string(), v.nullable(v.object({ entries: v.nullish(v.array(Entry), []) }))),
});

/** The files that these commits have directly in the folders. Undefined without GraphQL. */
async function listInBulk(client: Client, commits: string[], folders: Folders): Promise<Tree[] | undefined> {
  const names = [...folders.keys()];
  const wanted = commits.flatMap((commit) => names.map((folder) => `${commit}:${folder === '.' ? '' : folder}`));
  const declared = wanted.map((_, n) => `$f${n}: String!`).join(', ');
  const fields = wanted.map((_, n) => `f${n}: object(expression: $f${n}) { ...Entries }`).join(' ');
  const query = `query ($owner: String!, $name: String!, ${declared}) { repository(owner: $owner, name: $name) { ${fields} } }
    fragment Entries on Tree { entries { name type mode oid size } }`;
  const variables = Object.fromEntries(wanted.map((expression, n) => [`f${n}`, expression]));
  const reply = await graphql(client, "list the files of the pull request's commits", Listings, query, variables);
  if (!reply) return undefined;
  return commits.map((_, row) => {
    const files = new Map<string, TreeFile>();
    for (const [column, folder] of names.entries())
      for (const { name, type, mode, oid, size } of reply.repository[`f${row * names.length + column}`]?.entries ?? [])
        if (type === 'blob') files.set(posix.join(folder, name), { blob: oid, size, symlink: mode === SYMLINK });
    return files;
  });
}

/** By commit. Where GraphQL cannot tell, each commit takes a request. */
async function listFolders(
  client: Client,
  commits: string[],
  folders: Folders,
  atOnce: number,
): Promise<Map<string, Tree>> {
  const readTree = treeReader(client);
  const ask = (batch: string[]): Promise<Tree[] | undefined> => listInBulk(client, batch, folders);
  const answered = await Promise.all(
    chunks(commits, atOnce).map((batch) => askInBatches(batch, Math.ceil(atOnce / 10), ask)),
  );
  const listings = new Map<string, Tree>();
  for (const { batch, reply } of answered.flat())
    for (const [n, commit] of batch.entries())
      listings.set(
        commit,
        reply?.[n] ?? new Map([...(await readTree(commit))].filter(([path]) => folders.has(dirname(path)))),
      );
  return listings;
}

export async function readOwnCommits(client: Client, pull: Pull, folders: Folders): Promise<OwnCommits> {
  const listed = await listCommits(client, pull, folders);
  const entries = [...folders.values()].reduce((sum, count) => sum + Math.max(count, ENTRIES.perFolder), 0);
  const earlier = listed.commits.filter(({ id }) => id !== pull.head);
  const taken = earlier.slice(Math.max(0, earlier.length - Math.floor(ENTRIES.inAll / entries)));
  const wanted = [...new Set(taken.flatMap(({ id, parents }) => [...parents, id]))];
  const listings = await listFolders(client, wanted, folders, Math.ceil(ENTRIES.perQuery / entries));
  const commits = taken.map(({ id, parents }) => {
    const files: Tree = listings.get(id) ?? new Map();
    // What a commit has from a parent, such as the base branch that it merges, is not its own.
    const isWritten = (path: string): boolean =>
      parents.every((parent) => filesDiffer(files.get(path), listings.get(parent)?.get(path)));
    return { id, files, written: [...files.keys()].filter(isWritten) };
  });
  return { commits, isCut: listed.isCut || taken.length < earlier.length };
}
