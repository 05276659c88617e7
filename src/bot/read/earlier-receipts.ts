import { scopeOf } from '../../gate/scope.js';
import type { Snapshot } from '../../gate/snapshot.js';
import type { Origin } from '../../protocol/document.js';
import { feedbackFilesOf, type Round } from '../../rounds/chain.js';
import type { Bot } from '../bot.js';
import type { PostedReceipt } from '../receipts.js';
import { conversationOf } from './conversation.js';

/** Where a maintainer may already have chosen: the base branch's files of each chain that has differing copies. */
export function pathsThatMayHaveAChoice(snapshot: Snapshot): string[] {
  const untouched = snapshot.documents.filter(({ origin }) => !snapshot.changed.has(origin.path));
  const onBase = new Set([...snapshot.replaced, ...untouched].map(({ origin }) => origin.path));
  const pathsOf = (files: readonly { origin: Origin }[]): string[] =>
    files.map(({ origin }) => origin.path).filter((path) => onBase.has(path));

  const { shown } = scopeOf(snapshot);
  const firstRounds = new Map<Round | undefined, Round>();
  for (const round of shown) firstRounds.set(round, firstRounds.get(round.earlier) ?? round);
  const differing = shown.filter(
    (round) => pathsOf([...feedbackFilesOf(round), ...round.replaced]).length > 0 && round.allCopies().length > 1,
  );
  // A pull request that touches any round of a chain offers the codes of all its rounds.
  const chains = new Set(differing.map((round) => firstRounds.get(round)));
  const rounds = shown.filter((round) => chains.has(firstRounds.get(round)));
  return [...new Set(rounds.flatMap(({ documents, replaced }) => pathsOf([...documents, ...replaced])))];
}

/** The receipts of the merged pull requests that last changed these paths, and of those that they relied on in turn. */
export async function readEarlierReceipts(
  { forge, settings }: Bot,
  tip: string,
  paths: readonly string[],
): Promise<PostedReceipt[]> {
  const pulls = await forge.readLastMergedPulls(tip, paths);
  const conversations = pulls.map((pull) => conversationOf(pull, settings));
  const inherited = new Set(conversations.flatMap(({ state }) => state.inherits ?? []));
  for (const { number } of pulls) inherited.delete(number);
  const further = await Promise.all(
    [...inherited]
      .slice(0, 50)
      .map(async (number) => conversationOf({ number, comments: await forge.readComments(number) }, settings)),
  );
  return [...conversations, ...further].flatMap(({ receipts }) => receipts);
}
