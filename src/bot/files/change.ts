import type { ChangedPaths, FileSearch, Forge, OwnCommits, Pull, PullsBelow } from '../../forge/forge.js';
import type { SeenCopy } from '../../rounds/copies.js';
import { lazy } from '../../support/collections.js';
import type { Bot } from '../bot.js';
import type { PullConversation } from '../conversation/conversation.js';
import type { Reading } from '../conversation/fold.js';
import type { State } from '../conversation/markers.js';
import { chosenCopies } from '../conversation/receipts.js';

/** What a pull request or a merge group does to a branch. */
export interface Change extends ChangedPaths {
  tip: string;
  head: string;
  /** Who opened the pull request. */
  author?: string;
  mergeBase: () => Promise<string>;
  listPathsChangedOnBase: () => Promise<readonly string[]>;
  readPullsBelow: () => Promise<PullsBelow>;
  readOwnCommits: (search: FileSearch) => Promise<OwnCommits>;
  listOthersFromBranch: () => Promise<OtherPull[]>;
  /** The pull requests that it is made of. Their receipts are its own. */
  pulls: readonly number[];
  /** The ids of those that someone has answered by comment. They matter even if the change touches none of our files. */
  answeredReviews: ReadonlySet<string>;
  /** The copies that its comments remember having seen, and those that its receipts choose. */
  seen: readonly SeenCopy[];
  chosen: readonly SeenCopy[];
  wordings: NonNullable<State['wordings']>;
  /** Paths that another set-up in the repository is known to check. */
  checkedByOthers: ReadonlySet<string>;
}

type Remembered = Pick<Change, 'pulls' | 'answeredReviews' | 'seen' | 'chosen' | 'wordings'>;

/** Another pull request from the branch of the one that it `sharesWith`. */
export interface OtherPull {
  number: number;
  head: string;
  open: boolean;
  sharesWith: Pull;
}

export async function listOthersFromBranches(
  forge: Pick<Forge, 'listOthersFromBranch'>,
  pulls: readonly Pull[],
): Promise<OtherPull[]> {
  const lists = pulls.map(async (pull) =>
    (await forge.listOthersFromBranch(pull)).map((other) => ({ ...other, sharesWith: pull })),
  );
  return (await Promise.all(lists)).flat();
}

function rememberedIn(conversations: readonly PullConversation[]): Remembered {
  return {
    pulls: conversations.map(({ number }) => number),
    answeredReviews: new Set(conversations.flatMap(({ answers }) => answers.map(({ review }) => review))),
    seen: conversations.flatMap(({ state }) => state.seen),
    wordings: conversations.flatMap(({ state }) => state.wordings ?? []),
    chosen: chosenCopies(conversations.flatMap(({ receipts }) => receipts)),
  };
}

export async function readChange(
  {
    forge,
  }: Bot<
    | 'listChangedPaths'
    | 'listPathsChangedOnBase'
    | 'readMergeBase'
    | 'readPullsBelow'
    | 'readOwnCommits'
    | 'listOthersFromBranch'
  >,
  { pull, conversation }: Reading,
): Promise<Change> {
  return {
    tip: pull.tip,
    head: pull.head,
    author: pull.author,
    ...(await forge.listChangedPaths(pull)),
    ...rememberedIn([conversation]),
    checkedByOthers: conversation.otherSetUps.paths,
    listPathsChangedOnBase: () => forge.listPathsChangedOnBase(pull),
    mergeBase: () => forge.readMergeBase(pull),
    readPullsBelow: lazy(() => forge.readPullsBelow(pull)),
    readOwnCommits: (search) => forge.readOwnCommits(pull, search),
    listOthersFromBranch: lazy(() => listOthersFromBranches(forge, [pull])),
  };
}

/** A merge group or a push. Its commit is the merge itself, so whatever git has blended is in its files. */
export function mergedChange(
  { base, mergeBase, ...commits }: Pick<Change, 'tip' | 'head' | 'paths'> & { base: string; mergeBase: string },
  conversations: readonly PullConversation[],
): Change {
  return {
    ...commits,
    ...rememberedIn(conversations),
    added: new Set(),
    checkedByOthers: new Set(),
    listPathsChangedOnBase: async () => [],
    mergeBase: async () => mergeBase,
    readPullsBelow: async () => ({ base, below: [] }),
    // The runs of its pull requests have read their commits, and remember what matters.
    readOwnCommits: async () => ({ commits: [], isCut: false }),
    listOthersFromBranch: async () => [],
  };
}
