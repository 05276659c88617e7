import * as v from 'valibot';
import { ForgeFailure } from '../failure.js';
import type { PullReview } from '../forge.js';
import type { Client } from './client.js';
import { allPages, graphql } from './client.js';

// GitHub's own reviews of a pull request: approvals, requests for changes, and the text sent with them.

export const REVIEW_FIELDS =
  'pageInfo { hasNextPage endCursor } nodes { fullDatabaseId body url state submittedAt lastEditedAt author { __typename login } }';

export const ReviewPage = v.object({
  pageInfo: v.object({ hasNextPage: v.boolean(), endCursor: v.nullable(v.string()) }),
  nodes: v.array(
    v.object({
      fullDatabaseId: v.pipe(v.union([v.string(), v.number()]), v.transform(Number), v.safeInteger()),
      body: v.string(),
      url: v.string(),
      state: v.string(),
      submittedAt: v.nullable(v.string()),
      lastEditedAt: v.nullable(v.string()),
      author: v.nullable(v.object({ __typename: v.string(), login: v.string() })),
    }),
  ),
});
type ReviewPage = v.InferOutput<typeof ReviewPage>;

const RestReview = v.object({
  id: v.number(),
  body: v.nullish(v.string(), ''),
  html_url: v.string(),
  state: v.string(),
  submitted_at: v.nullish(v.string()),
  /** Only Gitea has it. It also moves when a pending review is submitted or a review is dismissed. */
  updated_at: v.nullish(v.string()),
  user: v.nullish(v.object({ login: v.string(), type: v.optional(v.string()) })),
});

const MORE_REVIEWS = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviews(first: 100, after: $after) { ${REVIEW_FIELDS} } } }
}`;

const MoreReviews = v.object({ repository: v.object({ pullRequest: v.object({ reviews: ReviewPage }) }) });

function submittedIn({ nodes }: ReviewPage): PullReview[] {
  return nodes.flatMap(({ fullDatabaseId: id, body, url, state, submittedAt, lastEditedAt, author }) => {
    if (state === 'PENDING' || !submittedAt) return [];
    const byBot = author?.__typename === 'Bot';
    const login = byBot ? author.login.replace(/(\[bot\])?$/, '[bot]') : author?.login;
    return [
      { id, body, url, author: login, byBot, edited: lastEditedAt !== null, submittedAt: Date.parse(submittedAt) },
    ];
  });
}

async function readThroughRest({ octokit, where }: Client, number: number, what: string): Promise<PullReview[]> {
  const reviews = await allPages(what, RestReview, (page) =>
    octokit.request('GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews', {
      ...where,
      pull_number: number,
      ...page,
    }),
  );
  return reviews.flatMap(({ id, body, html_url: url, state, submitted_at, updated_at, user }): PullReview[] => {
    if (state === 'PENDING' || !submitted_at) return [];
    const edited = updated_at === submitted_at ? false : 'unknown';
    return [
      {
        id,
        body,
        url,
        author: user?.login,
        byBot: user?.type === 'Bot',
        edited,
        submittedAt: Date.parse(submitted_at),
      },
    ];
  });
}

/** The submitted reviews. `first` is their first page, where a query has brought it along. */
export async function readReviews(client: Client, number: number, first?: ReviewPage): Promise<PullReview[]> {
  const what = `read the reviews of pull request ${number}`;
  const reviews = first ? submittedIn(first) : [];
  for (let info = first?.pageInfo; !info || info.hasNextPage; ) {
    const reply = await graphql(client, what, MoreReviews, MORE_REVIEWS, { number, after: info?.endCursor });
    if (!reply) return readThroughRest(client, number, what);
    const page = reply.repository.pullRequest.reviews;
    if (page.pageInfo.hasNextPage && page.pageInfo.endCursor === info?.endCursor)
      throw new ForgeFailure(what, 'the list does not advance');
    reviews.push(...submittedIn(page));
    info = page.pageInfo;
  }
  return reviews;
}
