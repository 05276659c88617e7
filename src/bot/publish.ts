import { type Comment, deleteComment, updateComment } from '../forge/github/comments.js';
import { failedWith, GitHubFailure } from '../forge/github/failure.js';
import { type Status, type StoredStatus, writeStatus } from '../forge/github/statuses.js';
import type { Report } from '../gate/report-schema.js';
import { statusDescriptionOf } from '../report/headline.js';
import type { Bot } from './bot.js';
import { saysTheSame } from './comment-body.js';
import type { Ledger } from './ledger.js';
import { postOnce } from './post-once.js';

export interface Commented {
  comment?: Comment;
  wrote: boolean;
  /** A comment that cannot be written does not stop the status. */
  failure?: GitHubFailure;
}

/** Brings our one comment up to date, and removes our doubles. */
export async function publishComment(
  bot: Bot,
  number: number,
  { report: existing, doubles }: Ledger,
  body: string | undefined,
): Promise<Commented> {
  const result: Commented = { comment: existing, wrote: false };
  try {
    if (body !== undefined && !(existing && saysTheSame(existing.body, body))) {
      result.comment =
        (existing && (await updateComment(bot.repo, existing.id, body))) ?? (await postOnce(bot, number, body));
      result.wrote = true;
    }
    // Only now, because a double may have held state that the oldest lacked.
    await Promise.all(doubles.map(({ id }) => deleteComment(bot.repo, id)));
    return result;
  } catch (thrown) {
    if (!(thrown instanceof GitHubFailure)) throw thrown;
    return { ...result, failure: thrown };
  }
}

const STATES: Record<Report['gate'], Status['state']> = { pass: 'success', blocked: 'failure', error: 'error' };

export type Delivery = 'written' | 'unchanged' | 'read-only';

export async function publishStatus(
  bot: Bot,
  commit: string,
  report: Report,
  url: string | undefined,
  present?: StoredStatus,
): Promise<Delivery> {
  const status = { state: STATES[report.gate], description: statusDescriptionOf(report), url };
  const isCurrent =
    present?.state === status.state &&
    present.description === status.description &&
    saysTheSame(present.url ?? '', url ?? '');
  if (isCurrent) return 'unchanged';
  try {
    await writeStatus(bot.repo, commit, bot.settings.context, status);
    return 'written';
  } catch (thrown) {
    // GitHub hides a private repository's statuses from a token that may not write them.
    if (failedWith(thrown, 403, 404)) return 'read-only';
    throw thrown;
  }
}
