import { type Bot, createBot } from '../bot/bot.js';
import { checkGroup } from '../bot/check-group.js';
import { checkPull } from '../bot/check-pull.js';
import { planStatus, writeStatus } from '../bot/publish/status.js';
import { failedPullResult, failedResult, type RunResult } from '../bot/run-result.js';
import type { Task } from '../bot/task.js';
import { DEFAULT_INCLUDE } from '../settings/default-globs.js';
import { settingsFrom } from '../settings/settings.js';
import { readSettingsFile, SETTINGS_PATH, type SettingsFile } from '../settings/settings-file.js';
import { commandOf } from './check-run.js';
import type { Job } from './job.js';

/** Hears the status's name as soon as valid settings give it, in case the job is stopped later. */
export type OnContext = (context: string) => void;

type Judged = Extract<Task, { kind: 'pull' | 'group' }>;

/** The bot under the valid keys of the default branch's settings. `unconfigured` has the defaults. */
export async function configured(unconfigured: Bot): Promise<{ bot: Bot; file: SettingsFile }> {
  const file = readSettingsFile(await unconfigured.forge.readSmallFile(SETTINGS_PATH));
  return { file, bot: createBot({ ...unconfigured, settings: settingsFrom((name) => file.valid.get(name)) }) };
}

/** The commit at which a change has mended or removed the settings file, and the file there. */
async function settingsFixedBy(bot: Bot, task: Judged): Promise<{ head: string; mended: SettingsFile } | undefined> {
  const pull = task.kind === 'pull' ? await bot.forge.readPull(task.number) : undefined;
  const head = pull?.head ?? task.head;
  if (!head || (pull && !(await bot.forge.listChangedPaths(pull)).paths.includes(SETTINGS_PATH))) return undefined;
  const mended = readSettingsFile(await bot.forge.readSmallFile(SETTINGS_PATH, head));
  return mended.fault ? undefined : { head, mended };
}

/**
 * While the settings file is bad, only a change that mends it is judged, and then under the file's valid keys. Nothing
 * that is taken from the change can weaken the gate: more files to look at, and the status's name if the file hides it.
 */
async function botFor(unconfigured: Bot, task: Judged, onContext: OnContext): Promise<Bot> {
  const { bot, file } = await configured(unconfigured);
  if (!file.fault) {
    onContext(bot.settings('status-context'));
    return bot;
  }
  const mending = await settingsFixedBy(bot, task);
  const mended = mending?.mended.valid;
  const given = new Map(file.valid);
  if (!given.has('status-context')) given.set('status-context', mended?.get('status-context') ?? '');
  if (!given.has('include')) given.set('include', [...DEFAULT_INCLUDE, mended?.get('include') ?? ''].join('\n'));
  return createBot({
    ...bot,
    settings: settingsFrom((name) => given.get(name)),
    settingsFaultAt: (head) => (head === mending?.head ? undefined : file.fault),
  });
}

/** Without valid settings the required status's name is not known for sure, so none of ours on this commit may stay green. */
export async function withdrawOtherStatuses(bot: Bot, { head, report }: RunResult): Promise<void> {
  if (!head || report.gate !== 'error') return;
  for (const context of await bot.forge.listOwnStatusContexts(head)) {
    if (context !== bot.settings('status-context'))
      await writeStatus(bot, head, planStatus(report, undefined), context);
  }
}

export function failedTaskResult(bot: Bot, task: Judged, thrown: unknown): Promise<RunResult> {
  return task.kind === 'pull' ? failedPullResult(bot, task, thrown) : failedResult(bot, task.head, thrown);
}

/** `unconfigured` is the bot with default settings. The jobs that follow from this one are added to `next`. */
export async function judge(
  unconfigured: Bot,
  task: Judged,
  { presses = [], ...job }: Job,
  next: Job[],
  onContext: OnContext,
): Promise<{ context: string; result: RunResult | undefined }> {
  let bot = unconfigured;
  let result: RunResult | undefined;
  try {
    bot = await botFor(unconfigured, task, onContext);
    result = await (task.kind === 'pull'
      ? checkPull(bot, { ...task, commands: presses.map(commandOf) })
      : // The pull request hears of it in a job of its own, so that its runs never overlap.
        checkGroup(bot, task, async (pull) => {
          next.push({ ...job, failures: 0, task: { kind: 'pull', ...pull } });
        }));
  } catch (thrown) {
    result = await failedTaskResult(bot, task, thrown);
  }
  if (result && (bot === unconfigured || bot.settingsFaultAt)) await withdrawOtherStatuses(bot, result);
  return { context: bot.settings('status-context'), result };
}
