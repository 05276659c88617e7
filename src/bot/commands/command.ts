import type { BlockContent } from 'mdast';
import type { Scope } from '../../gate/scope.js';
import type { Layout } from '../../render/layout.js';
import type { Inline } from '../../render/nodes.js';
import type { Report } from '../../report/schema.js';
import type { Settings } from '../../settings/settings.js';
import { shorten } from '../../support/text.js';
import type { Receipt } from '../conversation/markers.js';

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
  byBot: boolean;
  byMember?: boolean;
  edited: boolean | 'unknown';
  /** Its place among the comments' ids. Missing if it is not a comment, and came after them all. */
  order?: number;
  url?: string;
  /** Missing for a button, whose press carries no time. */
  postedAt?: number;
  /** For a button: how many receipts there were when it was shown. */
  receiptsSeen?: number;
}

/** What the other set-ups in this repository have said on the pull request. */
export interface OtherSetUps {
  /** The codes that they offer. */
  codes: ReadonlySet<string>;
  /** One of them would accept `/rounds reopen`. */
  canReopen: boolean;
  /** The logins of those whose answers they have accepted. */
  answeredBy: ReadonlySet<string>;
  /** The ids of the commands that they have accepted. */
  accepted: ReadonlySet<string>;
}

/** The pull request as the commands before this one have left it. */
export interface CommandContext {
  report: Report;
  /** What the report was made from. */
  snapshot: () => Scope;
  layout: Layout;
  settings: Settings;
  /** The login of whoever gave the command. */
  by: string;
  /** When they gave it, as a date-time. */
  at: string;
  otherSetUps: OtherSetUps;
}

export type CommandResult =
  /** It counts only if its author may give the command. */
  { blocks: BlockContent[]; receipt?: Receipt } | { refusal: Inline; hints?: BlockContent[] } | 'for-another-set-up';

/** `people` is anyone who is no bot. */
export type Who = 'anyone' | 'people' | 'reviewers' | 'choosers';

/** A row of the table of commands. */
export interface CommandRow {
  verb: string;
  who: Who | ((argument: string, by: string) => Who);
  /** What follows the verb, for the help. */
  usage: string;
  help: string;
  /** What a refusal adds, whatever its cause, so that nobody has to type it all again. */
  giveBack?: (argument: string) => BlockContent[];
  /** What to do where it is refused on a pull request that is closed or queued. Other commands get no reply on a closed one. */
  tooLate?: string;
  /** Parses what follows the verb, and decides. */
  run: (argument: string, context: CommandContext) => CommandResult;
}

/** A reason as it is stored: without the line that closes a fenced command, and not too long. */
export function reasonIn(text: string): string | undefined {
  const lines = text.split('\n').filter((line) => !/^(`{3,}|~{3,})$/.test(line.trim()));
  return shorten(lines.join('\n').trim(), 1000) || undefined;
}

export function quotedReason(layout: Layout, text: string): BlockContent[] {
  const quoted = layout.quoted(reasonIn(text));
  return quoted ? [quoted] : [];
}

/** The first word, which should be a code, and what follows it. People paste a code with its backticks, or end the sentence after it. */
export function splitCode(argument: string): { given: string; rest: string } {
  const [word = ''] = argument.split(/\s/, 1);
  return { given: word.slice(0, 300).replace(/^[`"'<]+|[`"'>.,:;]+$/g, ''), rest: argument.slice(word.length).trim() };
}
