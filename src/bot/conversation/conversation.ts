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
  otherSetUps: OtherSetUps;
}

/** What follows `/rounds`. */
export interface Command {
  /** In lower case. It need not be a verb that we know. */
  verb: string;
  /**
   * The rest of the author's own text, with its line breaks. Where the command stands in a fenced block, this includes
   * the line that closes the block, and what follows it.
   */
  argument: string;
  /** Its comment also gives a different command, so neither counts. */
  isOneOfSeveral?: boolean;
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

/** The conversation with more receipts: its own, and those of other pull requests. */
export function addReceipts(
  conversation: PullConversation,
  added: { own?: readonly PostedReceipt[] } & Partial<OtherReceipts>,
): PullConversation {
  const receipts = [...conversation.receipts, ...(added.own ?? [])];
  const { earlier = conversation.earlier, fromBranch = conversation.fromBranch } = added;
  return { ...conversation, ...replayReceipts(receipts, { earlier, fromBranch }), receipts, earlier, fromBranch };
}
