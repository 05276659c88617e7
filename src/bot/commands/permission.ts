import { ForgeFailure, failedWith } from '../../forge/failure.js';
import type { Pull } from '../../forge/forge.js';
import { ROLES, type Role } from '../../settings/parsers.js';
import type { Settings } from '../../settings/settings.js';
import type { Who } from './command.js';

/** Who has a right: these logins, and those with this role or a higher one. `none` gives it to no role. */
interface Right {
  logins: readonly string[];
  role: Role;
}

type Repository = Pick<Pull, 'inPersonalRepository' | 'inPrivateRepository'>;

/** By login. A look-up that failed matters only if a command turns on it. */
export type Roles = ReadonlyMap<string, Role | ForgeFailure>;

/** Undefined where no right is needed. */
export function requiredRight(who: Who, settings: Settings, { inPrivateRepository }: Repository): Right | undefined {
  if (who === 'choosers') return { logins: settings('maintainers'), role: settings('choose-role') };
  if (who !== 'reviewers') return undefined;
  const logins = settings('reviewers');
  // Everybody can read a public repository.
  const usual = inPrivateRepository ? 'read' : 'triage';
  return { logins, role: settings('answer-role') ?? (logins.length ? 'none' : usual) };
}

export function turnsOnRole(right: Right | undefined, login: string): boolean {
  return right !== undefined && right.role !== 'none' && !right.logins.includes(login.toLowerCase());
}

export function hasRight(right: Right | undefined, roles: Roles, login: string): boolean {
  if (!right || right.logins.includes(login.toLowerCase())) return true;
  if (right.role === 'none') return false;
  const role = roles.get(login) ?? 'none';
  // Where the token may not ask, someone who has commented can at least read.
  if (failedWith(role, 403) && right.role === 'read') return true;
  if (role instanceof ForgeFailure) throw role;
  return ROLES.indexOf(role) >= ROLES.indexOf(right.role);
}

export function whoMayChoose(settings: Settings, inPersonalRepository = false): string {
  const role = settings('choose-role');
  if (inPersonalRepository && role !== 'write')
    return `the repository's owner, or someone listed under the setting "maintainers" (a personal repository has no ${role} role to give)`;
  const listed = settings('maintainers').length ? ', or listed under "maintainers"' : '';
  return `someone with the ${role} role${role === 'admin' ? '' : ' or above'}${listed}`;
}

/** Why someone without the right is refused, and what they can do. */
export function lackOfRight(verb: string, who: Who, settings: Settings, repository: Repository): string {
  if (who === 'choosers')
    return `To ${verb} takes ${whoMayChoose(settings, repository.inPersonalRepository)}. Ask one of them.`;
  const role = requiredRight(who, settings, repository)?.role;
  const orRole = role === 'none' ? '' : `, or have the ${role} role or above`;
  return `To ${verb} you must be listed under the setting "reviewers"${orRole}. Ask a maintainer to add you.`;
}
