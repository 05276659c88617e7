import * as v from 'valibot';
import { sameText } from '../../support/text.js';
import { ForgeFailure, unlessStatus } from '../failure.js';
import type { Comment } from '../forge.js';
import { allPages, type Client, graphql, rest } from './client.js';
import { allNodes, PAGE_INFO, PageInfo } from './graphql-pages.js';
import { POST_FIELDS, PostNode, postOfNode, postOfRest, RestPost } from './posts.js';

/** A comment before it is known whether it is ours. */
export type HostComment = Omit<Comment, 'ours'>;

export const COMMENT_NODE_FIELDS = `id isMinimized createdAt ${POST_FIELDS}`;
export const COMMENT_FIELDS = `${PAGE_INFO} nodes { ${COMMENT_NODE_FIELDS} }`;

export const CommentNode = v.pipe(
  v.object({ ...PostNode.entries, id: v.string(), isMinimized: v.boolean(), createdAt: v.string() }),
  v.transform(
    (node): HostComment => ({
      ...postOfNode(node),
      createdAt: Date.parse(node.createdAt),
      hidden: node.isMinimized ? { nodeId: node.id } : undefined,
    }),
  ),
);

export const CommentPage = v.object({ pageInfo: PageInfo, nodes: v.array(CommentNode) });

// REST names no editor, and its two times can differ on an unedited comment. It is used only without GraphQL.
const RestComment = v.pipe(
  v.object({ ...RestPost.entries, created_at: v.string(), updated_at: v.string() }),
  v.transform(
    (comment): HostComment => ({
      ...postOfRest(comment),
      createdAt: Date.parse(comment.created_at),
      edited: comment.created_at !== comment.updated_at,
    }),
  ),
);

const MORE_COMMENTS = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { comments(first: 100, after: $after) { ${COMMENT_FIELDS} } } }
}`;

const MoreComments = v.object({ repository: v.object({ pullRequest: v.object({ comments: CommentPage }) }) });

/** All of a pull request's comments, oldest first. `first` is their first page, where a query has brought it along. */
export async function readComments(
  client: Client,
  number: number,
  first?: v.InferOutput<typeof CommentPage>,
): Promise<HostComment[]> {
  const what = `read the comments of pull request ${number}`;
  const comments = await allNodes(what, first, async (after) => {
    const reply = await graphql(client, what, MoreComments, MORE_COMMENTS, { number, after });
    return reply?.repository.pullRequest.comments;
  });
  if (comments) return comments;
  return allPages(what, RestComment, (page) =>
    client.octokit.request('GET /repos/{owner}/{repo}/issues/{issue_number}/comments', {
      ...client.where,
      issue_number: number,
      ...page,
    }),
  );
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
      const request = client.octokit.request('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', {
        ...client.where,
        issue_number: number,
        body,
      });
      return { ...(await rest('write a comment', RestComment, request)), edited: false };
    } catch (thrown) {
      if (!(thrown instanceof ForgeFailure) || (thrown.status ?? 500) < 500) throw thrown;
      const comments = await readComments(client, number);
      const stored = comments.findLast((comment) => isOurs(comment.author) && sameText(comment.body, body));
      if (stored) return stored;
      if (attempt === CREATE_ATTEMPTS) throw thrown;
    }
  }
}

/** Undefined where the comment has been deleted meanwhile. */
export function updateComment(client: Client, id: number, body: string): Promise<HostComment | undefined> {
  return unlessStatus(
    rest(
      'update the comment',
      RestComment,
      client.octokit.request('PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', {
        ...client.where,
        comment_id: id,
        body,
      }),
    ),
    404,
  );
}

const UNHIDE = 'mutation ($nodeId: ID!) { unminimizeComment(input: { subjectId: $nodeId }) { clientMutationId } }';

export async function unhideComment(client: Client, nodeId: string): Promise<void> {
  await graphql(client, 'show the hidden comment again', v.object({}), UNHIDE, { nodeId });
}

export async function deleteComment(client: Client, id: number): Promise<void> {
  await unlessStatus(
    rest(
      'remove a duplicate comment',
      v.unknown(),
      client.octokit.request('DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}', {
        ...client.where,
        comment_id: id,
      }),
    ),
    404,
  );
}
