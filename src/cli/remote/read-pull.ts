import { refuseFaultySettings } from '../../bot/bot.js';
import type { Inspection } from '../../bot/inspect-pull.js';
import { authorOfForeignReport, inspectPull } from '../../bot/inspect-pull.js';
import { configureBotFor, createSetUp } from '../../bot/set-up.js';
import type { Forge, Pull } from '../../forge/forge.js';
import { openForge } from '../../forge/open.js';
import type { Settings } from '../../settings/settings.js';
import { Refusal } from '../../support/refusal.js';
import { plural } from '../../support/text.js';
import { tell } from '../output.js';
import { parseSettingFlags } from '../settings.js';
import { findPull, type PullAddress } from './find-pull.js';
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
  forge: Forge;
  settings: Settings;
}

/** The pull request has a report, by another account than the one that is taken for the bot. */
export class ForeignReport extends Refusal {}

export function refusePaths(paths: readonly string[]): void {
  if (paths.length) throw new Refusal('--pr reads the pull request, not this folder. Leave the paths out.');
}

/** A pull request as the bot would judge it, under the settings that the flags and its default branch give. */
export async function readLivePull(options: PullOptions, address?: PullAddress): Promise<LivePull> {
  const flags = parseSettingFlags(options);
  const { server, repository, number } = address ?? (await findPull(options.pr));
  const host = forgeOptionsFor(server, repository);
  const repositoryUrl = `${server.serverUrl}/${repository.owner}/${repository.repo}`;

  // The token's owner is not the bot here. Until the status's name is known, no comment is looked at.
  const unnamed = openForge({ ...host, account: { login: '' } });
  const setUp = createSetUp({ forge: unnamed, repositoryUrl, now: Date.now() }, flags);
  const configured = await configureBotFor(setUp, { kind: 'pull', number });
  const account = options.bot ? { login: options.bot } : { setterOfStatus: configured.settings('status-context') };
  const bot = { ...configured, forge: openForge({ ...host, account }) };
  const pull = await bot.forge.readPull(number);
  refuseFaultySettings(bot, pull.head);
  const foreign = !options.bot && authorOfForeignReport(bot, pull);
  if (foreign)
    throw new ForeignReport(
      `The report on this pull request is by ${foreign}, not by ${pull.botLogin}. Say whose receipts count, with --bot <login>.`,
    );
  const inspection = await inspectPull(bot, pull);
  if (inspection.pending) tell(`Not counted: ${plural(inspection.pending, 'command')} that no run has answered yet.`);
  return { ...inspection, pull, repositoryUrl, forge: bot.forge, settings: bot.settings };
}
