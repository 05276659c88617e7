import { buildSchema, executeSync, parse, validate } from 'graphql';
import { REPOSITORY } from './world.js';

// The corner of GitHub's schema that the product asks about. `npm run test:real` holds the queries to the published one.
const schema = buildSchema(`
  scalar GitObjectID
  type Query { viewer: User!, repository(owner: String!, name: String!): Repository }
  extend type Query { nodes(ids: [ID!]!): [IssueComment]! }
  extend type Repository { pullRequests(states: [PullRequestState!], baseRefName: String, first: Int!, after: String): PullRequests! }
  extend type PullRequests { pageInfo: PageInfo! }
  extend type PullRequest { headRefName: String!, files(first: Int!): ChangedFiles, commits(first: Int, last: Int): PullCommits! }
  extend type PullRequest { author: Actor, headRepositoryOwner: User, closedAt: String }
  extend type Repository { id: ID! }
  extend type Commit { status: Status, parents(first: Int!): Commits! }
  type Tree implements GitObject { oid: GitObjectID!, entries: [TreeEntry!] }
  type TreeEntry { name: String!, type: String!, mode: Int!, oid: GitObjectID!, size: Int! }
  type ChangedFiles { nodes: [ChangedFile] }
  type ChangedFile { path: String!, changeType: String! }
  type PullCommits { nodes: [PullCommit] }
  type PullCommit { commit: Commit! }
  type Status { context(name: String!): StatusContext }
  type StatusContext { state: String! }
  type Mutation { unminimizeComment(input: UnminimizeCommentInput!): Payload }
  extend type Mutation { createCommitOnBranch(input: CreateCommitOnBranchInput!): CreatedCommit }
  input CreateCommitOnBranchInput { branch: CommittableBranch!, expectedHeadOid: GitObjectID!, message: CommitMessage!, fileChanges: FileChanges }
  input CommittableBranch { repositoryNameWithOwner: String, branchName: String }
  input CommitMessage { headline: String!, body: String }
  input FileChanges { additions: [FileAddition!], deletions: [FileDeletion!] }
  input FileAddition { path: String!, contents: String! }
  input FileDeletion { path: String! }
  type CreatedCommit { commit: Commit }
  input UnminimizeCommentInput { subjectId: ID! }
  type Payload { clientMutationId: String }
  interface Actor { login: String! }
  type User implements Actor { login: String!, databaseId: Int }
  extend type Review { comments(first: Int!): LineComments! }
  type LineComments { nodes: [LineComment] }
  type LineComment { fullDatabaseId: String, body: String!, url: String!, lastEditedAt: String, authorAssociation: String!, author: Actor }
  type Bot implements Actor { login: String! }
  type Repository { nameWithOwner: String!, isInOrganization: Boolean!, isPrivate: Boolean!, defaultBranchRef: Ref, pullRequest(number: Int!): PullRequest, object(oid: GitObjectID, expression: String): GitObject }
  interface GitObject { oid: GitObjectID! }
  type Blob implements GitObject { oid: GitObjectID!, text: String, byteSize: Int! }
  type Commit implements GitObject { oid: GitObjectID!, history(first: Int, path: String): Commits!, associatedPullRequests(first: Int): PullRequests }
  type Commits { nodes: [Commit] }
  type PullRequests { nodes: [PullRequest] }
  enum PullRequestState { OPEN }
  type Ref { name: String!, target: GitObject, associatedPullRequests(states: [PullRequestState!], first: Int): PullRequests! }
  type PullRequestStack { baseRefName: String! }
  type PullRequest {
    stack: PullRequestStack,
    number: Int!, state: String!, merged: Boolean!, isInMergeQueue: Boolean!, changedFiles: Int!, repository: Repository!
    headRefOid: GitObjectID!, baseRefOid: GitObjectID!, baseRefName: String!, baseRef: Ref, headRef: Ref, isCrossRepository: Boolean!
    comments(first: Int, last: Int, after: String): Comments!
    reviews(first: Int!, after: String): Reviews
  }
  type Comments { pageInfo: PageInfo!, nodes: [IssueComment] }
  type Reviews { pageInfo: PageInfo!, nodes: [Review] }
  type Review { fullDatabaseId: String, body: String!, url: String!, state: String!, submittedAt: String, lastEditedAt: String, authorAssociation: String!, author: Actor }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type IssueComment { id: ID!, isMinimized: Boolean!, fullDatabaseId: String, createdAt: String!, body: String!, url: String!, lastEditedAt: String, authorAssociation: String!, author: Actor }
`);

function notFound(what) {
  throw Object.assign(new Error(`Could not resolve to a ${what}.`), { type: 'NOT_FOUND' });
}

const actorOf = (user) =>
  user && { __typename: user.type, login: user.login.replace('[bot]', ''), databaseId: user.id };

