import * as v from 'valibot';
import { sameText } from '../../support/text.js';
import { isHostFault, unlessFailed, unlessStatus } from '../failure.js';
import type { Pull, PullReview } from '../forge.js';
import { type Client, rest, write } from './client.js';
import { graphql, queryPull } from './graphql.js';
import { allNodes, readPages } from './lists.js';
import type { HostComment } from './posts.js';
import {
  COMMENT_FIELDS,
  CommentPage,
  REVIEW_FIELDS,
  RestComment,
  RestLineComment,
  RestReview,
  ReviewPage,
} from './posts.js';
import type { Shape } from './shapes.js';

/** One page of a pull request's comments or reviews. */
async function readPage<T>(
  client: Client,
  what: string,
  page: Shape<T>,
  list: string,
  variables: { number: number; after?: string | null },
): Promise<T | undefined> {
  return (await queryPull(client, what, v.object({ page }), `page: ${list}`, variables))?.page;
}

/** All of a pull request's comments, oldest first. `first` is their first page, where a query has brought it along. */
export async function readComments(client: Client, number: number, first?: CommentPage): Promise<HostComment[]> {
  const { octokit, where } = client;
  const what = `read the comments of pull request ${number}`;
  const list = `comments(first: 100, after: $after) { ${COMMENT_FIELDS} }`;
  const nodes = await allNodes(what, first, (after) => readPage(client, what, CommentPage, list, { number, after }));
  const parameters = { ...where, issue_number: number, per_page: 100 };
  return nodes ?? readPages(what, RestComment, octokit.paginate.iterator(octokit.rest.issues.listComments, parameters));
}

const MOST_REVIEWS_WITH_LINES = 5;

/** Nothing is decided by these, so those that cannot be read are left out. */
export async function readLineComments({ octokit, where }: Client, { number, reviews }: Pull): Promise<PullReview[]> {
  const unread = reviews.filter(({ hasUnreadLines }) => hasUnreadLines).slice(-MOST_REVIEWS_WITH_LINES);
  const lists = unread.map(async ({ id }) => {
    const parameters = { ...where, pull_number: number, review_id: id, per_page: 100 };
    const request = octokit.rest.pulls.listCommentsForReview(parameters);
    return (await unlessFailed(rest('read the comments on lines', v.array(RestLineComment), request))) ?? [];
  });
  return (await Promise.all(lists)).flat();
}

/** The submitted reviews. GraphQL brings their comments on lines along. `first` is as for comments. */
export async function readReviews(
  client: Client,
  number: number,
  first?: ReviewPage,
): Promise<Pick<Pull, 'reviews' | 'lineComments'>> {
  const { octokit, where } = client;
  const what = `read the reviews of pull request ${number}`;
  const list = `reviews(first: 100, after: $after) { ${REVIEW_FIELDS} }`;
  const nodes = await allNodes(what, first, (after) => readPage(client, what, ReviewPage, list, { number, after }));
  const reviews = nodes?.filter((review) => review !== undefined);
  if (reviews) return { reviews, lineComments: reviews.flatMap(({ onLines }) => onLines) };
  const parameters = { ...where, pull_number: number, per_page: 100 };
  const pages = octokit.paginate.iterator(octokit.rest.pulls.listReviews, parameters);
  const listed = await readPages(what, RestReview, pages);
  return { reviews: listed.filter((review) => review !== undefined) };
}

const CREATE_ATTEMPTS = 3;

/** A create that fails may still have been stored, so it looks for the comment before it tries again. */
export async function createComment(
  client: Client,
  number: number,
  body: string,
  isOurs: (author: string | undefined) => boolean,
): Promise<HostComment> {
  for (let attempt = 1; ; attempt++) {
    try {
      const request = client.octokit.rest.issues.createComment({ ...client.where, issue_number: number, body });
      return { ...(await rest('write a comment', RestComment, request)), edited: false };
    } catch (thrown) {
      if (!isHostFault(thrown)) throw thrown;
      const comments = await readComments(client, number);
      const stored = comments.findLast((comment) => isOurs(comment.author) && sameText(comment.body, body));
      if (stored) return stored;
      if (attempt === CREATE_ATTEMPTS) throw thrown;
    }
  }
}

/** Undefined where the comment has been deleted meanwhile. */
export function updateComment({ octokit, where }: Client, id: number, body: string): Promise<HostComment | undefined> {
  const request = octokit.rest.issues.updateComment({ ...where, comment_id: id, body });
  return unlessStatus(rest('update the comment', RestComment, request), 404);
}

const UNHIDE = 'mutation ($nodeId: ID!) { unminimizeComment(input: { subjectId: $nodeId }) { clientMutationId } }';

export async function unhideComment(client: Client, nodeId: string): Promise<void> {
  await graphql(client, 'show the hidden comment again', v.object({}), UNHIDE, { nodeId });
}

export async function deleteComment({ octokit, where }: Client, id: number): Promise<void> {
  const request = octokit.rest.issues.deleteComment({ ...where, comment_id: id });
  await unlessStatus(write('remove a duplicate comment', request), 404);
}
