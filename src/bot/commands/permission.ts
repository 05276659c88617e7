import { ForgeFailure } from '../../forge/failure.js';
import type { Role } from '../../forge/forge.js';
import { ROLES } from '../../forge/forge.js';
import type { Settings } from '../settings.js';

export function whoMayChoose(settings: Settings, inPersonalRepository = false): string {
  const role = settings('choose-role');
  if (inPersonalRepository && role !== 'write')
    return `the repository's owner, or someone listed under the setting "maintainers" (a personal repository has no ${role} role to give)`;
  const listed = settings('maintainers').length ? ', or listed under "maintainers"' : '';
  return `someone with the ${role} role${role === 'admin' ? '' : ' or above'}${listed}`;
}

/** By login. A look-up that failed matters only if a command turns on it. */
export type Roles = ReadonlyMap<string, Role | ForgeFailure>;

export function isListedMaintainer(settings: Settings, login: string): boolean {
  return settings('maintainers').includes(login.toLowerCase());
}

export function mayChoose(settings: Settings, roles: Roles, login: string): boolean {
  if (isListedMaintainer(settings, login)) return true;
  const role = roles.get(login) ?? 'none';
  if (role instanceof ForgeFailure) throw role;
  return ROLES.indexOf(role) >= ROLES.indexOf(settings('choose-role'));
}
