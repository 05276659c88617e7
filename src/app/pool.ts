import type { Worker } from 'node:worker_threads';
import * as v from 'valibot';
import workerpool from 'workerpool';
import { valueAt } from '../support/json.js';
import { Refusal } from '../support/refusal.js';
import type { Limits } from './config.js';

const WATCH_EVERY_MS = 100;
/** V8's default of 48 MiB, for each worker, would be most of what an idle App holds. */
const YOUNG_HEAP_MIB = 8;

/** A worker says this first, since the pool does not tell which thread has taken a job. */
const Started = v.object({ threadId: v.number() });

function pastLimit(limit: string, variable: string): Refusal {
  return new Refusal(`Stopped at ${limit}. Use smaller files or simpler globs, or have the App's ${variable} raised.`);
}

/** Threads that each run one job at a time. One whose job passes a limit is ended and replaced. */
export class Pool {
  private readonly pool: ReturnType<typeof workerpool.pool>;
  private readonly threads = new Map<number, Worker>();

  constructor(
    script: string,
    private readonly limits: Limits,
  ) {
    process.on('worker', this.remember);
    this.pool = workerpool.pool(script, {
      workerType: 'thread',
      maxWorkers: limits.workers,
      // A thread that runs away cannot answer a request to end.
      workerTerminateTimeout: 1,
      workerThreadOpts: {
        execArgv: [],
        resourceLimits: { maxOldGenerationSizeMb: limits.jobMemoryMiB, maxYoungGenerationSizeMb: YOUNG_HEAP_MIB },
      },
    });
  }

  /** Calls the script's `run`, and hands what it emits to `onEvent`. Past a limit it throws a Refusal. */
  async run(input: unknown, onEvent: (event: unknown) => void): Promise<unknown> {
    const { jobSeconds, jobMemoryMiB } = this.limits;
    let watch: NodeJS.Timeout | undefined;
    const running = this.pool.exec('run', [input], {
      on: (event: unknown) => {
        if (v.is(Started, event)) watch = this.watchTime(event.threadId, () => running.cancel());
        else onEvent(event);
      },
    });
    try {
      return await running;
    } catch (thrown) {
      if (thrown instanceof workerpool.Promise.CancellationError)
        throw pastLimit(`${jobSeconds} s of work`, 'JOB_SECONDS');
      if (valueAt(thrown, ['cause', 'code']) === 'ERR_WORKER_OUT_OF_MEMORY')
        throw pastLimit(`${jobMemoryMiB} MiB of memory`, 'JOB_MEMORY_MIB');
      throw thrown;
    } finally {
      clearInterval(watch);
    }
  }

  async close(): Promise<void> {
    process.off('worker', this.remember);
    await this.pool.terminate();
  }

  private readonly remember = (thread: Worker): void => {
    const { threadId } = thread;
    this.threads.set(
      threadId,
      thread.once('exit', () => this.threads.delete(threadId)),
    );
  };

  /** Only the time in which the thread is busy counts, so a wait for GitHub or its rate limit is no runaway. */
  private watchTime(threadId: number, stop: () => void): NodeJS.Timeout {
    const limitMs = this.limits.jobSeconds * 1000;
    const busyMs = (): number => this.threads.get(threadId)?.performance.eventLoopUtilization().active ?? 0;
    const atStart = busyMs();
    return setInterval(
      () => {
        if (busyMs() - atStart > limitMs) stop();
      },
      Math.min(WATCH_EVERY_MS, limitMs),
    );
  }
}
