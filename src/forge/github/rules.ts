import * as v from 'valibot';
import { ForgeFailure, unlessStatus } from '../failure.js';
import type { Enforcement } from '../forge.js';
import { type Client, rest } from './client.js';
import { readPages } from './lists.js';
import { isSameContext } from './statuses.js';

const Checks = v.optional(v.array(v.object({ context: v.string() })), []);
const Classic = v.object({ contexts: v.array(v.string()), checks: Checks, enforcement_level: v.optional(v.string()) });
const Protection = v.object({
  protected: v.boolean(),
  protection: v.optional(v.object({ required_status_checks: v.optional(Classic) })),
});
const Rule = v.object({ type: v.string(), parameters: v.optional(v.object({ required_status_checks: Checks })) });

function listRules({ octokit, where }: Client, branch: string): Promise<v.InferOutput<typeof Rule>[]> {
  const pages = octokit.paginate.iterator(octokit.rest.repos.getBranchRules, { ...where, branch, per_page: 100 });
  return readPages("read the branch's rules", Rule, pages);
}

/** No rule of these types refuses a signed commit on top of the branch. A type that we do not know may. */
const ALLOWS_COMMITS = new Set([
  'creation',
  'deletion',
  'non_fast_forward',
  'required_linear_history',
  'required_signatures',
  'branch_name_pattern',
  'tag_name_pattern',
  'copilot_code_review',
]);

/** True even if the token may bypass the rules, and also where they cannot be read. */
export async function rulesRestrictPushes(client: Client, branch: string): Promise<boolean> {
  const rules = await unlessStatus(listRules(client, branch), 403, 404);
  return !rules?.every(({ type }) => ALLOWS_COMMITS.has(type));
}

/** `not-required` only where both the branch's protection and its rules can be read. */
export async function readEnforcement(client: Client, branch: string, name: string): Promise<Enforcement> {
  try {
    const request = client.octokit.rest.repos.getBranch({ ...client.where, branch });
    const [{ protected: isProtected, protection }, rules] = await Promise.all([
      rest("read the branch's protection", Protection, request),
      listRules(client, branch),
    ]);
    if (isProtected && !protection) return 'unknown';
    const classic =
      protection?.required_status_checks?.enforcement_level === 'off' ? undefined : protection?.required_status_checks;
    const ruled = rules.flatMap(({ parameters }) => parameters?.required_status_checks ?? []);
    const checks = [...(classic?.checks ?? []), ...ruled].map(({ context }) => context);
    const isRequired = [...(classic?.contexts ?? []), ...checks].some((context) => isSameContext(context, name));
    return isRequired ? 'required' : 'not-required';
  } catch (thrown) {
    if (!(thrown instanceof ForgeFailure)) throw thrown;
    return thrown.status === 403 && /Upgrade to GitHub/i.test(thrown.message) ? 'not-in-plan' : 'unknown';
  }
}
