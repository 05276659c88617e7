import * as v from 'valibot';
import workerpool from 'workerpool';
import { messageOf, Refusal } from '../support/refusal.js';
import type { Limits } from './config.js';

/** V8's default of 16 MiB, which each worker holds three times over, would be most of what the App needs. */
const SEMI_SPACE_MIB = 2;
/** Node aborts when its heap is full. The pool tells how a worker ended only in its message. */
const ABORTED = /signalCode: `SIGABRT`|exitCode: `134`/;

const BEAT_EVERY_MS = 50;

/** How long the worker has been busy with its job so far. */
const Beat = v.object({ busyMs: v.number() });

/** Runs a job in a worker, and keeps sending the pool its busy time. A blocked event loop sends none, which the pool notices. */
export async function withHeartbeat<T>(job: () => Promise<T>): Promise<T> {
  const start = performance.eventLoopUtilization();
  const beat = (): void => workerpool.workerEmit({ busyMs: performance.eventLoopUtilization(start).active });
  const timer = setInterval(beat, BEAT_EVERY_MS);
  try {
    beat();
    return await job();
  } finally {
    clearInterval(timer);
  }
}

function pastLimit(limit: string, variable: string): Refusal {
  return new Refusal(`Stopped at ${limit}. Use smaller files or simpler globs, or have the App's ${variable} raised.`);
}

/**
 * Processes that each run one job at a time. One whose job passes a limit is ended and replaced. Threads would not do:
 * one that passes its heap's limit with a single large string aborts the whole process.
 */
export class Pool {
  private readonly pool: ReturnType<typeof workerpool.pool>;

  constructor(
    script: string,
    private readonly limits: Limits,
  ) {
    this.pool = workerpool.pool(script, {
      workerType: 'process',
      maxWorkers: limits.workers,
      // A worker that runs away cannot answer a request to end.
      workerTerminateTimeout: 1,
      // Keeps V8's report of a full heap out of the logs.
      emitStdStreams: true,
      forkOpts: {
        execArgv: [`--max-old-space-size=${limits.jobMemoryMiB}`, `--max-semi-space-size=${SEMI_SPACE_MIB}`],
        // Ctrl-C must not end the jobs that are being drained.
        detached: true,
      },
    });
  }

  /** Calls the script's `run`, and hands what it emits to `onEvent`. Past a limit it throws a Refusal. */
  async run(input: unknown, onEvent: (event: unknown) => void): Promise<unknown> {
    const { jobSeconds, jobMemoryMiB } = this.limits;
    let deadline: NodeJS.Timeout | undefined;
    const running = this.pool.exec('run', [input], {
      on: (event: unknown) => {
        if (!v.is(Beat, event)) return onEvent(event);
        // Only busy time and silence count, so a wait for GitHub or its rate limit is no runaway.
        const leftMs = jobSeconds * 1000 - event.busyMs;
        clearTimeout(deadline);
        if (leftMs < 0) running.cancel();
        else deadline = setTimeout(() => running.cancel(), BEAT_EVERY_MS + leftMs);
      },
    });
    try {
      return await running;
    } catch (thrown) {
      if (thrown instanceof workerpool.Promise.CancellationError)
        throw pastLimit(`${jobSeconds} s of work`, 'JOB_SECONDS');
      if (ABORTED.test(messageOf(thrown))) throw pastLimit(`${jobMemoryMiB} MiB of memory`, 'JOB_MEMORY_MIB');
      throw thrown instanceof workerpool.TerminateError ? new Error('its worker ended in mid-run') : thrown;
    } finally {
      clearTimeout(deadline);
    }
  }

  async close(): Promise<void> {
    await this.pool.terminate();
  }
}
