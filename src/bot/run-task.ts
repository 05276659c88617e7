import { ForgeFailure, orFailure } from '../forge/failure.js';
import { mayCount } from '../gate/candidates.js';
import type { Bot } from './bot.js';
import { checkGroup } from './check-group.js';
import { checkPull } from './check-pull.js';
import { type RunResult, withoutSparePictures } from './run-result.js';
import type { Task, TaskOf } from './task.js';

/** Whatever cannot be ruled out counts as touched: a forced push, a cut list, a failed comparison. */
async function mayTouchCandidates(bot: Bot, { before, after, forced }: TaskOf<'base-moved'>): Promise<boolean> {
  if (forced) return true;
  try {
    const { paths, mergeBase } = await bot.forge.compare(before, after);
    return mergeBase !== before || (paths?.some((path) => mayCount(bot, path)) ?? true);
  } catch (thrown) {
    if (thrown instanceof ForgeFailure) return true;
    throw thrown;
  }
}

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
export async function pullsOf(bot: Bot, task: Exclude<Task, { kind: 'group' }>): Promise<TaskOf<'pull'>[]> {
  switch (task.kind) {
    case 'pull':
      return [task];
    case 'head':
      return pullsAtHead(bot, task);
    case 'base-moved': {
      const pulls = (await mayTouchCandidates(bot, task)) ? await bot.forge.listOpenPulls({ base: task.branch }) : [];
      return pulls.map((pull) => ({ ...pull, onlyIfInvolved: true }));
    }
    case 'open-pulls':
      return (await bot.forge.listOpenPulls({})).map((pull) => ({ ...pull, onlyIfInvolved: true }));
    case 'nothing':
      return [];
  }
}

/** One pull request after another, so that they share what was read of the base branch. */
export async function runTask(bot: Bot, task: Task): Promise<RunResult[]> {
  if (task.kind === 'group') return [await checkGroup(bot, task)];
  const results: RunResult[] = [];
  for (const pull of await pullsOf(bot, task)) {
    const result = await checkPull(bot, pull);
    if (result) results.push(withoutSparePictures(result, results));
  }
  return results;
}
