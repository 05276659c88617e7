import * as v from 'valibot';
import type { Role } from '../../settings/roles.js';
import { ForgeFailure, failedWith } from '../failure.js';
import { type Client, rest } from './client.js';

const flag = v.optional(v.boolean(), false);

const Permission = v.object({
  permission: v.string(),
  role_name: v.nullish(v.string()),
  user: v.nullish(
    v.object({ permissions: v.optional(v.object({ admin: flag, maintain: flag, push: flag, triage: flag })) }),
  ),
});

const NAMED: ReadonlyMap<unknown, Role> = new Map<string, Role>([
  ['admin', 'admin'],
  ['maintain', 'maintain'],
  ['write', 'write'],
  ['triage', 'triage'],
  ['read', 'read'],
]);

/** `permission` shows maintain as write. `role_name` has the real role, unless that is a custom one. */
export async function readRole(client: Client, login: string): Promise<Role> {
  const what = `look up the role of ${login}`;
  try {
    const { permission, role_name, user } = await rest(
      what,
      Permission,
      client.octokit.request('GET /repos/{owner}/{repo}/collaborators/{username}/permission', {
        ...client.where,
        username: login,
      }),
    );
    const { admin, maintain, push, triage } = user?.permissions ?? {};
    const highest = (admin && 'admin') || (maintain && 'maintain') || (push && 'write') || (triage && 'triage');
    return NAMED.get(role_name) ?? (highest || NAMED.get(permission)) ?? 'none';
  } catch (thrown) {
    if (failedWith(thrown, 404)) return 'none';
    if (!failedWith(thrown, 403)) throw thrown;
    throw new ForgeFailure(
      what,
      'the token may not ask',
      403,
      'Use a token that may, list them under "maintainers" or "reviewers", or delete their command.',
    );
  }
}

const PERMISSIONS = {
  none: 'pull',
  read: 'pull',
  triage: 'triage',
  write: 'push',
  maintain: 'maintain',
  admin: 'admin',
} as const;
const MOST_PAGES = 3;

export async function listCollaborators({ octokit, where }: Client, role: Role): Promise<string[]> {
  // Gitea leaves out the owner.
  const logins = [where.owner];
  for (let page = 1; page <= MOST_PAGES; page++) {
    const request = octokit.request('GET /repos/{owner}/{repo}/collaborators', {
      ...where,
      permission: PERMISSIONS[role],
      per_page: 100,
      page,
    });
    const found = await rest('list the collaborators', v.array(v.object({ login: v.string() })), request);
    logins.push(...found.map(({ login }) => login));
    if (found.length < 100) break;
  }
  return logins;
}
