import type { PullOutline } from '../../forge/forge.js';
import { mayCount } from '../../settings/candidates.js';
import type { Bot } from '../bot.js';
import type { Task, TaskOf } from '../task.js';
import { readFootprints } from './footprint.js';
import { isWithinReach, type Reach, readPushedPaths, readReach } from './reach.js';

export type RecheckTask = Extract<Task, { kind: 'base-moved' | 'open-pulls' }>;

export function isRecheck(task: Task): task is RecheckTask {
  return task.kind === 'base-moved' || task.kind === 'open-pulls';
}

/** A pull request that is due a check. */
export interface Recheck {
  task: TaskOf<'pull'> & { head: string };
  /** It is green, on a base that has since changed in a way that may matter to it. */
  isStaleGreen: boolean;
}

function recheckOf({ number, head, base, state }: PullOutline, afterPush: boolean): Recheck {
  // An error status has to be replaced even on a pull request that has nothing to do with us.
  return {
    task: { number, head, base, onlyIfInvolved: state !== 'error' },
    isStaleGreen: afterPush && state === 'success',
  };
}

/** Those that cannot be ruled out. Without a `reach`, that is all that have to do with us. */
async function affectedAmong(
  bot: Bot<'quota' | 'peekAtFiles'>,
  pulls: readonly PullOutline[],
  reach?: Reach,
): Promise<PullOutline[]> {
  const footprints = await readFootprints(bot, pulls);
  return pulls.filter(({ number, state, changed }) => {
    const footprint = footprints.get(number);
    if (!footprint || state === 'error') return true;
    if (reach) return isWithinReach(reach, changed?.paths ?? [], footprint);
    return footprint.reviews.length > 0 || footprint.hasReport;
  });
}

/** The pull requests that are stacked on these, however high. */
async function outlineStackedOn(
  { forge, settings }: Bot<'listOpenPulls' | 'outlineOpenPulls'>,
  pulls: readonly PullOutline[],
  root: string,
): Promise<PullOutline[]> {
  const bases = new Set((await forge.listOpenPulls({})).map(({ base }) => base));
  bases.delete(root);
  const all = [...pulls];
  for (const { branch } of all)
    if (branch && bases.delete(branch))
      all.push(...(await forge.outlineOpenPulls({ base: branch, context: settings('status-context') })));
  return all.slice(pulls.length);
}

async function affectedByPush(bot: Bot, push: TaskOf<'base-moved'>): Promise<PullOutline[]> {
  const paths = await readPushedPaths(bot, push);
  if (paths && !paths.some((path) => mayCount(bot, path))) return [];
  const pulls = await bot.forge.outlineOpenPulls({ base: push.branch, context: bot.settings('status-context') });
  if (pulls.length === 0) return [];
  const reach = paths && (await readReach(bot, push, paths));
  const affected = await affectedAmong(bot, pulls, reach);
  // Higher up in a stack, all that is read from this branch is its choice files.
  if (reach && !reach.hasChoiceFile) return affected;
  const stacked = await outlineStackedOn(bot, pulls, push.branch);
  return [...affected, ...(await affectedAmong(bot, stacked))];
}

function first(pulls: readonly PullOutline[], state: PullOutline['state']): PullOutline[] {
  return pulls.toSorted((a, b) => Number(b.state === state) - Number(a.state === state));
}

/** New settings can change any result, and the status's name, so none is ruled out. The green ones come first. */
export async function findRechecksForNewSettings({ forge, settings }: Bot<'outlineOpenPulls'>): Promise<Recheck[]> {
  const pulls = await forge.outlineOpenPulls({ context: settings('status-context') });
  return first(pulls, 'success').map(({ number, head, base, state }) => ({
    task: { number, head, base },
    isStaleGreen: state === 'success',
  }));
}

/** Every pull request that a task may be about, found without a look at any file or glob. */
export async function findRechecksUnseen(
  bot: Bot<'listOpenPulls' | 'outlineOpenPulls'>,
  task: RecheckTask,
): Promise<Recheck[]> {
  const base = task.kind === 'base-moved' ? task.branch : undefined;
  const pulls = await bot.forge.outlineOpenPulls({ base, context: bot.settings('status-context') });
  const stacked = base && pulls.length ? await outlineStackedOn(bot, pulls, base) : [];
  return first([...pulls, ...stacked], 'success').map((pull) => recheckOf(pull, task.kind === 'base-moved'));
}

/** The most urgent come first, in case the quota does not last. */
export async function findRechecks(bot: Bot, task: RecheckTask): Promise<Recheck[]> {
  if (task.kind === 'base-moved')
    return first(await affectedByPush(bot, task), 'success').map((pull) => recheckOf(pull, true));

  const pulls = await affectedAmong(bot, await bot.forge.outlineOpenPulls({ context: bot.settings('status-context') }));
  // Each run starts somewhere else, so that the same ones are not always left.
  const start = bot.now % pulls.length;
  return first([...pulls.slice(start), ...pulls.slice(0, start)], 'error').map((pull) => recheckOf(pull, false));
}
