// Finds what many commits wrote without reading their whole trees: a folder whose id has not changed holds nothing new.

import { posix } from 'node:path';
import * as v from 'valibot';
import { groupBy, uniqueBy } from '../../support/collections.js';
import type { FileSearch, ListedCommit, OwnCommits } from '../forge.js';
import { Oid } from '../ids.js';
import type { TreeFile } from '../tree.js';
import type { Client } from './client.js';
import { queryObjects } from './graphql.js';
import { askInBatches } from './lists.js';

/** A folder counts as at least `perFolder` entries, which bounds the look-ups too. */
export const ENTRIES = { perFolder: 100, perQuery: 30_000, inAll: 300_000 };
const TOP = '.';
const SYMLINK = 0o120000;

const Entry = v.object({ name: v.string(), type: v.string(), mode: v.number(), oid: Oid, size: v.number() });
type Entry = v.InferOutput<typeof Entry>;

const Folder = v.object({ entries: v.nullish(v.array(Entry), []) });

interface FolderAt {
  id: string;
  folder: string;
}

function expressionOf({ id, folder }: FolderAt): string {
  return `${id}:${folder === TOP ? '' : folder}`;
}

async function listInBulk(client: Client, wanted: FolderAt[]): Promise<Entry[][] | undefined> {
  const what = "list the files of the pull request's commits";
  const fragment = 'Tree { entries { name type mode oid size } }';
  const folders = await queryObjects(client, what, Folder, fragment, wanted.map(expressionOf));
  return folders?.map((folder) => folder?.entries ?? []);
}

/** The folders that have been listed, with their wanted files and their own folders. */
class Listings {
  /** Some were not listed, since there were too many. */
  isCut = false;
  private entriesLeft = ENTRIES.inAll;
  private readonly byCommit = new Map<string, Map<string, Map<string, Entry>>>();
  private readonly inHead: ReadonlyMap<string, string[]>;

  constructor(
    private readonly client: Client,
    private readonly search: FileSearch,
  ) {
    this.inHead = groupBy(search.headTree.keys(), posix.dirname);
  }

  sizeOf(folder: string): number {
    return Math.max(this.inHead.get(folder)?.length ?? 0, ENTRIES.perFolder);
  }

  /** Its entries by their paths. */
  get({ id, folder }: FolderAt): ReadonlyMap<string, Entry> | undefined {
    return this.byCommit.get(id)?.get(folder);
  }

  filesOf(id: string): Map<string, TreeFile> {
    const files = new Map<string, TreeFile>();
    for (const entries of this.byCommit.get(id)?.values() ?? [])
      for (const [path, { type, mode, oid, size }] of entries)
        if (type === 'blob') files.set(path, { blob: oid, size, symlink: mode === SYMLINK });
    return files;
  }

  /** Lists those that are missing, as far as there is room. False where GraphQL cannot tell. */
  async add(wanted: readonly FolderAt[]): Promise<boolean> {
    const missing = uniqueBy(wanted, expressionOf).filter((each) => !this.get(each));
    const before = this.entriesLeft;
    const sized = missing.map((each) => ({ ...each, left: this.spend(each.folder) })).filter(({ left }) => left >= 0);
    this.isCut ||= sized.length < missing.length;
    const batches = groupBy(sized, ({ left }) => Math.ceil((before - left) / ENTRIES.perQuery)).values();
    const ask = (batch: FolderAt[]): Promise<Entry[][] | undefined> => listInBulk(this.client, batch);
    const answered = await Promise.all(
      [...batches].map((batch) =>
        askInBatches<FolderAt, Entry[][]>(batch, Math.max(10, Math.ceil(batch.length / 10)), ask),
      ),
    );
    for (const { batch, reply } of answered.flat()) {
      if (!reply) return false;
      for (const [n, each] of batch.entries()) this.keep(each, reply[n] ?? []);
    }
    return true;
  }

  private spend(folder: string): number {
    this.entriesLeft -= this.sizeOf(folder);
    return this.entriesLeft;
  }

  private keep({ id, folder }: FolderAt, entries: Entry[]): void {
    const kept = entries
      .map((entry) => [posix.join(folder, entry.name), entry] as const)
      .filter(([path, { type }]) => type === 'tree' || (type === 'blob' && this.search.isWanted(path)));
    this.byCommit.set(id, (this.byCommit.get(id) ?? new Map()).set(folder, new Map(kept)));
  }
}

function withAncestors(folders: readonly string[]): string[] {
  const all = new Set(folders);
  for (const folder of all) all.add(posix.dirname(folder));
  return [...all];
}

/**
 * The folders to list in every commit at once. Beside the given ones, those that the pull request changes fill up the
 * query, from the top down, since its commits have most likely changed no others.
 */
function firstFolders({ folders, changed }: FileSearch, listings: Listings, commits: number): string[] {
  const first = new Set([...folders, TOP]);
  const likely = withAncestors(changed.map(posix.dirname)).sort((a, b) => a.split('/').length - b.split('/').length);
  let room = [...first].reduce((left, folder) => left - listings.sizeOf(folder), ENTRIES.perQuery / commits);
  for (const folder of likely.filter((each) => !first.has(each))) {
    room -= listings.sizeOf(folder);
    if (room >= 0) first.add(folder);
  }
  return [...first];
}

/** What a commit has from a parent, such as the base branch that it merges, is not its own. */
function ownEntries(listings: Listings, { id, parents }: ListedCommit, folder: string): [string, Entry][] {
  const before = parents.map((parent) => listings.get({ id: parent, folder }));
  return [...(listings.get({ id, folder }) ?? [])].filter(([path, { oid }]) =>
    before.every((entries) => entries && entries.get(path)?.oid !== oid),
  );
}

/** Goes down into the folders that each commit changed, a level at a time. Undefined where GraphQL cannot tell. */
export async function walkCommits(
  client: Client,
  listed: readonly ListedCommit[],
  search: FileSearch,
): Promise<OwnCommits | undefined> {
  const listings = new Listings(client, search);
  const commits = listed.map((commit) => ({ ...commit, written: new Set<string>() }));
  const first = firstFolders(search, listings, new Set(listed.flatMap(({ id, parents }) => [id, ...parents])).size);
  // Where there is no room for all, the newest are read.
  let level = commits.toReversed().flatMap((commit) => first.map((folder) => ({ commit, folder })));
  while (level.length > 0) {
    const wanted = level.flatMap(({ commit, folder }) => [commit.id, ...commit.parents].map((id) => ({ id, folder })));
    if (!(await listings.add(wanted))) return undefined;
    const own = level.flatMap(({ commit, folder }) =>
      ownEntries(listings, commit, folder).map(([path, { type }]) => ({ commit, path, type })),
    );
    for (const { commit, path, type } of own) if (type === 'blob') commit.written.add(path);
    level = own.flatMap(({ commit, path, type }) =>
      type === 'tree' && !first.includes(path) ? { commit, folder: path } : [],
    );
  }
  return {
    commits: commits.map(({ id, written }) => ({ id, files: listings.filesOf(id), written: [...written] })),
    isCut: listings.isCut,
  };
}
