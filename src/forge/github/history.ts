import * as v from 'valibot';
import { chunks, uniqueBy } from '../../support/collections.js';
import { unlessStatus } from '../failure.js';
import { Oid } from '../ids.js';
import { type Client, ClosedPull, graphql, rest } from './client.js';
import { readComments } from './comments.js';
import { askInBatches, readPages } from './lists.js';
import { COMMENT_FIELDS, CommentPage, type HostComment } from './posts.js';

export interface MergedPull {
  number: number;
  comments: HostComment[];
}

const BATCH = { paths: 20, pathsAfterTimeout: 4 };

const WHAT = 'find the pull requests that last changed the copies';

const Associated = v.object({
  number: v.number(),
  merged: v.boolean(),
  repository: v.object({ nameWithOwner: v.string() }),
  comments: CommentPage,
});
type Associated = v.InferOutput<typeof Associated>;
const Histories = v.object({
  repository: v.object({
    nameWithOwner: v.string(),
    object: v.record(
      v.string(),
      v.object({
        nodes: v.array(v.object({ associatedPullRequests: v.object({ nodes: v.array(v.nullable(Associated)) }) })),
      }),
    ),
  }),
});

async function throughGraphql(client: Client, tip: string, paths: string[]): Promise<Associated[] | undefined> {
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
  const commits = Object.values(object).flatMap(({ nodes }) => nodes);
  // In a fork, a commit also belongs to the pull request that brought it to the parent.
  return commits
    .flatMap((commit) => commit.associatedPullRequests.nodes)
    .filter((pull) => pull !== null)
    .filter(({ merged, repository }) => merged && repository.nameWithOwner === nameWithOwner);
}

export function listPullsOfCommit({ octokit, where }: Client, commit: string): Promise<ClosedPull[]> {
  const list = octokit.rest.repos.listPullRequestsAssociatedWithCommit;
  return readPages(WHAT, ClosedPull, octokit.paginate.iterator(list, { ...where, commit_sha: commit, per_page: 100 }));
}

async function throughRest(client: Client, tip: string, path: string): Promise<number[]> {
  const { octokit, where, host } = client;
  const request = octokit.rest.repos.listCommits({ ...where, sha: tip, path, per_page: 1 });
  const [last] = await rest(WHAT, v.array(v.object({ sha: Oid })), request);
  const pulls = last && (await unlessStatus(host.listPullsOfCommit(client, last.sha, tip), 404));
  const name = `${where.owner}/${where.repo}`.toLowerCase();
  return (pulls ?? [])
    .filter((pull) => pull.merged_at && pull.base.repo.full_name.toLowerCase() === name)
    .map(({ number }) => number);
}

/** The merged pull requests that last changed these paths on the base branch, with their comments. */
export async function readLastMergedPulls(
  client: Client,
  tip: string,
  paths: readonly string[],
): Promise<MergedPull[]> {
  const asked = chunks(paths, BATCH.paths).map((batch) =>
    askInBatches(batch, BATCH.pathsAfterTimeout, (part) => throughGraphql(client, tip, part)),
  );
  const batches = (await Promise.all(asked))
    .flat()
    .map(
      async ({ batch, reply }): Promise<{ number: number; comments?: CommentPage }[]> =>
        reply ??
        (await Promise.all(batch.map((path) => throughRest(client, tip, path)))).flat().map((number) => ({ number })),
    );
  const pulls = uniqueBy((await Promise.all(batches)).flat(), ({ number }) => number);
  return Promise.all(
    pulls.map(async ({ number, comments }) => ({ number, comments: await readComments(client, number, comments) })),
  );
}
