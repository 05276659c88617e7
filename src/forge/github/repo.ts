import { Octokit } from '@octokit/rest';
import * as v from 'valibot';
import { Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import { failureOf, GitHubFailure, unlessStatus } from './failure.js';
import { type RetryPolicy, retryingFetch } from './transport.js';

export interface Connection {
  token: string;
  apiUrl: string;
  /** Worked out from `apiUrl` where it is not given. */
  graphqlUrl?: string;
  retryPolicy: RetryPolicy;
}

/** A handle on one repository, for one run. */
export interface Repo {
  where: { owner: string; repo: string };
  octokit: Octokit;
  /** Cleared once the server turns out to have no GraphQL. */
  graphqlUrl: string | undefined;
  /** The login under which our comments appear, once it is known. */
  self?: string;
  /** Without GraphQL, an installation's token does not say whose it is. */
  selfIsGuessed?: boolean;
}

/** A git object id. These go into queries, URLs and shell commands, so nothing else may pass for one. */
export const Oid = v.pipe(v.string(), v.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/));

export const PullNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(1));

export function baseUrlOf(setting: string, url: string): string {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new Refusal(`${setting} is ${quote(url)}, which is no http or https URL. Correct it.`);
  return url.replace(/\/+$/, '');
}

/** Enterprise Server has `/api/graphql` beside `/api/v3`. Gitea, at `/api/v1`, has none. */
function graphqlUrlBeside(apiUrl: string): string | undefined {
  return apiUrl.endsWith('/api/v1') ? undefined : `${apiUrl.replace(/\/v3$/, '')}/graphql`;
}

export function serverUrlBeside(apiUrl: string): string {
  return /\/api\/v\d$/.test(apiUrl) ? apiUrl.replace(/\/api\/v\d$/, '') : apiUrl.replace('//api.', '//');
}

/** Every request goes through our own transport, and Octokit prints nothing. */
export function octokitOptions({
  apiUrl,
  retryPolicy,
}: Omit<Connection, 'token'>): NonNullable<ConstructorParameters<typeof Octokit>[0]> {
  const silent = (): void => {};
  const log = { debug: silent, info: silent, warn: silent, error: silent };
  // Octokit's own JSON parser overflows the stack on a string of some megabytes, such as a large blob.
  const request = { fetch: retryingFetch(retryPolicy), log, parseSuccessResponseBody: false };
  return { baseUrl: apiUrl, userAgent: 'review-rounds', log, request };
}

/** `apiUrl` has been through `baseUrlOf`. */
export function connect(where: Repo['where'], connection: Connection): Repo {
  const { token, apiUrl, graphqlUrl } = connection;
  const octokit = new Octokit({ ...octokitOptions(connection), auth: token });
  return {
    where,
    octokit,
    graphqlUrl: graphqlUrl ? baseUrlOf('GITHUB_GRAPHQL_URL', graphqlUrl) : graphqlUrlBeside(apiUrl),
  };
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
  throw new GitHubFailure(what, `the reply is not as expected at ${v.getDotPath(result.issues[0]) ?? 'its top'}`);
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
  throw new GitHubFailure(what, `the list has more than ${MOST_PAGES} pages`);
}

/** Undefined where the server has no GraphQL: the caller then asks through REST. */
export async function graphql<T>(
  repo: Repo,
  what: string,
  shape: v.GenericSchema<unknown, T>,
  query: string,
  variables: object = {},
): Promise<T | undefined> {
  if (!repo.graphqlUrl) return undefined;
  const request = repo.octokit.graphql({
    url: repo.graphqlUrl,
    query,
    owner: repo.where.owner,
    name: repo.where.repo,
    ...variables,
  });
  const reply = await unlessStatus(parsed(what, shape, request), 404, 405);
  if (reply === undefined) repo.graphqlUrl = undefined;
  return reply;
}
