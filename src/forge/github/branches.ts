import * as v from 'valibot';
import { quote } from '../../support/text.js';
import { ForgeFailure, orFailure, unlessFailed, unlessStatus } from '../failure.js';
import type { Branch, HeadBranch, NewCommit } from '../forge.js';
import { Oid } from '../ids.js';
import { type Client, rest } from './client.js';
import { graphql } from './graphql.js';
import { rulesRestrictPushes } from './rules.js';
import { CommitOid, CommitSha } from './shapes.js';

export async function listBranchesUnder({ octokit, where }: Client, prefix: string): Promise<Branch[]> {
  const Refs = v.array(v.object({ ref: v.string(), object: CommitSha }));
  const request = octokit.rest.git.listMatchingRefs({ ...where, ref: `heads/${prefix}` });
  const refs = await unlessStatus(rest('list the merge queue', Refs, request), 404);
  return (refs ?? []).map(({ ref, object }) => ({ name: ref, commit: object }));
}

const RestBranch = v.object({
  protected: v.boolean(),
  protection: v.optional(v.object({ enabled: v.optional(v.boolean()) })),
  commit: v.object({ sha: Oid, commit: v.object({ message: v.string() }) }),
});

export async function readBranch(client: Client, name: string): Promise<HeadBranch> {
  const request = client.octokit.rest.repos.getBranch({ ...client.where, branch: name });
  const { commit, ...branch } = await rest(`read the branch ${quote(name)}`, RestBranch, request);
  // `protected` is true under any ruleset, and `enabled` only under classic protection.
  const isProtected =
    branch.protected && (branch.protection?.enabled !== false || (await rulesRestrictPushes(client, name)));
  return { name, commit: commit.sha, message: commit.commit.message, isProtected };
}

export async function readTip({ octokit, where }: Client, branch: string): Promise<string> {
  const request = octokit.rest.repos.getBranch({ ...where, branch });
  return (await rest(`read the branch ${quote(branch)}`, v.object({ commit: CommitSha }), request)).commit;
}

const CREATE_COMMIT =
  'mutation ($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }';

const Created = v.object({ createCommitOnBranch: v.object({ commit: CommitOid }) });

/** `expectedHeadOid` also makes it safe to repeat the request. */
export async function createCommit(client: Client, branch: Branch, commit: NewCommit): Promise<string> {
  const { headline, body, files } = commit;
  const what = `commit to ${quote(branch.name)}`;
  const input = {
    branch: { repositoryNameWithOwner: `${client.where.owner}/${client.where.repo}`, branchName: branch.name },
    expectedHeadOid: branch.commit,
    message: { headline, body },
    fileChanges: {
      additions: files.flatMap(({ path, content }) =>
        content === null ? [] : [{ path, contents: Buffer.from(content).toString('base64') }],
      ),
      deletions: files.filter(({ content }) => content === null).map(({ path }) => ({ path })),
    },
  };
  const reply = await graphql(client, what, Created, CREATE_COMMIT, { input });
  if (!reply) throw new ForgeFailure(what, 'this server has no GraphQL', 404);
  return reply.createCommitOnBranch.commit;
}

/** A commit that seems to fail may have been made, or have come second to another. The branch's tip tells. */
export async function commitFiles(client: Client, branch: Branch, commit: NewCommit): Promise<string> {
  const created = await orFailure(client.host.createCommit(client, branch, commit));
  if (!(created instanceof ForgeFailure)) return created;
  const tip = await unlessFailed(readTip(client, branch.name));
  if (!tip || tip === branch.commit) throw created;
  return tip;
}
