import * as v from 'valibot';
import { unlessStatus } from './failure.js';
import { ChangedFile } from './pulls.js';
import { Oid, type Repo, rest } from './repo.js';

const MOST_COMPARED_FILES = 300;

export interface Comparison {
  mergeBase: string;
  /** The commits that `head` adds, as far as one reply lists them. */
  commits: string[];
  /** Missing where the list may have been cut. */
  paths?: string[];
}

export async function compare(repo: Repo, base: string, head: string): Promise<Comparison> {
  const Reply = v.object({
    merge_base_commit: v.object({ sha: Oid }),
    commits: v.array(v.object({ sha: Oid })),
    files: v.optional(v.array(ChangedFile)),
  });
  const { merge_base_commit, commits, files } = await rest(
    'compare two commits',
    Reply,
    repo.octokit.repos.compareCommitsWithBasehead({ ...repo.where, basehead: `${base}...${head}` }),
  );
  return {
    mergeBase: merge_base_commit.sha,
    commits: commits.map(({ sha }) => sha),
    paths: files && files.length < MOST_COMPARED_FILES ? files.flat() : undefined,
  };
}

export async function mergeBaseOf(
  repo: Repo,
  { number, tip, head }: { number: number; tip: string; head: string },
): Promise<string> {
  if (!repo.graphqlUrl) {
    // Gitea's comparison names no merge base, but its pull request does.
    const pull = await rest(
      `read pull request ${number}`,
      v.object({ merge_base: v.optional(Oid) }),
      repo.octokit.pulls.get({ ...repo.where, pull_number: number }),
    );
    if (pull.merge_base) return pull.merge_base;
  }
  return (await compare(repo, tip, head)).mergeBase;
}

export interface Ref {
  name: string;
  commit: string;
}

export async function listBranchesUnder(repo: Repo, prefix: string): Promise<Ref[]> {
  const Refs = v.array(v.object({ ref: v.string(), object: v.object({ sha: Oid }) }));
  const refs = await unlessStatus(
    rest('list the merge queue', Refs, repo.octokit.git.listMatchingRefs({ ...repo.where, ref: `heads/${prefix}` })),
    404,
  );
  return (refs ?? []).map(({ ref, object }) => ({ name: ref, commit: object.sha }));
}
