import type { Pull, PullSummary, Stack } from '../forge.js';
import type { Client } from './client.js';
import { listPullsFromBranch } from './pulls.js';

/** Follows the bases down. Where a branch has several open pull requests, it follows the oldest. */
export async function readStack(client: Client, pull: Pull): Promise<Stack> {
  const below: PullSummary[] = [];
  let { base } = pull;
  while (base !== pull.defaultBranch) {
    const known = below.length === 0 ? pull.directlyBelow : undefined;
    const [next] = known ?? (await listPullsFromBranch(client, base));
    if (!next) break;
    if ([pull, ...below].some(({ number }) => number === next.number)) return { base: pull.base, below };
    below.push(next);
    base = next.base;
  }
  return { base, below };
}
