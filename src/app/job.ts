import * as v from 'valibot';
import { Task } from '../bot/task.js';
import { uniqueBy } from '../support/collections.js';

/** A press of a check run's button. `id` is its delivery's, which a redelivery keeps. */
const Press = v.object({ id: v.string(), identifier: v.string(), login: v.string(), byBot: v.boolean() });

/** What waits in the queue. It says what to look at. */
export const Job = v.object({
  installation: v.number(),
  owner: v.string(),
  repo: v.string(),
  repositoryUrl: v.string(),
  task: Task,
  presses: v.optional(v.array(Press)),
  /** Someone asked for a re-run, and GitHub waits for a new check run even if nothing has changed. */
  rerun: v.optional(v.boolean()),
  /** It was stopped at a limit while ruling pull requests out, so this time it rules none out. */
  wasStopped: v.optional(v.boolean()),
  /** How often it has failed. */
  failures: v.optional(v.number()),
});

export type Job = v.InferOutput<typeof Job>;
export type Press = v.InferOutput<typeof Press>;

/** Jobs with one key never run at once, and those that wait together become one. */
export function keyOf({ owner, repo, task }: Job): string {
  return `${owner}/${repo} ${task.kind === 'pull' ? task.number : JSON.stringify(task)}`;
}

/** A push's head is kept past an event that names none, so that the run still waits for it. */
function mergeTasks(earlier: Task, later: Task): Task {
  if (earlier.kind !== 'pull' || later.kind !== 'pull') return later;
  return {
    head: earlier.head,
    previousHead: earlier.previousHead,
    ...later,
    onlyIfInvolved: Boolean(earlier.onlyIfInvolved && later.onlyIfInvolved),
    queue: later.queue === undefined ? earlier.queue : later.queue,
  };
}

/** Joins two jobs that have one key. */
export function mergeJobs(earlier: Job, later: Job): Job {
  return {
    ...later,
    task: mergeTasks(earlier.task, later.task),
    presses: uniqueBy([...(earlier.presses ?? []), ...(later.presses ?? [])], ({ id }) => id),
    rerun: earlier.rerun || later.rerun,
    failures: Math.min(earlier.failures ?? 0, later.failures ?? 0),
  };
}
