// Answers by comment belong to the branch, so closing a pull request and opening another loses none.
import type { Pull } from '../../forge/forge.js';
import { EMPTY_CONVERSATION } from '../../gate/conversation.js';
import type { Files } from '../../gate/files.js';
import { scopeOf } from '../../gate/scope.js';
import type { Settings } from '../../settings/settings.js';
import { groupBy } from '../../support/collections.js';
import type { Bot } from '../bot.js';
import { listPosts } from '../commands/find.js';
import { rowOf } from '../commands/table.js';
import type { Change } from '../files/change.js';
import { matchToCommands, type OtherPulls, type PostedCommand, wasShownBefore } from './conversation.js';
import { foldConversation, type Reading } from './fold.js';

type FromBranch = Pick<OtherPulls, 'fromBranch' | 'commandsFromBranch'>;

/** The answers and withdrawals without a reply that were given while it was open. None outlasts a merge. */
export function listLeftToBranch({ pull: { merged, closedAt = Infinity }, conversation }: Reading): PostedCommand[] {
  const { pending, otherSetUps } = conversation;
  return pending.filter(
    ({ id, command, postedAt = 0 }) =>
      rowOf(command)?.tooLate && !merged && postedAt <= closedAt && !otherSetUps.accepted.has(id),
  );
}

/** Those of all the branch's pull requests, each with its place among all their comments, and what its author could see. */
function placeCommands(readings: readonly Reading[]): PostedCommand[] {
  const comments = readings.flatMap(({ pull }) => pull.comments).sort((a, b) => a.id - b.id);
  const reviews = readings.flatMap(({ pull }) => pull.reviews);
  const orders = new Map(listPosts(comments, reviews).map(({ id, order }) => [id, order]));
  return readings.flatMap(({ pull, conversation }) =>
    listLeftToBranch({ pull, conversation }).map((posted) => ({
      ...posted,
      order: orders.get(posted.id),
      codesSeen: conversation.state.codes?.filter((code) => wasShownBefore(conversation, code, posted)) ?? [],
    })),
  );
}

function gather(own: Pull, others: readonly Pull[], settings: Settings): FromBranch {
  const read = (pull: Pull): Reading => ({ pull, conversation: foldConversation(pull, settings) });
  const [ours, theirs] = [read(own), others.map(read)];
  const commands = placeCommands([ours, ...theirs]);
  const receipts = theirs.flatMap(({ conversation }) => conversation.receipts);
  const skipped = new Set([
    ...ours.conversation.pending.map(({ id }) => id),
    ...theirs.flatMap(({ conversation }) => [...conversation.replied]),
  ]);
  return {
    fromBranch: matchToCommands(receipts, commands).map((posted) => ({ ...posted, pull: own.number })),
    commandsFromBranch: commands.filter(({ id }) => !skipped.has(id)),
  };
}

/** What the others from the same branch hold, as if it were posted in this one. Their answers count while it brings that review. */
export async function readBranch(
  { forge, settings }: Bot<'readPull'>,
  change: Change,
  files: Files,
): Promise<FromBranch> {
  const { shown } = scopeOf(files, EMPTY_CONVERSATION);
  const reviews = new Set(shown.filter(({ questions }) => questions).map(({ id }) => id));
  const listed = shown.length > 0 || change.answeredReviews.size > 0 ? await change.listOthersFromBranch() : [];
  const reads = [...groupBy(listed, ({ sharesWith }) => sharesWith)].map(async ([own, others]) =>
    gather(own, await Promise.all(others.map(({ number }) => forge.readPull(number))), settings),
  );
  const branches = await Promise.all(reads);
  return {
    fromBranch: branches
      .flatMap(({ fromBranch }) => fromBranch)
      .filter(({ receipt }) => receipt === 'damaged' || receipt.kind !== 'answer' || reviews.has(receipt.review)),
    commandsFromBranch: branches.flatMap(({ commandsFromBranch }) => commandsFromBranch),
  };
}
