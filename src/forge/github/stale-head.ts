import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { ForgeFailure, orFailure, StaleHeadFailure } from '../failure.js';
import type { ExpectedPull } from '../forge.js';
import { Oid } from '../ids.js';
import type { Client } from './client.js';
import { graphql } from './client.js';
import type { HostPull } from './pulls.js';
import { readPull } from './pulls.js';

const MOST_PAUSES = 4;

const HEAD_BRANCH = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { headRef { target { oid } } } }
}`;

const HeadBranch = v.object({
  repository: v.object({
    pullRequest: v.object({ headRef: v.nullable(v.object({ target: v.object({ oid: Oid }) })) }),
  }),
});

/** Undefined where it cannot be read, as in a private fork. That is why it has a query of its own. */
async function readHeadBranchTip(client: Client, number: number): Promise<string | undefined> {
  const reply = await orFailure(graphql(client, 'read the head branch', HeadBranch, HEAD_BRANCH, { number }));
  return reply instanceof ForgeFailure ? undefined : reply?.repository.pullRequest.headRef?.target.oid;
}

/**
 * Just after a push, the API may give the previous head: this reads the pull request again until that is over. An event
 * that is merely late also names another head, but then the branch is not at it, and nothing is waited for.
 */
export async function awaitHead(
  client: Client,
  first: HostPull,
  { head, previousHead }: ExpectedPull,
): Promise<HostPull> {
  if (!head || !first.open || first.head === head) return first;
  const branchTip = await readHeadBranchTip(client, first.number);
  if (branchTip !== head && previousHead !== first.head) return first;
  let pull = first;
  const isStale = (): boolean => pull.open && pull.head !== head && [first.head, previousHead].includes(pull.head);
  for (let pauses = 0; isStale() && pauses < MOST_PAUSES; pauses++) {
    await sleep(client.retryDelayMs * 2 ** pauses);
    pull = await readPull(client, first.number);
  }
  // A branch can also be pushed back to where it was.
  if (isStale() && branchTip !== pull.head) throw new StaleHeadFailure(first.number, head);
  return pull;
}
