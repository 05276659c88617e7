import * as v from 'valibot';
import { quote } from '../../support/text.js';
import { COMMENT_FIELDS, type Comment, CommentPage, readComments } from './comments.js';
import { GitHubFailure, unlessStatus } from './failure.js';
import { allPages, graphql, Oid, type Repo, rest } from './repo.js';

export const ACTIONS_BOT = 'github-actions[bot]';

/** A pull request as it is now. */
export interface Pull {
  number: number;
  open: boolean;
  head: string;
  base: string;
  /** The base branch's present tip, read by the branch's name: the pull request's own `base.sha` goes stale. */
  tip: string;
  changedFiles?: number;
  comments: Comment[];
}

const PULL = `query ($owner: String!, $name: String!, $number: Int!) {
  viewer { login }
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      state headRefOid baseRefName baseRefOid changedFiles baseRef { target { oid } } comments(first: 100) { ${COMMENT_FIELDS} }
    }
  }
}`;

const PullReply = v.object({
  viewer: v.object({ login: v.string() }),
  repository: v.object({
    pullRequest: v.object({
      state: v.string(),
      headRefOid: Oid,
      baseRefName: v.string(),
      baseRefOid: Oid,
      changedFiles: v.number(),
      baseRef: v.nullable(v.object({ target: v.object({ oid: Oid }) })),
      comments: CommentPage,
    }),
  }),
});

const RestPull = v.object({
  number: v.number(),
  state: v.string(),
  head: v.object({ sha: Oid }),
  base: v.object({ ref: v.string(), sha: Oid }),
  changed_files: v.nullish(v.number()),
});

export type PullStub = Pick<Pull, 'number' | 'head' | 'base'>;

function restPull(repo: Repo, number: number): Promise<v.InferOutput<typeof RestPull>> {
  return rest(`read pull request ${number}`, RestPull, repo.octokit.pulls.get({ ...repo.where, pull_number: number }));
}

export async function readHead(repo: Repo, number: number): Promise<string> {
  return (await restPull(repo, number)).head.sha;
}

export async function readTip(repo: Repo, branch: string): Promise<string> {
  // Gitea calls the commit's `sha` its `id`.
  const Branch = v.object({ commit: v.union([v.object({ sha: Oid }), v.object({ id: Oid })]) });
  const { commit } = await rest(
    `read the branch ${quote(branch)}`,
    Branch,
    repo.octokit.repos.getBranch({ ...repo.where, branch }),
  );
  return 'sha' in commit ? commit.sha : commit.id;
}

/** `GET /user` refuses an installation's token. Which App that is shows when we first write a comment. */
async function readSelf(repo: Repo): Promise<string> {
  const user = await unlessStatus(
    rest('find out whose token this is', v.object({ login: v.string() }), repo.octokit.users.getAuthenticated()),
    403,
  );
  repo.selfIsGuessed = !user;
  return user?.login ?? ACTIONS_BOT;
}

async function readPullThroughRest(repo: Repo, number: number): Promise<Pull> {
  const [{ state, head, base, changed_files }, comments, self] = await Promise.all([
    restPull(repo, number),
    readComments(repo, number),
    repo.self ?? readSelf(repo),
  ]);
  repo.self = self;
  const open = state === 'open';
  return {
    number,
    open,
    head: head.sha,
    base: base.ref,
    tip: open ? await readTip(repo, base.ref) : base.sha,
    changedFiles: changed_files ?? undefined,
    comments,
  };
}

export async function readPull(repo: Repo, number: number): Promise<Pull> {
  const what = `read pull request ${number}`;
  const reply = await graphql(repo, what, PullReply, PULL, { number });
  if (!reply) return readPullThroughRest(repo, number);
  repo.self ??= reply.viewer.login;
  const {
    state,
    headRefOid: head,
    baseRefName: base,
    baseRefOid,
    baseRef,
    changedFiles,
    comments,
  } = reply.repository.pullRequest;
  const open = state === 'OPEN';
  const tip = open ? baseRef?.target.oid : baseRefOid;
  if (!tip) throw new GitHubFailure(what, `its base branch ${quote(base)} cannot be read`, 404);
  return { number, open, head, base, tip, changedFiles, comments: await readComments(repo, number, comments) };
}

export interface ListedFiles {
  count: number;
  /** A rename is a removal and an addition, so it gives both of its paths. */
  paths: string[];
}

/** GitHub lists no more files of a pull request than this. */
export const MOST_LISTED_FILES = 3000;

export const ChangedFile = v.pipe(
  v.object({ filename: v.string(), status: v.string(), previous_filename: v.nullish(v.string()) }),
  v.transform(({ filename, status, previous_filename }) =>
    previous_filename && status !== 'copied' ? [filename, previous_filename] : [filename],
  ),
);

export async function listFiles(repo: Repo, number: number): Promise<ListedFiles> {
  const files = await allPages(`list the files of pull request ${number}`, ChangedFile, (page) =>
    repo.octokit.pulls.listFiles({ ...repo.where, pull_number: number, ...page }),
  );
  return { count: files.length, paths: files.flat() };
}

/** `head` is `owner:branch`. */
export async function listOpenPulls(repo: Repo, filter: { base?: string; head?: string }): Promise<PullStub[]> {
  const pulls = await allPages('list the open pull requests', RestPull, (page) =>
    repo.octokit.pulls.list({ ...repo.where, state: 'open', direction: 'asc', ...filter, ...page }),
  );
  return pulls
    .map(({ number, head, base }) => ({ number, head: head.sha, base: base.ref }))
    .filter(({ base }) => base === (filter.base ?? base));
}
