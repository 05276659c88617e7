import type { BlockContent } from 'mdast';
import type { Person } from '../../gate/conversation.js';
import type { Scope } from '../../gate/scope.js';
import type { Layout } from '../../render/layout.js';
import type { Inline } from '../../render/nodes.js';
import type { Report } from '../../report/schema.js';
import type { Settings } from '../../settings/settings.js';
import { shorten } from '../../support/text.js';
import type { PostedCommand, PullConversation } from '../conversation/conversation.js';
import type { Receipt } from '../conversation/markers.js';
import type { ToPost } from './hand-back.js';

/** The pull request as the commands before this one have left it. */
export interface CommandContext {
  posted: PostedCommand;
  conversation: PullConversation;
  report: Report;
  /** The rounds and the answers by comment that the report was made from. */
  scope: Scope;
  layout: Layout;
  settings: Settings;
  /** The login of whoever gave the command. */
  by: string;
  person: Person;
  /** The keys of the copies that the comment showed when they gave it. */
  offersSeen: readonly string[];
  /** When they gave it, as a date-time. */
  at: string;
}

export interface Refused {
  refusal: Inline;
  hints?: BlockContent[];
  /** What to hand back, where that is not the command as it was written. */
  toPost?: ToPost[];
  /** It may have been right when it was posted, before a push changed the review. */
  isOutdated?: boolean;
}

export type CommandResult =
  /** It counts only if its author may give the command. */
  { blocks: BlockContent[]; receipt?: Receipt } | Refused | 'for-another-set-up';

/** `people` is anyone who is no bot. */
export type Who = 'anyone' | 'people' | 'reviewers' | 'choosers';

/** A row of the table of commands. */
export interface CommandRow {
  verb: string;
  who: Who | ((argument: string, by: string) => Who);
  /** What follows the verb, for the help. */
  usage: string;
  help: string;
  /** A comment may give it several times. The later lines stay in its argument, `/rounds` and all. */
  takesSeveralLines?: boolean;
  /** A refusal hands it back whatever the cause, so that nobody has to type it all again. */
  isHandedBack?: boolean;
  /**
   * What to do where it comes after the pull request was closed or queued. Such a command belongs to the branch. The others
   * get no reply on a closed one.
   */
  tooLate?: string;
  /** Parses what follows the verb, and decides. */
  run: (argument: string, context: CommandContext) => CommandResult;
}

/** A reason as it is stored. */
export function reasonIn(text: string): string | undefined {
  return shorten(text.trim(), 1000) || undefined;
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
