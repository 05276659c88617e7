import { ForgeFailure, orFailure } from '../../forge/failure.js';
import type { Pull } from '../../forge/forge.js';
import type { Role } from '../../settings/parsers.js';
import type { Bot } from '../bot.js';
import type { PostedCommand } from '../conversation/conversation.js';
import { type Roles, requiredRight, turnsOnRole } from './permission.js';
import { whoMayGive } from './table.js';

/** How many roles one run looks up: of people that the list of collaborators names, and of anybody else. */
const MOST_LOOK_UPS = { listed: 30, others: 10 };

/**
 * In a crowd, those whom the host lists as having the role, and a few others. The list may be refused, so these are
 * whoever commented last, then the members, then the rest. `logins` has the newest first.
 */
async function worthLookingUp(
  { forge }: Bot<'listCollaborators'>,
  logins: readonly string[],
  roles: readonly Role[],
  members: ReadonlySet<string | undefined>,
): Promise<{ wanted: readonly string[]; listed: readonly string[] }> {
  if (logins.length <= MOST_LOOK_UPS.others) return { wanted: logins, listed: [] };
  const lists = await Promise.all(roles.map((role) => orFailure(forge.listCollaborators(role))));
  const collaborators = new Set(
    lists.flatMap((list) => (list instanceof ForgeFailure ? [] : list.map((login) => login.toLowerCase()))),
  );
  const isListed = (login: string): boolean => collaborators.has(login.toLowerCase());
  const unlisted = logins.filter((login) => !isListed(login));
  const others = new Set([...unlisted.slice(0, 1), ...unlisted.filter((login) => members.has(login)), ...unlisted]);
  const listed = logins.filter(isListed);
  return { wanted: [...listed.slice(0, MOST_LOOK_UPS.listed), ...[...others].slice(0, MOST_LOOK_UPS.others)], listed };
}

export interface KnownRoles {
  roles: Roles;
  /** Those who were not looked up. Their commands wait for a later run. */
  unread: ReadonlySet<string>;
  /** Those whom the host lists as having a role that is needed. */
  listed: ReadonlySet<string>;
}

/** The roles of those whose commands may turn on one. Anybody can comment, so the look-ups are bounded. */
export async function readRoles(
  bot: Bot<'listCollaborators' | 'readRole'>,
  pull: Pull,
  commands: readonly PostedCommand[],
): Promise<KnownRoles> {
  const needs = commands.flatMap((posted) => {
    const { author, byBot, edited } = posted;
    const right = requiredRight(whoMayGive(posted), bot.settings, pull);
    return right && author && !byBot && !edited && turnsOnRole(right, author) ? [{ author, role: right.role }] : [];
  });
  const newestFirst = [...new Set(needs.map(({ author }) => author).reverse())];
  const members = new Set(commands.filter(({ byMember }) => byMember).map(({ author }) => author));
  const { wanted, listed } = await worthLookingUp(
    bot,
    newestFirst,
    [...new Set(needs.map(({ role }) => role))],
    members,
  );
  const roles = new Map(
    await Promise.all(wanted.map(async (login) => [login, await orFailure(bot.forge.readRole(login))] as const)),
  );
  return { roles, unread: new Set(newestFirst.filter((login) => !roles.has(login))), listed: new Set(listed) };
}
