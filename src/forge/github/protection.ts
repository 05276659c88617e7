import * as v from 'valibot';
import { ForgeFailure } from '../failure.js';
import type { Enforcement } from '../forge.js';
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

/** `not-required` only where both the branch's protection and its rules can be read. */
export async function readEnforcement(client: Client, branch: string, context: string): Promise<Enforcement> {
  try {
    const [{ protected: isProtected, protection }, rules] = await Promise.all([
      rest(
        "read the branch's protection",
        Protection,
        client.octokit.request('GET /repos/{owner}/{repo}/branches/{branch}', { ...client.where, branch }),
      ),
      allPages("read the branch's rules", Rule, (page) =>
        client.octokit.request('GET /repos/{owner}/{repo}/rules/branches/{branch}', {
          ...client.where,
          branch,
          ...page,
        }),
      ),
    ]);
    if (isProtected && !protection) return 'unknown';
    const classic =
      protection?.required_status_checks?.enforcement_level === 'off' ? undefined : protection?.required_status_checks;
    const checks = [
      ...(classic?.checks ?? []),
      ...rules.flatMap(({ parameters }) => parameters?.required_status_checks ?? []),
    ];
    const isRequired = [...(classic?.contexts ?? []), ...checks.map((check) => check.context)].some(
      (required) => required.toLowerCase() === context.toLowerCase(),
    );
    return isRequired ? 'required' : 'not-required';
  } catch (thrown) {
    if (!(thrown instanceof ForgeFailure)) throw thrown;
    return thrown.status === 403 && /Upgrade to GitHub/i.test(thrown.message) ? 'not-in-plan' : 'unknown';
  }
}
