import * as v from 'valibot';
import { uniqueBy } from '../../support/collections.js';
import type { Status, StoredStatus } from '../forge.js';
import { type Client, rest } from './client.js';
import { readPages } from './lists.js';
import { User } from './shapes.js';

const Stored = v.object({
  id: v.number(),
  context: v.string(),
  state: v.string(),
  description: v.nullish(v.string(), ''),
  target_url: v.nullish(v.string(), ''),
  creator: v.nullish(User),
});
type Stored = v.InferOutput<typeof Stored>;

export const isSameContext = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function findLatest(statuses: Stored[], context: string): Stored | undefined {
  return statuses.filter((status) => isSameContext(status.context, context)).sort((a, b) => b.id - a.id)[0];
}

/** The present status. One that is not among a commit's first hundred contexts is merely written again. */
export async function readStatus(client: Client, ref: string, context: string): Promise<StoredStatus | undefined> {
  const Combined = v.object({ statuses: v.nullish(v.array(Stored), []) });
  const request = client.octokit.rest.repos.getCombinedStatusForRef({ ...client.where, ref, per_page: 100 });
  const latest = findLatest((await rest('read the status', Combined, request)).statuses, context);
  if (!latest) return undefined;
  const { id, state, description, target_url } = latest;
  return { id, state, description, url: target_url || undefined };
}

function listStatuses({ octokit, where }: Client, ref: string): Promise<Stored[]> {
  const parameters = { ...where, ref, per_page: 100 };
  const pages = octokit.paginate.iterator(octokit.rest.repos.listCommitStatusesForRef, parameters);
  return readPages('read the status', Stored, pages);
}

export async function listGreenStatuses(client: Client, commit: string): Promise<Stored[]> {
  const newestFirst = (await listStatuses(client, commit)).sort((a, b) => b.id - a.id);
  return uniqueBy(newestFirst, ({ context }) => context.toLowerCase()).filter(({ state }) => state === 'success');
}

export async function readStatusCreator(client: Client, commit: string, context: string): Promise<string | undefined> {
  return findLatest(await listStatuses(client, commit), context)?.creator?.login;
}

export async function writeStatus(
  { octokit, where }: Client,
  sha: string,
  context: string,
  status: Status,
): Promise<number> {
  const { state, description, url: target_url } = status;
  const request = octokit.rest.repos.createCommitStatus({ ...where, sha, context, state, description, target_url });
  return (await rest('set the status', v.object({ id: v.number() }), request)).id;
}
