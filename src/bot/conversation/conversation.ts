import type { Comment } from '../../forge/forge.js';
import type { Conversation } from '../../gate/conversation.js';
import type { State } from './markers.js';
import type { OtherSetUps } from './other-set-ups.js';
import { type OtherReceipts, type PostedReceipt, replayReceipts } from './receipts.js';

/** What a pull request's comments say. Only a comment of ours with our marker at its start is trusted. */
export interface PullConversation extends Conversation, OtherReceipts {
  number: number;
  /** The comment that shows the report. */
  report?: Comment;
  /** What that comment remembers, such as the copies seen. */
  state: State;
  stateIsDamaged: boolean;
  /** Our own duplicates, left by runs that overlapped. The oldest of each stays. */
  duplicates: readonly Comment[];
  receipts: readonly PostedReceipt[];
  /** The ids of the commands that have had their reply. */
  replied: ReadonlySet<string>;
  pending: readonly PostedCommand[];
  /** 0 if there is no comment. */
  lastCommentId: number;
  otherSetUps: OtherSetUps;
}

/** What follows `/rounds`. */
export interface Command {
  /** In lower case. It need not be a verb that we know. */
  verb: string;
  /** The rest of the author's own text, with its line breaks and quotations, and without a fence around the command. */
  argument: string;
  /** Missing for a button. */
  written?: {
    /** The author's text above the command. */
    above: string;
    /** From `/rounds` on, with any text that a mail program added. */
    text: string;
    /** The different commands that its comment gives as well, each with its lines. Then none of them counts. */
    others: string[];
  };
}

export interface PostedCommand {
  /** Names it in the marker of its reply. */
  id: string;
  command: Command;
  author?: string;
  /** The id of the author's account. */
  account?: number;
  byBot: boolean;
  byMember?: boolean;
  edited: boolean | 'unknown';
  /** Its place among the comments' ids. Missing if it is not a comment, and came after them all. */
  order?: number;
  url?: string;
  /** Missing for a button, whose press carries no time. */
  postedAt?: number;
  /** It stands in a comment on a line of the diff, where no command counts. */
  isOnLine?: boolean;
  /** For a button: how many receipts there were when it was shown. */
  receiptsSeen?: number;
}

/** The id of the last comment before the report showed the questions with this code. Undefined if it does not show them. */
export function lastCommentBeforeShown({ report, state }: PullConversation, code: string): number | undefined {
  if (!report || !state.codes?.includes(code)) return undefined;
  return Math.max(report.id, state.asking?.find((each) => each.code === code)?.after ?? 0);
}

/** Whether the report showed the questions with this code when something was posted. */
export function wasShownBefore(
  conversation: PullConversation,
  code: string,
  { order = Infinity }: Pick<PostedCommand, 'order'>,
): boolean {
  return order > (lastCommentBeforeShown(conversation, code) ?? Infinity);
}

/** The conversation with more receipts: its own, and those of other pull requests. */
export function addReceipts(
  conversation: PullConversation,
  added: { own?: readonly PostedReceipt[] } & Partial<OtherReceipts>,
): PullConversation {
  const receipts = [...conversation.receipts, ...(added.own ?? [])];
  const { earlier = conversation.earlier, fromBranch = conversation.fromBranch } = added;
  return { ...conversation, ...replayReceipts(receipts, { earlier, fromBranch }), receipts, earlier, fromBranch };
}
