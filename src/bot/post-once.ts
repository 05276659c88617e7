import { type Comment, createComment, readComments } from '../forge/github/comments.js';
import { GitHubFailure } from '../forge/github/failure.js';
import type { Bot } from './bot.js';
import { sameLogin } from './ledger.js';

const ATTEMPTS = 3;

/** What a comment is for: its marker without the stored data. */
function purposeOf(body: string): string | undefined {
  return /^<!-- .*? (?=state=|receipt=|-->)/.exec(body.slice(0, 1500))?.[0];
}

/** Creates a marked comment. A create that fails may still have been stored, so it looks before it tries again. */
export async function postOnce({ repo }: Bot, number: number, body: string): Promise<Comment> {
  for (let attempt = 1; ; attempt++) {
    try {
      const created = await createComment(repo, number, body);
      // GitHub's word on who wrote it outranks what we assumed.
      repo.self = created.author ?? repo.self;
      return created;
    } catch (thrown) {
      if (!(thrown instanceof GitHubFailure) || (thrown.status ?? 500) < 500) throw thrown;
      const comments = await readComments(repo, number);
      const stored = comments.findLast(
        (comment) => sameLogin(comment.author, repo.self) && purposeOf(comment.body) === purposeOf(body),
      );
      if (stored) return stored;
      if (attempt === ATTEMPTS) throw thrown;
    }
  }
}
