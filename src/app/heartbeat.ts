import * as v from 'valibot';
import workerpool from 'workerpool';

export const BEAT_EVERY_MS = 50;

/** How long the worker has been busy with its job so far. */
export const Beat = v.object({ busyMs: v.number() });

/** Runs a worker's job, and tells the pool of its time. A worker that is too busy to tell falls silent. */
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
