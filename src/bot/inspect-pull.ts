import { ACTIONS_BOT, readPull } from '../forge/github/pulls.js';
import { readStatusCreator } from '../forge/github/statuses.js';
import type { Report } from '../gate/report-schema.js';
import { Refusal } from '../support/refusal.js';
import type { Bot } from './bot.js';
import { readPullCase } from './case.js';
import { ledgerFor } from './ledger.js';

export interface Inspection {
  report: Report;
  head: string;
  /** Commands that no run has answered yet. They do not count until one has. */
  unanswered: number;
}

/**
 * A pull request's report, choices included, without a single write. The token's owner is not the bot here, so the
 * comments that count are those of `botLogin`, or else of whoever set the status.
 */
export async function inspectPull(bot: Bot, number: number, botLogin: string | undefined): Promise<Inspection> {
  const { repo, settings } = bot;
  repo.self = botLogin ?? ACTIONS_BOT;
  const pull = await readPull(repo, number);
  repo.self = botLogin ?? (await readStatusCreator(repo, pull.head, settings.context)) ?? ACTIONS_BOT;
  const ledger = ledgerFor(bot, pull);
  if (ledger.lookalike && !botLogin) {
    throw new Refusal(
      `The report on this pull request is by ${ledger.lookalike.author}, not by ${repo.self}. Say whose receipts count, with --bot <login>.`,
    );
  }
  const { readJudge, earlier } = await readPullCase(bot, pull, ledger);
  const judge = await readJudge();
  return { report: judge(ledger.entries, await earlier()), head: pull.head, unanswered: ledger.unanswered.length };
}
