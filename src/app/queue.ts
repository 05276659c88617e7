import type { Job } from './job.js';

/** Jobs at once in one process. An installation gets a share only, so that a busy one leaves room for the others. */
export const SLOTS = { all: 16, perInstallation: 4 };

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
