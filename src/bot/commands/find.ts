import type { Comment, PullReview } from '../../forge/forge.js';
import type { PostedCommand } from '../conversation/conversation.js';
import { hintId } from '../conversation/markers.js';
import { findCommand } from './parse.js';

/** A comment, or the text of a pull request review. */
export type Post = Omit<PostedCommand, 'command'> & { body: string };

function toPost(
  { body, author, account, byBot, byMember, edited, url }: Comment | PullReview,
  place: Pick<Post, 'id' | 'order' | 'postedAt' | 'isOnLine'>,
): Post {
  return { ...place, body, author, account, byBot, byMember, edited, url };
}

/** A review's id says nothing of its place among the comments, so it goes just before the next comment. */
function placeReviews(comments: readonly Comment[], reviews: readonly PullReview[]): Post[] {
  let position = 0;
  return reviews
    .toSorted((a, b) => a.submittedAt - b.submittedAt)
    .map((review) => {
      while ((comments[position]?.createdAt ?? Infinity) <= review.submittedAt) position++;
      const next = comments[position];
      return toPost(review, { id: `review-${review.id}`, order: next && next.id - 0.5, postedAt: review.submittedAt });
    });
}

export function oldestFirst(a: Pick<Post, 'order'>, b: Pick<Post, 'order'>): number {
  return (a.order ?? Number.MAX_SAFE_INTEGER) - (b.order ?? Number.MAX_SAFE_INTEGER);
}

/** Oldest first. */
export function listPosts(comments: readonly Comment[], reviews: readonly PullReview[]): Post[] {
  const posts = comments.map((each) => toPost(each, { id: String(each.id), order: each.id, postedAt: each.createdAt }));
  return [...posts, ...placeReviews(comments, reviews)].sort(oldestFirst);
}

function commandIn({ body, ...posted }: Post): PostedCommand[] {
  const command = findCommand(body);
  return command ? [{ ...posted, command }] : [];
}

/** The commands in comments and in the text of pull request reviews, oldest first. */
export function findCommands(comments: readonly Comment[], reviews: readonly PullReview[]): PostedCommand[] {
  return listPosts(comments, reviews).flatMap(commandIn);
}

/** People's commands on lines of the diff. Each is only told where to go. */
export function findCommandsOnLines(lineComments: readonly PullReview[]): PostedCommand[] {
  return lineComments
    .filter(({ byBot }) => !byBot)
    .flatMap((each) =>
      commandIn(toPost(each, { id: hintId(`line-${each.id}`), postedAt: each.submittedAt, isOnLine: true })),
    );
}
