import type { Octokit } from '@octokit/rest';
import * as v from 'valibot';
import { valueAt } from '../../support/json.js';
import { messageOf } from '../../support/refusal.js';
import { shorten } from '../../support/text.js';
import { ForgeFailure, RateLimitFailure } from '../failure.js';
import type { Branch, Comparison, Label, NewCommit, Pull, Quota } from '../forge.js';
import type { Shape } from './shapes.js';
import { RateLimited, type RetryPolicy, retryingFetch } from './transport.js';

export interface Connection {
  /** It has been through `parseBaseUrl`. */
  apiUrl: string;
  retryPolicy: RetryPolicy;
}

/** What a host with GitHub's API does in its own way. */
export interface Host {
  graphqlUrlBeside: (apiUrl: string) => string | undefined;
  pullPath: (number: number) => string;
  /** It can send a blob's bytes without base64. */
  hasRawBlobs?: boolean;
  /** Gives its replies the shape of GitHub's. */
  translateReplies?: (octokit: Client['octokit']) => void;
  /** Where a pull request left its base branch, and what that has changed since. */
  compareWithBase: (client: Client, pull: Pull) => Promise<Omit<Comparison, 'commits'>>;
  /** The pull requests that brought a commit to the branch whose tip is given. */
  listPullsOfCommit: (client: Client, commit: string, tip: string) => Promise<ClosedPull[]>;
  addLabel: (client: Client, number: number, name: string) => Promise<unknown>;
  /** What stands for a label in a route. */
  labelInPath: (label: Label) => string;
  /** Gives the new commit's id. */
  createCommit: (client: Client, branch: Branch, commit: NewCommit) => Promise<string>;
}

/** The way to one repository's API. */
export interface Client {
  where: { owner: string; repo: string };
  octokit: Pick<Octokit, 'rest' | 'paginate' | 'request' | 'graphql' | 'hook'>;
  host: Host;
  /** The first pause before something is read again. */
  retryDelayMs: number;
  /** Cleared once the server turns out to have no GraphQL. */
  graphqlUrl: string | undefined;
}

/** As much of a pull request as says whether it was merged, and where. */
export const ClosedPull = v.object({
  number: v.number(),
  merged_at: v.nullish(v.string()),
  base: v.object({ repo: v.object({ full_name: v.string() }) }),
});
export type ClosedPull = v.InferOutput<typeof ClosedPull>;

export type OctokitOptions = NonNullable<ConstructorParameters<typeof Octokit>[0]>;

/** Octokit retries as we say, and prints nothing. */
export function octokitOptions({ apiUrl, retryPolicy }: Connection): OctokitOptions {
  const silent = (): void => {};
  const log = { debug: silent, info: silent, warn: silent, error: silent };
  return { baseUrl: apiUrl, userAgent: 'review-rounds', log, request: { fetch: retryingFetch(retryPolicy), log } };
}

/** Follows what each reply says of the rate limits. It costs no request. */
export function watchQuota({ octokit }: Client): () => Quota {
  const quota: Quota = { rest: Infinity, graphql: Infinity, resetAt: 0 };
  const kindOf = (url: string): 'rest' | 'graphql' => (url.endsWith('/graphql') ? 'graphql' : 'rest');
  const note = (url: string, headers: Record<string, unknown>): void => {
    const remaining = Number(headers['x-ratelimit-remaining']);
    if (Number.isNaN(remaining)) return;
    quota[kindOf(url)] = remaining;
    quota.resetAt = Math.max(quota.resetAt, 1000 * Number(headers['x-ratelimit-reset']) || 0);
  };
  octokit.hook.after('request', ({ headers }, { url }) => note(url, headers));
  octokit.hook.error('request', (thrown, { url }) => {
    // A run's only REST reply so far may be that a file is missing.
    if ('response' in thrown && thrown.response) note(url, thrown.response.headers);
    if (thrown.cause instanceof RateLimited) quota[kindOf(url)] = 0;
    throw thrown;
  });
  return () => ({ ...quota });
}

/** Awaits a request and parses its reply. `what` completes "Could not …". */
export async function parseReply<T>(what: string, shape: Shape<T>, request: Promise<unknown>): Promise<T> {
  const reply = await request.catch((thrown: unknown) => Promise.reject(explainFailure(what, thrown)));
  const result = v.safeParse(shape, reply, { abortEarly: true });
  if (result.success) return result.output;
  throw new ForgeFailure(what, `the reply is not as expected at ${v.getDotPath(result.issues[0]) ?? 'its top'}`);
}

export function rest<T>(what: string, shape: Shape<T>, request: Promise<{ data: unknown }>): Promise<T> {
  const body = request.then(({ data }) => data);
  return parseReply(what, shape, body);
}

/** A request whose reply tells us nothing. */
export async function write(what: string, request: Promise<unknown>): Promise<void> {
  await parseReply(what, v.unknown(), request);
}

/** GraphQL is there, but what it was asked about is not. */
export class MissingObject extends ForgeFailure {}

function explainFailure(what: string, thrown: unknown): ForgeFailure {
  if (thrown instanceof ForgeFailure) return thrown;
  const cause = valueAt(thrown, ['cause']);
  if (cause instanceof RateLimited) return new RateLimitFailure(what, cause.message);
  const type = valueAt(thrown, ['errors', 0, 'type']);
  const status = valueAt(thrown, ['response', 'status']) ?? (type === 'FORBIDDEN' ? 403 : undefined);
  const said = valueAt(thrown, ['errors', 0, 'message']) ?? valueAt(thrown, ['response', 'data', 'message']);
  const detail = shorten(typeof said === 'string' ? said : messageOf(thrown), 200).replace(/\.$/, '');
  if (typeof status === 'number')
    return new ForgeFailure(what, `GitHub answered ${status}${typeof said === 'string' ? ` (${detail})` : ''}`, status);
  if (type === 'NOT_FOUND') return new MissingObject(what, detail, 404);
  return new ForgeFailure(what, detail || 'the connection failed');
}