function reviewsOf(pull, { first, after }) {
  const rest = pull.reviews.filter(({ id }) => id > Number(after ?? 0));
  const nodeOf = ({ id, user, submitted, edited, onLines, ...review }) => ({
    ...review,
    fullDatabaseId: String(id),
    submittedAt: submitted,
    lastEditedAt: edited,
    authorAssociation: pull.world.associationOf(user),
    author: actorOf(user),
    comments: () => ({ nodes: onLines.map(nodeOf) }),
  });
  const nodes = rest.slice(0, first).map(nodeOf);
  return { nodes, pageInfo: { hasNextPage: rest.length > first, endCursor: nodes.at(-1)?.fullDatabaseId } };
}

function createCommit(
  world,
  { branch: { repositoryNameWithOwner, branchName }, expectedHeadOid, message, fileChanges },
) {
  const fail = (type, text) => {
    throw Object.assign(new Error(text), { type });
  };
  if (!world.mayCommit) fail('FORBIDDEN', 'Resource not accessible by integration');
  const tip = (repositoryNameWithOwner === REPOSITORY && world.tipOf(branchName)) || notFound('Ref');
  const pull = world.pullFrom(branchName);
  if (tip !== expectedHeadOid) fail('STALE_DATA', `Expected branch to point to "${expectedHeadOid}" but it did not.`);
  if ([...world.branches.keys()].some((name) => name.includes(`/pr-${pull?.number}-`)))
    fail('UNPROCESSABLE', 'Branches that are queued for merging cannot be updated.');
  if (fileChanges.deletions.some(({ path }) => !world.git.files(tip).has(path)))
    fail('UNPROCESSABLE', 'A path was requested for deletion which does not exist.');
  const changes = Object.fromEntries([
    ...fileChanges.additions.map(({ path, contents }) => [path, Buffer.from(contents, 'base64')]),
    ...fileChanges.deletions.map(({ path }) => [path, null]),
  ]);
  if (pull) pull.push(changes, tip, `${message.headline}\n\n${message.body}`);
  else world.pushTo(branchName, changes);
  return { commit: { oid: world.tipOf(branchName) } };
}

