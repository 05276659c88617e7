import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { quote } from '../../support/text.js';
import { ForgeFailure, StaleHeadFailure, unlessFailed } from '../failure.js';
import type { ExpectedPull, HeadBranch, ListedCommit, Pull, PullGlance } from '../forge.js';
import { Oid } from '../ids.js';
import { readBranch, readTip } from './branches.js';
import { type Client, rest } from './client.js';
import { readComments, readReviews } from './comments.js';
import { graphql, queryPull } from './graphql.js';
import { COMMENT_FIELDS, CommentPage, type HostComment, REVIEW_FIELDS, ReviewPage } from './posts.js';
import { ownBranchOf, RestPull, sourceOf } from './pull-lists.js';
import { CommitOid, nodesOf, Time, User } from './shapes.js';

/** A pull request before it is known whose comments are ours. `viewer` is the token's login, where GraphQL gave it. */
export type HostPull = Omit<Pull, 'comments' | 'botLogin'> & { comments: HostComment[]; viewer?: string };

export const COMMIT_FIELDS = 'nodes { commit { oid parents(first: 10) { nodes { oid } } } }';

const PULL = `query ($owner: String!, $name: String!, $number: Int!) {
  viewer { login }
  repository(owner: $owner, name: $name) {
    id isInOrganization isPrivate defaultBranchRef { name }
    pullRequest(number: $number) {
      state closedAt isInMergeQueue changedFiles headRefOid baseRefName baseRefOid comments(first: 100) { ${COMMENT_FIELDS} }
      author { login } headRefName headRepositoryOwner { login }
      commits(first: 100) { ${COMMIT_FIELDS} }
      last: commits(last: 1) {
        nodes { commit { associatedPullRequests(first: 25) { nodes { number state headRefOid repository { id } } } } }
      }
      baseRef {
        target { oid }
        associatedPullRequests(states: OPEN, first: 10) { nodes { number headRefOid baseRefName isCrossRepository } }
      }
      reviews(first: 100) { ${REVIEW_FIELDS} }
    }
  }
}`;

const PullFromBranch = v.object({
  number: v.number(),
  headRefOid: Oid,
  baseRefName: v.string(),
  isCrossRepository: v.boolean(),
});

export const CommitList = nodesOf(
  v.pipe(
    v.object({ commit: v.object({ oid: Oid, parents: nodesOf(CommitOid) }) }),
    v.transform(({ commit }): ListedCommit => ({ id: commit.oid, parents: commit.parents })),
  ),
);

const PullWithCommit = v.object({
  number: v.number(),
  state: v.string(),
  headRefOid: Oid,
  repository: v.object({ id: v.string() }),
});
const LastCommit = v.object({ associatedPullRequests: v.nullable(nodesOf(v.nullable(PullWithCommit))) });

const PullReply = v.object({
  viewer: User,
  repository: v.object({
    id: v.string(),
    isInOrganization: v.boolean(),
    isPrivate: v.boolean(),
    defaultBranchRef: v.nullable(v.object({ name: v.string() })),
    pullRequest: v.object({
      state: v.string(),
      closedAt: v.nullable(Time),
      isInMergeQueue: v.boolean(),
      headRefOid: Oid,
      baseRefName: v.string(),
      baseRefOid: Oid,
      changedFiles: v.number(),
      baseRef: v.nullable(v.object({ target: CommitOid, associatedPullRequests: nodesOf(v.nullable(PullFromBranch)) })),
      author: v.nullable(User),
      headRefName: v.string(),
      headRepositoryOwner: v.nullable(User),
      commits: CommitList,
      last: nodesOf(v.object({ commit: LastCommit })),
      comments: CommentPage,
      reviews: ReviewPage,
    }),
  }),
});

export function readRestPull({ octokit, where }: Client, number: number): Promise<RestPull> {
  return rest(`read pull request ${number}`, RestPull, octokit.rest.pulls.get({ ...where, pull_number: number }));
}

export async function readHeadBranch(client: Client, number: number): Promise<HeadBranch | undefined> {
  const branch = ownBranchOf(await readRestPull(client, number));
  return branch ? readBranch(client, branch) : undefined;
}

const InStack = v.object({ stack: v.nullable(v.object({ baseRefName: v.string() })) });

/** A server without stacks refuses the field, which is why it has a query of its own. */
export async function readBranchWithRules(client: Client, { number, base, defaultBranch }: Pull): Promise<string> {
  if (base === defaultBranch) return base;
  const reply = await unlessFailed(queryPull(client, 'read the stack', InStack, 'stack { baseRefName }', { number }));
  if (reply) return reply.stack?.baseRefName ?? base;
  return (await readRestPull(client, number)).stack?.base.ref ?? base;
}

