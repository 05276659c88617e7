import * as v from 'valibot';
import { quote } from '../../support/text.js';
import { ForgeFailure } from '../failure.js';
import type { Pull, PullOutline, PullSummary } from '../forge.js';
import { Oid } from '../ids.js';
import { allPages, type Client, graphql, rest } from './client.js';
import type { HostComment } from './comments.js';
import { COMMENT_FIELDS, CommentPage, readComments } from './comments.js';
import { readTip } from './commits.js';
import { REVIEW_FIELDS, ReviewPage, readReviews } from './reviews.js';

/** A pull request before it is known whose comments are ours. `viewer` is the token's login, where GraphQL gave it. */
export type HostPull = Omit<Pull, 'comments' | 'botLogin'> & { comments: HostComment[]; viewer?: string };

const PULL = `query ($owner: String!, $name: String!, $number: Int!) {
  viewer { login }
  repository(owner: $owner, name: $name) {
    isInOrganization isPrivate defaultBranchRef { name }
    pullRequest(number: $number) {
      state isInMergeQueue changedFiles headRefOid baseRefName baseRefOid comments(first: 100) { ${COMMENT_FIELDS} }
      baseRef {
        target { oid }
        associatedPullRequests(states: OPEN, first: 10) { nodes { number headRefOid baseRefName isCrossRepository } }
      }
      reviews(first: 100) { ${REVIEW_FIELDS} }
    }
  }
}`;

const PullsFromBranch = v.pipe(
  v.object({
    nodes: v.array(
      v.nullable(
        v.object({ number: v.number(), headRefOid: Oid, baseRefName: v.string(), isCrossRepository: v.boolean() }),
      ),
    ),
  }),
  v.transform(({ nodes }) =>
    nodes.flatMap((pull): PullSummary[] =>
      pull && !pull.isCrossRepository ? [{ number: pull.number, head: pull.headRefOid, base: pull.baseRefName }] : [],
    ),
  ),
);

const PullReply = v.object({
  viewer: v.object({ login: v.string() }),
  repository: v.object({
    isInOrganization: v.boolean(),
    isPrivate: v.boolean(),
    defaultBranchRef: v.nullable(v.object({ name: v.string() })),
    pullRequest: v.object({
      state: v.string(),
      isInMergeQueue: v.boolean(),
      headRefOid: Oid,
      baseRefName: v.string(),
      baseRefOid: Oid,
      changedFiles: v.number(),
      baseRef: v.nullable(v.object({ target: v.object({ oid: Oid }), associatedPullRequests: PullsFromBranch })),
      comments: CommentPage,
      reviews: ReviewPage,
    }),
  }),
});

const RestRepository = v.object({
  full_name: v.optional(v.string()),
  default_branch: v.optional(v.string()),
  private: v.optional(v.boolean()),
  owner: v.nullish(v.object({ type: v.optional(v.string()) })),
});

const RestPull = v.object({
  number: v.number(),
  state: v.string(),
  merged_at: v.nullish(v.string()),
  head: v.object({ sha: Oid, ref: v.optional(v.string()), repo: v.nullish(RestRepository) }),
  base: v.object({ ref: v.string(), sha: Oid, repo: v.nullish(RestRepository) }),
  changed_files: v.nullish(v.number()),
  comments: v.nullish(v.number()),
});

export function readRestPull(client: Client, number: number): Promise<v.InferOutput<typeof RestPull>> {
  return rest(
    `read pull request ${number}`,
    RestPull,
    client.octokit.request('GET /repos/{owner}/{repo}/pulls/{pull_number}', { ...client.where, pull_number: number }),
  );
}

async function readPullThroughRest(client: Client, number: number): Promise<HostPull> {
  const [{ state, merged_at, head, base, changed_files }, comments, reviews] = await Promise.all([
    readRestPull(client, number),
    readComments(client, number),
    readReviews(client, number),
  ]);
  const open = state === 'open';
  return {
    number,
    open,
    merged: Boolean(merged_at),
    head: head.sha,
    base: base.ref,
    tip: open ? await readTip(client, base.ref) : base.sha,
    changedFiles: changed_files ?? undefined,
    defaultBranch: base.repo?.default_branch,
    inPersonalRepository: base.repo?.owner?.type === 'User',
    inPrivateRepository: base.repo?.private === true,
    isQueued: false,
    comments,
    reviews,
  };
}

