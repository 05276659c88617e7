import * as v from 'valibot';
import type { Comment, PullReview } from '../forge.js';
import { PAGE_INFO, PageInfo } from './lists.js';

// What people write on a pull request, as GraphQL and REST give it: comments, and GitHub's own reviews.

/** A comment before it is known whether it is ours. */
export type HostComment = Omit<Comment, 'ours'>;

const isMember = (association: string): boolean => ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(association);
const Time = v.pipe(v.string(), v.transform(Date.parse));

const POST_FIELDS = 'fullDatabaseId body url lastEditedAt authorAssociation author { __typename login }';
export const COMMENT_NODE_FIELDS = `id isMinimized createdAt ${POST_FIELDS}`;
export const COMMENT_FIELDS = `${PAGE_INFO} nodes { ${COMMENT_NODE_FIELDS} }`;
export const REVIEW_FIELDS = `${PAGE_INFO} nodes { state submittedAt ${POST_FIELDS} }`;

const PostNode = v.object({
  fullDatabaseId: v.pipe(v.union([v.string(), v.number()]), v.transform(Number), v.safeInteger()),
  body: v.string(),
  url: v.string(),
  lastEditedAt: v.nullable(v.string()),
  authorAssociation: v.nullish(v.string(), ''),
  author: v.nullable(v.object({ __typename: v.string(), login: v.string() })),
});

function fromNode(node: v.InferOutput<typeof PostNode>): Omit<HostComment, 'createdAt'> {
  const { fullDatabaseId: id, body, url, lastEditedAt, authorAssociation, author: actor } = node;
  const byBot = actor?.__typename === 'Bot';
  const author = byBot ? actor.login.replace(/(\[bot\])?$/, '[bot]') : actor?.login;
  return { id, body, url, author, byBot, byMember: isMember(authorAssociation), edited: lastEditedAt !== null };
}

export const CommentNode = v.pipe(
  v.object({ ...PostNode.entries, id: v.string(), isMinimized: v.boolean(), createdAt: Time }),
  v.transform(
    (node): HostComment => ({
      ...fromNode(node),
      createdAt: node.createdAt,
      hidden: node.isMinimized ? { nodeId: node.id } : undefined,
    }),
  ),
);

/** Undefined for one that is not submitted yet. */
const ReviewNode = v.pipe(
  v.object({ ...PostNode.entries, state: v.string(), submittedAt: v.nullable(Time) }),
  v.transform(({ state, submittedAt, ...node }): PullReview | undefined =>
    state !== 'PENDING' && submittedAt !== null ? { ...fromNode(node), submittedAt } : undefined,
  ),
);

export const CommentPage = v.object({ pageInfo: PageInfo, nodes: v.array(CommentNode) });
export const ReviewPage = v.object({ pageInfo: PageInfo, nodes: v.array(ReviewNode) });
export type CommentPage = v.InferOutput<typeof CommentPage>;
export type ReviewPage = v.InferOutput<typeof ReviewPage>;

const RestPost = v.object({
  id: v.number(),
  body: v.nullish(v.string(), ''),
  html_url: v.string(),
  author_association: v.nullish(v.string(), ''),
  user: v.nullish(v.object({ login: v.string(), type: v.optional(v.string()) })),
});

function fromRest(post: v.InferOutput<typeof RestPost>): Omit<HostComment, 'createdAt' | 'edited'> {
  const { id, body, html_url: url, author_association, user } = post;
  return { id, body, url, author: user?.login, byBot: user?.type === 'Bot', byMember: isMember(author_association) };
}

// REST names no editor, and its two times can differ on an unedited comment. It is used only without GraphQL.
export const RestComment = v.pipe(
  v.object({ ...RestPost.entries, created_at: Time, updated_at: Time }),
  v.transform(
    ({ created_at: createdAt, updated_at, ...post }): HostComment => ({
      ...fromRest(post),
      createdAt,
      edited: createdAt !== updated_at,
    }),
  ),
);

// Only Gitea has `updated_at`. It also moves when a pending review is submitted or a review is dismissed.
export const RestReview = v.pipe(
  v.object({ ...RestPost.entries, state: v.string(), submitted_at: v.nullish(Time), updated_at: v.nullish(Time) }),
  v.transform(({ state, submitted_at: submittedAt, updated_at, ...post }): PullReview | undefined =>
    state !== 'PENDING' && submittedAt
      ? { ...fromRest(post), edited: updated_at === submittedAt ? false : 'unknown', submittedAt }
      : undefined,
  ),
);
