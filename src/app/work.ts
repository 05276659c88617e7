import type { Logger } from 'pino';
import { type Bot, createBot } from '../bot/bot.js';
import { pullsOf } from '../bot/run-task.js';
import { settingsFrom } from '../bot/settings.js';
import { isTemporary } from '../forge/failure.js';
import type { GitHubApp } from '../forge/github/app.js';
import { explain } from '../support/refusal.js';
import { checkRunOf } from './check-run.js';
import type { AppConfig } from './config.js';
import type { Job } from './job.js';
import { configured, judge } from './judge.js';
import type { Queue, Work } from './queue.js';

/** With waits that triple from five seconds, the last try comes after a rate limit's hour has passed. */
const MOST_FAILURES = 8;

/** Each pull request becomes a job of its own, so that it takes its turn with that pull request's other events. */
async function fanOut(bot: Bot, { task, settingsChanged, failures: _, ...job }: Job, queue: Queue): Promise<void> {
  if (task.kind === 'group') return;
  const pulls = settingsChanged ? await bot.forge.listOpenPulls({}) : await pullsOf(bot, task);
  for (const pull of pulls) await queue.add({ ...job, task: { kind: 'pull', ...pull } });
}

/** Whether the job should be tried again. */
async function run(app: GitHubApp, job: Job, queue: Queue, log: Logger): Promise<boolean> {
  const { task, owner, repositoryUrl } = job;
  const forge = await app.connect(job.installation, { owner, repo: job.repo });
  const unconfigured = createBot({
    forge,
    settings: settingsFrom(() => undefined),
    repositoryUrl,
    now: Date.now(),
    fullReport: { label: 'the output of "review-rounds check --pr"' },
  });
  if (task.kind !== 'pull' && task.kind !== 'group') {
    await fanOut((await configured(unconfigured)).bot, job, queue);
    return false;
  }

  const { context, result } = await judge(unconfigured, task, job, queue);
  if (!result) return false;
  const { head, report, warnings, readOnly, worthRetrying } = result;
  if (head) {
    const checkRun = checkRunOf(result, head, task, context, repositoryUrl);
    if (job.rerun || (await forge.readCheckRunId(head, checkRun.name)) !== checkRun.external_id)
      await forge.createCheckRun(checkRun);
  }
  log[report.error || warnings.length || readOnly ? 'warn' : 'info'](
    { head, gate: report.gate, cause: report.error, warnings, readOnly },
    'checked',
  );
  // A comment waits for a later run by itself. A press lives only in its job.
  return worthRetrying || (report.gate === 'error' && Boolean(job.presses?.length));
}

/** Logs say where and what came of it. They hold no token, and nothing that a reviewer wrote. */
export function workFor(app: GitHubApp, { retryPolicy }: AppConfig, appLog: Logger): Work {
  return async (job, queue) => {
    const { installation, task } = job;
    const log = appLog.child({
      installation,
      repository: `${job.owner}/${job.repo}`,
      task: task.kind,
      pull: task.kind === 'pull' ? task.number : undefined,
    });
    const isWorthRetrying = await run(app, job, queue, log).catch((thrown: unknown) => {
      log.warn({ cause: explain(thrown) }, 'run failed');
      return isTemporary(thrown);
    });
    if (!isWorthRetrying) return;
    const failures = (job.failures ?? 0) + 1;
    if (failures >= MOST_FAILURES) return log.error({ failures }, 'gave up');
    const delayMs = Math.max(1, 10 * retryPolicy.retryDelayMs * 3 ** (failures - 1));
    log.warn({ failures, delayMs }, 'will retry');
    await queue.add({ ...job, failures }, delayMs);
  };
}
