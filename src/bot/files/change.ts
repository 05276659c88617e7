import type { Pull } from '../../forge/forge.js';
import type { Files } from '../../gate/files.js';
import { lazy } from '../../support/collections.js';
import type { Bot } from '../bot.js';
import { hasAnswerReceipts } from '../conversation/answer-receipts.js';
import type { Conversation } from '../conversation/conversation.js';
import { leadsToEarlierReceipts, readEarlierReceipts } from '../conversation/earlier-receipts.js';
import type { PostedReceipt } from '../conversation/receipts.js';
import { chosenCopies } from '../conversation/receipts.js';
import type { ReportUnder } from '../conversation/under-receipts.js';
import { reporterFor } from '../conversation/under-receipts.js';
import type { Change } from './listed-files.js';
import { pathsOfOtherSetUps } from './outside-include.js';
import { readSnapshot } from './snapshot.js';
import { readTrustedChoices } from './trusted-choices.js';

/** A change, read and ready to be assessed under any receipts. */
export interface ReadChange {
  snapshot: Files;
  reportUnder: ReportUnder;
  /** Whether another pull request may hold a choice for it. */
  hasEarlierReceipts: boolean;
  /** They are read once, when first asked for, so that other requests can go alongside. */
  readEarlierReceipts: () => Promise<PostedReceipt[]>;
}

export async function changeOf(bot: Bot, pull: Pull, { state, receipts }: Conversation): Promise<Change> {
  const { forge } = bot;
  const { tip, head } = pull;
  const changed = await forge.listChangedPaths(pull);
  return {
    tip,
    head,
    ...changed,
    listPathsChangedOnBase: () => forge.listPathsChangedOnBase(pull),
    mergeBase: () => forge.readMergeBase(pull),
    readStack: lazy(() => forge.readStack(pull)),
    pulls: [pull.number],
    checkedByOthers: pathsOfOtherSetUps(bot, pull),
    hasCommentAnswers: hasAnswerReceipts(receipts),
    seen: state.seen,
    chosen: chosenCopies(receipts),
  };
}

/** `files` is the change's snapshot, if that has been read. The scanner is loaded only where it is turned on. */
export async function readChange(bot: Bot, change: Change, files?: Files): Promise<ReadChange> {
  const snapshot = { ...(files ?? (await readSnapshot(bot, change))) };
  if (bot.settings('test-gaps'))
    snapshot.scannedTestGaps = await (await import('./test-gaps.js')).scanChange(bot, change);
  snapshot.pull &&= { ...snapshot.pull, trustedChoices: await readTrustedChoices(bot, change, snapshot) };
  const leads = leadsToEarlierReceipts(snapshot, change);
  return {
    snapshot,
    reportUnder: reporterFor(snapshot, bot.settings),
    hasEarlierReceipts: leads.paths.length + leads.pulls.length > 0,
    readEarlierReceipts: lazy(() => readEarlierReceipts(bot, change, leads)),
  };
}
