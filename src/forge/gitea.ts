import * as v from 'valibot';
import { quote } from '../support/text.js';
import type { Branch, NewCommit, Pull } from './forge.js';
import type { Client, Host } from './github/client.js';
import { ClosedPull, rest } from './github/client.js';
import { addLabel } from './github/pull-details.js';
import { Oid } from './ids.js';

// Gitea's API follows GitHub's REST API. Everything in which it differs is here.

export function isGitea(apiUrl: string): boolean {
  return apiUrl.endsWith('/api/v1');
}

const StatusAsState = v.pipe(
  v.looseObject({ status: v.string() }),
  v.transform((status) => ({ ...status, state: status.status })),
);

const OwnerAsAdmin = v.pipe(
  v.nullish(v.string()),
  v.transform((role) => (role === 'owner' ? 'admin' : role)),
);

/** By route, after `/repos/{owner}/{repo}`. */
const TRANSLATIONS: Record<string, v.GenericSchema> = {
  '/branches/{branch}': v.pipe(
    v.looseObject({ commit: v.object({ id: Oid, message: v.string() }) }),
    v.transform((branch) => ({
      ...branch,
      commit: { sha: branch.commit.id, commit: { message: branch.commit.message } },
    })),
  ),
  '/commits/{ref}/status': v.object({ statuses: v.nullish(v.array(StatusAsState)) }),
  '/commits/{ref}/statuses': v.array(StatusAsState),
  '/collaborators/{username}/permission': v.looseObject({ permission: OwnerAsAdmin, role_name: OwnerAsAdmin }),
};

const TreePage = v.object({ tree: v.nullish(v.array(v.unknown()), []), total_count: v.number() });

/** Gitea pages a tree where GitHub cuts it. */
async function wholeTree(first: unknown, readPage: (page: number) => Promise<unknown>): Promise<unknown> {
  const { tree, total_count: total } = v.parse(TreePage, first);
  for (let page = 2; tree.length < total; page++) {
    const more = v.parse(TreePage, await readPage(page)).tree;
    if (more.length === 0) break;
    tree.push(...more);
  }
  return { tree, truncated: tree.length < total };
}

/** The list of reviews may give its length in place of a link to the next page. It ends at the first empty one. */
function hasMoreReviews(page: unknown, total: string | number | undefined): boolean {
  return Array.isArray(page) && page.length > 0 && page.length < Number(total);
}

const translating = new WeakSet<Client['octokit']>();

/** Several forges may share an Octokit, and a reply can be translated only once. */
function translateReplies(octokit: Client['octokit']): void {
  if (translating.has(octokit)) return;
  translating.add(octokit);
  octokit.hook.wrap('request', async (request, options) => {
    const reply = await request(options);
    const route = options.url.replace('/repos/{owner}/{repo}', '');
    if (route === '/git/trees/{tree_sha}' && options.page === undefined) {
      // Not `request`, which is bound to the first page whatever it is passed.
      const readPage = async (page: number): Promise<unknown> => (await octokit.request({ ...options, page })).data;
      return { ...reply, data: await wholeTree(reply.data, readPage) };
    }
    if (route === '/pulls/{pull_number}/reviews' && hasMoreReviews(reply.data, reply.headers['x-total-count']))
      return { ...reply, headers: { ...reply.headers, link: 'rel="next"' } };
    const translation = TRANSLATIONS[route];
    return translation ? { ...reply, data: v.parse(translation, reply.data) } : reply;
  });
}

/** Its comparison names no merge base, but its pull request does. */
async function compareWithBase({ octokit, where }: Client, { number }: Pull): Promise<{ mergeBase: string }> {
  const request = octokit.request('GET /repos/{owner}/{repo}/pulls/{pull_number}', { ...where, pull_number: number });
  const pull = await rest(`read pull request ${number}`, v.object({ merge_base: Oid }), request);
  return { mergeBase: pull.merge_base };
}

const Commits = v.array(v.object({ sha: Oid, parents: v.nullish(v.array(v.object({ sha: Oid })), []) }));
const MOST_HISTORY_PAGES = 20;

/** The commit on the branch's own line that brought `commit` in, within the last 1,000. */
async function findMerge({ octokit, where }: Client, commit: string, tip: string): Promise<string | undefined> {
  const parents = new Map<string, string[]>();
  for (let page = 1; !parents.has(commit); page++) {
    const request = octokit.request('GET /repos/{owner}/{repo}/commits', {
      ...where,
      sha: tip,
      per_page: 50,
      page,
      stat: false,
      files: false,
      verification: false,
    });
    const listed = await rest('read the history of the base branch', Commits, request);
    if (listed.length === 0 || page > MOST_HISTORY_PAGES) return undefined;
    for (const each of listed)
      parents.set(
        each.sha,
        each.parents.map(({ sha }) => sha),
      );
  }
  const descendants = descendantsOf(commit, parents);
  let merge = tip;
  for (let before = parents.get(merge)?.[0]; before && descendants.has(before); before = parents.get(merge)?.[0])
    merge = before;
  return merge;
}

function descendantsOf(commit: string, parents: ReadonlyMap<string, string[]>): Set<string> {
  const found = new Set([commit]);
  for (const ancestor of found)
    for (const [child, ofChild] of parents) if (ofChild.includes(ancestor)) found.add(child);
  return found;
}

/** It names a pull request only for the commit that merged it. */
async function listPullsOfCommit(client: Client, commit: string, tip: string): Promise<ClosedPull[]> {
  const merge = await findMerge(client, commit, tip);
  if (!merge) return [];
  const request = client.octokit.request('GET /repos/{owner}/{repo}/commits/{merge}/pull', { ...client.where, merge });
  return [await rest('find the pull request that a commit merged', ClosedPull, request)];
}

function operationOf({ path, content, replaces }: NewCommit['files'][number]): object {
  if (content === null) return { operation: 'delete', path, sha: replaces };
  return {
    operation: replaces ? 'update' : 'create',
    path,
    sha: replaces,
    content: Buffer.from(content).toString('base64'),
  };
}

/** It takes no expected head. It does refuse to create a file that is there, or to change one whose blob is not `sha`. */
async function createCommit(
  { octokit, where }: Client,
  { name }: Branch,
  { headline, body, files }: NewCommit,
): Promise<string> {
  const request = octokit.request('POST /repos/{owner}/{repo}/contents', {
    ...where,
    branch: name,
    message: `${headline}\n\n${body}`,
    files: files.map(operationOf),
  });
  return (await rest(`commit to ${quote(name)}`, v.object({ commit: v.object({ sha: Oid }) }), request)).commit.sha;
}

/** It passes over a label that the repository lacks. */
async function addOrCreateLabel(client: Client, number: number, name: string): Promise<void> {
  const labels = await addLabel(client, number, name);
  if (labels.some((label) => label.name === name)) return;
  const request = client.octokit.request('POST /repos/{owner}/{repo}/labels', {
    ...client.where,
    name,
    color: '#ededed',
  });
  await rest(`create the label ${quote(name)}`, v.unknown(), request);
  await addLabel(client, number, name);
}

export const GITEA: Host = {
  graphqlUrlBeside: () => undefined,
  translateReplies,
  compareWithBase,
  listPullsOfCommit,
  createCommit,
  addLabel: addOrCreateLabel,
  labelInPath: ({ id }) => String(id),
};
