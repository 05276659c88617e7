import * as v from 'valibot';
import type { Bot } from '../bot/bot.js';
import { checkGroup } from '../bot/check-group.js';
import { checkPull } from '../bot/check-pull.js';
import type { RecheckTask } from '../bot/recheck/find.js';
import { findAllRechecks, findRechecks, isRecheck } from '../bot/recheck/find.js';
import { countAffordable, leaveUnchecked } from '../bot/recheck/within-quota.js';
import type { RunResult } from '../bot/run-result.js';
import { findPulls } from '../bot/run-task.js';
import {
  type ChangeTask,
  checkUnderSettings,
  configureBot,
  createSetUp,
  failedTaskResult,
  type SetUp,
  withdrawGreenStatuses,
} from '../bot/set-up.js';
import type { TaskOf } from '../bot/task.js';
import { isTemporary } from '../forge/failure.js';
import type { AppForge, GitHubApp } from '../forge/github/app.js';
import type { GivenSettings } from '../settings/settings.js';
import { explain } from '../support/refusal.js';
import { buildCheckRun, commandOf } from './check-run.js';
import { Job } from './job.js';

/** What a worker hands back. It is small, whatever the size of the report. */
export const Outcome = v.object({
  /** The jobs that follow from this one. */
  next: v.array(Job),
  /** Those that wait for the rate limit to reset. */
  later: v.optional(v.object({ jobs: v.array(Job), delayMs: v.number(), cause: v.string() })),
  checked: v.optional(
    v.object({
      head: v.optional(v.string()),
      gate: v.string(),
      cause: v.optional(v.string()),
      warnings: v.array(v.string()),
      readOnly: v.boolean(),
    }),
  ),
  /** Why it did not get to its end. */
  failure: v.optional(v.string()),
  worthRetrying: v.optional(v.boolean()),
});

export type Outcome = v.InferOutput<typeof Outcome>;

/** The App has no inputs. `context` is the status's name, where a worker has already read it. `formUrl` is the App's own form. */
async function connect(
  app: GitHubApp,
  { installation, owner, repo, repositoryUrl }: Job,
  { context, formUrl }: { context?: string; formUrl?: string },
): Promise<{ forge: AppForge; setUp: SetUp }> {
  const forge = await app.connect(installation, { owner, repo });
  const fullReport = { label: 'the output of "review-rounds check --pr"' };
  const options = { forge, repositoryUrl, now: Date.now(), fullReport };
  const given: GivenSettings = (name) => (name === 'status-context' ? context : undefined);
  const defaults: GivenSettings = (name) => (name === 'form-url' ? formUrl : undefined);
  return { forge, setUp: createSetUp(options, given, defaults) };
}

/** Each pull request becomes a job of its own, so that it takes its turn with that pull request's other events. */
function jobsForPulls({ wasStopped: _stopped, failures: _failures, ...job }: Job, pulls: TaskOf<'pull'>[]): Job[] {
  return pulls.map((pull) => ({ ...job, task: { kind: 'pull', ...pull } }));
}

/** Where the host has not said when its rate limit resets. */
const SHORTEST_WAIT_MS = 60_000;

/** A job for each recheck. Those that the quota has no room for lose any stale green status now, and wait for its reset. */
export async function fanOutRechecks(bot: Bot, job: Job, task: RecheckTask): Promise<Outcome> {
  const rechecks = await (job.wasStopped ? findAllRechecks(bot) : findRechecks(bot, task));
  const quota = bot.forge.quota();
  const affordable = countAffordable(quota, rechecks);
  const next = jobsForPulls(
    job,
    rechecks.slice(0, affordable).map((recheck) => recheck.task),
  );
  const left = rechecks.slice(affordable);
  if (left.length === 0) return { next };
  // A pull request that loses its green status needs a new one, even if it touches no file of ours.
  const waiting = left.map(({ task, isStaleGreen }) => (isStaleGreen ? { ...task, onlyIfInvolved: false } : task));
  const delayMs = Math.max(quota.resetAt - Date.now(), SHORTEST_WAIT_MS);
  return { next, later: { jobs: jobsForPulls(job, waiting), delayMs, cause: await leaveUnchecked(bot, left) } };
}

