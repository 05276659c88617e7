import type { Logger } from 'pino';
import { type Bot, createBot } from '../bot/bot.js';
import { pullsOf } from '../bot/run-task.js';
import { settingsFrom } from '../bot/settings.js';
import type { GitHubApp } from '../forge/github/app.js';
import { createCheckRun, readCheckRunId } from '../forge/github/check-runs.js';
import { mayPass } from '../forge/github/failure.js';
import { listOpenPulls } from '../forge/github/pulls.js';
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
  const pulls = settingsChanged ? await listOpenPulls(bot.repo, {}) : await pullsOf(bot, task);
  for (const pull of pulls) await queue.add({ ...job, task: { kind: 'pull', ...pull } });
}

/** Whether the job should be tried again. */
async function run(app: GitHubApp, appId: number, job: Job, queue: Queue, log: Logger): Promise<boolean> {
  const { task, owner, repositoryUrl } = job;
  const repo = await app.connect(job.installation, { owner, repo: job.repo });
  const plain = createBot({
    repo,
    settings: settingsFrom(() => undefined),
    repositoryUrl,
    now: Date.now(),
    whole: { label: 'the output of "review-rounds check --pr"' },
  });
  if (task.kind !== 'pull' && task.kind !== 'group') {
    await fanOut((await configured(plain)).bot, job, queue);
    return false;
  }

  const { context, verdict } = await judge(plain, task, job, queue);
  if (!verdict) return false;
  const { head, report, warnings, readOnly, worthRetrying } = verdict;
  if (head) {
    const checkRun = checkRunOf(verdict, head, task, context, repositoryUrl);
    if (job.rerun || (await readCheckRunId(repo, appId, head, checkRun.name)) !== checkRun.external_id)
      await createCheckRun(repo, checkRun);
  }
  log[report.error || warnings.length || readOnly ? 'warn' : 'info'](
    { head, gate: report.gate, cause: report.error, warnings, readOnly },
    'checked',
  );
  // A comment waits for a later run by itself. A press lives only in its job.
  return worthRetrying || (report.gate === 'error' && Boolean(job.presses?.length));
}

/** Logs say where and what came of it. They hold no token, and nothing that a reviewer wrote. */
export function workFor(app: GitHubApp, { appId, retryPolicy }: AppConfig, appLog: Logger): Work {
  return async (job, queue) => {
    const { installation, task } = job;
    const log = appLog.child({
      installation,
      repository: `${job.owner}/${job.repo}`,
      task: task.kind,
      pull: task.kind === 'pull' ? task.number : undefined,
    });
    const isWorthRetrying = await run(app, appId, job, queue, log).catch((thrown: unknown) => {
      log.warn({ cause: explain(thrown) }, 'run failed');
      return mayPass(thrown);
    });
    if (!isWorthRetrying) return;
    const failures = (job.failures ?? 0) + 1;
    if (failures >= MOST_FAILURES) return log.error({ failures }, 'gave up');
    const delayMs = Math.max(1, 10 * retryPolicy.retryDelayMs * 3 ** (failures - 1));
    log.warn({ failures, delayMs }, 'will retry');
    await queue.add({ ...job, failures }, delayMs);
  };
}
