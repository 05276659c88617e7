import { scopeOf } from '../../gate/scope.js';
import type { Snapshot } from '../../gate/snapshot.js';
import type { Origin } from '../../protocol/document.js';
import { feedbackFilesOf, type Round } from '../../rounds/chain.js';
import type { Bot } from '../bot.js';
import type { PostedReceipt } from '../receipts.js';
import { laterPullsIn } from '../stored/markers.js';
import type { Conversation } from './conversation.js';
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

const MOST_LINKED_PULLS = 50;

function withLaterPulls({ receipts, replied }: Conversation): PostedReceipt[] {
  const laterPulls = laterPullsIn(replied);
  return receipts.map((posted) => ({ ...posted, laterPulls }));
}

/**
 * The receipts of the merged pull requests that last changed these paths, of those that they relied on in turn, and of
 * those that have changed their choices since.
 */
export async function readEarlierReceipts(
  { forge, settings }: Bot,
  tip: string,
  paths: readonly string[],
): Promise<PostedReceipt[]> {
  const pulls = await forge.readLastMergedPulls(tip, paths);
  const known = new Set(pulls.map(({ number }) => number));
  const receipts: PostedReceipt[] = [];
  for (let found = pulls; found.length > 0; ) {
    const conversations = found.map((pull) => conversationOf(pull, settings));
    receipts.push(...conversations.flatMap(withLaterPulls));
    const linked = conversations.flatMap(({ state, replied }) => [...laterPullsIn(replied), ...(state.inherits ?? [])]);
    const unread = [...new Set(linked)]
      .filter((number) => !known.has(number))
      .slice(0, pulls.length + MOST_LINKED_PULLS - known.size);
    for (const number of unread) known.add(number);
    const read = await Promise.all(unread.map((number) => forge.readPull(number)));
    found = read.filter(({ merged }) => merged);
  }
  return receipts;
}
