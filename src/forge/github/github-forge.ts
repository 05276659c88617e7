import type { Comment, Forge } from '../forge.js';
import { pathsThatDiffer } from '../tree.js';
import type { Account } from './account.js';
import { blobReader } from './blobs.js';
import { changedPathsReader } from './changed-paths.js';
import type { Client, Host } from './client.js';
import type { HostComment } from './comments.js';
import { createComment, deleteComment, readComments, updateComment } from './comments.js';
import { compare, listBranchesUnder, readTip } from './commits.js';
import { readSmallFile } from './contents.js';
import { listPullsOfCommit, readLastMergedPulls } from './history.js';
import { isStatusUnenforced } from './protection.js';
import { listOpenPulls, readPull, readRestPull } from './pulls.js';
import { readRole } from './roles.js';
import { listStatuses, readStatus, writeStatus } from './statuses.js';
import { treeReader } from './trees.js';

export function githubForge(client: Client, account: Account): Forge {
  const readTree = treeReader(client);
  const files = changedPathsReader(client, readTree);
  const marked = (comments: HostComment[]): Comment[] => comments.map((comment) => account.mark(comment));
  return {
    readPull: async (number, expected) => account.markPull(await files.alongside(readPull(client, number), expected)),
    readHead: async (number) => (await readRestPull(client, number)).head.sha,
    listOpenPulls: (filter) => listOpenPulls(client, filter),
    listChangedPaths: files.list,
    async listPathsChangedOnBase(pull) {
      const { mergeBase, paths } = await client.host.compareWithBase(client, pull);
      if (mergeBase === pull.tip) return [];
      // An empty list may be one that was too costly to work out.
      return paths?.length ? paths : pathsThatDiffer(...(await Promise.all([readTree(mergeBase), readTree(pull.tip)])));
    },
    async readLastMergedPulls(tip, paths) {
      const pulls = await readLastMergedPulls(client, tip, paths);
      return pulls.map(({ number, comments }) => ({ number, comments: marked(comments) }));
    },

    readTip: (branch) => readTip(client, branch),
    listBranchesUnder: (prefix) => listBranchesUnder(client, prefix),
    compare: (base, head) => compare(client, base, head),
    readMergeBase: async (pull) => (await client.host.compareWithBase(client, pull)).mergeBase,
    readTree,
    readBlobs: blobReader(client),
    readSmallFile: (path, commit) => readSmallFile(client, path, commit),

    readRole: (login) => readRole(client, login),
    isStatusUnenforced: (branch, context) => isStatusUnenforced(client, branch, context),

    readComments: async (number) => marked(await readComments(client, number)),
    createComment: async (number, body) =>
      account.markCreated(await createComment(client, number, body, (author) => account.owns(author))),
    async updateComment(id, body) {
      const updated = await updateComment(client, id, body);
      return updated && account.mark(updated);
    },
    deleteComment: (id) => deleteComment(client, id),

    readStatus: (commit, context) => readStatus(client, commit, context),
    async listOwnStatusContexts(commit) {
      const statuses = await listStatuses(client, commit);
      return new Set(statuses.filter(({ creator }) => account.owns(creator?.login)).map(({ context }) => context));
    },
    writeStatus: (commit, context, status) => writeStatus(client, commit, context, status),
  };
}

export const GITHUB: Host = {
  // Enterprise Server has `/api/graphql` beside `/api/v3`.
  graphqlUrlBeside: (apiUrl) => `${apiUrl.replace(/\/v3$/, '')}/graphql`,
  compareWithBase: (client, { tip, head }) => compare(client, head, tip),
  listPullsOfCommit,
};
