import * as v from 'valibot';
import { chunks, uniqueBy } from '../../support/collections.js';
import { unlessStatus } from '../failure.js';
import { Oid } from '../ids.js';
import { askInBatches } from './batches.js';
import { allPages, type Client, ClosedPull, graphql, rest } from './client.js';
import type { HostComment } from './comments.js';
import { COMMENT_FIELDS, CommentPage, readComments } from './comments.js';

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
const Histories = v.object({
  repository: v.object({
    nameWithOwner: v.string(),
    object: v.record(
      v.string(),
      v.object({ nodes: v.array(v.object({ associatedPullRequests: v.object({ nodes: v.array(Associated) }) })) }),
    ),
  }),
});

async function throughGraphql(
  client: Client,
  tip: string,
  paths: string[],
): Promise<v.InferOutput<typeof Associated>[] | undefined> {
  const pulls = `associatedPullRequests(first: 10) { nodes { number merged repository { nameWithOwner } comments(first: 100) { ${COMMENT_FIELDS} } } }`;
  const query = `query ($owner: String!, $name: String!, $tip: GitObjectID!, ${paths.map((_, n) => `$p${n}: String!`).join(', ')}) {
    repository(owner: $owner, name: $name) {
      nameWithOwner
      object(oid: $tip) { ... on Commit { ${paths.map((_, n) => `p${n}: history(first: 1, path: $p${n}) { nodes { ${pulls} } }`).join(' ')} } }
    }
  }`;
  const reply = await graphql(client, WHAT, Histories, query, {
    tip,
    ...Object.fromEntries(paths.map((path, n) => [`p${n}`, path])),
  });
  const found =
    reply &&
    Object.values(reply.repository.object).flatMap(({ nodes }) =>
      nodes.flatMap((commit) => commit.associatedPullRequests.nodes),
    );
  // In a fork, a commit also belongs to the pull request that brought it to the parent.
  return found?.filter(
    ({ merged, repository }) => merged && repository.nameWithOwner === reply?.repository.nameWithOwner,
  );
}

export function listPullsOfCommit({ octokit, where }: Client, commit: string): Promise<ClosedPull[]> {
  return allPages(WHAT, ClosedPull, (page) =>
    octokit.request('GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls', { ...where, commit_sha: commit, ...page }),
  );
}

async function throughRest(client: Client, tip: string, path: string): Promise<number[]> {
  const { octokit, where, host } = client;
  const Commits = v.array(v.object({ sha: Oid }));
  const [last] = await rest(
    WHAT,
    Commits,
    octokit.request('GET /repos/{owner}/{repo}/commits', { ...where, sha: tip, path, per_page: 1 }),
  );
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
      async ({ batch, reply }): Promise<{ number: number; comments?: v.InferOutput<typeof CommentPage> }[]> =>
        reply ??
        (await Promise.all(batch.map((path) => throughRest(client, tip, path)))).flat().map((number) => ({ number })),
    );
  const pulls = uniqueBy((await Promise.all(batches)).flat(), ({ number }) => number);
  return Promise.all(
    pulls.map(async ({ number, comments }) => ({ number, comments: await readComments(client, number, comments) })),
  );
}
