import { Refusal } from '../support/refusal.js';

const TRY_AGAIN = 'Run it again, or comment "/rounds check".';

const ADVICE: Record<number, string> = {
  401: 'The token is wrong or has expired: supply a valid one.',
  403: 'Give the token the permissions contents: read, pull-requests: write and statuses: write.',
  404: 'Check that it exists, and that the token may read this repository (contents: read, pull-requests: write).',
};

/** A request that came to nothing. `status` is missing where no reply came, and for a rate limit. */
export class ForgeFailure extends Refusal {
  constructor(
    readonly what: string,
    readonly reason: string,
    readonly status?: number,
    advice = ADVICE[status ?? 0] ?? TRY_AGAIN,
  ) {
    super(`Could not ${what}: ${reason}. ${advice}`);
  }
}

/** The rate limit is used up, so no smaller query or other route is tried. */
export class RateLimitFailure extends ForgeFailure {}

/** The host goes on giving a pull request's previous head, in place of `head`. */
export class StaleHeadFailure extends ForgeFailure {
  constructor(
    number: number,
    readonly head: string,
  ) {
    super(`read pull request ${number}`, 'GitHub still gives its previous commit');
  }
}

export function failedWith(thrown: unknown, ...statuses: number[]): boolean {
  return thrown instanceof ForgeFailure && statuses.includes(thrown.status ?? 0);
}

/** The host answered with a 5xx status, or gave no usable reply. */
export function isHostFault(thrown: unknown): boolean {
  return thrown instanceof ForgeFailure && (thrown.status ?? 500) >= 500;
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
export function isTemporary(thrown: unknown): boolean {
  return isHostFault(thrown) || failedWith(thrown, 401) || !(thrown instanceof Refusal);
}

/** The failure as a value, for work whose failure does not stop the run. */
export async function orFailure<T>(request: Promise<T>): Promise<T | ForgeFailure> {
  try {
    return await request;
  } catch (thrown) {
    if (thrown instanceof ForgeFailure) return thrown;
    throw thrown;
  }
}

/** Undefined where the request fails, for what we can do without. */
export async function unlessFailed<T>(request: Promise<T>): Promise<T | undefined> {
  const result = await orFailure(request);
  return result instanceof ForgeFailure ? undefined : result;
}
