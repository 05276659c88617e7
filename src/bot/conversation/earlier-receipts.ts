import { ForgeFailure, isTemporary, orFailure, unlessStatus } from '../../forge/failure.js';
import type { Pull } from '../../forge/forge.js';
import { EMPTY_CONVERSATION } from '../../gate/conversation.js';
import { choiceDocumentsIn, type Files } from '../../gate/files.js';
import { scopeOf } from '../../gate/scope.js';
import type { Origin } from '../../protocol/document.js';
import { renderBlocks } from '../../render/markdown.js';
import { link, paragraph } from '../../render/nodes.js';
import { feedbackFilesOf, type Round } from '../../rounds/chain.js';
import { choiceFileKey, receiptNumbersOf } from '../../rounds/choice-file.js';
import type { Bot, PlanContext } from '../bot.js';
import type { Change } from '../files/change.js';
import type { OtherPulls, PullConversation } from './conversation.js';
import { foldConversation } from './fold.js';
import { laterPullId, laterPullsIn, replyMarker } from './markers.js';
import { latestReceipts, type PostedReceipt, reviewsOf } from './receipts.js';
import { readBranch } from './same-branch.js';

/** Where to look for the receipts of other pull requests. */
interface Leads {
  /** The pull requests that last changed these may hold one. */
  paths: string[];
  /** Choice files name these. */
  pulls: number[];
  /** The pull requests below may hold one, whatever the base branch's files say. */
  hasDifferingCopies: boolean;
}

/** The base branch's files of each chain with differing copies that no choice file decides. */
function pathsThatMayHaveAChoice(files: Files, shown: readonly Round[]): string[] {
  const untouched = files.documents.filter(({ origin }) => !files.changed.has(origin.path));
  const onBase = new Set([...files.replaced, ...untouched].map(({ origin }) => origin.path));
  const pathsOf = (some: readonly { origin: Origin }[]): string[] =>
    some.map(({ origin }) => origin.path).filter((path) => onBase.has(path));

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

function findLeads(files: Files, change: Change): Leads {
  const { shown } = scopeOf(files, EMPTY_CONVERSATION);
  const ids = new Set(shown.map(({ id }) => id));
  const trusted = new Set(files.pull?.trustedChoices.map(choiceFileKey));
  const unproven = choiceDocumentsIn(files.documents).filter(
    ({ choice, origin }) =>
      (ids.has(choice.review) || files.changed.has(origin.path)) && !trusted.has(choiceFileKey(choice)),
  );
  const named = unproven.flatMap(({ choice }) => receiptNumbersOf(choice.receipt)?.pull ?? []);
  return {
    paths: pathsThatMayHaveAChoice(files, shown),
    pulls: named.filter((number) => !change.pulls.includes(number)),
    hasDifferingCopies: shown.some((round) => round.allCopies().length > 1),
  };
}

async function readEachBelow({ forge }: Bot<'readPull'>, change: Change, leads: Leads): Promise<Pull[]> {
  const { below } = leads.hasDifferingCopies || leads.pulls.length ? await change.readPullsBelow() : { below: [] };
  return Promise.all(below.slice(0, MOST_LINKED_PULLS).map(({ number }) => forge.readPull(number)));
}

function withLaterPulls({ receipts, replied }: PullConversation): PostedReceipt[] {
  const laterPulls = laterPullsIn(replied);
  return receipts.map((posted) => ({ ...posted, laterPulls }));
}

/**
 * The receipts of the pull requests below this one, of the merged ones that the leads point to, of those that they
 * relied on in turn, and of those that have changed their choices since.
 */
async function readEarlierReceipts(
  bot: Bot<'readPull' | 'readLastMergedPulls'>,
  change: Change,
  files: Files,
): Promise<PostedReceipt[]> {
  const leads = findLeads(files, change);
  const { forge, settings } = bot;
  let found = (
    await Promise.all([forge.readLastMergedPulls(change.tip, leads.paths), readEachBelow(bot, change, leads)])
  ).flat();
  const known = new Set([...change.pulls, ...found.map(({ number }) => number)]);
  const most = known.size + MOST_LINKED_PULLS;
  const receipts: PostedReceipt[] = [];
  do {
    const conversations = found.map((pull) => foldConversation(pull, settings));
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

export async function readOtherPulls(
  bot: Bot<'readPull' | 'readLastMergedPulls'>,
  change: Change,
  files: Files,
): Promise<OtherPulls> {
  const [earlier, ofBranch] = await Promise.all([
    readEarlierReceipts(bot, change, files),
    readBranch(bot, change, files),
  ]);
  return { earlier, ...ofBranch };
}

/**
 * A merged pull request is found through the files that it changed, and those may all be removed later. So one that
 * changes an earlier choice says so where that choice was made, and whoever finds the old choice finds the new one too.
 */
function planForwardNotes(
  { settings, repositoryUrl }: PlanContext,
  { number, receipts, earlier }: PullConversation,
): { pull: number; body: string }[] {
  const decidedHere = latestReceipts(receipts);
  const overturned = earlier.filter(
    ({ receipt, laterPulls = [] }) =>
      receipt !== 'damaged' &&
      !laterPulls.includes(number) &&
      reviewsOf(receipt).some((review) => decidedHere.has(review)),
  );
  return [...new Set(overturned.map(({ pull }) => pull))].map((pull) => {
    const words = paragraph(
      link(`${repositoryUrl}/pull/${number}`, `Pull request ${number}`),
      ' decides again on a choice that was made here. If it is merged, its decision counts.',
    );
    return {
      pull,
      body: `${replyMarker(settings('status-context'), laterPullId(number))}\n${renderBlocks([words])}`,
    };
  });
}

/** A note that is refused, as on a locked pull request, does not hold up this one. One that may go through later does. */
export async function writeForwardNotes(
  bot: Bot<'createComment'>,
  conversation: PullConversation,
): Promise<ForgeFailure[]> {
  const notes = planForwardNotes(bot, conversation);
  const written = await Promise.all(notes.map(({ pull, body }) => orFailure(bot.forge.createComment(pull, body))));
  const failures = written.filter((result) => result instanceof ForgeFailure);
  const temporary = failures.find(isTemporary);
  if (temporary) throw temporary;
  return failures;
}
