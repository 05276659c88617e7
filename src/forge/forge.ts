import type { Role } from '../settings/parsers.js';
import type { Tree } from './tree.js';

/** Everything that the bot needs from a host, for one repository and one run. A failure is a `ForgeFailure`. */
export interface Forge {
  /** `expected` is only a hint: with it, the changed paths are fetched early, and a stale head is read again. */
  readPull: (number: number, expected?: ExpectedPull) => Promise<Pull>;
  /** For a poll: one request on GitHub, however long the conversation is. */
  glanceAtPull: (number: number) => Promise<PullGlance>;
  /** The branch whose rules apply to it: its own base, or that of its stack if GitHub says that it is in one. */
  readBranchWithRules: (pull: Pull) => Promise<string>;
  /** The pull request whose head is this one's base branch, then the one below that, and so on. They need not be a stack. */
  readPullsBelow: (pull: Pull) => Promise<PullsBelow>;
  /** For where `lineComments` is missing. Each review costs a request, so only the latest are read. */
  readLineComments: (pull: Pull) => Promise<PullReview[]>;
  /** The head commit alone, by another route than `readPull`: an error status needs it when that has failed. */
  readHead: (number: number) => Promise<string>;
  /** `head` is `owner:branch`. */
  listOpenPulls: (filter: { base?: string; head?: string }) => Promise<PullSummary[]>;
  /** The open pull requests, read in bulk where the host can. `context` names the status. */
  outlineOpenPulls: (filter: { base?: string; context: string }) => Promise<PullOutline[]>;
  /** The open pull requests from exactly this branch, in this repository or a fork. */
  listPullsFrom: (owner: string, branch: string) => Promise<PullSummary[]>;
  /** The others from its branch that are open, or were closed unmerged since the branch was last merged. */
  listOthersFromBranch: (pull: Pull) => Promise<(PullSummary & { open: boolean })[]>;
  /** What its commits before the head wrote, in any folder. */
  readOwnCommits: (pull: Pull, search: FileSearch) => Promise<OwnCommits>;
  listChangedPaths: (pull: Pull) => Promise<ChangedPaths>;
  /** What its base branch has changed since the two parted. */
  listPathsChangedOnBase: (pull: Pull) => Promise<string[]>;
  /** The merged pull requests that last changed these paths on a branch. */
  readLastMergedPulls: (tip: string, paths: readonly string[]) => Promise<Pick<Pull, 'number' | 'comments'>[]>;

  readTip: (branch: string) => Promise<string>;
  listBranchesUnder: (prefix: string) => Promise<Branch[]>;
  compare: (base: string, head: string) => Promise<Comparison>;
  readMergeBase: (pull: Pull) => Promise<string>;
  readTree: (commit: string) => Promise<Tree>;
  /** The bytes of each blob by its id. Only a blob without a size may be missing. */
  readBlobs: (wanted: readonly WantedBlob[]) => Promise<ReadonlyMap<string, Uint8Array | undefined>>;
  /** Up to 100 files, in their order. One that would take a request of its own is `unknown`. */
  peekAtFiles: (files: FileAt[]) => Promise<(Uint8Array | 'absent' | 'unknown')[]>;
  /** At a commit, or else on the default branch. Undefined where there is no such file. */
  readSmallFile: (path: string, commit?: string) => Promise<Uint8Array | 'not-a-small-file' | undefined>;

  /** Undefined where the pull request does not come from a branch of this repository. */
  readHeadBranch: (number: number) => Promise<HeadBranch | undefined>;
  /**
   * One commit on top of `branch.commit`, never forced. It gives the branch's new tip, which is someone else's commit if
   * they came first. It fails only where the branch has stayed as it was.
   */
  commitFiles: (branch: HeadBranch, commit: NewCommit) => Promise<string>;

