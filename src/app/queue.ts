import { type Job, keyOf, mergeJobs } from './job.js';

/**
 * Whether a job may start, given the installation of each one that runs. An installation gets a worker only while it
 * holds fewer than are free. So it never holds more than half, rounded up, and the last is for one that holds none.
 */
export function hasRoom(installation: number, running: readonly number[], workers: number): boolean {
  return running.filter((other) => other === installation).length < workers - running.length;
}

/** Runs a job. If that fails, it adds the job again with a delay: the queue itself retries nothing. */
export type Work = (job: Job, queue: Queue) => Promise<void>;

export interface Queue {
  /** Resolves once the job is as safe as this queue can make it. */
  add: (job: Job, delayMs?: number) => Promise<void>;
  /** Whether a job could be added now. */
  isReady: () => Promise<boolean>;
  /** Resolves when no work would be lost by exiting. */
  drain: () => Promise<void>;
}

/** The queue of a single process. Installations take turns. */
export class MemoryQueue implements Queue {
  /** By installation, in the order of their turns, and then by key. */
  private readonly waiting = new Map<number, Map<string, Job>>();
  private readonly running = new Map<string, { installation: number; done: Promise<void> }>();
  private readonly delayed = new Map<string, { job: Job; timer: NodeJS.Timeout }>();
  private isDraining = false;

  constructor(
    private readonly work: Work,
    private readonly workers: number,
  ) {}

  async isReady(): Promise<boolean> {
    return true;
  }

  async add(job: Job, delayMs = 0): Promise<void> {
    const key = keyOf(job);
    const postponed = this.delayed.get(key);
    const whole = postponed ? mergeJobs(postponed.job, job) : job;
    clearTimeout(postponed?.timer);
    this.delayed.delete(key);
    if (delayMs > 0) {
      // What fails while draining has had its last try.
      if (!this.isDraining) this.delayed.set(key, { job: whole, timer: setTimeout(() => this.add(whole), delayMs) });
      return;
    }
    const jobs = this.waiting.get(job.installation) ?? new Map<string, Job>();
    const earlier = jobs.get(key);
    this.waiting.set(job.installation, jobs.set(key, earlier ? mergeJobs(earlier, whole) : whole));
    // After the answer to the webhook has gone out.
    setImmediate(() => this.fillSlots());
  }

  async drain(): Promise<void> {
    this.isDraining = true;
    for (const { job } of [...this.delayed.values()]) await this.add(job);
    for (this.fillSlots(); this.running.size > 0; this.fillSlots())
      await Promise.all([...this.running.values()].map(({ done }) => done));
  }

  private fillSlots(): void {
    while (this.running.size < this.workers) {
      const job = this.takeNext();
      if (!job) return;
      const done = this.work(job, this).finally(() => {
        this.running.delete(keyOf(job));
        this.fillSlots();
      });
      this.running.set(keyOf(job), { installation: job.installation, done });
    }
  }

  private takeNext(): Job | undefined {
    const running = [...this.running.values()].map(({ installation }) => installation);
    for (const [installation, jobs] of this.waiting) {
      if (!hasRoom(installation, running, this.workers)) continue;
      for (const [key, job] of jobs) {
        if (this.running.has(key)) continue;
        jobs.delete(key);
        this.waiting.delete(installation);
        if (jobs.size > 0) this.waiting.set(installation, jobs);
        return job;
      }
    }
    return undefined;
  }
}
