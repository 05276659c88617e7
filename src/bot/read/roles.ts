import { orFailure } from '../../forge/failure.js';
import type { Bot } from '../bot.js';
import type { PostedCommand } from '../commands/command.js';
import type { Roles } from '../commands/permission.js';
import { isListedMaintainer } from '../commands/permission.js';
import { rowOf } from '../commands/table.js';

/** The roles of those whose commands may turn on one. */
export async function readRoles({ forge, settings }: Bot, commands: readonly PostedCommand[]): Promise<Roles> {
  const logins = commands.flatMap(({ command, author, byBot, edited }) =>
    rowOf(command)?.who === 'choosers' && author && !byBot && !edited && !isListedMaintainer(settings, author)
      ? [author]
      : [],
  );
  const lookUps = [...new Set(logins)].map(async (login) => [login, await orFailure(forge.readRole(login))] as const);
  return new Map(await Promise.all(lookUps));
}
