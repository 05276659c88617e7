import * as v from 'valibot';
import { chunks } from '../../support/collections.js';
import { ForgeFailure, isHostFault, RateLimitFailure } from '../failure.js';
import { type Client, parseReply } from './client.js';
import type { Shape } from './shapes.js';

// What takes more than one request: REST's pages, GraphQL's pages, and batches.

const MOST_PAGES = 1000;

/** Octokit's paging takes an empty body for an empty list, and follows a link to any host. This stops both. */
export function guardPaging(octokit: Client['octokit']): void {
  octokit.hook.after('request', ({ data, headers }, { url }) => {
    // Only paging asks for a whole URL with a query.
    const [, list] = /^(http[^?]+)\?/.exec(url) ?? [];
    if (!list) return;
    if (!Array.isArray(data)) throw new Error('the reply is not as expected at its top');
    headers.link = headers.link?.replace(/<[^<>?]*\?/g, () => `<${list}?`);
  });
}

/**
 * Reads the pages of `octokit.paginate.iterator` to the end, or until `isEnough`. If a page fails, the whole list does:
 * nothing is judged on a part.
 */
export async function readPages<T>(
  what: string,
  entry: Shape<T>,
  pages: AsyncIterable<unknown>,
  isEnough?: (soFar: readonly T[]) => boolean,
): Promise<T[]> {
  const Step = v.object({ value: v.optional(v.object({ url: v.optional(v.string()), data: v.array(entry) })) });
  const iterator = pages[Symbol.asyncIterator]();
  const entries: T[] = [];
  for (let count = 0; count <= MOST_PAGES; count++) {
    const { value: page } = await parseReply(what, Step, iterator.next());
    if (!page) return entries;
    // Octokit makes up an empty page in place of a 409.
    if (page.url === undefined) throw new ForgeFailure(what, 'GitHub answered 409', 409);
    entries.push(...page.data);
    if (isEnough?.(entries)) return entries;
  }
  throw new ForgeFailure(what, `the list has more than ${MOST_PAGES} pages`);
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
export const PageInfo = v.object({ hasNextPage: v.boolean(), endCursor: v.nullable(v.string()) });

export interface Page<T> {
  pageInfo: v.InferOutput<typeof PageInfo>;
  nodes: T[];
}

/**
 * Every node of a GraphQL list, or undefined where the server has no GraphQL. `first` is its first page, where a query
 * has brought it along.
 */
export async function allNodes<T>(
  what: string,
  first: Page<T> | undefined,
  get: (after: string | null | undefined) => Promise<Page<T> | undefined>,
): Promise<T[] | undefined> {
  const nodes = [...(first?.nodes ?? [])];
  for (let info = first?.pageInfo; !info || info.hasNextPage; ) {
    const page = await get(info?.endCursor);
    if (!page) return undefined;
    if (page.pageInfo.hasNextPage && page.pageInfo.endCursor === info?.endCursor)
      throw new ForgeFailure(what, 'the list does not advance');
    nodes.push(...page.nodes);
    info = page.pageInfo;
  }
  return nodes;
}

interface AnsweredBatch<T, R> {
  batch: T[];
  /** Missing where the batch has to be read through REST. */
  reply: R | undefined;
}

/** A query that takes too long ends in a 502 or 504, in an error with status 200, or in no reply. */
export function mayHaveTimedOut(thrown: unknown): boolean {
  return isHostFault(thrown) && !(thrown instanceof RateLimitFailure);
}

/** Asks GraphQL about a whole batch and, if that times out, about parts of `smallerSize`. */
export async function askInBatches<T, R>(
  batch: T[],
  smallerSize: number,
  ask: (batch: T[]) => Promise<R | undefined>,
): Promise<AnsweredBatch<T, R>[]> {
  try {
    return [{ batch, reply: await ask(batch) }];
  } catch (thrown) {
    if (!mayHaveTimedOut(thrown)) throw thrown;
    if (batch.length <= smallerSize) return [{ batch, reply: undefined }];
    const parts = chunks(batch, smallerSize).map((part) => askInBatches(part, smallerSize, ask));
    return (await Promise.all(parts)).flat();
  }
}
