import * as v from 'valibot';
import { unlessFailed } from '../failure.js';
import type { FileSearch, ListedCommit, OwnCommits, Pull } from '../forge.js';
import { Oid } from '../ids.js';
import { filesDiffer } from '../tree.js';
import type { Client } from './client.js';
import { ENTRIES, walkCommits } from './commit-folders.js';
import { queryPull } from './graphql.js';
import { readPages } from './lists.js';
import { COMMIT_FIELDS, CommitList } from './pulls.js';
import { CommitSha } from './shapes.js';
import { treeReader } from './trees.js';

/** GitHub lists no more commits of a pull request than this. */
const MOST_COMMITS = 250;

const RestCommit = v.object({
  sha: Oid,
  parents: v.nullish(v.array(CommitSha), []),
  /** Only Gitea has them here. */
  files: v.nullish(v.array(v.object({ filename: v.string() }))),
});

interface Listed {
  /** Oldest first. */
  commits: ListedCommit[];
  isCut: boolean;
}

/** Leaves out the commits that are known to write no wanted file. */
async function listThroughRest({ octokit, where }: Client, pull: Pull, { isWanted }: FileSearch): Promise<Listed> {
  const parameters = { ...where, pull_number: pull.number, per_page: 100 };
  const pages = octokit.paginate.iterator(octokit.rest.pulls.listCommits, parameters);
  const what = `list the commits of pull request ${pull.number}`;
  const listed = await readPages(what, RestCommit, pages, ({ length }) => length > MOST_COMMITS);
  const isCut = listed.length >= MOST_COMMITS + Number(listed.some(({ sha }) => sha === pull.head));
  // Gitea starts with the newest.
  const commits = (listed[0]?.sha === pull.head ? listed.slice(0, MOST_COMMITS).reverse() : listed)
    .filter(({ parents, files }) => parents.length > 1 || (files?.some(({ filename }) => isWanted(filename)) ?? true))
    .map(({ sha, parents }) => ({ id: sha, parents }));
  return { commits, isCut };
}

/** GitHub does not document that GraphQL gives more than 100 at once, so this is a separate query that may fail. */
async function listCommits(client: Client, pull: Pull, search: FileSearch): Promise<Listed> {
  if (pull.commits) return { commits: pull.commits, isCut: false };
  const fields = `commits(first: ${MOST_COMMITS}) { ${COMMIT_FIELDS} }`;
  const request = queryPull(client, 'list the commits', v.object({ commits: CommitList }), fields, {
    number: pull.number,
  });
  const commits = (await unlessFailed(request))?.commits;
  return commits?.some(({ id }) => id === pull.head)
    ? { commits, isCut: false }
    : listThroughRest(client, pull, search);
}

/** Where GraphQL cannot tell, each commit takes a request. Where there is no room for all, the newest are read. */
async function readWholeTrees(client: Client, listed: ListedCommit[], { isWanted }: FileSearch): Promise<OwnCommits> {
  const readTree = treeReader(client);
  const commits: OwnCommits['commits'] = [];
  let entries = 0;
  for (const { id, parents } of listed.toReversed()) {
    const [tree, ...before] = await Promise.all([readTree(id), ...parents.map(readTree)]);
    const files = new Map([...tree].filter(([path]) => isWanted(path)));
    const isWritten = (path: string): boolean => before.every((each) => filesDiffer(files.get(path), each.get(path)));
    entries += files.size;
    if (entries > ENTRIES.inAll) break;
    commits.unshift({ id, files, written: [...files.keys()].filter(isWritten) });
  }
  return { commits, isCut: commits.length < listed.length };
}

export async function readOwnCommits(client: Client, pull: Pull, search: FileSearch): Promise<OwnCommits> {
  const listed = await listCommits(client, pull, search);
  const earlier = listed.commits.filter(({ id }) => id !== pull.head);
  const own = (await walkCommits(client, earlier, search)) ?? (await readWholeTrees(client, earlier, search));
  const hasMerge = listed.commits.some(({ parents }) => parents.length > 1);
  return { commits: own.commits, isCut: own.isCut || listed.isCut, hasMerge };
}
