// Runs overlap and people go on pushing, so a run reads the pull request again before it writes, and after.
import type { Report } from '../report/schema.js';
import type { Bot } from './bot.js';
import { addReceipts } from './conversation/conversation.js';
import { foldConversation, type Reading } from './conversation/fold.js';
import { type BeforeWriting, type Published, readUnenforced } from './publish/publish.js';
import { listPostedEarlier } from './publish/state.js';

/** Whether a result would change with the base branch's tip, and with the commands that have no reply yet. */
export interface RestsOn {
  base: boolean;
  commands: boolean;
}

/** The pull request as it now is, where a result no longer holds for it. */
export interface Moved {
  moved: Reading;
}

/** Whether anything differs that a result rests on. Other people's talk is not part of it. */
function hasMoved(expected: Reading, actual: Reading, restsOn: RestsOn): boolean {
  const fingerprint = ({ pull, conversation: { report, receipts, duplicates, pending } }: Reading): string =>
    JSON.stringify([
      [pull.open, pull.head, pull.base, restsOn.base && pull.tip, pull.botLogin, pull.isQueued],
      report?.body.trim(),
      receipts.map(({ url, edited, receipt }) => JSON.stringify([url, edited && receipt])).sort(),
      duplicates.map(({ id }) => id),
      restsOn.commands && pending.map(({ id, command, edited }) => [id, command, edited]),
    ]);
  return fingerprint(expected) !== fingerprint(actual);
}

async function readAgain({ forge, settings }: Bot<'readPull'>, number: number): Promise<Reading> {
  const pull = await forge.readPull(number);
  return { pull, conversation: foldConversation(pull, settings) };
}

/** Also reads what only writing the report needs, at the same time. */
export async function lookBeforeWriting(
  bot: Bot<'readPull' | 'readStatus' | 'readEnforcement' | 'readBranchWithRules'>,
  expected: Reading,
  report: Report,
  restsOn: RestsOn,
): Promise<BeforeWriting | Moved> {
  const { pull } = expected;
  const [fresh, status, unenforced] = await Promise.all([
    readAgain(bot, pull.number),
    bot.forge.readStatus(pull.head, bot.settings('status-context')),
    report.gate === 'blocked' ? readUnenforced(bot, pull) : undefined,
  ]);
  if (hasMoved(expected, fresh, restsOn)) return { moved: fresh };
  return { pull, conversation: addReceipts(fresh.conversation, expected.conversation), status, unenforced };
}

/** Another run may have published between our read and our writes. */
export async function lookAfterWriting(
  bot: Bot<'readPull'>,
  before: Reading,
  { isWanted, changed, status, conversation }: Published,
  restsOn: RestsOn,
): Promise<Reading | Moved> {
  if (!isWanted || !(changed || status === 'written')) return before;
  const after = await readAgain(bot, before.pull.number);
  if (!hasMoved({ pull: before.pull, conversation }, after, restsOn)) return after;
  // A command that turns up just after our write was posted before anyone could read that.
  const { pending, state } = after.conversation;
  const postedEarlier = listPostedEarlier(pending, before.conversation.state, state.offers);
  return { moved: { ...after, conversation: { ...after.conversation, state: { ...state, postedEarlier } } } };
}
