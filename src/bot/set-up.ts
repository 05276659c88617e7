import { isTemporary, orFailure } from '../forge/failure.js';
import type { Pull } from '../forge/forge.js';
import { isPassDescription } from '../render/headline.js';
import { DEFAULT_INCLUDE } from '../settings/globs.js';
import { type GivenSettings, settingsFrom } from '../settings/settings.js';
import { readSettingsFile, SETTINGS_PATH, type SettingsFile } from '../settings/settings-file.js';
import { lazy } from '../support/collections.js';
import { type Bot, type BotOptions, createBot } from './bot.js';
import { describeStatus, writeStatus } from './publish/status.js';
import { failedPullResult, failedResult, type RunResult } from './run-result.js';
import type { Task } from './task.js';

/** Where the settings of a run come from. */
export interface SetUp {
  /** The bot without the settings file. It serves to read that file, and to report that this failed. */
  unconfigured: Bot;
  /** Inputs or flags. They win over the file. */
  given: GivenSettings;
  /** Those that the file wins over, as the App's own form. */
  defaults: GivenSettings;
  /** That of the default branch, so that no pull request can change what judges it. It is read once. */
  readFile: () => Promise<SettingsFile>;
}

export type ChangeTask = Extract<Task, { kind: 'pull' | 'group' }>;

/** A bad value in `given` is refused before any request is made. */
export function createSetUp(
  options: Omit<BotOptions, 'settings'>,
  given: GivenSettings,
  defaults: GivenSettings = () => undefined,
): SetUp {
  return {
    unconfigured: createBot({ ...options, settings: settingsFrom(given) }),
    given,
    defaults,
    readFile: lazy(async () => readSettingsFile(await options.forge.readSmallFile(SETTINGS_PATH), given)),
  };
}

/** The bot that finds pull requests. It goes by the valid keys even of a bad file, since each of them is to hear of that. */
export async function configureBot({ unconfigured, given, defaults, readFile }: SetUp): Promise<Bot> {
  return createBot({ ...unconfigured, settings: settingsFrom(given, (await readFile()).valid, defaults) });
}

/** The commit at which a change has mended or removed the settings file, and the keys there. */
async function readMendedFile(
  { unconfigured: { forge }, given }: SetUp,
  task: ChangeTask,
  firstRead?: Promise<Pull>,
): Promise<{ head: string; valid: GivenSettings } | undefined> {
  const pull = task.kind === 'pull' ? await (firstRead ?? forge.readPull(task.number, task)) : undefined;
  const head = pull?.head ?? task.head;
  if (!head || (pull && !(await forge.listChangedPaths(pull)).paths.includes(SETTINGS_PATH))) return undefined;
  const { valid, fault } = readSettingsFile(await forge.readSmallFile(SETTINGS_PATH, head), given);
  return fault ? undefined : { head, valid };
}

/**
 * While the settings file is bad, only a change that mends it is judged, and then under the file's valid keys. Nothing
 * that is taken from the change can weaken the gate: more files to look at, and the status's name if the file hides it.
 */
export async function configureBotFor(setUp: SetUp, task: ChangeTask, firstRead?: Promise<Pull>): Promise<Bot> {
  const { valid, fault } = await setUp.readFile();
  if (!fault) return configureBot(setUp);
  const mended = await readMendedFile(setUp, task, firstRead);
  const fromChange: GivenSettings = (name) => {
    if (name === 'include') return [...DEFAULT_INCLUDE, mended?.valid(name) ?? ''].join('\n');
    return name === 'status-context' ? mended?.valid(name) : undefined;
  };
  // A commit would move the head away from the one that is known to mend the file.
  const noCommit: GivenSettings = (name) => (name === 'commit' ? 'false' : undefined);
  return createBot({
    ...setUp.unconfigured,
    settings: settingsFrom(noCommit, setUp.given, valid, fromChange, setUp.defaults),
    settingsFaultAt: (head) =>
      head === mended?.head ? undefined : `${fault} A pull request that mends the file can pass.`,
  });
}

/**
 * For when the settings do not tell which status is required: none of ours on this commit may stay green. They are known
 * by their words, because all of a repository's workflows share one account.
 */
export async function withdrawGreenStatuses(
  bot: Bot<'listGreenStatuses' | 'writeStatus'>,
  { head, report, readOnly }: RunResult,
): Promise<void> {
  if (!head || readOnly || report.gate !== 'error') return;
  for (const { context, description } of await bot.forge.listGreenStatuses(head)) {
    if (isPassDescription(description))
      await writeStatus(bot, head, describeStatus(report, bot.fullReport?.url), { context });
  }
}

export function failedTaskResult(bot: Bot, task: ChangeTask, thrown: unknown): Promise<RunResult> {
  return task.kind === 'pull' ? failedPullResult(bot, task, thrown) : failedResult(bot, task.head, thrown);
}

/**
 * Runs a check under the settings. Where those cannot be read, the status becomes `error`. `firstRead` is a read of the
 * pull request that the caller has started already.
 */
export async function checkUnderSettings(
  setUp: SetUp,
  task: ChangeTask,
  check: (bot: Bot) => Promise<RunResult | undefined>,
  firstRead?: Promise<Pull>,
): Promise<RunResult | undefined> {
  let bot = setUp.unconfigured;
  let result: RunResult | undefined;
  try {
    bot = await configureBotFor(setUp, task, firstRead);
    result = await check(bot);
  } catch (thrown) {
    result = await failedTaskResult(bot, task, thrown);
  }
  const isNameInDoubt = (bot === setUp.unconfigured || bot.settingsFaultAt) && !setUp.given('status-context');
  if (result && isNameInDoubt) {
    const failure = await orFailure(withdrawGreenStatuses(bot, result));
    if (failure && failure.message !== result.report.error) result.warnings.push(failure.message);
    if (failure && isTemporary(failure)) result.worthRetrying = true;
  }
  return result;
}
