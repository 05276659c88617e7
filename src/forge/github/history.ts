import * as v from 'valibot';
import { chunks, uniqueBy } from '../../support/collections.js';
import { unlessStatus } from '../failure.js';
import { type Client, ClosedPull, rest } from './client.js';
import { readComments } from './comments.js';
import { graphql } from './graphql.js';
import { askInBatches, readPages } from './lists.js';
import { COMMENT_FIELDS, CommentPage, type HostComment } from './posts.js';
import { CommitSha, nodesOf } from './shapes.js';

/** `comments` is their first page, where GraphQL has brought it along. */
interface MergedPull {
  number: number;
  comments?: CommentPage;
}

const BATCH = { paths: 20, pathsAfterTimeout: 4 };

const WHAT = 'find the pull requests that last changed the copies';

const Associated = v.object({
  number: v.number(),
  merged: v.boolean(),
  repository: v.object({ nameWithOwner: v.string() }),
  comments: CommentPage,
});
const Histories = v.object({
  repository: v.object({
    nameWithOwner: v.string(),
    object: v.record(v.string(), nodesOf(v.object({ associatedPullRequests: nodesOf(v.nullable(Associated)) }))),
  }),
});

async function findThroughGraphql(client: Client, tip: string, paths: string[]): Promise<MergedPull[] | undefined> {
  const pulls = `associatedPullRequests(first: 10) { nodes { number merged repository { nameWithOwner } comments(first: 100) { ${COMMENT_FIELDS} } } }`;
  const query = `query ($owner: String!, $name: String!, $tip: GitObjectID!, ${paths.map((_, n) => `$p${n}: String!`).join(', ')}) {
    repository(owner: $owner, name: $name) {
      nameWithOwner
      object(oid: $tip) { ... on Commit { ${paths.map((_, n) => `p${n}: history(first: 1, path: $p${n}) { nodes { ${pulls} } }`).join(' ')} } }
    }
  }`;
  const variables = { tip, ...Object.fromEntries(paths.map((path, n) => [`p${n}`, path])) };
  const reply = await graphql(client, WHAT, Histories, query, variables);
  if (!reply) return undefined;
  const { object, nameWithOwner } = reply.repository;
  // In a fork, a commit also belongs to the pull request that brought it to the parent.
  return Object.values(object)
    .flat()
    .flatMap((commit) => commit.associatedPullRequests)
    .filter((pull) => pull !== null)
    .filter(({ merged, repository }) => merged && repository.nameWithOwner === nameWithOwner);
}

export function listPullsOfCommit({ octokit, where }: Client, commit: string): Promise<ClosedPull[]> {
  const list = octokit.rest.repos.listPullRequestsAssociatedWithCommit;
  return readPages(WHAT, ClosedPull, octokit.paginate.iterator(list, { ...where, commit_sha: commit, per_page: 100 }));
}

async function findThroughRest(client: Client, tip: string, path: string): Promise<MergedPull[]> {
  const { octokit, where, host } = client;
  const request = octokit.rest.repos.listCommits({ ...where, sha: tip, path, per_page: 1 });
  const [last] = await rest(WHAT, v.array(CommitSha), request);
  const pulls = last ? await unlessStatus(host.listPullsOfCommit(client, last, tip), 404) : [];
  const name = `${where.owner}/${where.repo}`.toLowerCase();
  return (pulls ?? [])
    .filter((pull) => pull.merged_at && pull.base.repo.full_name.toLowerCase() === name)
    .map(({ number }) => ({ number }));
}

/** The merged pull requests that last changed these paths on the base branch, with their comments. */
export async function readLastMergedPulls(
  client: Client,
  tip: string,
  paths: readonly string[],
): Promise<{ number: number; comments: HostComment[] }[]> {
  const asked = chunks(paths, BATCH.paths).map((batch) =>
    askInBatches(batch, BATCH.pathsAfterTimeout, (part) => findThroughGraphql(client, tip, part)),
  );
  const found = (await Promise.all(asked))
    .flat()
    .flatMap(({ batch, reply }) =>
      reply ? Promise.resolve(reply) : batch.map((path) => findThroughRest(client, tip, path)),
    );
  const pulls = uniqueBy((await Promise.all(found)).flat(), ({ number }) => number);
  return Promise.all(
    pulls.map(async ({ number, comments }) => ({ number, comments: await readComments(client, number, comments) })),
  );
}
