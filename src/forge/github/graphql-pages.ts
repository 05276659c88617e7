import * as v from 'valibot';
import { ForgeFailure } from '../failure.js';

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
export const PageInfo = v.object({ hasNextPage: v.boolean(), endCursor: v.nullable(v.string()) });

interface Page<T> {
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