async function writeCheckRun(forge: AppForge, job: Job, context: string, result: RunResult): Promise<void> {
  if (!result.head) return;
  const checkRun = buildCheckRun(result, result.head, job.task, context, job.repositoryUrl);
  if (job.rerun || (await forge.readCheckRunId(result.head, checkRun.name)) !== checkRun.external_id)
    await forge.createCheckRun(checkRun);
}

function outcomeOf({ head, report, warnings, readOnly, worthRetrying }: RunResult): Outcome {
  return { next: [], checked: { head, gate: report.gate, cause: report.error, warnings, readOnly }, worthRetrying };
}

function outcomeOfFailure(thrown: unknown): Outcome {
  return { next: [], failure: explain(thrown), worthRetrying: isTemporary(thrown) };
}

/** The jobs that follow from this one are added to `next`. */
function check(bot: Bot, task: ChangeTask, { presses = [], ...job }: Job, next: Job[]): Promise<RunResult | undefined> {
  if (task.kind === 'pull') return checkPull(bot, { ...task, commands: presses.map(commandOf) });
  // The pull request hears of it in a job of its own, so that its runs never overlap.
  return checkGroup(bot, task, async (pull) => {
    next.push({ ...job, failures: 0, task: { kind: 'pull', ...pull } });
  });
}

/**
 * Does all the work that reads a repository's files or settings, so only a worker calls it. It never throws. `onContext`
 * is told the status's name as soon as valid settings give it, in case the job is stopped later.
 */
export async function runJob(
  app: GitHubApp,
  job: Job,
  onContext: (context: string) => void,
  formUrl?: string,
): Promise<Outcome> {
  const { task } = job;
  const next: Job[] = [];
  try {
    const { forge, setUp } = await connect(app, job, { formUrl });
    if (isRecheck(task)) return await fanOutRechecks(await configureBot(setUp), job, task);
    if (task.kind !== 'pull' && task.kind !== 'group')
      return { next: jobsForPulls(job, await findPulls(setUp.unconfigured, task)) };
    let context = setUp.unconfigured.settings('status-context');
    const result = await checkUnderSettings(setUp, task, (bot) => {
      context = bot.settings('status-context');
      if (!bot.settingsFaultAt) onContext(context);
      return check(bot, task, job, next);
    });
    if (!result) return { next };
    await writeCheckRun(forge, job, context, result);
    // A later run finds an unanswered comment, but a button press exists only in this job.
    const hasUnheardPress = result.report.gate === 'error' && Boolean(job.presses?.length);
    return { ...outcomeOf(result), next, worthRetrying: result.worthRetrying || hasUnheardPress };
  } catch (thrown) {
    return { ...outcomeOfFailure(thrown), next };
  }
}

/**
 * Ends a job whose worker was stopped: its status becomes `error`. A push gets one more try, and after that every open
 * pull request gets a job. It reads none of the repository's files or settings, so it is safe in the process that takes
 * webhooks. `context` is missing if the worker did not get that far. It never throws.
 */
export async function endStoppedJob(
  app: GitHubApp,
  job: Job,
  context: string | undefined,
  cause: unknown,
): Promise<Outcome> {
  const { task } = job;
  if (isRecheck(task) && !job.wasStopped) return { next: [{ ...job, wasStopped: true }] };
  try {
    const { forge, setUp } = await connect(app, job, { context });
    const bot = setUp.unconfigured;
    if (isRecheck(task)) return { next: jobsForPulls(job, await forge.listOpenPulls({})) };
    if (task.kind !== 'pull' && task.kind !== 'group') return { next: jobsForPulls(job, await findPulls(bot, task)) };
    const result = await failedTaskResult(bot, task, cause);
    if (!context) await withdrawGreenStatuses(bot, result);
    await writeCheckRun(forge, job, bot.settings('status-context'), result);
    return outcomeOf(result);
  } catch (thrown) {
    return outcomeOfFailure(thrown);
  }
}
