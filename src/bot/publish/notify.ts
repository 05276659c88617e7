import { ForgeFailure, failedWith, isTemporary, orFailure } from '../../forge/failure.js';
import { mostUrgent, type Turn, turnOfReport } from '../../gate/turn.js';
import type { Report } from '../../report/schema.js';
import { sha256 } from '../../support/canonical.js';
import { unlessEmpty } from '../../support/collections.js';
import { sameLogin } from '../../support/text.js';
import type { Bot, PlanContext } from '../bot.js';
import type { PullConversation } from '../conversation/conversation.js';
import type { State } from '../conversation/markers.js';

// What `notify` asks for. It is best effort: each failure is returned, to become a warning.

const ADVICE = {
  request: '"notify: request" needs the permission pull-requests: write.',
  login: 'Give them access to the repository, or correct the login under "reviewers" or "maintainers".',
  leftOut: 'A private repository on the free plan takes one requested reviewer at a time. The next run asks again.',
  label:
    '"notify: label" needs the permission pull-requests: write, and issues: write if the label does not exist yet.',
};

function withAdvice(failure: ForgeFailure, advice: string): ForgeFailure {
  return isTemporary(failure) ? failure : new ForgeFailure(failure.what, failure.reason, failure.status, advice);
}

type Requested = NonNullable<State['requested']>[number];

/** A turn as it is now. `logins` have been asked since it passed to them, and `due` have not. */
interface PlannedRequests extends Requested {
  due: string[];
}

const ASKED = [
  { turn: 'reviewer', setting: 'reviewers' },
  { turn: 'maintainer', setting: 'maintainers' },
] as const;

const MOST_ROUNDS = 200;

/** A turn passes when a round starts to wait, so a new round counts even if no run saw the answers to the one before. */
function planRequests({ settings }: PlanContext, { reviews }: Report, before: State): PlannedRequests[] {
  if (!settings('notify').includes('request')) return [];
  return ASKED.flatMap(({ turn, setting }) => {
    const waiting = reviews.filter((review) => review.turn === turn);
    const rounds = waiting
      .map(({ id }) => sha256(id).slice(0, 8))
      .sort()
      .slice(0, MOST_ROUNDS);
    const listed = [...new Set(settings(setting))];
    if (rounds.length === 0 || listed.length === 0) return [];
    const stored = before.requested?.find((each) => each.turn === turn);
    const logins = stored && rounds.every((round) => stored.rounds.includes(round)) ? stored.logins : [];
    const isMissing = (login: string): boolean =>
      turn !== 'reviewer' || waiting.some(({ waitingFor }) => waitingFor?.includes(login) ?? true);
    return [{ turn, rounds, logins, due: listed.filter((login) => isMissing(login) && !logins.includes(login)) }];
  });
}

/** Asking again would not help. Gitea answers 404 for a login that it does not know. */
function refusesLogin(failure: ForgeFailure): boolean {
  return failedWith(failure, 404, 422);
}

interface Setbacks {
  failures: ForgeFailure[];
  /** For the requests that went through, and did not have their effect. */
  warnings: string[];
}

/** `done` are the logins that need not be asked again in this turn. */
async function askEach(
  { forge }: Bot<'readPullDetails' | 'requestReview'>,
  number: number,
  logins: readonly string[],
  hasReport: boolean,
): Promise<{ done: string[] } & Setbacks> {
  const asked: { done: string[] } & Setbacks = { done: [], failures: [], warnings: [] };
  const { done, failures, warnings } = asked;
  if (logins.length === 0) return asked;
  const details = await orFailure(forge.readPullDetails(number));
  if (details instanceof ForgeFailure) return { ...asked, failures: [details] };
  if (details.isDraft) return asked;
  // Without our comment, the host's own list is all that tells who has been asked.
  const spared = [details.author, ...(hasReport ? [] : details.requested)];
  for (const login of logins) {
    const isSpared = spared.some((other) => sameLogin(other, login));
    const outcome = isSpared || (await orFailure(forge.requestReview(number, login)));
    if (outcome instanceof ForgeFailure) {
      if (!refusesLogin(outcome)) return { ...asked, failures: [...failures, withAdvice(outcome, ADVICE.request)] };
      failures.push(withAdvice(outcome, ADVICE.login));
    }
    if (outcome) done.push(login);
    else warnings.push(`Could not request a review from ${login}: GitHub left them out. ${ADVICE.leftOut}`);
  }
  return asked;
}

/** Requests the reviews that are due. It goes before the comment, which remembers `requested`. */
export async function requestReviews(
  bot: Bot<'readPullDetails' | 'requestReview'>,
  conversation: PullConversation,
  report: Report,
): Promise<{ requested: State['requested'] } & Setbacks> {
  const planned = planRequests(bot, report, conversation.state);
  const logins = [...new Set(planned.flatMap(({ due }) => due))];
  const { done, ...setbacks } = await askEach(bot, conversation.number, logins, conversation.report !== undefined);
  const requested = planned.map(({ due, ...before }) => ({
    ...before,
    logins: [...before.logins, ...due.filter((login) => done.includes(login))],
  }));
  return { requested: unlessEmpty(requested), ...setbacks };
}

const LABELS: Partial<Record<Turn, string>> = {
  author: 'rounds: needs work',
  maintainer: 'rounds: needs a choice',
  reviewer: 'rounds: needs answers',
};

/** Undefined where this set-up keeps no label. */
export function turnToLabel({ settings }: PlanContext, report: Report): Turn | undefined {
  return settings('notify').includes('label') ? turnOfReport(report) : undefined;
}

/** `conversation` was read after our comment was written, so that the later of two set-ups knows both turns. */
export async function writeLabel(
  bot: Bot<'readPullDetails' | 'addLabel' | 'removeLabel'>,
  { number, otherSetUps }: PullConversation,
  report: Report,
): Promise<ForgeFailure[]> {
  const { forge } = bot;
  const turn = turnToLabel(bot, report);
  if (!turn) return [];
  const details = await orFailure(forge.readPullDetails(number));
  if (details instanceof ForgeFailure) return [details];
  const wanted = LABELS[mostUrgent([turn, ...otherSetUps.turns])];
  // GitHub ignores the letter case of a label's name.
  const ours = details.labels.filter(({ name }) => Object.values(LABELS).includes(name.toLowerCase()));
  const remove = ours.filter(({ name }) => name.toLowerCase() !== wanted);
  const results: unknown[] = [];
  for (const label of remove) results.push(await orFailure(forge.removeLabel(number, label)));
  if (wanted && remove.length === ours.length) results.push(await orFailure(forge.addLabel(number, wanted)));
  return results.filter((result) => result instanceof ForgeFailure).map((failure) => withAdvice(failure, ADVICE.label));
}
