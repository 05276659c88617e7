import { valueAt } from '../../support/json.js';
import { messageOf, Refusal } from '../../support/refusal.js';
import { shorten } from '../../support/text.js';
import { RateLimited } from './transport.js';

const TRY_AGAIN = 'Run it again, or comment "/rounds check".';

const ADVICE: Record<number, string> = {
  401: 'The token is wrong or has expired: supply a valid one.',
  403: 'Give the token the permissions contents: read, pull-requests: write and statuses: write.',
  404: 'Check that it exists, and that the token may read this repository (contents: read, pull-requests: write).',
};

/** A request that came to nothing. `status` is missing where no reply came, and for a rate limit. */
export class GitHubFailure extends Refusal {
  constructor(
    what: string,
    reason: string,
    readonly status?: number,
    advice = ADVICE[status ?? 0] ?? TRY_AGAIN,
  ) {
    super(`Could not ${what}: ${reason}. ${advice}`);
  }
}

export function failureOf(what: string, thrown: unknown): GitHubFailure {
  if (thrown instanceof GitHubFailure) return thrown;
  const cause = valueAt(thrown, ['cause']);
  if (cause instanceof RateLimited) return new GitHubFailure(what, cause.message);
  const status =
    valueAt(thrown, ['response', 'status']) ??
    (valueAt(thrown, ['errors', 0, 'type']) === 'FORBIDDEN' ? 403 : undefined);
  const said = valueAt(thrown, ['errors', 0, 'message']) ?? valueAt(thrown, ['response', 'data', 'message']);
  const detail = shorten(typeof said === 'string' ? said : messageOf(thrown), 200).replace(/\.$/, '');
  if (typeof status === 'number')
    return new GitHubFailure(
      what,
      `GitHub answered ${status}${typeof said === 'string' ? ` (${detail})` : ''}`,
      status,
    );
  return new GitHubFailure(
    what,
    detail || 'the connection failed',
    undefined,
    valueAt(thrown, ['errors', 0, 'type']) === 'NOT_FOUND' ? ADVICE[404] : TRY_AGAIN,
  );
}

export function failedWith(thrown: unknown, ...statuses: number[]): boolean {
  return thrown instanceof GitHubFailure && statuses.includes(thrown.status ?? 0);
}

/** Undefined where the request is answered with one of these statuses. Any other failure stays a failure. */
export async function unlessStatus<T>(request: Promise<T>, ...statuses: number[]): Promise<T | undefined> {
  try {
    return await request;
  } catch (thrown) {
    if (failedWith(thrown, ...statuses)) return undefined;
    throw thrown;
  }
}

/** Whether the same work could succeed later with nobody changing anything. A token may have expired in mid-run. */
export function mayPass(thrown: unknown): boolean {
  if (thrown instanceof GitHubFailure)
    return thrown.status === undefined || thrown.status === 401 || thrown.status >= 500;
  return !(thrown instanceof Refusal);
}
