import * as v from 'valibot';
import { failedWith, GitHubFailure } from './failure.js';
import { type Repo, rest } from './repo.js';

export const ROLES = ['none', 'write', 'maintain', 'admin'] as const;
export type Role = (typeof ROLES)[number];

const flag = v.optional(v.boolean(), false);

const Permission = v.object({
  permission: v.string(),
  role_name: v.nullish(v.string()),
  user: v.nullish(v.object({ permissions: v.optional(v.object({ admin: flag, maintain: flag, push: flag })) })),
});

/** Gitea calls an owner `owner`. */
const NAMED: ReadonlyMap<unknown, Role> = new Map<string, Role>([
  ['owner', 'admin'],
  ['admin', 'admin'],
  ['maintain', 'maintain'],
  ['write', 'write'],
  ['triage', 'none'],
  ['read', 'none'],
]);

/** `permission` shows maintain as write. `role_name` has the real role, unless that is a custom one. */
export async function readRole(repo: Repo, login: string): Promise<Role> {
  const what = `look up the role of ${login}`;
  try {
    const { permission, role_name, user } = await rest(
      what,
      Permission,
      repo.octokit.repos.getCollaboratorPermissionLevel({ ...repo.where, username: login }),
    );
    const { admin, maintain, push } = user?.permissions ?? {};
    return (
      NAMED.get(role_name) ??
      ((admin && 'admin') || (maintain && 'maintain') || (push && 'write') || (NAMED.get(permission) ?? 'none'))
    );
  } catch (thrown) {
    if (failedWith(thrown, 404)) return 'none';
    if (!failedWith(thrown, 403)) throw thrown;
    throw new GitHubFailure(
      what,
      'the token may not ask',
      403,
      'Use a token that may, list them under "maintainers", or delete their command.',
    );
  }
}
