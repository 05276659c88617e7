import { once } from 'node:events';
import type { Server } from 'node:http';
import { join } from 'node:path';
import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { failedWith } from '../forge/failure.js';
import { GitHubApp } from '../forge/github/app.js';
import { explain, messageOf, Refusal } from '../support/refusal.js';
import { type AppConfig, readConfig } from './config.js';
import { Pool } from './pool.js';
import { MemoryQueue, type Queue, type Work } from './queue.js';
import { keepRedelivering } from './redeliver.js';
import { createWebhookServer } from './server.js';
import { createWork } from './work.js';

/** How long a request that has begun may still take after a signal. A webhook that is cut off is redelivered. */
const GRACE_MS = 3000;
/** This file is built into dist/, as CommonJS. */
const WORKER_SCRIPT = join(__dirname, 'app-worker.js');

/** Wrong credentials stop the start. GitHub being away does not: webhooks can be queued meanwhile. */
async function checkCredentials(app: GitHubApp, log: Logger): Promise<void> {
  try {
    await app.readLogin();
  } catch (thrown) {
    if (failedWith(thrown, 401, 404))
      throw new Refusal(
        'GitHub does not accept APP_ID with this private key. Check that both belong to one App, and check GITHUB_API_URL and the clock.',
      );
    log.warn({ cause: explain(thrown) }, 'could not check the credentials');
  }
}

async function openQueue({ redisUrl, appId, limits }: AppConfig, work: Work, log: Logger): Promise<Queue> {
  if (!redisUrl) return new MemoryQueue(work, limits.workers);
  const { RedisQueue } = await import('./redis-queue.js').catch(() => {
    throw new Refusal(
      'REDIS_URL needs the packages bullmq and ioredis, which are optional. Run "npm install bullmq ioredis" where review-rounds is installed.',
    );
  });
  return RedisQueue.open(redisUrl, `review-rounds-${appId}`, work, log, limits.workers);
}

async function listen(server: Server, { host, port }: AppConfig): Promise<void> {
  await once(server.listen(port, host), 'listening').catch((thrown: unknown) => {
    throw new Refusal(`Cannot listen on HOST and PORT: ${messageOf(thrown)}. Choose others.`);
  });
}

async function close(server: Server): Promise<void> {
  // A connection that is kept alive falls idle only after its request has been answered.
  const closing = setInterval(() => server.closeIdleConnections(), 50);
  // A server that is closing no longer times its requests out, so a silent client could hold it open for ever.
  const grace = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await once(server.close(), 'close');
  clearInterval(closing);
  clearTimeout(grace);
}

/** Runs the App until SIGTERM or SIGINT, then drains its queue. A second signal ends it at once. */
export async function serve(env: NodeJS.ProcessEnv): Promise<void> {
  const config = readConfig(env);
  const log = pino(
    { base: undefined, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    destination({ sync: true }),
  );
  const app = new GitHubApp(config);
  await checkCredentials(app, log);
  const pool = new Pool(WORKER_SCRIPT, config.limits);
  const queue = await openQueue(config, createWork(app, pool, config, log), log);
  try {
    const server = createWebhookServer(config, queue, log);
    await listen(server, config);
    const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
    log.info({ address: server.address(), queue: config.redisUrl ? 'redis' : 'memory' }, 'listening');
    const stopRedelivering = keepRedelivering(app, queue, log);
    await signalled;
    log.info('draining');
    stopRedelivering();
    await close(server);
  } finally {
    await queue.drain();
    await pool.close();
    // BullMQ and a sweep in mid-request may still hold connections.
    setTimeout(() => process.exit(), 100).unref();
  }
  log.info('stopped');
}
