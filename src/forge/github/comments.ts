import * as v from 'valibot';
import { sameText } from '../../support/text.js';
import { ForgeFailure, unlessStatus } from '../failure.js';
import type { Comment } from '../forge.js';
import { allPages, type Client, graphql, rest } from './client.js';

/** A comment before it is known whether it is ours. */
export type HostComment = Omit<Comment, 'ours'>;

export const COMMENT_NODE_FIELDS =
  'id fullDatabaseId isMinimized body url createdAt lastEditedAt author { __typename login }';
export const COMMENT_FIELDS = `pageInfo { hasNextPage endCursor } nodes { ${COMMENT_NODE_FIELDS} }`;

export const CommentPage = v.object({
  pageInfo: v.object({ hasNextPage: v.boolean(), endCursor: v.nullable(v.string()) }),
  nodes: v.array(
    v.pipe(
      v.object({
        fullDatabaseId: v.pipe(v.union([v.string(), v.number()]), v.transform(Number), v.safeInteger()),
        id: v.string(),
        isMinimized: v.boolean(),
        body: v.string(),
        url: v.string(),
        createdAt: v.string(),
        lastEditedAt: v.nullable(v.string()),
        author: v.nullable(v.object({ __typename: v.string(), login: v.string() })),
      }),
      v.transform(
        ({ id: nodeId, fullDatabaseId: id, isMinimized, body, url, createdAt, lastEditedAt, author }): HostComment => {
          const byBot = author?.__typename === 'Bot';
          return {
            id,
            body,
            url,
            byBot,
            author: byBot ? author.login.replace(/(\[bot\])?$/, '[bot]') : author?.login,
            createdAt: Date.parse(createdAt),
            edited: lastEditedAt !== null,
            hidden: isMinimized ? { nodeId } : undefined,
          };
        },
      ),
    ),
  ),
});

// REST names no editor, and its two times can differ on an unedited comment. It is used only without GraphQL.
const RestComment = v.pipe(
  v.object({
    id: v.number(),
    body: v.nullish(v.string(), ''),
    html_url: v.string(),
    created_at: v.string(),
    updated_at: v.string(),
    user: v.nullish(v.object({ login: v.string(), type: v.optional(v.string()) })),
  }),
  v.transform(
    ({ id, body, html_url: url, created_at, updated_at, user }): HostComment => ({
      id,
      body,
      url,
      author: user?.login,
      byBot: user?.type === 'Bot',
      createdAt: Date.parse(created_at),
      edited: created_at !== updated_at,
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
  const comments = [...(first?.nodes ?? [])];
  for (let info = first?.pageInfo; !info || info.hasNextPage; ) {
    const reply = await graphql(client, what, MoreComments, MORE_COMMENTS, { number, after: info?.endCursor });
    if (!reply)
      return allPages(what, RestComment, (page) =>
        client.octokit.request('GET /repos/{owner}/{repo}/issues/{issue_number}/comments', {
          ...client.where,
          issue_number: number,
          ...page,
        }),
      );
    const { nodes, pageInfo } = reply.repository.pullRequest.comments;
    if (pageInfo.hasNextPage && pageInfo.endCursor === info?.endCursor)
      throw new ForgeFailure(what, 'the list does not advance');
    comments.push(...nodes);
    info = pageInfo;
  }
  return comments;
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
