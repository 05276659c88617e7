import * as v from 'valibot';
import type { PullReview } from '../forge.js';
import type { Client } from './client.js';
import { allPages, graphql } from './client.js';
import { allNodes, PAGE_INFO, PageInfo } from './graphql-pages.js';
import { POST_FIELDS, PostNode, postOfNode, postOfRest, RestPost } from './posts.js';

// GitHub's own reviews of a pull request: approvals, requests for changes, and the text sent with them.

export const REVIEW_FIELDS = `${PAGE_INFO} nodes { state submittedAt ${POST_FIELDS} }`;

export const ReviewPage = v.object({
  pageInfo: PageInfo,
  nodes: v.array(v.object({ ...PostNode.entries, state: v.string(), submittedAt: v.nullable(v.string()) })),
});
type ReviewPage = v.InferOutput<typeof ReviewPage>;

const RestReview = v.object({
  ...RestPost.entries,
  state: v.string(),
  submitted_at: v.nullish(v.string()),
  /** Only Gitea has it. It also moves when a pending review is submitted or a review is dismissed. */
  updated_at: v.nullish(v.string()),
});

const MORE_REVIEWS = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviews(first: 100, after: $after) { ${REVIEW_FIELDS} } } }
}`;

const MoreReviews = v.object({ repository: v.object({ pullRequest: v.object({ reviews: ReviewPage }) }) });

async function readThroughRest({ octokit, where }: Client, number: number, what: string): Promise<PullReview[]> {
  const reviews = await allPages(what, RestReview, (page) =>
    octokit.request('GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews', {
      ...where,
      pull_number: number,
      ...page,
    }),
  );
  return reviews.flatMap((review): PullReview[] => {
    const { state, submitted_at, updated_at } = review;
    if (state === 'PENDING' || !submitted_at) return [];
    const edited = updated_at === submitted_at ? false : 'unknown';
    return [{ ...postOfRest(review), edited, submittedAt: Date.parse(submitted_at) }];
  });
}

/** The submitted reviews. `first` is their first page, where a query has brought it along. */
export async function readReviews(client: Client, number: number, first?: ReviewPage): Promise<PullReview[]> {
  const what = `read the reviews of pull request ${number}`;
  const nodes = await allNodes(what, first, async (after) => {
    const reply = await graphql(client, what, MoreReviews, MORE_REVIEWS, { number, after });
    return reply?.repository.pullRequest.reviews;
  });
  if (!nodes) return readThroughRest(client, number, what);
  return nodes.flatMap((node) =>
    node.state !== 'PENDING' && node.submittedAt
      ? { ...postOfNode(node), submittedAt: Date.parse(node.submittedAt) }
      : [],
  );
}
