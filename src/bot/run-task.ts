import { ForgeFailure, orFailure } from '../forge/failure.js';
import { errorReport } from '../gate/assess.js';
import type { Bot } from './bot.js';
import { checkGroup } from './check-group.js';
import { checkPull } from './check-pull.js';
import type { RecheckTask } from './recheck/find.js';
import { findRechecks, isRecheck } from './recheck/find.js';
import { countAffordable, leaveUnchecked } from './recheck/within-quota.js';
import { type RunResult, withoutSparePictures } from './run-result.js';
import type { Task, TaskOf } from './task.js';

const GO_ON = 'Once the limit has reset, comment "/rounds check" on each, or run the workflow by hand.';

/** The list may still give the previous head, so a pull request from the right branch is asked for its own. */
async function pullsAtHead({ forge }: Bot, { head, label }: TaskOf<'head'>): Promise<TaskOf<'pull'>[]> {
  const listed = await forge.listOpenPulls({ head: label });
  const atHead = listed.filter((pull) => pull.head === head);
  if (atHead.length > 0 || !label) return atHead;
  const read = await Promise.all(listed.map(({ number }) => orFailure(forge.readPull(number, { head }))));
  const mayBeAtHead = read.map((pull) => pull instanceof ForgeFailure || pull.head === head);
  return listed.filter((_, n) => mayBeAtHead[n]).map((pull) => ({ ...pull, head }));
}

/** The pull requests that a task is about. */
export async function pullsOf(
  bot: Bot,
  task: Exclude<Task, RecheckTask | { kind: 'group' }>,
): Promise<TaskOf<'pull'>[]> {
  switch (task.kind) {
    case 'pull':
      return [task];
    case 'head':
      return pullsAtHead(bot, task);
    case 'nothing':
      return [];
  }
}

/** It stops where the quota runs low. The last result then says what is left. */
async function recheck(bot: Bot, task: RecheckTask): Promise<RunResult[]> {
  const rechecks = await findRechecks(bot, task);
  const results: RunResult[] = [];
  for (const [n, { task: pull }] of rechecks.entries()) {
    const left = rechecks.slice(n);
    if (countAffordable(bot.forge.quota(), left) === 0) {
      const report = errorReport(`${await leaveUnchecked(bot, left)} ${GO_ON}`);
      return [...results, { report, readOnly: false, warnings: [] }];
    }
    const result = await checkPull(bot, pull);
    if (result) results.push(withoutSparePictures(result, results));
  }
  return results;
}

/** One pull request after another, so that they share what was read of the base branch. */
export async function runTask(bot: Bot, task: Task): Promise<RunResult[]> {
  if (task.kind === 'group') return [await checkGroup(bot, task)];
  if (isRecheck(task)) return recheck(bot, task);
  const results: RunResult[] = [];
  for (const pull of await pullsOf(bot, task)) {
    const result = await checkPull(bot, pull);
    if (result) results.push(withoutSparePictures(result, results));
  }
  return results;
}
