import * as v from 'valibot';
import { GitHubFailure, unlessStatus } from './failure.js';
import { allPages, graphql, type Repo, rest } from './repo.js';

export interface Comment {
  id: number;
  body: string;
  url: string;
  /** A bot's login ends in `[bot]`, as in REST. Missing for a deleted account. */
  author?: string;
  byBot: boolean;
  edited: boolean;
}

export const COMMENT_FIELDS =
  'pageInfo { hasNextPage endCursor } nodes { fullDatabaseId body url lastEditedAt author { __typename login } }';

export const CommentPage = v.object({
  pageInfo: v.object({ hasNextPage: v.boolean(), endCursor: v.nullable(v.string()) }),
  nodes: v.array(
    v.pipe(
      v.object({
        fullDatabaseId: v.pipe(v.union([v.string(), v.number()]), v.transform(Number), v.safeInteger()),
        body: v.string(),
        url: v.string(),
        lastEditedAt: v.nullable(v.string()),
        author: v.nullable(v.object({ __typename: v.string(), login: v.string() })),
      }),
      v.transform(({ fullDatabaseId: id, body, url, lastEditedAt, author }): Comment => {
        const byBot = author?.__typename === 'Bot';
        return {
          id,
          body,
          url,
          byBot,
          author: byBot ? author.login.replace(/(\[bot\])?$/, '[bot]') : author?.login,
          edited: lastEditedAt !== null,
        };
      }),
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
    ({ id, body, html_url: url, created_at, updated_at, user }): Comment => ({
      id,
      body,
      url,
      author: user?.login,
      byBot: user?.type === 'Bot',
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
  repo: Repo,
  number: number,
  first?: v.InferOutput<typeof CommentPage>,
): Promise<Comment[]> {
  const what = `read the comments of pull request ${number}`;
  const comments = [...(first?.nodes ?? [])];
  for (let info = first?.pageInfo; !info || info.hasNextPage; ) {
    const reply = await graphql(repo, what, MoreComments, MORE_COMMENTS, { number, after: info?.endCursor });
    if (!reply)
      return allPages(what, RestComment, (page) =>
        repo.octokit.issues.listComments({ ...repo.where, issue_number: number, ...page }),
      );
    const { nodes, pageInfo } = reply.repository.pullRequest.comments;
    if (pageInfo.hasNextPage && pageInfo.endCursor === info?.endCursor)
      throw new GitHubFailure(what, 'the list does not advance');
    comments.push(...nodes);
    info = pageInfo;
  }
  return comments;
}

export async function createComment(repo: Repo, number: number, body: string): Promise<Comment> {
  const created = await rest(
    'write a comment',
    RestComment,
    repo.octokit.issues.createComment({ ...repo.where, issue_number: number, body }),
  );
  return { ...created, edited: false };
}

/** Undefined where the comment has been deleted meanwhile. */
export function updateComment(repo: Repo, id: number, body: string): Promise<Comment | undefined> {
  return unlessStatus(
    rest('update the comment', RestComment, repo.octokit.issues.updateComment({ ...repo.where, comment_id: id, body })),
    404,
  );
}

export async function deleteComment(repo: Repo, id: number): Promise<void> {
  await unlessStatus(
    rest('remove a doubled comment', v.unknown(), repo.octokit.issues.deleteComment({ ...repo.where, comment_id: id })),
    404,
  );
}
