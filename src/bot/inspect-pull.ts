import type { Pull } from '../forge/forge.js';
import { assess, gateSettings } from '../gate/assess.js';
import type { Conversation } from '../gate/conversation.js';
import type { Files } from '../gate/files.js';
import type { Report } from '../report/schema.js';
import type { Bot, PlanContext } from './bot.js';
import { addReceipts, listUnanswered, type OtherPulls } from './conversation/conversation.js';
import { readOtherPulls } from './conversation/earlier-receipts.js';
import { foldConversation } from './conversation/fold.js';
import { keyOf, readMarker } from './conversation/markers.js';
import { type Change, readChange } from './files/change.js';
import { readFiles } from './files/read-files.js';
import { addTestGaps } from './files/test-gaps.js';

export interface Inspection {
  report: Report;
  files: Files;
  conversation: Conversation;
  /** Commands that no run has replied to yet. They do not count until one has. */
  pending: number;
}

/** All that a change is judged by, besides its own comments. `ours` is for a caller that has read those already. */
export async function readFilesAndOtherPulls(
  bot: Bot,
  change: Change,
  ours?: Files,
): Promise<{ files: Files; others: OtherPulls }> {
  const files = await addTestGaps(bot, change, ours ?? (await readFiles(bot, change)));
  return { files, others: await readOtherPulls(bot, change, files) };
}

/** A pull request's report, choices included, without a single write. */
export async function inspectPull(bot: Bot, pull: Pull): Promise<Inspection> {
  const own = foldConversation(pull, bot.settings);
  const { files, others } = await readFilesAndOtherPulls(bot, await readChange(bot, { pull, conversation: own }));
  const conversation = addReceipts(own, others);
  const report = assess(files, conversation, gateSettings(bot.settings));
  return { report, files, conversation, pending: listUnanswered(conversation).length };
}

/** The author of a comment that would be our report if it were ours, where we have none. */
export function authorOfForeignReport({ settings }: PlanContext, { comments }: Pull): string | undefined {
  const reports = comments.filter(({ body }) => {
    const marker = readMarker(body);
    return marker?.kind === 'report' && marker.context === keyOf(settings('status-context'));
  });
  return reports.some(({ ours }) => ours) ? undefined : reports[0]?.author;
}
