import { orFailure } from '../../forge/failure.js';
import type { Pull } from '../../forge/forge.js';
import type { Bot } from '../bot.js';
import type { PostedCommand } from '../commands/command.js';
import type { Roles } from '../commands/permission.js';
import { rightOf, turnsOnRole } from '../commands/permission.js';
import { whoMayGive } from '../commands/table.js';

/** The roles of those whose commands may turn on one. */
export async function readRoles(
  { forge, settings }: Bot,
  pull: Pull,
  commands: readonly PostedCommand[],
): Promise<Roles> {
  const logins = commands.flatMap((posted) => {
    const { author, byBot, edited } = posted;
    return author && !byBot && !edited && turnsOnRole(rightOf(whoMayGive(posted), settings, pull), author)
      ? [author]
      : [];
  });
  const lookUps = [...new Set(logins)].map(async (login) => [login, await orFailure(forge.readRole(login))] as const);
  return new Map(await Promise.all(lookUps));
}
