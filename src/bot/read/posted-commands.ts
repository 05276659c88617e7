import type { Comment, PullReview } from '../../forge/forge.js';
import type { PostedCommand } from '../commands/command.js';
import { findCommand } from '../commands/find.js';

/** The commands in comments and in the text of pull request reviews, oldest first. */
export function commandsIn(comments: readonly Comment[], reviews: readonly PullReview[]): PostedCommand[] {
  const inComments = comments.flatMap(({ id, body, author, byBot, edited, url, createdAt }): PostedCommand[] => {
    const command = findCommand(body);
    return command ? [{ id: String(id), order: id, postedAt: createdAt, command, author, byBot, edited, url }] : [];
  });
  const inReviews = reviews
    .toSorted((a, b) => a.submittedAt - b.submittedAt)
    .flatMap(({ id, body, author, byBot, edited, url, submittedAt }): PostedCommand[] => {
      const command = findCommand(body);
      if (!command) return [];
      // A review's id says nothing of its place among the comments, so it goes just before the next comment.
      const next = comments.find(({ createdAt }) => createdAt > submittedAt);
      return [
        {
          id: `review-${id}`,
          order: next && next.id - 0.5,
          postedAt: submittedAt,
          command,
          author,
          byBot,
          edited,
          url,
        },
      ];
    });
  const last = Number.MAX_SAFE_INTEGER;
  return [...inComments, ...inReviews].sort((a, b) => (a.order ?? last) - (b.order ?? last));
}
