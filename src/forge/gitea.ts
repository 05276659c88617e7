import * as v from 'valibot';
import { quote } from '../support/text.js';
import type { Branch, NewCommit, Pull } from './forge.js';
import { type Client, ClosedPull, type Host, rest, write } from './github/client.js';
import { readPages } from './github/lists.js';
import { addLabel } from './github/pull-details.js';
import { CommitSha } from './github/shapes.js';
import { Oid } from './ids.js';

// Gitea's API follows GitHub's REST API. Everything in which it differs is here.

const StatusAsState = v.pipe(
  v.looseObject({ status: v.string() }),
  v.transform((status) => ({ ...status, state: status.status })),
);

const OwnerAsAdmin = v.pipe(
  v.nullish(v.string()),
  v.transform((role) => (role === 'owner' ? 'admin' : role)),
);

const GiteaBranch = v.pipe(
  v.looseObject({ commit: v.object({ id: Oid, message: v.string() }) }),
  v.transform(({ commit: { id, message }, ...branch }) => ({ ...branch, commit: { sha: id, commit: { message } } })),
);

/** By the end of the route, or of the URL for a page of a list. */
const TRANSLATIONS: [RegExp, v.GenericSchema][] = [
  [/\{repo\}\/branches\/\{branch\}$/, GiteaBranch],
  [/\/commits\/\{ref\}\/status$/, v.object({ statuses: v.nullish(v.array(StatusAsState)) })],
  [/\/commits\/\w+\/statuses\?/, v.array(StatusAsState)],
  [/\{username\}\/permission$/, v.looseObject({ permission: OwnerAsAdmin, role_name: OwnerAsAdmin })],
];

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
function linkToMoreReviews(url: string, page: unknown, total: unknown): string | undefined {
  if (!Array.isArray(page) || page.length === 0 || !(page.length < Number(total))) return undefined;
  const next = new URL(url);
  next.searchParams.set('page', String(Number(next.searchParams.get('page') ?? 1) + 1));
  return `<${next}>; rel="next"`;
}

function translateReplies(octokit: Client['octokit']): void {
  octokit.hook.after('request', async (reply, options) => {
    const { url, page } = options;
    if (url.endsWith('/git/trees/{tree_sha}') && page === undefined)
      reply.data = await wholeTree(reply.data, async (page) => (await octokit.request({ ...options, page })).data);
    if (/\/pulls\/\d+\/reviews\?/.test(url))
      reply.headers.link ??= linkToMoreReviews(url, reply.data, reply.headers['x-total-count']);
    const [, translation] = TRANSLATIONS.find(([route]) => route.test(url)) ?? [];
    if (translation) reply.data = v.parse(translation, reply.data);
  });
}

/** Its comparison names no merge base, but its pull request does. */
async function compareWithBase({ octokit, where }: Client, { number }: Pull): Promise<{ mergeBase: string }> {
  const request = octokit.rest.pulls.get({ ...where, pull_number: number });
  const pull = await rest(`read pull request ${number}`, v.object({ merge_base: Oid }), request);
  return { mergeBase: pull.merge_base };
}

const Commit = v.object({ sha: Oid, parents: v.nullish(v.array(CommitSha), []) });
const MOST_COMMITS = 1000;

/** The commit on the branch's own line that brought `commit` in, within the last 1,000. */
async function findMerge({ octokit, where }: Client, commit: string, tip: string): Promise<string | undefined> {
  const parameters = { ...where, sha: tip, per_page: 50, stat: false, files: false, verification: false };
  const pages = octokit.paginate.iterator(octokit.rest.repos.listCommits, parameters);
  const history = await readPages(
    'read the history of the base branch',
    Commit,
    pages,
    (soFar) => soFar.length >= MOST_COMMITS || soFar.some(({ sha }) => sha === commit),
  );
  const parents = new Map(history.map((each) => [each.sha, each.parents]));
  if (!parents.has(commit)) return undefined;
  const descendants = findDescendants(commit, parents);
  let merge = tip;
  for (let before = parents.get(merge)?.[0]; before && descendants.has(before); before = parents.get(merge)?.[0])
    merge = before;
  return merge;
}

function findDescendants(commit: string, parents: ReadonlyMap<string, string[]>): Set<string> {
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

function toOperation({ path, content, replaces: sha }: NewCommit['files'][number]): object {
  if (content === null) return { operation: 'delete', path, sha };
  return { operation: sha ? 'update' : 'create', path, sha, content: Buffer.from(content).toString('base64') };
}

/** It takes no expected head. It does refuse to create a file that is there, or to change one whose blob is not `sha`. */
async function createCommit({ octokit, where }: Client, { name }: Branch, commit: NewCommit): Promise<string> {
  const request = octokit.request('POST /repos/{owner}/{repo}/contents', {
    ...where,
    branch: name,
    message: `${commit.headline}\n\n${commit.body}`,
    files: commit.files.map(toOperation),
  });
  return (await rest(`commit to ${quote(name)}`, v.object({ commit: CommitSha }), request)).commit;
}

/** It passes over a label that the repository lacks. */
async function addOrCreateLabel(client: Client, number: number, name: string): Promise<void> {
  const labels = await addLabel(client, number, name);
  if (labels.some((label) => label.name === name)) return;
  const request = client.octokit.rest.issues.createLabel({ ...client.where, name, color: '#ededed' });
  await write(`create the label ${quote(name)}`, request);
  await addLabel(client, number, name);
}

export const GITEA: Host = {
  graphqlUrlBeside: () => undefined,
  pullPath: (number) => `pulls/${number}`,
  translateReplies,
  compareWithBase,
  listPullsOfCommit,
  createCommit,
  addLabel: addOrCreateLabel,
  labelInPath: ({ id }) => String(id),
};
