import * as v from 'valibot';
import { chunks, uniqueBy } from '../../support/collections.js';
import { COMMENT_FIELDS, type Comment, CommentPage, readComments } from './comments.js';
import { unlessStatus } from './failure.js';
import { allPages, graphql, Oid, type Repo, rest } from './repo.js';

export interface MergedPull {
  number: number;
  comments: Comment[];
}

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
  repo: Repo,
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
  const reply = await graphql(repo, WHAT, Histories, query, {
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

const RestPull = v.object({
  number: v.number(),
  merged_at: v.nullish(v.string()),
  base: v.object({ repo: v.object({ full_name: v.string() }) }),
});

const Commits = v.array(v.object({ sha: Oid, parents: v.nullish(v.array(v.object({ sha: Oid })), []) }));
const MOST_HISTORY_PAGES = 20;

/** The commit on the branch's own line that brought `commit` in, as far back as we care to look. */
async function mergeOf({ octokit, where }: Repo, tip: string, commit: string): Promise<string | undefined> {
  const parents = new Map<string, string[]>();
  for (let page = 1; !parents.has(commit); page++) {
    const listed = await rest(
      WHAT,
      Commits,
      octokit.repos.listCommits({
        ...where,
        sha: tip,
        per_page: 50,
        page,
        stat: false,
        files: false,
        verification: false,
      }),
    );
    if (listed.length === 0 || page > MOST_HISTORY_PAGES) return undefined;
    for (const each of listed)
      parents.set(
        each.sha,
        each.parents.map(({ sha }) => sha),
      );
  }
  const holders = new Set([commit]);
  for (const held of holders) for (const [child, ofChild] of parents) if (ofChild.includes(held)) holders.add(child);
  let merge = tip;
  for (let before = parents.get(merge)?.[0]; before && holders.has(before); before = parents.get(merge)?.[0])
    merge = before;
  return merge;
}

/** Gitea names a pull request only for the commit that merged it. */
async function throughGitea(
  repo: Repo,
  tip: string,
  commit: string,
): Promise<v.InferOutput<typeof RestPull> | undefined> {
  const commit_sha = await mergeOf(repo, tip, commit);
  if (!commit_sha) return undefined;
  return unlessStatus(
    rest(
      WHAT,
      RestPull,
      repo.octokit.request('GET /repos/{owner}/{repo}/commits/{commit_sha}/pull', { ...repo.where, commit_sha }),
    ),
    404,
  );
}

async function throughRest(repo: Repo, tip: string, path: string): Promise<number[]> {
  const { octokit, where } = repo;
  const [last] = await rest(WHAT, Commits, octokit.repos.listCommits({ ...where, sha: tip, path, per_page: 1 }));
  if (!last) return [];
  const associated = allPages(WHAT, RestPull, (page) =>
    octokit.repos.listPullRequestsAssociatedWithCommit({ ...where, commit_sha: last.sha, ...page }),
  );
  const pulls = (await unlessStatus(associated, 404)) ?? [await throughGitea(repo, tip, last.sha)];
  const name = `${where.owner}/${where.repo}`.toLowerCase();
  return pulls.flatMap((pull) =>
    pull?.merged_at && pull.base.repo.full_name.toLowerCase() === name ? [pull.number] : [],
  );
}

/** The merged pull requests that last changed these paths on the base branch, with their comments. */
export async function readLastMergedPulls(repo: Repo, tip: string, paths: readonly string[]): Promise<MergedPull[]> {
  const batches = chunks(paths, 20).map(
    async (batch): Promise<{ number: number; comments?: v.InferOutput<typeof CommentPage> }[]> => {
      const found = await throughGraphql(repo, tip, batch);
      return (
        found ??
        (await Promise.all(batch.map((path) => throughRest(repo, tip, path)))).flat().map((number) => ({ number }))
      );
    },
  );
  const pulls = uniqueBy((await Promise.all(batches)).flat(), ({ number }) => number);
  return Promise.all(
    pulls.map(async ({ number, comments }) => ({ number, comments: await readComments(repo, number, comments) })),
  );
}
