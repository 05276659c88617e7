import * as v from 'valibot';
import { quote } from '../../support/text.js';
import { unlessStatus } from '../failure.js';
import type { Branch, Comparison } from '../forge.js';
import { Oid } from '../ids.js';
import { type Client, rest } from './client.js';

const MOST_COMPARED_FILES = 300;

/** A rename is a removal and an addition, so it gives both of its paths. */
export const ChangedFile = v.pipe(
  v.object({ filename: v.string(), status: v.string(), previous_filename: v.nullish(v.string()) }),
  v.transform(({ filename, status, previous_filename }) => ({
    paths: previous_filename && status !== 'copied' ? [filename, previous_filename] : [filename],
    isNew: status === 'added' || status === 'copied',
  })),
);
export type ChangedFile = v.InferOutput<typeof ChangedFile>;

export async function compare(client: Client, base: string, head: string): Promise<Comparison> {
  const Reply = v.object({
    merge_base_commit: v.object({ sha: Oid }),
    commits: v.array(v.object({ sha: Oid })),
    files: v.optional(v.array(ChangedFile)),
  });
  const read = (paging = {}): Promise<v.InferOutput<typeof Reply>> =>
    rest(
      'compare two commits',
      Reply,
      client.octokit.request('GET /repos/{owner}/{repo}/compare/{basehead}', {
        ...client.where,
        basehead: `${base}...${head}`,
        ...paging,
      }),
    );
  // A diff that is too costly is refused, or comes empty. Only the first page has the diff.
  const first = await unlessStatus(read(), 422);
  const { merge_base_commit, commits, files } = first ?? (await read({ per_page: 1, page: 2 }));
  const isWhole = first && files && files.length < MOST_COMPARED_FILES && (files.length > 0 || commits.length === 0);
  return {
    mergeBase: merge_base_commit.sha,
    commits: commits.map(({ sha }) => sha),
    paths: isWhole ? files.flatMap(({ paths }) => paths) : undefined,
  };
}

export async function listBranchesUnder(client: Client, prefix: string): Promise<Branch[]> {
  const Refs = v.array(v.object({ ref: v.string(), object: v.object({ sha: Oid }) }));
  const refs = await unlessStatus(
    rest(
      'list the merge queue',
      Refs,
      client.octokit.request('GET /repos/{owner}/{repo}/git/matching-refs/{ref}', {
        ...client.where,
        ref: `heads/${prefix}`,
      }),
    ),
    404,
  );
  return (refs ?? []).map(({ ref, object }) => ({ name: ref, commit: object.sha }));
}

export async function readTip(client: Client, branch: string): Promise<string> {
  const request = client.octokit.request('GET /repos/{owner}/{repo}/branches/{branch}', { ...client.where, branch });
  const { commit } = await rest(
    `read the branch ${quote(branch)}`,
    v.object({ commit: v.object({ sha: Oid }) }),
    request,
  );
  return commit.sha;
}
