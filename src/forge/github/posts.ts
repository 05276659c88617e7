import * as v from 'valibot';
import type { Comment } from '../forge.js';

// What a comment and a pull request review have in common.

type Post = Pick<Comment, 'id' | 'body' | 'url' | 'author' | 'byBot' | 'byMember'>;

const MEMBERS = ['OWNER', 'MEMBER', 'COLLABORATOR'];

export const POST_FIELDS = 'fullDatabaseId body url lastEditedAt authorAssociation author { __typename login }';

export const PostNode = v.object({
  fullDatabaseId: v.pipe(v.union([v.string(), v.number()]), v.transform(Number), v.safeInteger()),
  body: v.string(),
  url: v.string(),
  lastEditedAt: v.nullable(v.string()),
  authorAssociation: v.nullish(v.string(), ''),
  author: v.nullable(v.object({ __typename: v.string(), login: v.string() })),
});

export function postOfNode(node: v.InferOutput<typeof PostNode>): Post & { edited: boolean } {
  const { fullDatabaseId: id, body, url, lastEditedAt, authorAssociation, author } = node;
  const byBot = author?.__typename === 'Bot';
  return {
    id,
    body,
    url,
    author: byBot ? author.login.replace(/(\[bot\])?$/, '[bot]') : author?.login,
    byBot,
    byMember: MEMBERS.includes(authorAssociation),
    edited: lastEditedAt !== null,
  };
}

export const RestPost = v.object({
  id: v.number(),
  body: v.nullish(v.string(), ''),
  html_url: v.string(),
  author_association: v.nullish(v.string(), ''),
  user: v.nullish(v.object({ login: v.string(), type: v.optional(v.string()) })),
});

export function postOfRest({
  id,
  body,
  html_url: url,
  author_association,
  user,
}: v.InferOutput<typeof RestPost>): Post {
  const byMember = MEMBERS.includes(author_association);
  return { id, body, url, author: user?.login, byBot: user?.type === 'Bot', byMember };
}
