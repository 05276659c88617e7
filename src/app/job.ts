import * as v from 'valibot';
import type { TaskOf } from '../bot/task.js';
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

const NOTHING_KNOWN: Partial<TaskOf<'pull'>> = {};

/** A push's head is kept past an event that names none, so that the run still waits for it. */
export function mergeJobs(earlier: Job, later: Job): Job {
  const { task } = later;
  const isOptional = [earlier.task, task].every((each) => each.kind === 'pull' && each.onlyIfInvolved);
  const { queue: earlierNote, head, previousHead } = earlier.task.kind === 'pull' ? earlier.task : NOTHING_KNOWN;
  return {
    ...later,
    task:
      task.kind === 'pull'
        ? {
            head,
            previousHead,
            ...task,
            onlyIfInvolved: isOptional,
            queue: task.queue === undefined ? earlierNote : task.queue,
          }
        : task,
    presses: uniqueBy([...(earlier.presses ?? []), ...(later.presses ?? [])], ({ id }) => id),
    rerun: earlier.rerun || later.rerun,
    failures: Math.min(earlier.failures ?? 0, later.failures ?? 0),
  };
}
