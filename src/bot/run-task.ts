import { ForgeFailure, orFailure } from '../forge/failure.js';
import { errorReport } from '../gate/assess.js';
import type { Bot } from './bot.js';
import { checkGroup } from './check-group.js';
import { checkPull } from './check-pull.js';
import { findRechecks, isRecheck, type RecheckTask } from './recheck/find.js';
import { countAffordable, leaveUnchecked } from './recheck/within-quota.js';
import type { RunResult } from './run-result.js';
import { checkUnderSettings, configureBot, type SetUp } from './set-up.js';
import type { Task, TaskOf } from './task.js';

const GO_ON = 'Once the limit has reset, comment "/rounds check" on each, or run the workflow by hand.';

/** The list may still give the previous head, so a pull request from the right branch is asked for its own. */
async function pullsAtHead(
  { forge }: Bot<'listOpenPulls' | 'readPull'>,
  { head, label }: TaskOf<'head'>,
): Promise<TaskOf<'pull'>[]> {
  const listed = await forge.listOpenPulls({ head: label });
  const atHead = listed.filter((pull) => pull.head === head);
  if (atHead.length > 0 || !label) return atHead;
  const read = await Promise.all(listed.map(({ number }) => orFailure(forge.readPull(number, { head }))));
  const mayBeAtHead = read.map((pull) => pull instanceof ForgeFailure || pull.head === head);
  return listed.filter((_, n) => mayBeAtHead[n]).map((pull) => ({ ...pull, head }));
}

/** The pull requests that a task is about. */
export async function findPulls(
  bot: Bot<'listOpenPulls' | 'readPull'>,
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
async function* recheck(setUp: SetUp, task: RecheckTask): AsyncIterable<RunResult> {
  const bot = await configureBot(setUp);
  const rechecks = await findRechecks(bot, task);
  for (const [n, { task: pull }] of rechecks.entries()) {
    const left = rechecks.slice(n);
    if (countAffordable(bot.forge.quota(), left) === 0) {
      yield { report: errorReport(`${await leaveUnchecked(bot, left)} ${GO_ON}`), readOnly: false, warnings: [] };
      return;
    }
    yield* checkEach(setUp, [pull]);
  }
}

async function* checkEach(setUp: SetUp, pulls: readonly TaskOf<'pull'>[]): AsyncIterable<RunResult> {
  for (const pull of pulls) {
    // It is read beside the settings. If it fails, `checkPull` reports that.
    const firstRead = setUp.unconfigured.forge.readPull(pull.number, pull);
    firstRead.catch(() => undefined);
    const check = (bot: Bot): Promise<RunResult | undefined> => checkPull(bot, pull, firstRead);
    const result = await checkUnderSettings(setUp, { ...pull, kind: 'pull' }, check, firstRead);
    if (result) yield result;
  }
}

/** One pull request after another, so that they share what was read of the base branch, and no report need be kept. */
export async function* runTask(setUp: SetUp, task: Task): AsyncIterable<RunResult> {
  if (task.kind === 'group') {
    const result = await checkUnderSettings(setUp, task, (bot) => checkGroup(bot, task));
    if (result) yield result;
  } else if (isRecheck(task)) yield* recheck(setUp, task);
  else yield* checkEach(setUp, await findPulls(setUp.unconfigured, task));
}
