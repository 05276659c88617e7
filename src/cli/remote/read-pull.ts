import { createBot } from '../../bot/bot.js';
import type { Inspection } from '../../bot/inspect-pull.js';
import { authorOfForeignReport, inspectPull } from '../../bot/inspect-pull.js';
import type { Pull } from '../../forge/forge.js';
import { openForge } from '../../forge/open.js';
import { settingsFrom } from '../../settings/settings.js';
import { readSettingsFile, SETTINGS_PATH } from '../../settings/settings-file.js';
import { Refusal } from '../../support/refusal.js';
import { plural } from '../../support/text.js';
import { tell } from '../output.js';
import { flagText } from '../setting-flags.js';
import { findPull } from './find-pull.js';
import { forgeOptionsFor } from './server.js';

export interface PullOptions {
  /** True where the flag has no value. */
  pr?: string | true;
  bot?: string;
  statusContext?: string;
}

export interface LivePull extends Inspection {
  pull: Pull;
  repositoryUrl: string;
}

export function refusePaths(paths: readonly string[]): void {
  if (paths.length) throw new Refusal('--pr reads the pull request, not this folder. Leave the paths out.');
}

/** A pull request as the bot would judge it, under the settings that the flags and the repository give. */
export async function readLivePull(options: PullOptions): Promise<LivePull> {
  const { server, repository, number } = await findPull(options.pr ?? true);
  const host = forgeOptionsFor(server, repository);
  // The App's settings apply where a repository has them. An Action's inputs are in its workflow, and must be repeated as options.
  const file = readSettingsFile(await openForge(host).readSmallFile(SETTINGS_PATH));
  if (file.fault) throw new Refusal(file.fault);
  const settings = settingsFrom((setting) => flagText(options, setting) ?? file.valid.get(setting));
  const repositoryUrl = `${server.serverUrl}/${repository.owner}/${repository.repo}`;

  // The token's owner is not the bot here.
  const account = options.bot ? { login: options.bot } : { setterOfStatus: settings('status-context') };
  const bot = createBot({ forge: openForge({ ...host, account }), settings, repositoryUrl, now: Date.now() });
  const pull = await bot.forge.readPull(number);
  const foreign = !options.bot && authorOfForeignReport(bot, pull);
  if (foreign)
    throw new Refusal(
      `The report on this pull request is by ${foreign}, not by ${pull.botLogin}. Say whose receipts count, with --bot <login>.`,
    );
  const inspection = await inspectPull(bot, pull);
  if (inspection.pending) tell(`Not counted: ${plural(inspection.pending, 'command')} that no run has answered yet.`);
  return { ...inspection, pull, repositoryUrl };
}
