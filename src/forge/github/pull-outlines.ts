import * as v from 'valibot';
import { chunks } from '../../support/collections.js';
import { sameLogin } from '../../support/text.js';
import { unlessFailed } from '../failure.js';
import type { ChangedPaths, Comment, PullOutline, Quota } from '../forge.js';
import { COMMENT_PREFIX } from '../forge.js';
import { Oid } from '../ids.js';
import { readListedPaths } from './changed-paths.js';
import type { Client } from './client.js';
import { readComments } from './comments.js';
import { graphql } from './graphql.js';
import { allNodes, mayHaveTimedOut, PAGE_INFO, type Page, PageInfo } from './lists.js';
import { COMMENT_NODE_FIELDS, CommentNode } from './posts.js';
import { listPullsInto } from './pull-lists.js';
import { nodesOf, User } from './shapes.js';
import { readStatus } from './statuses.js';

const WHAT = 'list the open pull requests';
const PAGE = { pulls: 100, pullsAfterTimeout: 20, comments: 100 };

const OUTLINES = `query ($owner: String!, $name: String!, $base: String, $context: String!, $first: Int!, $after: String) {
  viewer { login }
  repository(owner: $owner, name: $name) {
    pullRequests(states: OPEN, baseRefName: $base, first: $first, after: $after) {
      ${PAGE_INFO}
      nodes {
        number headRefOid headRefName baseRefName isCrossRepository changedFiles
        files(first: 100) { nodes { path changeType } }
        comments(first: 100) { pageInfo { hasNextPage } nodes { id author { login } } }
        commits(last: 1) { nodes { commit { oid status { context(name: $context) { state } } } } }
      }
    }
  }
}`;

const LastCommit = v.object({
  commit: v.object({
    oid: Oid,
    status: v.nullable(v.object({ context: v.nullable(v.object({ state: v.string() })) })),
  }),
});

const Listed = v.object({
  number: v.number(),
  headRefOid: Oid,
  headRefName: v.string(),
  baseRefName: v.string(),
  isCrossRepository: v.boolean(),
  changedFiles: v.number(),
  files: v.nullable(nodesOf(v.object({ path: v.string(), changeType: v.string() }))),
  comments: v.object({
    pageInfo: v.object({ hasNextPage: v.boolean() }),
    nodes: v.array(v.object({ id: v.string(), author: v.nullable(User) })),
  }),
  commits: nodesOf(LastCommit),
});
type Listed = v.InferOutput<typeof Listed>;

const ListedPage = v.object({
  viewer: User,
  repository: v.object({ pullRequests: v.object({ pageInfo: PageInfo, nodes: v.array(Listed) }) }),
});

const COMMENTS = `query ($ids: [ID!]!) { nodes(ids: $ids) { ... on IssueComment { ${COMMENT_NODE_FIELDS} } } }`;

interface Filter {
  base?: string;
  context: string;
}

/** Undefined where the list has to be read through REST. */
async function listInBulk(client: Client, filter: Filter): Promise<{ viewer: string; pulls: Listed[] } | undefined> {
  let viewer = '';
  let first = PAGE.pulls;
  async function readPage(after: string | null | undefined): Promise<Page<Listed> | undefined> {
    try {
      const page = await graphql(client, WHAT, ListedPage, OUTLINES, { ...filter, first, after });
      viewer = page?.viewer.login ?? viewer;
      return page?.repository.pullRequests;
    } catch (thrown) {
      if (!mayHaveTimedOut(thrown) || first < PAGE.pulls) throw thrown;
      first = PAGE.pullsAfterTimeout;
      return readPage(after);
    }
  }
  const pulls = await unlessFailed(allNodes(WHAT, undefined, readPage));
  return pulls && { viewer, pulls };
}

