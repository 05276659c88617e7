import * as v from 'valibot';
import { sameLogin } from '../../support/text.js';
import type { Forge, Pull, PullOutline, PullSummary, PullsBelow } from '../forge.js';
import { Oid } from '../ids.js';
import type { Client } from './client.js';
import { readPages } from './lists.js';
import { Time, User } from './shapes.js';

const RestRepository = v.object({
  full_name: v.optional(v.string()),
  default_branch: v.optional(v.string()),
  private: v.optional(v.boolean()),
  owner: v.nullish(v.object({ type: v.optional(v.string()) })),
});

export const RestPull = v.object({
  number: v.number(),
  state: v.string(),
  merged_at: v.nullish(v.string()),
  closed_at: v.nullish(Time),
  user: v.nullish(User),
  head: v.object({
    sha: Oid,
    ref: v.optional(v.string()),
    label: v.nullish(v.string()),
    repo: v.nullish(RestRepository),
  }),
  base: v.object({ ref: v.string(), sha: Oid, repo: v.nullish(RestRepository) }),
  stack: v.nullish(v.object({ base: v.object({ ref: v.string() }) })),
  changed_files: v.nullish(v.number()),
  comments: v.nullish(v.number()),
});
export type RestPull = v.InferOutput<typeof RestPull>;

/** `head` is `owner:branch`. */
type PullFilter = { base?: string; head?: string };

/** Gitea ignores the filter. The base is checked here, and the caller checks what it needs of the head. */
async function listRestPulls({ octokit, where }: Client, filter: PullFilter): Promise<RestPull[]> {
  const parameters = { ...where, ...filter, state: 'open', direction: 'asc', per_page: 100 } as const;
  const pages = octokit.paginate.iterator(octokit.rest.pulls.list, parameters);
  const pulls = await readPages('list the open pull requests', RestPull, pages);
  return pulls.filter(({ base }) => base.ref === (filter.base ?? base.ref));
}

function summarise({ number, head, base }: RestPull): PullSummary {
  return { number, head: head.sha, base: base.ref };
}

/** Gitea gives a ref of its own for a pull request without a branch. */
function branchOf({ head }: RestPull): string | undefined {
  return head.ref?.startsWith('refs/') ? undefined : head.ref;
}

/** The branch that it comes from, if that is one of this repository. */
export function ownBranchOf(pull: RestPull): string | undefined {
  const repository = pull.head.repo?.full_name;
  return repository !== undefined && repository === pull.base.repo?.full_name ? branchOf(pull) : undefined;
}

/** Once a branch is deleted, Gitea has its name only as the label. */
export function sourceOf(pull: RestPull): Pull['source'] {
  const [owner] = pull.head.repo?.full_name?.split('/') ?? [];
  const branch = branchOf(pull) ?? pull.head.label;
  return owner && branch ? { owner, branch } : undefined;
}

function isFrom(pull: RestPull, { owner, branch }: NonNullable<Pull['source']>): boolean {
  const source = sourceOf(pull);
  return source?.branch === branch && sameLogin(source.owner, owner);
}

export async function listOpenPulls(client: Client, filter: PullFilter): Promise<PullSummary[]> {
  const pulls = await listRestPulls(client, filter);
  return pulls
    .filter((pull) => !filter.head || !branchOf(pull) || filter.head.endsWith(`:${branchOf(pull)}`))
    .map(summarise);
}

export async function listPullsFrom(client: Client, owner: string, branch: string): Promise<PullSummary[]> {
  const pulls = await listRestPulls(client, { head: `${owner}:${branch}` });
  return pulls.filter((pull) => isFrom(pull, { owner, branch })).map(summarise);
}

/** Gitea lists those of all branches, so only this many of the latest are looked through. */
const MOST_SEARCHED = 500;

export async function listOthersFromBranch(
  { octokit, where }: Client,
  { number, source }: Pull,
): ReturnType<Forge['listOthersFromBranch']> {
  if (!source) return [];
  const filter = { head: `${source.owner}:${source.branch}`, state: 'all', direction: 'desc' } as const;
  const pages = octokit.paginate.iterator(octokit.rest.pulls.list, { ...where, ...filter, per_page: 100 });
  const isOther = (pull: RestPull): boolean => pull.number !== number && isFrom(pull, source);
  const searched = await readPages(
    'list the pull requests from the same branch',
    RestPull,
    pages,
    (soFar) => soFar.length >= MOST_SEARCHED || soFar.some((pull) => pull.merged_at && isOther(pull)),
  );
  const others = searched.filter(isOther);
  const lastMerged = Math.max(0, ...others.filter(({ merged_at }) => merged_at).map((pull) => pull.number));
  return others
    .filter((pull) => pull.state === 'open' || pull.number > lastMerged)
    .map((pull) => ({ ...summarise(pull), open: pull.state === 'open' }));
}

/** All that the list itself says of the open pull requests against a branch, or against any. */
export async function listPullsInto(client: Client, base: string | undefined): Promise<PullOutline[]> {
  return (await listRestPulls(client, { base })).map((pull) => ({
    ...summarise(pull),
    branch: ownBranchOf(pull),
    // Gitea counts them here.
    comments: pull.comments === 0 ? [] : undefined,
  }));
}

/** The open pull requests from a branch of this repository, and not from a fork's of the same name. Oldest first. */
async function listPullsFromBranch(client: Client, branch: string): Promise<PullSummary[]> {
  const pulls = await listRestPulls(client, { head: `${client.where.owner}:${branch}` });
  const own = pulls.filter((pull) => ownBranchOf(pull) === branch);
  return own.map(summarise).sort((a, b) => a.number - b.number);
}

/** Follows the bases down. Where a branch has several open pull requests, it follows the oldest. */
export async function readPullsBelow(client: Client, pull: Pull): Promise<PullsBelow> {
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
