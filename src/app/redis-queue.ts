import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue as BullQueue, DelayedError, type Job as Ticket, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import type { Logger } from 'pino';
import * as v from 'valibot';
import { canonical, sha256 } from '../support/canonical.js';
import { messageOf, Refusal } from '../support/refusal.js';
import { Job, keyOf, mergeJobs } from './job.js';
import { hasRoom, type Queue, type Work } from './queue.js';

const INBOX_SECONDS = 3 * 24 * 3600;
const PING_TIMEOUT_MS = 2000;
/** BullMQ takes no larger number. */
const LOWEST_PRIORITY = 2 ** 21 - 1;
const Run = v.object({ inbox: v.string(), installation: v.number() });

/**
 * A queue that replicas share. BullMQ keeps one ticket running and one waiting for each key, and hands a dead replica's
 * tickets to another. It drops a duplicate's data, though, so the jobs themselves wait in a list for their key, and
 * leave it only when their run has ended. A ticket's priority is its place among its own installation's waiting ones,
 * so that installations take turns.
 */
export class RedisQueue implements Queue {
  private readonly tickets: BullQueue<unknown>;
  private readonly worker: Worker<unknown>;
  /** Unlike a webhook, a worker waits for Redis to come back. */
  private readonly workerRedis: Redis;
  /** The installation of each ticket that runs here. */
  private readonly running = new Map<Ticket<unknown>, number>();

  private constructor(
    private readonly redis: Redis,
    private readonly name: string,
    private readonly work: Work,
    log: Logger,
    private readonly workers: number,
  ) {
    // The attempts are for Redis's own hiccups. A failed run adds itself again.
    const defaultJobOptions = {
      removeOnComplete: true,
      removeOnFail: true,
      attempts: 5,
      backoff: { type: 'exponential', delay: 1000 },
    };
    this.tickets = new BullQueue(name, { connection: redis, defaultJobOptions });
    this.workerRedis = redis.duplicate({
      lazyConnect: false,
      enableOfflineQueue: true,
      commandTimeout: undefined,
      maxRetriesPerRequest: null,
    });
    this.worker = new Worker(name, (ticket, token) => this.process(ticket, token), {
      connection: this.workerRedis,
      concurrency: workers,
      lockDuration: 15_000,
      stalledInterval: 5000,
      maxStalledCount: 10,
    });
    const report = (fault: Error): void => log.warn({ cause: fault.message }, 'redis fault');
    this.tickets.on('error', report);
    this.worker.on('error', report);
  }

  /** `name` keeps Apps that share a Redis apart. */
  static async open(url: string, name: string, work: Work, log: Logger, workers: number): Promise<RedisQueue> {
    // While Redis is away a webhook fails at once, and so is redelivered later.
    const redis = new Redis(url, { lazyConnect: true, enableOfflineQueue: false, commandTimeout: 5000 });
    let cause = 'no answer';
    redis.on('error', (fault: unknown) => {
      cause = messageOf(fault);
    });
    try {
      await redis.connect();
    } catch {
      redis.disconnect();
      throw new Refusal(`REDIS_URL cannot be reached: ${cause}. Start Redis, or correct the URL.`);
    }
    return new RedisQueue(redis, name, work, log, workers);
  }

  /** A Redis that hangs keeps its connections open, so it is asked. */
  isReady(): Promise<boolean> {
    const answered = this.redis.ping().then(
      () => true,
      () => false,
    );
    return Promise.race([answered, sleep(PING_TIMEOUT_MS, false, { ref: false })]);
  }

  async add(job: Job, delayMs = 0): Promise<void> {
    if (delayMs > 0) {
      // A ticket of its own, so that a new event does not wait behind the back-off.
      await this.tickets.add('later', job, {
        delay: delayMs,
        deduplication: { id: sha256(canonical(job)), keepLastIfActive: true },
      });
      return;
    }
    const id = sha256(keyOf(job));
    const inbox = `${this.name}:inbox:${id}`;
    const line = this.lineOf(job.installation);
    const [, place] = await Promise.all([
      this.redis.sadd(line, inbox),
      this.redis.scard(line),
      this.redis.expire(line, INBOX_SECONDS),
      this.redis.hset(inbox, `${Date.now()} ${randomUUID()}`, JSON.stringify(job)),
      this.redis.expire(inbox, INBOX_SECONDS),
    ]);
    await this.tickets.add(
      'run',
      { inbox, installation: job.installation },
      { deduplication: { id, keepLastIfActive: true }, priority: Math.min(place, LOWEST_PRIORITY) },
    );
  }

  /** Finishes the runs of this replica. What waits is safe in Redis. */
  async drain(): Promise<void> {
    // Closing waits for Redis. If that is away, it is enough that the runs have ended: their jobs are still in it.
    let isClosed = false;
    void this.worker
      .close()
      .then(() => this.tickets.close())
      .catch(() => undefined)
      .finally(() => {
        isClosed = true;
      });
    while (!isClosed && ((await this.isReady()) || this.running.size > 0)) await sleep(50);
    for (const connection of [this.redis, this.workerRedis]) connection.disconnect();
  }

  /** The set of an installation's inboxes that wait. */
  private lineOf(installation: number): string {
    return `${this.name}:line:${installation}`;
  }

  private async process(ticket: Ticket<unknown>, token: string | undefined): Promise<void> {
    if (ticket.name === 'later') return this.add(v.parse(Job, ticket.data));
    const { inbox, installation } = v.parse(Run, ticket.data);
    if (!hasRoom(installation, [...this.running.values()], this.workers)) {
      // The longer the backlog, the longer each ticket stands aside, so that Redis is not kept busy with it.
      const pauseMs = Math.random() * (250 + 10 * (await this.tickets.getDelayedCount()));
      await ticket.moveToDelayed(Date.now() + pauseMs, token);
      throw new DelayedError();
    }
    this.running.set(ticket, installation);
    try {
      await this.redis.srem(this.lineOf(installation), inbox);
      const waiting = await this.redis.hgetall(inbox);
      const fields = Object.keys(waiting).sort();
      if (fields.length === 0) return;
      await this.work(fields.map((field) => v.parse(Job, JSON.parse(waiting[field] ?? ''))).reduce(mergeJobs), this);
      await this.redis.hdel(inbox, ...fields);
    } finally {
      this.running.delete(ticket);
    }
  }
}
