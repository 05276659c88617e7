import type { Comment, PullReview } from '../../forge/forge.js';
import type { PostedCommand } from '../commands/command.js';
import { findCommand } from '../commands/find.js';

function commandIn(
  { body, author, byBot, byMember, edited, url }: Comment | PullReview,
  place: Pick<PostedCommand, 'id' | 'order' | 'postedAt'>,
): PostedCommand[] {
  const command = findCommand(body);
  return command ? [{ ...place, command, author, byBot, byMember, edited, url }] : [];
}

/** A review's id says nothing of its place among the comments, so it goes just before the next comment. */
function commandsInReviews(comments: readonly Comment[], reviews: readonly PullReview[]): PostedCommand[] {
  let position = 0;
  return reviews
    .toSorted((a, b) => a.submittedAt - b.submittedAt)
    .flatMap((review) => {
      while ((comments[position]?.createdAt ?? Infinity) <= review.submittedAt) position++;
      const next = comments[position];
      return commandIn(review, {
        id: `review-${review.id}`,
        order: next && next.id - 0.5,
        postedAt: review.submittedAt,
      });
    });
}

/** The commands in comments and in the text of pull request reviews, oldest first. */
export function commandsIn(comments: readonly Comment[], reviews: readonly PullReview[]): PostedCommand[] {
  const inComments = comments.flatMap((comment) =>
    commandIn(comment, { id: String(comment.id), order: comment.id, postedAt: comment.createdAt }),
  );
  const last = Number.MAX_SAFE_INTEGER;
  return [...inComments, ...commandsInReviews(comments, reviews)].sort((a, b) => (a.order ?? last) - (b.order ?? last));
}
