import * as v from 'valibot';
import { sameLogin } from '../../support/text.js';
import type { Comment, PullReview } from '../forge.js';
import { PAGE_INFO, PageInfo } from './lists.js';
import { nodesOf, Time } from './shapes.js';

// What people write on a pull request, as GraphQL and REST give it: comments, and GitHub's own reviews.

/** A comment before it is known whether it is ours. */
export type HostComment = Omit<Comment, 'ours'>;

const isMember = (association: string): boolean => ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(association);

const POST_FIELDS =
  'fullDatabaseId body url lastEditedAt authorAssociation author { __typename login ... on User { databaseId } }';
export const COMMENT_NODE_FIELDS = `id isMinimized createdAt ${POST_FIELDS}`;
export const COMMENT_FIELDS = `${PAGE_INFO} nodes { ${COMMENT_NODE_FIELDS} }`;
export const REVIEW_FIELDS = `${PAGE_INFO} nodes { state submittedAt ${POST_FIELDS} comments(first: 100) { nodes { ${POST_FIELDS} } } }`;

const PostNode = v.object({
  fullDatabaseId: v.pipe(v.union([v.string(), v.number()]), v.transform(Number), v.safeInteger()),
  body: v.string(),
  url: v.string(),
  lastEditedAt: v.nullable(v.string()),
  authorAssociation: v.nullish(v.string(), ''),
  author: v.nullable(v.object({ __typename: v.string(), login: v.string(), databaseId: v.nullish(v.number()) })),
});

function fromNode(node: v.InferOutput<typeof PostNode>): Omit<HostComment, 'createdAt'> {
  const { fullDatabaseId: id, body, url, lastEditedAt, authorAssociation, author: actor } = node;
  const byBot = actor?.__typename === 'Bot';
  const author = byBot ? actor.login.replace(/(\[bot\])?$/, '[bot]') : actor?.login;
  const account = actor?.databaseId ?? undefined;
  return {
    id,
    body,
    url,
    author,
    account,
    byBot,
    byMember: isMember(authorAssociation),
    edited: lastEditedAt !== null,
  };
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

/** A submitted review, with its comments on lines. */
type HostReview = PullReview & { onLines: PullReview[] };

/** Undefined for one that is not submitted yet. */
const ReviewNode = v.pipe(
  v.object({
    ...PostNode.entries,
    state: v.string(),
    submittedAt: v.nullable(Time),
    comments: nodesOf(v.nullable(PostNode)),
  }),
  v.transform(({ state, submittedAt, comments, ...node }): HostReview | undefined => {
    if (state === 'PENDING' || submittedAt === null) return undefined;
    const onLines = comments.flatMap((comment) => (comment ? { ...fromNode(comment), submittedAt } : []));
    return { ...fromNode(node), submittedAt, onLines };
  }),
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
  user: v.nullish(v.object({ login: v.string(), id: v.optional(v.number()), type: v.optional(v.string()) })),
});

function fromRest(post: v.InferOutput<typeof RestPost>): Omit<HostComment, 'createdAt' | 'edited'> {
  const { id, body, html_url: url, author_association, user } = post;
  // Every deleted account is shown as the same "ghost".
  const account = sameLogin(user?.login, 'ghost') ? undefined : user?.id;
  return {
    id,
    body,
    url,
    author: user?.login,
    account,
    byBot: user?.type === 'Bot',
    byMember: isMember(author_association),
  };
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

// Only Gitea has `comments_count` and `updated_at`, which also moves when a pending review is submitted or a review is dismissed.
export const RestReview = v.pipe(
  v.object({
    ...RestPost.entries,
    state: v.string(),
    submitted_at: v.nullish(Time),
    updated_at: v.nullish(Time),
    comments_count: v.nullish(v.number()),
  }),
  v.transform(
    ({ state, submitted_at: submittedAt, updated_at, comments_count: count, ...post }): PullReview | undefined => {
      if (state === 'PENDING' || !submittedAt) return undefined;
      // A reply on a line makes a review without text.
      const hasUnreadLines = Boolean(count ?? (state === 'COMMENTED' && !post.body));
      return { ...fromRest(post), edited: updated_at === submittedAt ? false : 'unknown', submittedAt, hasUnreadLines };
    },
  ),
);

export const RestLineComment = v.pipe(
  v.object({ ...RestPost.entries, created_at: Time }),
  v.transform(
    ({ created_at: submittedAt, ...post }): PullReview => ({ ...fromRest(post), edited: 'unknown', submittedAt }),
  ),
);
