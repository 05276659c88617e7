import * as v from 'valibot';
import type { Status, StoredStatus } from '../forge.js';
import { allPages, type Client, rest } from './client.js';

const Stored = v.object({
  id: v.number(),
  context: v.string(),
  state: v.string(),
  description: v.nullish(v.string(), ''),
  target_url: v.nullish(v.string(), ''),
  creator: v.nullish(v.object({ login: v.string() })),
});

type Stored = v.InferOutput<typeof Stored>;

function latestOf(statuses: Stored[], context: string): Stored | undefined {
  return statuses
    .filter((status) => status.context.toLowerCase() === context.toLowerCase())
    .sort((a, b) => b.id - a.id)[0];
}

/** The present status. One that is not among a commit's first hundred contexts is merely written again. */
export async function readStatus(client: Client, commit: string, context: string): Promise<StoredStatus | undefined> {
  const Combined = v.object({ statuses: v.nullish(v.array(Stored), []) });
  const { statuses } = await rest(
    'read the status',
    Combined,
    client.octokit.request('GET /repos/{owner}/{repo}/commits/{ref}/status', {
      ...client.where,
      ref: commit,
      per_page: 100,
    }),
  );
  const latest = latestOf(statuses, context);
  return latest && { state: latest.state, description: latest.description, url: latest.target_url || undefined };
}

export function listStatuses(client: Client, commit: string): Promise<Stored[]> {
  return allPages('read the status', Stored, (page) =>
    client.octokit.request('GET /repos/{owner}/{repo}/commits/{ref}/statuses', {
      ...client.where,
      ref: commit,
      ...page,
    }),
  );
}

export async function readStatusCreator(client: Client, commit: string, context: string): Promise<string | undefined> {
  return latestOf(await listStatuses(client, commit), context)?.creator?.login;
}

export async function writeStatus(
  client: Client,
  commit: string,
  context: string,
  { state, description, url }: Status,
): Promise<void> {
  await rest(
    'set the status',
    v.unknown(),
    client.octokit.request('POST /repos/{owner}/{repo}/statuses/{sha}', {
      ...client.where,
      sha: commit,
      context,
      state,
      description,
      target_url: url,
    }),
  );
}