export async function readPull(client: Client, number: number): Promise<HostPull> {
  const what = `read pull request ${number}`;
  const reply = await graphql(client, what, PullReply, PULL, { number });
  if (!reply) return readPullThroughRest(client, number);
  const {
    state,
    headRefOid: head,
    baseRefName: base,
    baseRefOid,
    baseRef,
    changedFiles,
    comments,
  } = reply.repository.pullRequest;
  const open = state === 'OPEN';
  const tip = open ? baseRef?.target.oid : baseRefOid;
  if (!tip) throw new ForgeFailure(what, `its base branch ${quote(base)} cannot be read`, 404);
  return {
    number,
    open,
    merged: state === 'MERGED',
    head,
    base,
    tip,
    changedFiles,
    defaultBranch: reply.repository.defaultBranchRef?.name,
    directlyBelow: baseRef?.associatedPullRequests,
    inPersonalRepository: !reply.repository.isInOrganization,
    inPrivateRepository: reply.repository.isPrivate,
    isQueued: reply.repository.pullRequest.isInMergeQueue,
    viewer: reply.viewer.login,
    comments: await readComments(client, number, comments),
    reviews: await readReviews(client, number, reply.repository.pullRequest.reviews),
  };
}

/** `head` is `owner:branch`. */
type PullFilter = { base?: string; head?: string };

/** Gitea ignores the filter, so the caller checks what it needs. */
function listRestPulls(client: Client, filter: PullFilter): Promise<v.InferOutput<typeof RestPull>[]> {
  return allPages('list the open pull requests', RestPull, (page) =>
    client.octokit.request('GET /repos/{owner}/{repo}/pulls', {
      ...client.where,
      state: 'open',
      direction: 'asc',
      ...filter,
      ...page,
    }),
  );
}

function summaryOf({ number, head, base }: v.InferOutput<typeof RestPull>): PullSummary {
  return { number, head: head.sha, base: base.ref };
}

/** Gitea gives a ref of its own for a pull request without a branch. */
function mayBeFrom(label: string, ref: string | undefined): boolean {
  return !ref || ref.startsWith('refs/') || label.endsWith(`:${ref}`);
}

export async function listOpenPulls(client: Client, filter: PullFilter): Promise<PullSummary[]> {
  const pulls = await listRestPulls(client, filter);
  return pulls
    .filter(({ head }) => !filter.head || mayBeFrom(filter.head, head.ref))
    .filter(({ base }) => base.ref === (filter.base ?? base.ref))
    .map(summaryOf);
}

/** The open pull requests from a branch of this repository, and not from a fork's of the same name. Oldest first. */
export async function listPullsFromBranch(client: Client, branch: string): Promise<PullSummary[]> {
  const pulls = await listRestPulls(client, { head: `${client.where.owner}:${branch}` });
  return pulls
    .filter(({ head, base }) => head.ref === branch && head.repo?.full_name === base.repo?.full_name)
    .map(summaryOf)
    .sort((a, b) => a.number - b.number);
}

export async function listPullsFrom(client: Client, owner: string, branch: string): Promise<PullSummary[]> {
  const pulls = await listRestPulls(client, { head: `${owner}:${branch}` });
  const prefix = `${owner.toLowerCase()}/`;
  return pulls
    .filter(({ head }) => head.ref === branch && head.repo?.full_name?.toLowerCase().startsWith(prefix))
    .map(summaryOf);
}

/** All that the list itself says of the open pull requests against a branch, or against any. */
export async function listPullsInto(client: Client, branch: string | undefined): Promise<PullOutline[]> {
  const pulls = await listRestPulls(client, { base: branch });
  return pulls
    .filter(({ base }) => base.ref === (branch ?? base.ref))
    .map((pull) => ({
      ...summaryOf(pull),
      branch: pull.head.repo?.full_name === pull.base.repo?.full_name ? pull.head.ref : undefined,
      // Gitea counts them here.
      comments: pull.comments === 0 ? [] : undefined,
    }));
}
