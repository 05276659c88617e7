import { type Bot, createBot } from '../bot/bot.js';
import { checkGroup } from '../bot/check-group.js';
import { checkPull } from '../bot/check-pull.js';
import { publishStatus } from '../bot/publish.js';
import { readChangedPaths } from '../bot/read-snapshot.js';
import { readSettingsFile, SETTINGS_PATH, type SettingsFile } from '../bot/repository-settings.js';
import { settingsFrom } from '../bot/settings.js';
import type { Task } from '../bot/task.js';
import { failedResult, type RunResult } from '../bot/verdict.js';
import { readSmallFile } from '../forge/github/contents.js';
import { readHead, readPull } from '../forge/github/pulls.js';
import { readOwnContexts } from '../forge/github/statuses.js';
import { orderOf } from './check-run.js';
import type { Job } from './job.js';
import type { Queue } from './queue.js';

type Judged = Extract<Task, { kind: 'pull' | 'group' }>;

/** The bot under the sound keys of the default branch's settings. `plain` has the defaults. */
export async function configured(plain: Bot): Promise<{ bot: Bot; file: SettingsFile }> {
  const file = readSettingsFile(await readSmallFile(plain.repo, SETTINGS_PATH));
  return { file, bot: createBot({ ...plain, settings: settingsFrom((name) => file.sound.get(name)) }) };
}

/** The commit at which a change has mended or removed the settings file, and the file there. */
async function mendingBy(bot: Bot, task: Judged): Promise<{ head: string; mended: SettingsFile } | undefined> {
  const pull = task.kind === 'pull' ? await readPull(bot.repo, task.number) : undefined;
  const head = pull?.head ?? task.head;
  if (!head || (pull && !(await readChangedPaths(bot, pull)).includes(SETTINGS_PATH))) return undefined;
  const mended = readSettingsFile(await readSmallFile(bot.repo, SETTINGS_PATH, head));
  return mended.fault ? undefined : { head, mended };
}

/**
 * While the settings file is bad, only a change that mends it is judged, and then under the file's sound keys. Nothing
 * that is taken from the change can weaken the gate: more files to look at, and the status's name if the file hides it.
 */
async function botFor(plain: Bot, task: Judged): Promise<Bot> {
  const { bot, file } = await configured(plain);
  if (!file.fault) return bot;
  const mending = await mendingBy(bot, task);
  const mended = settingsFrom((name) => mending?.mended.sound.get(name));
  const context = file.sound.has('status-context') ? bot.settings.context : mended.context;
  const include = file.sound.has('include') ? bot.settings.include : [...bot.settings.include, ...mended.include];
  return createBot({
    ...bot,
    settings: { ...bot.settings, context, include },
    objection: (head) => (head === mending?.head ? undefined : file.fault),
  });
}

/** Without sound settings the required status's name is not known for sure, so none of ours on this commit may stay green. */
async function withdrawOtherStatuses(bot: Bot, { head, report }: RunResult): Promise<void> {
  if (!head || report.gate !== 'error') return;
  for (const context of await readOwnContexts(bot.repo, head)) {
    if (context !== bot.settings.context)
      await publishStatus({ ...bot, settings: { ...bot.settings, context } }, head, report, undefined);
  }
}

/** `plain` is the bot with default settings. */
export async function judge(
  plain: Bot,
  task: Judged,
  { presses = [], ...job }: Job,
  queue: Queue,
): Promise<{ context: string; verdict: RunResult | undefined }> {
  let bot = plain;
  let verdict: RunResult | undefined;
  try {
    bot = await botFor(plain, task);
    verdict = await (task.kind === 'pull'
      ? checkPull(bot, { ...task, orders: presses.map(orderOf) })
      : // The pull request hears of it in a job of its own, so that its runs never overlap.
        checkGroup(bot, task, (pull) =>
          queue.add({ ...job, failures: 0, task: { kind: 'pull', ...pull } }).then(() => undefined),
        ));
  } catch (thrown) {
    const number = task.kind === 'pull' ? task.number : undefined;
    verdict = await failedResult(
      bot,
      number ? await readHead(bot.repo, number).catch(() => task.head) : task.head,
      thrown,
      number,
    );
  }
  if (verdict && (bot === plain || bot.objection)) await withdrawOtherStatuses(bot, verdict);
  return { context: bot.settings.context, verdict };
}
