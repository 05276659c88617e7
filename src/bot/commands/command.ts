import type { BlockContent } from 'mdast';
import type { Report } from '../../gate/report-schema.js';
import type { Layout } from '../../report/layout.js';
import type { Inline } from '../../report/nodes.js';
import { shorten } from '../../support/text.js';
import type { Settings } from '../settings.js';
import type { Receipt } from '../stored/markers.js';

/** What follows `/rounds`. */
export interface Command {
  /** In lower case. It need not be a verb that we know. */
  verb: string;
  /** The rest, as it was typed. */
  argument: string;
}

export interface PostedCommand {
  /** Names it in the marker of its reply. */
  id: string;
  command: Command;
  author?: string;
  byBot: boolean;
  edited: boolean;
  url?: string;
  /** For a button: how many receipts there were when it was shown. */
  receiptsSeen?: number;
}

/** The pull request as the commands before this one have left it. */
export interface CommandContext {
  report: Report;
  layout: Layout;
  settings: Settings;
  /** The login of whoever gave the command. */
  by: string;
  /** The codes that other set-ups in this repository offer. */
  otherSetUpsCodes: ReadonlySet<string>;
}

export type CommandResult =
  /** It counts only if its author may give the command. */
  { blocks: BlockContent[]; receipt?: Receipt } | { refusal: Inline; hints?: BlockContent[] } | 'for-another-set-up';

/** A row of the table of commands. */
export interface CommandRow {
  verb: string;
  who: 'anyone' | 'choosers';
  /** What follows the verb, for the help. */
  usage: string;
  help: string;
  /** Parses what follows the verb, and decides. */
  run: (argument: string, context: CommandContext) => CommandResult;
}

export function quotedReason(layout: Layout, reason: string): BlockContent[] {
  const quoted = layout.quoted(shorten(reason, 1000));
  return quoted ? [quoted] : [];
}