/** By node id. Those that could not be read are missing. */
async function readCommentsById(client: Client, wanted: string[]): Promise<Map<string, Comment>> {
  const comments = new Map<string, Comment>();
  for (const ids of chunks(wanted, PAGE.comments)) {
    const reply = await unlessFailed(graphql(client, 'read the comments', nodesOf(CommentNode), COMMENTS, { ids }));
    for (const [n, id] of ids.entries()) {
      const comment = reply?.[n];
      if (comment) comments.set(id, { ...comment, ours: true });
    }
  }
  return comments;
}

/** GraphQL gives one page of files, and no former name of a renamed one. */
function listedPaths({ files, changedFiles }: Listed): ChangedPaths | undefined {
  const listed = files ?? [];
  const isWhole = listed.length > 0 && listed.length === changedFiles;
  if (!isWhole || listed.some(({ changeType }) => changeType === 'RENAMED')) return undefined;
  const added = listed.filter(({ changeType }) => changeType === 'ADDED');
  return { paths: listed.map(({ path }) => path), added: new Set(added.map(({ path }) => path)) };
}

function listedState({ commits, headRefOid }: Listed): string | undefined {
  const commit = commits[0]?.commit;
  return commit?.oid === headRefOid ? (commit.status?.context?.state.toLowerCase() ?? 'none') : undefined;
}

async function outlineListed(client: Client, viewer: string, pulls: Listed[]): Promise<PullOutline[]> {
  // An author's login lacks the suffix that the viewer's has.
  const isViewer = (login = ''): boolean => sameLogin(login.replace('[bot]', ''), viewer.replace('[bot]', ''));
  const ownIds = ({ comments }: Listed): string[] =>
    comments.nodes.filter(({ author }) => isViewer(author?.login)).map(({ id }) => id);
  const comments = await readCommentsById(client, pulls.flatMap(ownIds));
  return pulls.map((pull) => {
    const own = ownIds(pull).map((id) => comments.get(id));
    const isWhole = !pull.comments.pageInfo.hasNextPage && own.every((comment) => comment !== undefined);
    return {
      number: pull.number,
      head: pull.headRefOid,
      base: pull.baseRefName,
      branch: pull.isCrossRepository ? undefined : pull.headRefName,
      changedFiles: pull.changedFiles,
      changed: listedPaths(pull),
      comments: isWhole ? own : undefined,
      state: listedState(pull),
    };
  });
}

/** The bot's login is not known yet, so every marked comment counts as ours. At worst that causes an extra check. */
async function readMarkedComments(client: Client, number: number): Promise<Comment[]> {
  const comments = await readComments({ ...client, graphqlUrl: undefined }, number);
  return comments.filter(({ body }) => body.startsWith(COMMENT_PREFIX)).map((comment) => ({ ...comment, ours: true }));
}

/** One request for each part that is missing. */
async function fillIn(client: Client, pull: PullOutline, context: string): Promise<PullOutline> {
  const [changed, comments, state] = await Promise.all([
    pull.changed ?? unlessFailed(readListedPaths(client, pull)),
    pull.comments ?? unlessFailed(readMarkedComments(client, pull.number)),
    pull.state ?? unlessFailed(readStatus(client, pull.head, context).then((status) => status?.state ?? 'none')),
  ]);
  return { ...pull, changed, comments, state };
}

/** What the bulk query does not tell is asked for each pull request, with at most half of the quota. */
export async function outlineOpenPulls(client: Client, filter: Filter, quota: () => Quota): Promise<PullOutline[]> {
  const bulk = await listInBulk(client, filter);
  const listed = bulk ? await outlineListed(client, bulk.viewer, bulk.pulls) : await listPullsInto(client, filter.base);
  const outlines: PullOutline[] = [];
  let reserve = Infinity;
  for (const pull of listed) {
    // The REST quota is not known before the first REST reply.
    if (reserve === Infinity) reserve = quota().rest / 2;
    outlines.push(quota().rest >= reserve ? await fillIn(client, pull, filter.context) : pull);
  }
  return outlines;
}
