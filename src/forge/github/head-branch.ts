import * as v from 'valibot';
import { quote } from '../../support/text.js';
import { ForgeFailure, orFailure } from '../failure.js';
import type { Branch, HeadBranch, NewCommit } from '../forge.js';
import { Oid } from '../ids.js';
import { type Client, graphql, rest } from './client.js';
import { readTip } from './commits.js';
import { readRestPull } from './pulls.js';

const BranchReply = v.object({
  protected: v.boolean(),
  commit: v.object({ sha: Oid, commit: v.object({ message: v.string() }) }),
});

export async function readHeadBranch(client: Client, number: number): Promise<HeadBranch | undefined> {
  const { head, base } = await readRestPull(client, number);
  const isHere = head.repo?.full_name !== undefined && head.repo.full_name === base.repo?.full_name;
  // Gitea gives a ref of its own for a pull request without a branch.
  if (!isHere || !head.ref || head.ref.startsWith('refs/')) return undefined;
  const request = client.octokit.request('GET /repos/{owner}/{repo}/branches/{branch}', {
    ...client.where,
    branch: head.ref,
  });
  const { commit, protected: isProtected } = await rest(`read the branch ${quote(head.ref)}`, BranchReply, request);
  return { name: head.ref, commit: commit.sha, message: commit.commit.message, isProtected };
}

const CREATE_COMMIT =
  'mutation ($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }';

const Created = v.object({ createCommitOnBranch: v.object({ commit: v.object({ oid: Oid }) }) });

/** `expectedHeadOid` also makes it safe to repeat the request. */
export async function createCommit(
  client: Client,
  branch: Branch,
  { headline, body, files }: NewCommit,
): Promise<string> {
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
  return reply.createCommitOnBranch.commit.oid;
}

/** A commit that seems to fail may have been made, or have come second to another. The branch's tip tells. */
export async function commitFiles(client: Client, branch: Branch, commit: NewCommit): Promise<string> {
  const created = await orFailure(client.host.createCommit(client, branch, commit));
  if (!(created instanceof ForgeFailure)) return created;
  const tip = await orFailure(readTip(client, branch.name));
  if (tip instanceof ForgeFailure || tip === branch.commit) throw created;
  return tip;
}
