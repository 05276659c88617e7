import * as v from 'valibot';
import { ForgeFailure } from '../failure.js';
import { allPages, type Client, rest } from './client.js';

const Checks = v.optional(v.array(v.object({ context: v.string() })), []);

const Protection = v.object({
  protected: v.boolean(),
  protection: v.optional(
    v.object({
      required_status_checks: v.optional(
        v.object({ contexts: v.array(v.string()), checks: Checks, enforcement_level: v.optional(v.string()) }),
      ),
    }),
  ),
});

const Rule = v.object({ parameters: v.optional(v.object({ required_status_checks: Checks })) });

/** True only where both the branch's protection and its rules can be read, and neither requires the status. */
export async function isStatusUnenforced(client: Client, branch: string, context: string): Promise<boolean> {
  try {
    const [{ protected: isProtected, protection }, rules] = await Promise.all([
      rest(
        "read the branch's protection",
        Protection,
        client.octokit.rest.repos.getBranch({ ...client.where, branch }),
      ),
      allPages("read the branch's rules", Rule, (page) =>
        client.octokit.rest.repos.getBranchRules({ ...client.where, branch, ...page }),
      ),
    ]);
    if (isProtected && !protection) return false;
    const classic =
      protection?.required_status_checks?.enforcement_level === 'off' ? undefined : protection?.required_status_checks;
    const checks = [
      ...(classic?.checks ?? []),
      ...rules.flatMap(({ parameters }) => parameters?.required_status_checks ?? []),
    ];
    return ![...(classic?.contexts ?? []), ...checks.map((check) => check.context)].some(
      (required) => required.toLowerCase() === context.toLowerCase(),
    );
  } catch (thrown) {
    if (thrown instanceof ForgeFailure) return false;
    throw thrown;
  }
}
