import * as v from 'valibot';
import type { Role } from '../../settings/parsers.js';
import { ForgeFailure, failedWith } from '../failure.js';
import { type Client, rest } from './client.js';
import { readPages } from './lists.js';
import { User } from './shapes.js';

/** GitHub's name for what each role may do. */
const PERMISSIONS = { admin: 'admin', maintain: 'maintain', write: 'push', triage: 'triage', read: 'pull' } as const;

const KnownRole = v.fallback(v.optional(v.picklist(['admin', 'maintain', 'write', 'triage', 'read'])), undefined);

const Permission = v.object({
  permission: v.string(),
  role_name: KnownRole,
  user: v.nullish(v.object({ permissions: v.optional(v.record(v.string(), v.unknown())) })),
});

/** `permission` shows maintain as write. `role_name` has the real role, unless that is a custom one. */
export async function readRole({ octokit, where }: Client, login: string): Promise<Role> {
  const what = `look up the role of ${login}`;
  try {
    const request = octokit.rest.repos.getCollaboratorPermissionLevel({ ...where, username: login });
    const { permission, role_name, user } = await rest(what, Permission, request);
    const roles = ['admin', 'maintain', 'write', 'triage'] as const;
    const highest = roles.find((role) => user?.permissions?.[PERMISSIONS[role]] === true);
    return role_name ?? highest ?? v.parse(KnownRole, permission) ?? 'none';
  } catch (thrown) {
    if (failedWith(thrown, 404)) return 'none';
    if (!failedWith(thrown, 403)) throw thrown;
    const advice = 'Use a token that may, list them under "maintainers" or "reviewers", or delete their command.';
    throw new ForgeFailure(what, 'the token may not ask', 403, advice);
  }
}

const MOST_COLLABORATORS = 300;

export async function listCollaborators({ octokit, where }: Client, role: Role): Promise<string[]> {
  const parameters = { ...where, permission: PERMISSIONS[role === 'none' ? 'read' : role], per_page: 100 };
  const pages = octokit.paginate.iterator(octokit.rest.repos.listCollaborators, parameters);
  const listed = await readPages('list the collaborators', User, pages, ({ length }) => length >= MOST_COLLABORATORS);
  // Gitea leaves out the owner.
  return [where.owner, ...listed.map(({ login }) => login)];
}
