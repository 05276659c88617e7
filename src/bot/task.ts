import * as v from 'valibot';
import { Oid } from '../forge/ids.js';

/** Why the merge queue turned a pull request away: the reviews at fault, the pull requests ahead that touch them, and the first error. */
export const QueueNote = v.object({
  reviews: v.array(v.string()),
  pulls: v.array(v.number()),
  cause: v.optional(v.string()),
});

/** An event only says what to look at. Everything else is read afresh. */
export const Task = v.variant('kind', [
  v.object({
    kind: v.literal('pull'),
    number: v.number(),
    /** What the event said. Nothing is judged by it: it saves a round trip, and says where an error status can go. */
    head: v.optional(Oid),
    base: v.optional(v.string()),
    previousHead: v.optional(Oid),
    /** Leave a pull request that touches no file of ours alone. */
    onlyIfInvolved: v.optional(v.boolean()),
    /** What the merge queue has just found, or null if it has just let the pull request through. */
    queue: v.nullish(QueueNote),
  }),
  /** `ref` is `refs/heads/gh-readonly-queue/<base>/pr-<number>-<parent commit>`. */
  v.object({ kind: v.literal('group'), head: Oid, ref: v.string(), base: v.string() }),
  v.object({
    kind: v.literal('base-moved'),
    branch: v.string(),
    before: Oid,
    after: Oid,
    forced: v.boolean(),
    /** It is not the default branch, whose settings file alone counts. */
    isSideBranch: v.optional(v.boolean()),
  }),
  /** The open pull requests with this head commit. `label` is `owner:branch`. */
  v.object({ kind: v.literal('head'), head: Oid, label: v.optional(v.string()) }),
  /** Every open pull request that touches a file of ours or has no status, whatever its base branch. */
  v.object({ kind: v.literal('open-pulls') }),
  v.object({ kind: v.literal('nothing'), why: v.string() }),
]);

export type Task = v.InferOutput<typeof Task>;
export type TaskOf<K extends Task['kind']> = Omit<Extract<Task, { kind: K }>, 'kind'>;
