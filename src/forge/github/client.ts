import type { Octokit } from '@octokit/core';
import * as v from 'valibot';
import { valueAt } from '../../support/json.js';
import { messageOf } from '../../support/refusal.js';
import { shorten } from '../../support/text.js';
import { ForgeFailure, failedWith, RateLimitFailure } from '../failure.js';
import type { Branch, Comparison, Label, NewCommit, Pull } from '../forge.js';
import { RateLimited, type RetryPolicy, retryingFetch } from './transport.js';

export interface Connection {
  apiUrl: string;
  retryPolicy: RetryPolicy;
}

/** What a host with GitHub's API does in its own way. */
export interface Host {
  graphqlUrlBeside: (apiUrl: string) => string | undefined;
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
  octokit: Pick<Octokit, 'request' | 'graphql' | 'hook'>;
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

/** Every request goes through our own transport, and Octokit prints nothing. */
export function octokitOptions({
  apiUrl,
  retryPolicy,
}: Connection): NonNullable<ConstructorParameters<typeof Octokit>[0]> {
  const silent = (): void => {};
  const log = { debug: silent, info: silent, warn: silent, error: silent };
  // Octokit's own JSON parser overflows the stack on a string of some megabytes, such as a large blob.
  const request = { fetch: retryingFetch(retryPolicy), log, parseSuccessResponseBody: false };
  return { baseUrl: apiUrl, userAgent: 'review-rounds', log, request };
}

/** Awaits a request and parses its reply. `what` completes "Could not …". */
export async function parsed<T>(
  what: string,
  shape: v.GenericSchema<unknown, T>,
  request: Promise<unknown>,
): Promise<T> {
  const reply = await request.catch((thrown: unknown) => Promise.reject(failureOf(what, thrown)));
  const result = v.safeParse(shape, reply, { abortEarly: true });
  if (result.success) return result.output;
  throw new ForgeFailure(what, `the reply is not as expected at ${v.getDotPath(result.issues[0]) ?? 'its top'}`);
}

export function rest<T>(
  what: string,
  shape: v.GenericSchema<unknown, T>,
  request: Promise<{ data: unknown }>,
): Promise<T> {
  return parsed(
    what,
    shape,
    request.then(({ data }) => data),
  );
}

const MOST_PAGES = 1000;

/** Every page of a list. A list that cannot be read to its end is a failure: nothing is judged on a part. */
export async function allPages<T>(
  what: string,
  entry: v.GenericSchema<unknown, T>,
  get: (page: { per_page: number; page: number }) => Promise<unknown>,
): Promise<T[]> {
  const Page = v.object({ data: v.array(entry), headers: v.object({ link: v.optional(v.string(), '') }) });
  const entries: T[] = [];
  for (let page = 1; page <= MOST_PAGES; page++) {
    const { data, headers } = await parsed(what, Page, get({ per_page: 100, page }));
    entries.push(...data);
    if (!/rel="next"/.test(headers.link)) return entries;
  }
  throw new ForgeFailure(what, `the list has more than ${MOST_PAGES} pages`);
}

/** GraphQL is there, but what it was asked about is not. */
class MissingObject extends ForgeFailure {}

/** Undefined where the server has no GraphQL: the caller then asks through REST. */
export async function graphql<T>(
  client: Client,
  what: string,
  shape: v.GenericSchema<unknown, T>,
  query: string,
  variables: object = {},
): Promise<T | undefined> {
  if (!client.graphqlUrl) return undefined;
  const request = client.octokit.graphql({
    url: client.graphqlUrl,
    query,
    owner: client.where.owner,
    name: client.where.repo,
    ...variables,
  });
  try {
    return await parsed(what, shape, request);
  } catch (thrown) {
    if (thrown instanceof MissingObject || !failedWith(thrown, 404, 405)) throw thrown;
    client.graphqlUrl = undefined;
    return undefined;
  }
}

function failureOf(what: string, thrown: unknown): ForgeFailure {
  if (thrown instanceof ForgeFailure) return thrown;
  const cause = valueAt(thrown, ['cause']);
  if (cause instanceof RateLimited) return new RateLimitFailure(what, cause.message);
  const status =
    valueAt(thrown, ['response', 'status']) ??
    (valueAt(thrown, ['errors', 0, 'type']) === 'FORBIDDEN' ? 403 : undefined);
  const said = valueAt(thrown, ['errors', 0, 'message']) ?? valueAt(thrown, ['response', 'data', 'message']);
  const detail = shorten(typeof said === 'string' ? said : messageOf(thrown), 200).replace(/\.$/, '');
  if (typeof status === 'number')
    return new ForgeFailure(what, `GitHub answered ${status}${typeof said === 'string' ? ` (${detail})` : ''}`, status);
  if (valueAt(thrown, ['errors', 0, 'type']) === 'NOT_FOUND') return new MissingObject(what, detail, 404);
  return new ForgeFailure(what, detail || 'the connection failed');
}
