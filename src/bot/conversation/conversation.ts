import type { Comment } from '../../forge/forge.js';
import type { Conversation } from '../../gate/conversation.js';
import { indexById } from '../../support/collections.js';
import type { State } from './markers.js';
import type { OtherSetUps } from './other-set-ups.js';
import { type OtherReceipts, type PostedReceipt, replayReceipts } from './receipts.js';

/** What other pull requests hold for this one. */
export interface OtherPulls extends OtherReceipts {
  /** The answers and withdrawals that were given in others from its branch, and that none of those has replied to. */
  commandsFromBranch: readonly PostedCommand[];
}

export const NO_OTHER_PULLS: OtherPulls = { earlier: [], fromBranch: [], commandsFromBranch: [] };

/** What a pull request's comments say. Only a comment of ours with our marker at its start is trusted. */
export interface PullConversation extends Conversation, OtherPulls {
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
  /** For one from another pull request: the codes that the report there showed when it was posted. */
  codesSeen?: readonly string[];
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
  { order = Infinity, codesSeen }: Pick<PostedCommand, 'order' | 'codesSeen'>,
): boolean {
  return codesSeen?.includes(code) ?? order > (lastCommentBeforeShown(conversation, code) ?? Infinity);
}

export function authorOf({ author, account }: PostedCommand): PostedReceipt['author'] {
  return author && account ? { login: author, account } : undefined;
}

/** A receipt has its command's place and author, even where the command stands in another pull request. */
export function matchToCommands(
  receipts: readonly PostedReceipt[],
  commands: readonly PostedCommand[],
): PostedReceipt[] {
  const byId = indexById(commands);
  return receipts.map((posted) => {
    const command = byId.get(posted.command);
    return command ? { ...posted, order: command.order ?? posted.order, author: authorOf(command) } : posted;
  });
}

/** The conversation with what other pull requests hold, and with more receipts of its own. */
export function addReceipts(
  conversation: PullConversation,
  { earlier, fromBranch, commandsFromBranch }: OtherPulls,
  own: readonly PostedReceipt[] = [],
): PullConversation {
  const others = { earlier, fromBranch, commandsFromBranch };
  const receipts = matchToCommands([...conversation.receipts, ...own], commandsFromBranch);
  return { ...conversation, ...replayReceipts(receipts, others), ...others, receipts };
}

/** Its own commands without a reply, unless another pull request from the branch has recorded them. */
export function listUnanswered({ pending, fromBranch }: PullConversation): PostedCommand[] {
  const recorded = new Set(fromBranch.map(({ command }) => command));
  return pending.filter(({ id }) => !recorded.has(id));
}
