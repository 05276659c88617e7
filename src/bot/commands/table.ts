import type { BlockContent } from 'mdast';
import { headlineOf } from '../../render/headline.js';
import { code, type Inline, item, list, paragraph } from '../../render/nodes.js';
import type { Settings } from '../../settings/settings.js';
import type { Command, PostedCommand } from '../conversation/conversation.js';
import { answer } from './answer.js';
import { choose } from './choose.js';
import type { CommandRow, Who } from './command.js';
import { defer } from './defer.js';
import { whoMayChoose } from './permission.js';
import { reopen } from './reopen.js';
import { withdraw } from './withdraw.js';

const check: CommandRow = {
  verb: 'check',
  who: 'anyone',
  usage: '',
  help: 'checks the pull request again.',
  run: (_, { report, layout }) => ({
    blocks: [paragraph('Checked again at ', code(layout.view.commit?.slice(0, 7) ?? ''), `: ${headlineOf(report)}.`)],
  }),
};

const help: CommandRow = {
  verb: 'help',
  who: 'anyone',
  usage: '',
  help: 'shows this list.',
  run: (_, { settings }) => ({ blocks: helpBlocks(settings, 'The commands are:') }),
};

export const COMMANDS: readonly CommandRow[] = [answer, withdraw, choose, defer, reopen, check, help];

export function rowOf({ verb }: Pick<Command, 'verb'>): CommandRow | undefined {
  return COMMANDS.find((row) => row.verb === verb);
}

export function whoMayGive({ command, author = '', isOnLine }: PostedCommand): Who {
  // It is only told where to go.
  if (isOnLine) return 'anyone';
  const who = rowOf(command)?.who ?? 'anyone';
  return typeof who === 'function' ? who(command.argument, author) : who;
}

export function helpBlocks(settings: Settings, lead: Inline): BlockContent[] {
  const lines = COMMANDS.map(({ verb, usage, help }) =>
    item(paragraph(code(`/rounds ${verb} ${usage}`.trim()), ` ${help}`)),
  );
  return [
    paragraph(lead),
    list(lines),
    paragraph(`Start a new comment with the command. To choose, defer or reopen takes ${whoMayChoose(settings)}.`),
  ];
}