  readRole: (login: string) => Promise<Role>;
  /** Some of those who have a role. It only says whom to look up first: a token may not see them all. */
  listCollaborators: (role: Role) => Promise<string[]>;
  readEnforcement: (branch: string, context: string) => Promise<Enforcement>;

  /** Creates it once, even where a request has to be repeated. */
  createComment: (number: number, body: string) => Promise<Comment>;
  /** Undefined where the comment has been deleted meanwhile. */
  updateComment: (id: number, body: string) => Promise<Comment | undefined>;
  unhideComment: (nodeId: string) => Promise<void>;
  deleteComment: (id: number) => Promise<void>;

  readPullDetails: (number: number) => Promise<PullDetails>;
  /** False where the host accepts the request but leaves the person out. */
  requestReview: (number: number, login: string) => Promise<boolean>;
  /** Creates the label if the repository lacks it. */
  addLabel: (number: number, name: string) => Promise<void>;
  removeLabel: (number: number, label: Label) => Promise<void>;

  readStatus: (commit: string, context: string) => Promise<StoredStatus | undefined>;
  /** Those whose present state is `success`, whoever set them. */
  listGreenStatuses: (commit: string) => Promise<{ context: string; description: string }[]>;
  /** Gives the new status's id. */
  writeStatus: (commit: string, context: string, status: Status) => Promise<number>;

  /** A pull request's web page, below the repository's. It costs no request. */
  pullPath: (number: number) => string;
  /** As the last replies gave it. */
  quota: () => Quota;
}

/** Every comment that the bot writes starts with this. */
export const COMMENT_PREFIX = '<!-- review-rounds ';

export interface PullGlance extends Pick<Pull, 'open' | 'head'> {
  tip?: string;
  /** At least the first and the last hundred. One may be there twice. */
  comments: Pick<Comment, 'body'>[];
}

export interface Comment {
  id: number;
  body: string;
  url: string;
  /** A bot's login ends in `[bot]`. Missing for a deleted account. */
  author?: string;
  /** The id of a person's account, which outlasts a change of login. */
  account?: number;
  byBot: boolean;
  /** The host shows its author as the owner, a member or a collaborator. It is a hint, and proves no role. */
  byMember?: boolean;
  /** The bot's own account wrote it. */
  ours: boolean;
  createdAt: number;
  edited: boolean;
  /** Set where someone has hidden it, which only GraphQL tells. */
  hidden?: { nodeId: string };
}

/** A submitted review in the host's sense, such as an approval. Its id is from another series than the comments'. */
export interface PullReview extends Pick<Comment, 'id' | 'body' | 'url' | 'author' | 'account' | 'byBot' | 'byMember'> {
  edited: boolean | 'unknown';
  submittedAt: number;
  /** It may have comments on lines, which have not been read. */
  hasUnreadLines?: boolean;
}

export interface PullSummary {
  number: number;
  head: string;
  /** The name of the base branch. */
  base: string;
}

/** Enough of a pull request to tell whether it needs a check. A part that could not be read whole is missing. */
export interface PullOutline extends PullSummary {
  /** The branch that it comes from, unless that is a fork's. */
  branch?: string;
  changedFiles?: number;
  changed?: ChangedPaths;
  /** Those that may be ours. */
  comments?: Comment[];
  /** That of our status, or `none`. */
  state?: string;
}

export interface FileAt {
  /** A commit, or a branch's full ref. */
  revision: string;
  path: string;
}

/** What is left of each rate limit: `Infinity` where the host names none. */
export interface Quota {
  rest: number;
  graphql: number;
  /** When both are full again, or 0. */
  resetAt: number;
}

/** What an event said of a pull request. */
export interface ExpectedPull extends Partial<PullSummary> {
  /** The head before the push that the event is about. */
  previousHead?: string;
}

export interface PullsBelow {
  /** The branch that the lowest pull request merges into. Where the bases form a circle, the pull request's own base. */
  base: string;
  /** The open pull requests below, nearest first. */
  below: PullSummary[];
}

