import { unlessStatus } from '../../forge/failure.js';
import type { Pull } from '../../forge/forge.js';
import { EMPTY_CONVERSATION } from '../../gate/conversation.js';
import type { Files } from '../../gate/files.js';
import { choiceDocumentsIn } from '../../gate/files.js';
import { scopeOf } from '../../gate/scope.js';
import type { Origin } from '../../protocol/document.js';
import { feedbackFilesOf, type Round } from '../../rounds/chain.js';
import { receiptNumbersOf, storyOf } from '../../rounds/choice-file.js';
import type { Bot } from '../bot.js';
import type { Change } from '../files/listed-files.js';
import type { Conversation } from './conversation.js';
import { conversationOf } from './conversation.js';
import { laterPullsIn } from './markers.js';
import type { PostedReceipt } from './receipts.js';

/** Where to look for the receipts of other pull requests. */
export interface Leads {
  /** The pull requests that last changed these may hold one. */
  paths: string[];
  /** Choice files name these. */
  pulls: number[];
  /** Those below in a stack may hold one, whatever the base branch's files say. */
  hasDifferingCopies: boolean;
}

/** The base branch's files of each chain with differing copies that no choice file decides. */
function pathsThatMayHaveAChoice(snapshot: Files, shown: readonly Round[]): string[] {
  const untouched = snapshot.documents.filter(({ origin }) => !snapshot.changed.has(origin.path));
  const onBase = new Set([...snapshot.replaced, ...untouched].map(({ origin }) => origin.path));
  const pathsOf = (files: readonly { origin: Origin }[]): string[] =>
    files.map(({ origin }) => origin.path).filter((path) => onBase.has(path));

  const firstRounds = new Map<Round | undefined, Round>();
  for (const round of shown) firstRounds.set(round, firstRounds.get(round.earlier) ?? round);
  const differing = shown.filter(
    (round) =>
      pathsOf([...feedbackFilesOf(round), ...round.replaced]).length > 0 &&
      round.allCopies().length > 1 &&
      !round.competing().choice,
  );
  // A pull request that touches any round of a chain offers the codes of all its rounds.
  const chains = new Set(differing.map((round) => firstRounds.get(round)));
  const rounds = shown.filter((round) => chains.has(firstRounds.get(round)));
  return [...new Set(rounds.flatMap(({ documents, replaced }) => pathsOf([...documents, ...replaced])))];
}

const MOST_LINKED_PULLS = 50;

/** `snapshot` has its trusted choice files, and no receipts yet. */
export function leadsToEarlierReceipts(snapshot: Files, change: Change): Leads {
  const { shown } = scopeOf(snapshot, EMPTY_CONVERSATION);
  const ids = new Set(shown.map(({ id }) => id));
  const trusted = new Set(snapshot.pull?.trustedChoices.map(storyOf));
  const unproven = choiceDocumentsIn(snapshot.documents).filter(
    ({ choice, origin }) =>
      (ids.has(choice.review) || snapshot.changed.has(origin.path)) && !trusted.has(storyOf(choice)),
  );
  const named = unproven.flatMap(({ choice }) => receiptNumbersOf(choice.receipt)?.pull ?? []);
  return {
    paths: pathsThatMayHaveAChoice(snapshot, shown),
    pulls: named.filter((number) => !change.pulls.includes(number)),
    hasDifferingCopies: shown.some((round) => round.allCopies().length > 1),
  };
}

async function readPullsBelow({ forge }: Bot, change: Change, leads: Leads): Promise<Pull[]> {
  const { below } = leads.hasDifferingCopies || leads.pulls.length ? await change.readStack() : { below: [] };
  return Promise.all(below.slice(0, MOST_LINKED_PULLS).map(({ number }) => forge.readPull(number)));
}

function withLaterPulls({ receipts, replied }: Conversation): PostedReceipt[] {
  const laterPulls = laterPullsIn(replied);
  return receipts.map((posted) => ({ ...posted, laterPulls }));
}

/**
 * The receipts of the pull requests below in the stack, of the merged ones that the leads point to, of those that they
 * relied on in turn, and of those that have changed their choices since.
 */
export async function readEarlierReceipts(bot: Bot, change: Change, leads: Leads): Promise<PostedReceipt[]> {
  const { forge, settings } = bot;
  let found = (
    await Promise.all([forge.readLastMergedPulls(change.tip, leads.paths), readPullsBelow(bot, change, leads)])
  ).flat();
  const known = new Set([...change.pulls, ...found.map(({ number }) => number)]);
  const most = known.size + MOST_LINKED_PULLS;
  const receipts: PostedReceipt[] = [];
  do {
    const conversations = found.map((pull) => conversationOf(pull, settings));
    receipts.push(...conversations.flatMap(withLaterPulls));
    const linked = conversations.flatMap(({ state, replied }) => [...laterPullsIn(replied), ...(state.inherits ?? [])]);
    const unread = [...new Set([...leads.pulls, ...linked])]
      .filter((number) => !known.has(number))
      .slice(0, most - known.size);
    for (const number of unread) known.add(number);
    // A file can name any number.
    const read = await Promise.all(unread.map((number) => unlessStatus(forge.readPull(number), 404)));
    found = read.filter((pull) => pull !== undefined).filter(({ merged }) => merged);
  } while (found.length > 0);
  return receipts;
}
