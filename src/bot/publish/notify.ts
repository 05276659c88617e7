import { ForgeFailure, failedWith, isTemporary, orFailure } from '../../forge/failure.js';
import type { Pull } from '../../forge/forge.js';
import type { Report } from '../../report/schema.js';
import { sameLogin } from '../../support/text.js';
import type { Bot } from '../bot.js';
import type { Conversation } from '../conversation/conversation.js';
import type { State } from '../conversation/markers.js';
import { keyOf } from '../conversation/markers.js';
import { turnsOfOtherSetUps } from '../conversation/other-set-ups-comments.js';
import { planLabels, turnToLabel } from './labels.js';
import type { ReportPlan } from './report.js';
import { planRequests } from './review-requests.js';

// What `notify` asks for. It is best effort: each failure is returned, to become a warning.

const ADVICE = {
  request: '"notify: request" needs the permission pull-requests: write.',
  login: 'Give them access to the repository, or correct the login under "reviewers" or "maintainers".',
  label:
    '"notify: label" needs the permission pull-requests: write, and issues: write if the label does not exist yet.',
};

function withAdvice(failure: ForgeFailure, advice: string): ForgeFailure {
  return isTemporary(failure) ? failure : new ForgeFailure(failure.what, failure.reason, failure.status, advice);
}

/** Asking again would not help. Gitea answers 404 for a login that it does not know. */
function refusesLogin(failure: ForgeFailure): boolean {
  return failedWith(failure, 404, 422);
}

/** `done` are the logins that need not be asked again in this turn. */
async function askEach(
  { forge }: Bot,
  number: number,
  logins: readonly string[],
  hasReport: boolean,
): Promise<{ done: string[]; failures: ForgeFailure[] }> {
  if (logins.length === 0) return { done: [], failures: [] };
  const details = await orFailure(forge.readPullDetails(number));
  if (details instanceof ForgeFailure) return { done: [], failures: [details] };
  if (details.isDraft) return { done: [], failures: [] };
  // Without our comment, the host's own list is all that tells who has been asked.
  const spared = [details.author, ...(hasReport ? [] : details.requested)];
  const done: string[] = [];
  const failures: ForgeFailure[] = [];
  for (const login of logins) {
    const isSpared = spared.some((other) => sameLogin(other, login));
    const failure = isSpared ? undefined : await orFailure(forge.requestReview(number, login));
    if (failure instanceof ForgeFailure) {
      if (!refusesLogin(failure)) return { done, failures: [...failures, withAdvice(failure, ADVICE.request)] };
      failures.push(withAdvice(failure, ADVICE.login));
    }
    done.push(login);
  }
  return { done, failures };
}

/** Requests the reviews that are due. It goes before the comment, which remembers `requested`. */
export async function requestReviews(
  bot: Bot,
  number: number,
  conversation: Conversation,
  report: Report,
): Promise<{ requested: State['requested']; failures: ForgeFailure[] }> {
  const planned = planRequests(bot, report, conversation.state);
  const logins = [...new Set(planned.flatMap(({ due }) => due))];
  const { done, failures } = await askEach(bot, number, logins, conversation.report !== undefined);
  const requested = planned.map(({ due, ...before }) => ({
    ...before,
    logins: [...before.logins, ...due.filter((login) => done.includes(login))],
  }));
  return { requested: requested.length > 0 ? requested : undefined, failures };
}

/** `pull` was read after our comment was written, so that the later of two set-ups knows both turns. */
export async function writeLabel(bot: Bot, pull: Pull, { report, comment }: ReportPlan): Promise<ForgeFailure[]> {
  const { forge, settings } = bot;
  const turn = turnToLabel(bot, report);
  // A set-up that has never had anything to say here leaves the label to another.
  if (!turn || !comment) return [];
  const details = await orFailure(forge.readPullDetails(pull.number));
  if (details instanceof ForgeFailure) return [details];
  const others = turnsOfOtherSetUps(pull.comments, keyOf(settings('status-context')));
  const { add, remove } = planLabels([turn, ...others], details.labels);
  const results: unknown[] = [];
  for (const label of remove) results.push(await orFailure(forge.removeLabel(pull.number, label)));
  if (add) results.push(await orFailure(forge.addLabel(pull.number, add)));
  return results.filter((result) => result instanceof ForgeFailure).map((failure) => withAdvice(failure, ADVICE.label));
}
