import type { Pull } from '../forge/forge.js';
import type { Conversation } from '../gate/conversation.js';
import type { Files } from '../gate/files.js';
import type { Report } from '../report/schema.js';
import type { Bot } from './bot.js';
import { conversationOf } from './conversation/conversation.js';
import { keyOf, readMarker } from './conversation/markers.js';
import { conversationUnder } from './conversation/under-receipts.js';
import { changeOf, readChange } from './files/change.js';

export interface Inspection {
  report: Report;
  files: Files;
  conversation: Conversation;
  /** Commands that no run has replied to yet. They do not count until one has. */
  pending: number;
}

/** A pull request's report, choices included, without a single write. */
export async function inspectPull(bot: Bot, pull: Pull): Promise<Inspection> {
  const conversation = conversationOf(pull, bot.settings);
  const change = await readChange(bot, await changeOf(bot, pull, conversation));
  const earlier = await change.readEarlierReceipts();
  return {
    report: change.reportUnder(conversation.receipts, earlier),
    files: change.snapshot,
    conversation: conversationUnder(conversation.receipts, earlier),
    pending: conversation.pending.length,
  };
}

/** The author of a comment that would be our report if it were ours, where we have none. */
export function authorOfForeignReport({ settings }: Bot, { comments }: Pull): string | undefined {
  const reports = comments.filter(({ body }) => {
    const marker = readMarker(body);
    return marker?.kind === 'report' && marker.context === keyOf(settings('status-context'));
  });
  return reports.some(({ ours }) => ours) ? undefined : reports[0]?.author;
}
