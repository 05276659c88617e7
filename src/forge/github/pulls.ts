import * as v from 'valibot';
import { quote } from '../../support/text.js';
import { ForgeFailure } from '../failure.js';
import type { Pull, PullSummary } from '../forge.js';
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
    pullRequest(number: $number) {
      state headRefOid baseRefName baseRefOid changedFiles baseRef { target { oid } } comments(first: 100) { ${COMMENT_FIELDS} }
      reviews(first: 100) { ${REVIEW_FIELDS} }
    }
  }
}`;

const PullReply = v.object({
  viewer: v.object({ login: v.string() }),
  repository: v.object({
    pullRequest: v.object({
      state: v.string(),
      headRefOid: Oid,
      baseRefName: v.string(),
      baseRefOid: Oid,
      changedFiles: v.number(),
      baseRef: v.nullable(v.object({ target: v.object({ oid: Oid }) })),
      comments: CommentPage,
      reviews: ReviewPage,
    }),
  }),
});

const RestPull = v.object({
  number: v.number(),
  state: v.string(),
  merged_at: v.nullish(v.string()),
  head: v.object({ sha: Oid }),
  base: v.object({ ref: v.string(), sha: Oid }),
  changed_files: v.nullish(v.number()),
});

export function readRestPull(client: Client, number: number): Promise<v.InferOutput<typeof RestPull>> {
  return rest(
    `read pull request ${number}`,
    RestPull,
    client.octokit.rest.pulls.get({ ...client.where, pull_number: number }),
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
    viewer: reply.viewer.login,
    comments: await readComments(client, number, comments),
    reviews: await readReviews(client, number, reply.repository.pullRequest.reviews),
  };
}

export async function listOpenPulls(client: Client, filter: { base?: string; head?: string }): Promise<PullSummary[]> {
  const pulls = await allPages('list the open pull requests', RestPull, (page) =>
    client.octokit.rest.pulls.list({ ...client.where, state: 'open', direction: 'asc', ...filter, ...page }),
  );
  return pulls
    .map(({ number, head, base }) => ({ number, head: head.sha, base: base.ref }))
    .filter(({ base }) => base === (filter.base ?? base));
}
