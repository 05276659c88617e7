import * as v from 'valibot';
import { allPages, type Repo, rest } from './repo.js';

export interface Status {
  state: 'success' | 'failure' | 'error';
  description: string;
  url?: string;
}

export interface StoredStatus {
  state: string;
  description: string;
  url?: string;
  creator?: string;
}

// Gitea says `status` for `state`.
const Stored = v.object({
  id: v.number(),
  context: v.string(),
  state: v.optional(v.string()),
  status: v.optional(v.string()),
  description: v.nullish(v.string(), ''),
  target_url: v.nullish(v.string(), ''),
  creator: v.nullish(v.object({ login: v.string() })),
});

function latestOf(statuses: v.InferOutput<typeof Stored>[], context: string): StoredStatus | undefined {
  const [latest] = statuses
    .filter((status) => status.context.toLowerCase() === context.toLowerCase())
    .sort((a, b) => b.id - a.id);
  return (
    latest && {
      state: latest.state ?? latest.status ?? '',
      description: latest.description,
      url: latest.target_url || undefined,
      creator: latest.creator?.login,
    }
  );
}

/** The present status. One that is not among a commit's first hundred contexts is merely written again. */
export async function readStatus(repo: Repo, commit: string, context: string): Promise<StoredStatus | undefined> {
  const Combined = v.object({ statuses: v.nullish(v.array(Stored), []) });
  const { statuses } = await rest(
    'read the status',
    Combined,
    repo.octokit.repos.getCombinedStatusForRef({ ...repo.where, ref: commit, per_page: 100 }),
  );
  return latestOf(statuses, context);
}

function listStatuses(repo: Repo, commit: string): Promise<v.InferOutput<typeof Stored>[]> {
  return allPages('read the status', Stored, (page) =>
    repo.octokit.repos.listCommitStatusesForRef({ ...repo.where, ref: commit, ...page }),
  );
}

export async function readStatusCreator(repo: Repo, commit: string, context: string): Promise<string | undefined> {
  return latestOf(await listStatuses(repo, commit), context)?.creator;
}

/** The names under which we have set a status on this commit. */
export async function readOwnContexts(repo: Repo, commit: string): Promise<Set<string>> {
  return new Set(
    (await listStatuses(repo, commit))
      .filter(({ creator }) => creator?.login === repo.self)
      .map(({ context }) => context),
  );
}

export async function writeStatus(
  repo: Repo,
  commit: string,
  context: string,
  { state, description, url }: Status,
): Promise<void> {
  await rest(
    'set the status',
    v.unknown(),
    repo.octokit.repos.createCommitStatus({ ...repo.where, sha: commit, context, state, description, target_url: url }),
  );
}
