import type { ExpectedPull, Forge } from '../forge.js';
import { pathsThatDiffer } from '../tree.js';
import { Account, type AccountSource } from './account.js';
import { blobReader } from './blobs.js';
import { commitFiles, createCommit, listBranchesUnder, readTip } from './branches.js';
import { changedPathsReader, compare } from './changed-paths.js';
import { type Client, type Host, watchQuota } from './client.js';
import { createComment, deleteComment, readLineComments, unhideComment, updateComment } from './comments.js';
import { peekAtFiles, readSmallFile } from './files-by-path.js';
import { listPullsOfCommit, readLastMergedPulls } from './history.js';
import { readOwnCommits } from './own-commits.js';
import { addLabel, readPullDetails, removeLabel, requestReview } from './pull-details.js';
import { listOpenPulls, listOthersFromBranch, listPullsFrom, readPullsBelow } from './pull-lists.js';
import { outlineOpenPulls } from './pull-outlines.js';
import { awaitHead, glanceAtPull, readBranchWithRules, readHeadBranch, readPull, readRestPull } from './pulls.js';
import { listCollaborators, readRole } from './roles.js';
import { readEnforcement } from './rules.js';
import { listGreenStatuses, readStatus, writeStatus } from './statuses.js';
import { treeReader } from './trees.js';

export function githubForge(client: Client, accountSource: AccountSource): Forge {
  const account = new Account(client, accountSource);
  const readTree = treeReader(client);
  const changedPaths = changedPathsReader(client, readTree);
  const quota = watchQuota(client);
  const expectations = new Map<number, ExpectedPull>();
  return {
    async readPull(number, expected) {
      // A later read of the same run can be stale too.
      if (expected?.head) expectations.set(number, expected);
      const pull = await changedPaths.prefetchDuring(readPull(client, number), expected);
      return account.markPull(await awaitHead(client, pull, expectations.get(number) ?? {}));
    },
    glanceAtPull: (number) => glanceAtPull(client, number),
    readBranchWithRules: (pull) => readBranchWithRules(client, pull),
    readPullsBelow: (pull) => readPullsBelow(client, pull),
    readLineComments: (pull) => readLineComments(client, pull),
    readHead: async (number) => (await readRestPull(client, number)).head.sha,
    listOpenPulls: (filter) => listOpenPulls(client, filter),
    outlineOpenPulls: (filter) => outlineOpenPulls(client, filter, quota),
    listPullsFrom: (owner, branch) => listPullsFrom(client, owner, branch),
    listOthersFromBranch: (pull) => listOthersFromBranch(client, pull),
    readOwnCommits: (pull, search) => readOwnCommits(client, pull, search),
    listChangedPaths: changedPaths.list,
    async listPathsChangedOnBase(pull) {
      const { mergeBase, paths } = await client.host.compareWithBase(client, pull);
      if (mergeBase === pull.tip) return [];
      // An empty list may be one that was too costly to work out.
      return paths?.length ? paths : pathsThatDiffer(...(await Promise.all([readTree(mergeBase), readTree(pull.tip)])));
    },
    async readLastMergedPulls(tip, paths) {
      const pulls = await readLastMergedPulls(client, tip, paths);
      return pulls.map(({ number, comments }) => ({
        number,
        comments: comments.map((comment) => account.mark(comment)),
      }));
    },

    readTip: (branch) => readTip(client, branch),
    listBranchesUnder: (prefix) => listBranchesUnder(client, prefix),
    compare: (base, head) => compare(client, base, head),
    readMergeBase: async (pull) => (await client.host.compareWithBase(client, pull)).mergeBase,
    readTree,
    readBlobs: blobReader(client),
    peekAtFiles: (files) => peekAtFiles(client, files),
    readSmallFile: (path, commit) => readSmallFile(client, path, commit),

    readHeadBranch: (number) => readHeadBranch(client, number),
    async commitFiles(branch, commit) {
      const head = await commitFiles(client, branch, commit);
      changedPaths.distrustListAt(head);
      return head;
    },

    readRole: (login) => readRole(client, login),
    listCollaborators: (role) => listCollaborators(client, role),
    readEnforcement: (branch, context) => readEnforcement(client, branch, context),

    createComment: async (number, body) =>
      account.markCreated(await createComment(client, number, body, (author) => account.owns(author))),
    async updateComment(id, body) {
      const updated = await updateComment(client, id, body);
      return updated && account.mark(updated);
    },
    unhideComment: (nodeId) => unhideComment(client, nodeId),
    deleteComment: (id) => deleteComment(client, id),

    readPullDetails: (number) => readPullDetails(client, number),
    requestReview: (number, login) => requestReview(client, number, login),
    async addLabel(number, name) {
      await client.host.addLabel(client, number, name);
    },
    removeLabel: (number, label) => removeLabel(client, number, label),

    readStatus: (commit, context) => readStatus(client, commit, context),
    listGreenStatuses: (commit) => listGreenStatuses(client, commit),
    writeStatus: (commit, context, status) => writeStatus(client, commit, context, status),

    pullPath: client.host.pullPath,
    quota,
  };
}

export const GITHUB: Host = {
  // Enterprise Server has `/api/graphql` beside `/api/v3`.
  graphqlUrlBeside: (apiUrl) => `${apiUrl.replace(/\/v3$/, '')}/graphql`,
  pullPath: (number) => `pull/${number}`,
  hasRawBlobs: true,
  compareWithBase: (client, { tip, head }) => compare(client, head, tip),
  listPullsOfCommit,
  createCommit,
  addLabel,
  labelInPath: ({ name }) => name,
};