function rootOf(world, viewer) {
  const comments = (pull, { first, last = 0, after }) => {
    if ((first ?? last) > 100) throw new Error('Requesting more than 100 records exceeds the `first` limit.');
    const rest = pull.comments.filter(({ id }) => id > Number(after ?? 0));
    const nodes = rest.slice(-last, first).map((comment) => ({
      id: `IC_${comment.id}`,
      isMinimized: comment.hidden,
      fullDatabaseId: String(comment.id),
      body: comment.body,
      url: world.urlOf(comment),
      createdAt: comment.created,
      lastEditedAt: comment.edited,
      authorAssociation: world.associationOf(comment.user),
      author: actorOf(comment.user),
    }));
    return { nodes, pageInfo: { hasNextPage: rest.length > first, endCursor: nodes.at(-1)?.fullDatabaseId } };
  };
  const statusOf = ({ head }, name) => {
    const status = world.statusOf(head, name);
    return status && { state: status.state.toUpperCase() };
  };
  const blobAt = (expression) => {
    const [, revision, path] = /^(?:refs\/heads\/)?([^:]*):(.*)$/s.exec(expression);
    return world.git.files(world.tipOf(revision) ?? revision).get(path)?.sha;
  };
  const openFrom = (name) =>
    [...world.pulls.values()].filter(
      ({ state, owner, branch }) => state === 'open' && owner === 'acme' && branch === name,
    );
  const forbidden = Object.assign(new Error('Resource not accessible by integration'), { type: 'FORBIDDEN' });
  const hiddenPulls = world.hasHiddenPulls ? [forbidden] : [];
  const pullRequest = (pull) => ({
    stack: pull.stackBase && { baseRefName: pull.stackBase },
    number: pull.number,
    state: pull.state.toUpperCase(),
    closedAt: pull.closedAt,
    merged: pull.state === 'merged',
    isInMergeQueue: pull.isQueued,
    changedFiles: () => pull.listedFiles.length,
    repository,
    headRefOid: () => pull.readHead(),
    headRef: { target: { __typename: 'Commit', oid: pull.head } },
    isCrossRepository: pull.owner !== 'acme',
    baseRefOid: pull.baseSha,
    baseRefName: pull.base,
    baseRef: pull.tip && {
      target: { __typename: 'Commit', oid: pull.tip },
      associatedPullRequests: () => ({ nodes: [...hiddenPulls, ...openFrom(pull.base).map(pullRequest)] }),
    },
    comments: (paging) => comments(pull, paging),
    reviews: (paging) => reviewsOf(pull, paging),
    headRefName: pull.branch,
    files: ({ first }) => ({
      nodes: pull.listedFiles.slice(0, first).map(({ filename, status }) => ({
        path: filename,
        changeType: status.replace('removed', 'deleted').toUpperCase(),
      })),
    }),
    author: pull.author && { __typename: 'User', login: pull.author },
    headRepositoryOwner: { login: pull.owner },
    // GitHub lets this one list be asked for up to 250 at a time.
    commits: ({ first }) => ({
      nodes: (first ? pull.commits.slice(0, Math.min(first, 250)) : [world.git.commits.get(pull.head)]).map((each) => ({
        commit: { ...commit(each), status: { context: ({ name }) => statusOf(pull, name) } },
      })),
    }),
  });
  const holding = (sha) => [...world.pulls.values()].filter(({ state, head }) => state === 'open' && head === sha);
  const commit = ({ sha, pull, parents }) => ({
    __typename: 'Commit',
    oid: sha,
    history: ({ path }) => ({ nodes: [world.git.lastChange(sha, path)].filter(Boolean).map(commit) }),
    parents: { nodes: parents.map((oid) => ({ oid })) },
    associatedPullRequests: () => ({
      nodes: [...hiddenPulls, ...(pull ? [world.pulls.get(pull)] : holding(sha)).map(pullRequest)],
    }),
  });
  const folderAt = (expression = '') => {
    const [revision, folder] = expression.split(/:(.*)/s);
    if (!world.git.commits.has(revision)) return null;
    const inside = (entries, name) => {
      const tree = entries?.find(({ path, type }) => path === name && type === 'tree');
      return tree && world.git.listTree(tree.sha);
    };
    const listed = folder.split('/').filter(Boolean).reduce(inside, world.git.listTree(revision));
    const entries = listed?.map(({ path, type, mode, sha, size = 0 }) => ({
      name: path,
      type,
      mode: Number.parseInt(mode, 8),
      oid: sha,
      size,
    }));
    return entries ? { __typename: 'Tree', entries } : null;
  };
  // Like GitHub's, `text` is not the raw bytes: it is decoded, may be cut, and is null for a binary file.
  const blob = (oid, bytes) => ({
    __typename: 'Blob',
    oid,
    byteSize: bytes.length,
    text: bytes.includes(0) ? null : new TextDecoder().decode(bytes.subarray(0, world.limits.graphqlText)),
  });
  const repository = {
    id: 'R_1',
    nameWithOwner: REPOSITORY,
    isInOrganization: !world.isPersonal,
    isPrivate: world.isPrivate,
    defaultBranchRef: { name: 'main' },
    pullRequest: ({ number }) =>
      world.pulls.has(number)
        ? pullRequest(world.pulls.get(number))
        : notFound(`PullRequest with the number of ${number}`),
    pullRequests: ({ baseRefName, first, after }) => {
      const rest = [...world.pulls.values()].filter(
        ({ state, base, number }) => state === 'open' && base === (baseRefName ?? base) && number > Number(after ?? 0),
      );
      const nodes = rest.slice(0, first).map(pullRequest);
      return { nodes, pageInfo: { hasNextPage: rest.length > first, endCursor: nodes.at(-1)?.number.toString() } };
    },
    object: ({ expression, oid = blobAt(expression) }) =>
      world.git.blobs.has(oid)
        ? blob(oid, world.git.blobs.get(oid))
        : world.git.commits.has(oid)
          ? commit(world.git.commits.get(oid))
          : folderAt(expression),
  };
  return {
    viewer,
    nodes: ({ ids }) =>
      ids.map(
        (id) => comments({ comments: world.comments.filter((each) => `IC_${each.id}` === id) }, { first: 1 }).nodes[0],
      ),
    createCommitOnBranch: ({ input }) => createCommit(world, input),
    unminimizeComment: ({ input }) => {
      const comment = world.comments.find(({ id }) => `IC_${id}` === input.subjectId) ?? notFound('node');
      comment.hidden = false;
      return {};
    },
    repository: ({ owner, name }) =>
      `${owner}/${name}` === REPOSITORY ? repository : notFound(`Repository with the name '${owner}/${name}'`),
  };
}

const checked = new Map();

export function answerGraphql(world, { user, body: { query, variables } }) {
  if (world.secondaryLimit.requests > 0) {
    world.secondaryLimit.requests--;
    return {
      body: {
        errors: [
          { message: 'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.' },
        ],
      },
      headers: { 'retry-after': String(world.secondaryLimit.retryAfter), 'x-ratelimit-remaining': '900' },
    };
  }
  const lookUps = query.match(/\w+: (object|history)\(/g) ?? [];
  if (lookUps.length > world.limits.graphqlLookUps)
    return { status: 502, body: { message: "We couldn't respond to your request in time." } };
  if (!checked.has(query)) checked.set(query, { document: parse(query), faults: validate(schema, parse(query)) });
  const { document, faults } = checked.get(query);
  const { data, errors } = faults.length
    ? { data: undefined, errors: faults }
    : executeSync({ schema, document, rootValue: rootOf(world, user), variableValues: variables });
  return {
    body: {
      data,
      errors: errors?.map(({ message, path, originalError }) => ({ message, path, type: originalError?.type })),
    },
  };
}
