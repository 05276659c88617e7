import type { Logger } from 'pino';
import * as v from 'valibot';
import type { GitHubApp } from '../forge/github/app.js';
import { explain } from '../support/refusal.js';
import type { AppConfig } from './config.js';
import type { Job } from './job.js';
import type { Pool } from './pool.js';
import type { Work } from './queue.js';
import { endStoppedJob, Outcome } from './run-job.js';

/** With waits that triple from five seconds, the last try comes after a rate limit's hour has passed. */
const MOST_FAILURES = 8;

const ContextKnown = v.object({ context: v.string() });

/** Logs say where and what came of it. They hold no token, and nothing that a reviewer wrote. */
function logOutcome(log: Logger, { checked, failure, later }: Outcome): void {
  if (later) log.warn({ cause: later.cause, delayMs: later.delayMs }, 'rechecks wait for the rate limit');
  if (failure) log.warn({ cause: failure }, 'run failed');
  if (checked) log[checked.cause || checked.warnings.length || checked.readOnly ? 'warn' : 'info'](checked, 'checked');
}

/** Hands each job to a worker, and queues what follows from it: other jobs, or its own retry. */
export function createWork(
  app: GitHubApp,
  pool: Pool,
  { appId, privateKey, apiUrl, retryPolicy, formUrl }: AppConfig,
  appLog: Logger,
): Work {
  const credentials = { appId, privateKey, apiUrl, retryPolicy };

  async function runOnWorker(job: Job, log: Logger): Promise<Outcome> {
    let context: string | undefined;
    try {
      const outcome = await pool.run({ credentials, job, formUrl }, (event) => {
        if (v.is(ContextKnown, event)) context = event.context;
      });
      return v.parse(Outcome, outcome);
    } catch (thrown) {
      log.warn({ cause: explain(thrown) }, 'job stopped');
      return endStoppedJob(app, job, context, thrown);
    }
  }

  return async (job, queue) => {
    const { installation, task } = job;
    const log = appLog.child({
      installation,
      repository: `${job.owner}/${job.repo}`,
      task: task.kind,
      pull: task.kind === 'pull' ? task.number : undefined,
    });
    const outcome = await runOnWorker(job, log);
    for (const each of outcome.next) await queue.add(each);
    for (const each of outcome.later?.jobs ?? []) await queue.add(each, outcome.later?.delayMs);
    logOutcome(log, outcome);
    if (!outcome.worthRetrying) return;
    const failures = (job.failures ?? 0) + 1;
    if (failures >= MOST_FAILURES) return log.error({ failures }, 'gave up');
    const delayMs = Math.max(1, 10 * retryPolicy.retryDelayMs * 3 ** (failures - 1));
    log.warn({ failures, delayMs }, 'will retry');
    await queue.add({ ...job, failures }, delayMs);
  };
}
