import * as v from 'valibot';
import { Oid, PullNumber } from '../forge/ids.js';
import { Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';
import type { Task } from './task.js';

const BRANCH = 'refs/heads/';

function task<T>(shape: v.GenericSchema<unknown, T>, toTask: (payload: T) => Task): v.GenericSchema<unknown, Task> {
  return v.pipe(shape, v.transform(toTask));
}

const pullRequest = task(
  v.object({
    before: v.fallback(v.optional(Oid), undefined),
    pull_request: v.object({ number: PullNumber, head: v.object({ sha: Oid }), base: v.object({ ref: v.string() }) }),
  }),
  ({ before, pull_request: { number, head, base } }) => ({
    kind: 'pull',
    number,
    head: head.sha,
    base: base.ref,
    previousHead: before,
  }),
);

// Any comment leads to a check, not only a command: its run may have replaced the command's in their concurrency group.
const issueComment = task(
  v.object({ issue: v.object({ number: PullNumber, pull_request: v.nullish(v.object({})) }) }),
  ({ issue }) =>
    issue.pull_request
      ? { kind: 'pull', number: issue.number }
      : { kind: 'nothing', why: 'The comment is on an issue, not on a pull request.' },
);

const push = task(
  v.object({
    ref: v.string(),
    before: Oid,
    after: Oid,
    forced: v.optional(v.boolean(), false),
    repository: v.optional(v.object({ default_branch: v.optional(v.string()) })),
  }),
  ({ ref, before, after, forced, repository }) => {
    const branch = ref.startsWith(BRANCH) ? ref.slice(BRANCH.length) : undefined;
    if (!branch || branch.startsWith('gh-readonly-queue/') || /^0+$/.test(after))
      return { kind: 'nothing', why: 'The push moves no base branch.' };
    const isSideBranch = (repository?.default_branch ?? branch) !== branch;
    return { kind: 'base-moved', branch, before, after, forced: forced || /^0+$/.test(before), isSideBranch };
  },
);

const mergeGroup = task(
  v.object({
    action: v.optional(v.string()),
    merge_group: v.object({ head_sha: Oid, head_ref: v.string(), base_ref: v.string() }),
  }),
  ({ action, merge_group: group }) =>
    action === 'destroyed'
      ? { kind: 'nothing', why: 'The merge group is gone.' }
      : {
          kind: 'group',
          head: group.head_sha,
          ref: group.head_ref,
          base: group.base_ref.replace(/^refs\/heads\//, ''),
        },
);

// `pull_requests` is empty for a fork, so the pull request is found by its branch and head commit.
const workflowRun = task(
  v.object({
    workflow_run: v.object({
      event: v.optional(v.string()),
      head_sha: Oid,
      head_branch: v.nullish(v.string()),
      head_repository: v.nullish(v.object({ owner: v.nullish(v.object({ login: v.string() })) })),
    }),
  }),
  ({ workflow_run: { event, head_sha: head, head_branch: branch, head_repository: repository } }) => ({
    kind: 'head',
    head,
    // A review's run may name the base repository as its head repository.
    label:
      event !== 'pull_request_review' && branch && repository?.owner
        ? `${repository.owner.login}:${branch}`
        : undefined,
  }),
);

const EVENTS: ReadonlyMap<string, v.GenericSchema<unknown, Task>> = new Map([
  ['pull_request', pullRequest],
  ['pull_request_target', pullRequest],
  ['pull_request_review', pullRequest],
  ['issue_comment', issueComment],
  ['push', push],
  ['merge_group', mergeGroup],
  ['workflow_run', workflowRun],
]);

/** The events that say what has changed. */
export const CHANGE_EVENTS = [...EVENTS.keys()];

/** These name nothing, and make up for any run that failed or never started. */
const RECHECK_EVENTS = ['schedule', 'workflow_dispatch'];

/** `number` is the pull request that a workflow names outright, which outranks the event's. */
export function taskForEvent(event: string, payload: unknown, number?: number): Task {
  const shape = EVENTS.get(event);
  if (!shape && !RECHECK_EVENTS.includes(event)) {
    throw new Refusal(
      `The event ${quote(event)} is not supported. Run review-rounds on ${CHANGE_EVENTS.join(', ')}, ${RECHECK_EVENTS.join(' or ')}.`,
    );
  }
  if (number) return { kind: 'pull', number };
  if (!shape) return { kind: 'open-pulls' };
  const result = v.safeParse(shape, payload);
  if (result.success) return result.output;
  throw new Refusal(
    `The ${event} event has no usable ${v.getDotPath(result.issues[0]) ?? 'payload'}. Check that the payload is GitHub's own, and belongs to that event.`,
  );
}