/** Whether a branch requires a status. `not-in-plan`: the repository's plan has no branch rules. */
export type Enforcement = 'required' | 'not-required' | 'not-in-plan' | 'unknown';

/** A pull request as it is now. */
export interface Pull extends PullSummary {
  open: boolean;
  merged: boolean;
  /** Missing while it is open. */
  closedAt?: number;
  /** Missing for a deleted account. */
  author?: string;
  /** Where it comes from. Missing once a fork is deleted. */
  source?: { owner: string; branch: string };
  /** Oldest first. Missing where they have not all been read. */
  commits?: ListedCommit[];
  /** The open pull requests that hold its head commit. Missing where they have not been read. */
  sharingHead?: Pick<PullSummary, 'number' | 'head'>[];
  /** The base branch's present tip, read by the branch's name: the pull request's own `base.sha` goes stale. */
  tip: string;
  changedFiles?: number;
  defaultBranch?: string;
  /** The repository's own open pull requests from the base branch, oldest first. Missing where they have not been read. */
  directlyBelow?: PullSummary[];
  /** A person owns the repository, so nobody else has a role above write. */
  inPersonalRepository: boolean;
  inPrivateRepository: boolean;
  /** It is in the merge queue. Only GraphQL can tell. */
  isQueued: boolean;
  /** Oldest first. */
  comments: Comment[];
  reviews: PullReview[];
  /** What those reviews say on lines of the diff. Missing where that has not been read. */
  lineComments?: PullReview[];
  /** The account whose comments are ours. */
  botLogin: string;
}

export interface ListedCommit {
  id: string;
  parents: string[];
}

/** What to look for in a pull request's commits. */
export interface FileSearch {
  isWanted: (path: string) => boolean;
  /** These are listed in every commit, whether or not it changes them. */
  folders: readonly string[];
  /** The paths that it changes, and the head's files. They only save requests. */
  changed: readonly string[];
  headTree: Tree;
}

export interface OwnCommits {
  /**
   * Oldest first. `files` has at least the wanted ones in the given folders, and those `written`: the paths at which it
   * differs from all its parents. One that wrote none may be missing.
   */
  commits: { id: string; files: Tree; written: string[] }[];
  /** There are more than could be read. */
  isCut: boolean;
  /** One of them, or the head, is a merge. So a file may have changed though none wrote it. */
  hasMerge?: boolean;
}

export interface Label {
  id: number;
  name: string;
}

/** What only `notify` needs to know of a pull request. */
export interface PullDetails {
  author?: string;
  isDraft: boolean;
  labels: Label[];
  /** The logins whose review is requested. */
  requested: string[];
}

export interface ChangedPaths {
  /** All of them, however many. A rename gives both of its paths. */
  paths: readonly string[];
  /** Those that are known to be new files, and not renamed ones. */
  added: ReadonlySet<string>;
}

export interface Branch {
  name: string;
  commit: string;
}

/** The branch that a pull request comes from. */
export interface HeadBranch extends Branch {
  /** That of its last commit. */
  message: string;
  /** It has classic protection, or rules that restrict pushes or cannot be read. */
  isProtected: boolean;
}

export interface NewCommit {
  headline: string;
  body: string;
  /** Null content removes a file. `replaces` is the blob that the branch has at that path. */
  files: readonly { path: string; content: string | null; replaces?: string }[];
}

export interface Comparison {
  mergeBase: string;
  /** The commits that `head` adds, as far as one reply lists them. */
  commits: string[];
  /** Missing where the list may have been cut. */
  paths?: string[];
}

export interface WantedBlob {
  blob: string;
  /** Missing for a blob that no tree lists, which may also be gone. */
  size?: number;
}

export interface Status {
  state: 'success' | 'failure' | 'error';
  description: string;
  url?: string;
}

export interface StoredStatus extends Omit<Status, 'state'> {
  /** Each write to a commit gets a new one. */
  id: number;
  state: string;
}
