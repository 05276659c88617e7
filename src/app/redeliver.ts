import type { Logger } from 'pino';
import { unlessStatus } from '../forge/failure.js';
import type { Delivery, GitHubApp } from '../forge/github/app.js';
import { groupBy } from '../support/collections.js';
import { explain, Refusal } from '../support/refusal.js';
import type { Queue } from './queue.js';

const MINUTE = 60_000;
const EVERY = 10 * MINUTE;
const AS_FAR_AS_GITHUB_KEEPS = 3 * 24 * 60 * MINUTE;
/** A redelivery that fails is logged as a new attempt, so each sweep need only look back to the one before. */
const OVERLAP = MINUTE;

/** Events that no attempt has brought through. One that we refused for its content would only be refused again. */
function failedAmong(deliveries: readonly Delivery[]): Delivery[] {
  const isSettled = ({ statusCode }: Delivery): boolean =>
    (statusCode >= 200 && statusCode < 300) || statusCode === 400 || statusCode === 413;
  const events = [...groupBy(deliveries, ({ guid }) => guid).values()];
  return events
    .filter((attempts) => !attempts.some(isSettled))
    .map(([latest]) => latest)
    .reverse();
}

/** GitHub never retries a webhook, so ask it to: now, and then every ten minutes. Returns the way to stop. */
export function keepRedelivering(app: GitHubApp, queue: Queue, log: Logger): () => void {
  let since = Date.now() - AS_FAR_AS_GITHUB_KEEPS;
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  async function sweep(): Promise<void> {
    try {
      if (!(await queue.isReady())) throw new Refusal('The queue is away, so they would only fail again.');
      const start = Date.now();
      const failed = failedAmong(await app.listDeliveries(since));
      // GitHub refuses one that is too old, which must not hold up the rest.
      for (const delivery of failed) if (!isStopped) await unlessStatus(app.redeliver(delivery), 400, 404, 422);
      log.info({ count: failed.length }, 'asked for redeliveries');
      since = start - OVERLAP;
    } catch (thrown) {
      log.warn({ cause: explain(thrown) }, 'could not ask for redeliveries');
    }
    if (!isStopped) timer = setTimeout(sweep, EVERY);
  }
  void sweep();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
