import { unlessFailed } from '../../forge/failure.js';
import type { PullOutline } from '../../forge/forge.js';
import { pathsThatDiffer } from '../../forge/tree.js';
import { mayCount } from '../../settings/candidates.js';
import { SETTINGS_PATH } from '../../settings/settings-file.js';
import { uniqueBy } from '../../support/collections.js';
import type { Bot } from '../bot.js';
import type { Task, TaskOf } from '../task.js';
import { readFootprints } from './footprint.js';
import { isWithinReach, type Reach, readPushedPaths, readReach } from './reach.js';

export type RecheckTask = Extract<Task, { kind: 'base-moved' | 'open-pulls' }>;

type Push = TaskOf<'base-moved'>;

const WORKFLOW_PATH = /^\.(github|gitea)\/workflows\//;

export function isRecheck(task: Task): task is RecheckTask {
  return task.kind === 'base-moved' || task.kind === 'open-pulls';
}

/** A pull request that is due a check. */
export interface Recheck {
  task: TaskOf<'pull'> & { head: string };
  /** It is green, on a base that has since changed in a way that may matter to it. */
  isStaleGreen: boolean;
}

/** Whether a status that is there may stay on a pull request that has nothing to do with us. */
function hasResult({ state }: PullOutline): boolean {
  return state === 'success' || state === 'failure';
}

function recheckOf(pull: PullOutline, afterPush: boolean): Recheck {
  const { number, head, base, state } = pull;
  return {
    task: { number, head, base, onlyIfInvolved: hasResult(pull) },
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

async function affectedByPush(bot: Bot, push: Push, paths: readonly string[] | undefined): Promise<PullOutline[]> {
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

/** Rules none out, and looks at no file. The green ones come first. */
export async function findAllRechecks({ forge, settings }: Bot<'outlineOpenPulls'>): Promise<Recheck[]> {
  const pulls = await forge.outlineOpenPulls({ context: settings('status-context') });
  return first(pulls, 'success').map(({ number, head, base, state }) => ({
    task: { number, head, base },
    isStaleGreen: state === 'success',
  }));
}

/** For a push whose paths no comparison lists. Undefined where a tree cannot be read. */
async function compareTrees({ forge }: Bot<'readTree'>, { before, after }: Push): Promise<string[] | undefined> {
  const trees = await unlessFailed(Promise.all([forge.readTree(before), forge.readTree(after)]));
  return trees && pathsThatDiffer(...trees);
}

async function findRechecksAfterPush(bot: Bot, push: Push): Promise<Recheck[]> {
  const paths = await readPushedPaths(bot, push);
  const changed = paths ?? (push.isSideBranch ? [] : await compareTrees(bot, push));
  // New settings can change any result, and the status's name.
  if (!changed || (!push.isSideBranch && changed.includes(SETTINGS_PATH))) return findAllRechecks(bot);

  const pulls = first(await affectedByPush(bot, push, paths), 'success');
  // The workflow may be ours and new, so that no event has given the open pull requests a status yet.
  if (changed.some((path) => WORKFLOW_PATH.test(path))) {
    const base = push.isSideBranch ? push.branch : undefined;
    const open = await bot.forge.outlineOpenPulls({ base, context: bot.settings('status-context') });
    pulls.push(...open.filter((pull) => !hasResult(pull)));
  }
  return uniqueBy(pulls, ({ number }) => number).map((pull) => recheckOf(pull, true));
}

/** The most urgent come first, in case the quota does not last. */
export async function findRechecks(bot: Bot, task: RecheckTask): Promise<Recheck[]> {
  if (task.kind === 'base-moved') return findRechecksAfterPush(bot, task);

  const open = await bot.forge.outlineOpenPulls({ context: bot.settings('status-context') });
  const affected = await affectedAmong(bot, open.filter(hasResult));
  // Each run starts somewhere else, so that the same ones are not always left.
  const rotate = (pulls: PullOutline[]): PullOutline[] => {
    const start = bot.now % pulls.length;
    return [...pulls.slice(start), ...pulls.slice(0, start)];
  };
  const waiting = first(rotate(open.filter((pull) => !hasResult(pull))), 'error');
  return [...waiting, ...rotate(affected)].map((pull) => recheckOf(pull, false));
}
