import * as v from 'valibot';
import { unlessFailed } from '../failure.js';
import type { FileSearch, ListedCommit, OwnCommits, Pull } from '../forge.js';
import { Oid } from '../ids.js';
import { filesDiffer } from '../tree.js';
import { type Client, graphql } from './client.js';
import { ENTRIES, walkCommits } from './commit-folders.js';
import { readPages } from './lists.js';
import { COMMIT_FIELDS, CommitList } from './pulls.js';
import { treeReader } from './trees.js';

/** GitHub lists no more commits of a pull request than this. */
const MOST_COMMITS = 250;

const COMMITS = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) { commits(first: ${MOST_COMMITS}) { ${COMMIT_FIELDS} } }
  }
}`;

const CommitsReply = v.object({ repository: v.object({ pullRequest: v.object({ commits: CommitList }) }) });

const RestCommit = v.object({
  sha: Oid,
  parents: v.nullish(v.array(v.object({ sha: Oid })), []),
  /** Only Gitea has them here. */
  files: v.nullish(v.array(v.object({ filename: v.string() }))),
});

interface Listed {
  /** Oldest first. */
  commits: ListedCommit[];
  isCut: boolean;
}

/** Without those that are known to write no wanted file. */
async function listThroughRest({ octokit, where }: Client, pull: Pull, { isWanted }: FileSearch): Promise<Listed> {
  const parameters = { ...where, pull_number: pull.number, per_page: 100 };
  const pages = octokit.paginate.iterator(octokit.rest.pulls.listCommits, parameters);
  const what = `list the commits of pull request ${pull.number}`;
  const listed = await readPages(what, RestCommit, pages, ({ length }) => length > MOST_COMMITS);
  const isCut = listed.length >= MOST_COMMITS + Number(listed.some(({ sha }) => sha === pull.head));
  // Gitea starts with the newest.
  const commits = (listed[0]?.sha === pull.head ? listed.slice(0, MOST_COMMITS).reverse() : listed)
    .filter(({ parents, files }) => parents.length > 1 || (files?.some(({ filename }) => isWanted(filename)) ?? true))
    .map(({ sha, parents }) => ({ id: sha, parents: parents.map((parent) => parent.sha) }));
  return { commits, isCut };
}

/** That GraphQL gives more than 100 at once is not documented, so this has a query of its own, which may fail. */
async function listCommits(client: Client, pull: Pull, search: FileSearch): Promise<Listed> {
  if (pull.commits) return { commits: pull.commits, isCut: false };
  const reply = await unlessFailed(graphql(client, 'list the commits', CommitsReply, COMMITS, { number: pull.number }));
  const commits = reply?.repository.pullRequest.commits;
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
