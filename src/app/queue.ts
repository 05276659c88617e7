import type { Job } from './job.js';

/**
 * Whether a job may start, given the installation of each one that runs. An installation gets a worker only while it
 * holds fewer than are free. So it never holds more than half, rounded up, and the last is for one that holds none.
 */
export function hasRoom(installation: number, running: readonly number[], workers: number): boolean {
  return running.filter((other) => other === installation).length < workers - running.length;
}

/** It deals with its own failures, by adding the job again for later. */
export type Work = (job: Job, queue: Queue) => Promise<void>;

export interface Queue {
  /** Resolves once the job is as safe as this queue can make it. */
  add: (job: Job, delayMs?: number) => Promise<void>;
  /** Whether a job could be added now. */
  isReady: () => Promise<boolean>;
  /** Resolves when no work would be lost by exiting. */
  drain: () => Promise<void>;
}