async function readPullThroughRest(client: Client, number: number): Promise<HostPull> {
  const [pull, comments, reviews] = await Promise.all([
    readRestPull(client, number),
    readComments(client, number),
    readReviews(client, number),
  ]);
  const { state, merged_at, closed_at, user, head, base, changed_files } = pull;
  const open = state === 'open';
  return {
    number,
    open,
    merged: Boolean(merged_at),
    closedAt: open ? undefined : (closed_at ?? undefined),
    author: user?.login,
    source: sourceOf(pull),
    head: head.sha,
    base: base.ref,
    tip: open ? await readTip(client, base.ref) : base.sha,
    changedFiles: changed_files ?? undefined,
    defaultBranch: base.repo?.default_branch,
    inPersonalRepository: base.repo?.owner?.type === 'User',
    inPrivateRepository: base.repo?.private === true,
    isQueued: false,
    comments,
    ...reviews,
  };
}

export async function readPull(client: Client, number: number): Promise<HostPull> {
  const what = `read pull request ${number}`;
  const reply = await graphql(client, what, PullReply, PULL, { number });
  if (!reply) return readPullThroughRest(client, number);
  const { pullRequest: pull, ...repository } = reply.repository;
  const owner = pull.headRepositoryOwner?.login;
  const open = pull.state === 'OPEN';
  const tip = open ? pull.baseRef?.target : pull.baseRefOid;
  if (!tip) throw new ForgeFailure(what, `its base branch ${quote(pull.baseRefName)} cannot be read`, 404);
  return {
    number,
    open,
    merged: pull.state === 'MERGED',
    closedAt: open ? undefined : (pull.closedAt ?? undefined),
    author: pull.author?.login,
    source: owner ? { owner, branch: pull.headRefName } : undefined,
    commits: pull.commits.some(({ id }) => id === pull.headRefOid) ? pull.commits : undefined,
    sharingHead: pull.last[0]?.commit.associatedPullRequests?.flatMap((other) =>
      other?.state === 'OPEN' && other.repository.id === repository.id
        ? { number: other.number, head: other.headRefOid }
        : [],
    ),
    head: pull.headRefOid,
    base: pull.baseRefName,
    tip,
    changedFiles: pull.changedFiles,
    defaultBranch: repository.defaultBranchRef?.name,
    directlyBelow: pull.baseRef?.associatedPullRequests.flatMap((below) =>
      below && !below.isCrossRepository
        ? { number: below.number, head: below.headRefOid, base: below.baseRefName }
        : [],
    ),
    inPersonalRepository: !repository.isInOrganization,
    inPrivateRepository: repository.isPrivate,
    isQueued: pull.isInMergeQueue,
    viewer: reply.viewer.login,
    comments: await readComments(client, number, pull.comments),
    ...(await readReviews(client, number, pull.reviews)),
  };
}

const GLANCE = `state headRefOid baseRef { target { oid } }
  oldest: comments(first: 100) { nodes { body } }
  newest: comments(last: 100) { nodes { body } }`;

const Ref = v.nullable(v.object({ target: CommitOid }));
const Bodies = nodesOf(v.object({ body: v.string() }));
const Glance = v.object({ state: v.string(), headRefOid: Oid, baseRef: Ref, oldest: Bodies, newest: Bodies });

export async function glanceAtPull(client: Client, number: number): Promise<PullGlance> {
  const pull = await queryPull(client, `read pull request ${number}`, Glance, GLANCE, { number });
  if (!pull) return readPull(client, number);
  const { state, headRefOid, baseRef, oldest, newest } = pull;
  return { open: state === 'OPEN', head: headRefOid, tip: baseRef?.target, comments: [...oldest, ...newest] };
}

const MOST_PAUSES = 4;

/** Undefined where it cannot be read, as in a private fork. That is why it has a query of its own. */
async function readHeadBranchTip(client: Client, number: number): Promise<string | undefined> {
  const fields = 'headRef { target { oid } }';
  const request = queryPull(client, 'read the head branch', v.object({ headRef: Ref }), fields, { number });
  return (await unlessFailed(request))?.headRef?.target;
}

/**
 * Just after a push, the API may give the previous head: this reads the pull request again until that is over. An event
 * that is merely late also names another head, but then the branch is not at it, and nothing is waited for.
 */
export async function awaitHead(client: Client, first: HostPull, expected: ExpectedPull): Promise<HostPull> {
  const { head, previousHead } = expected;
  if (!head || !first.open || first.head === head) return first;
  const branchTip = await readHeadBranchTip(client, first.number);
  if (branchTip !== head && previousHead !== first.head) return first;
  let pull = first;
  const isStale = (): boolean => pull.open && pull.head !== head && [first.head, previousHead].includes(pull.head);
  for (let pauses = 0; isStale() && pauses < MOST_PAUSES; pauses++) {
    await sleep(client.retryDelayMs * 2 ** pauses);
    pull = await readPull(client, first.number);
  }
  // A branch can also be pushed back to where it was.
  if (isStale() && branchTip !== pull.head) throw new StaleHeadFailure(first.number, head);
  return pull;
}
