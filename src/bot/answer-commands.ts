import type { Comment } from '../forge/github/comments.js';
import { GitHubFailure } from '../forge/github/failure.js';
import { ROLES, readRole } from '../forge/github/roles.js';
import type { Report } from '../gate/report-schema.js';
import type { View } from '../report/layout.js';
import { markdownOfBlocks } from '../report/markdown.js';
import { memoise } from '../support/collections.js';
import type { Bot } from './bot.js';
import type { Order } from './commands.js';
import type { Ledger } from './ledger.js';
import { replyMarker } from './markers.js';
import { postOnce } from './post-once.js';
import { replyTo } from './replies.js';
import type { Entry } from './rulings.js';

/** A flood of commands must not use up the rate limit. Receipts are always written; other answers wait for the next run. */
const MOST_PLAIN_ANSWERS = 20;

export interface Answered {
  posted: Comment[];
  /** The pull request's receipts, the new ones included. */
  entries: Entry[];
  /** Why an answer could not be written. */
  failure?: GitHubFailure;
}

export interface Hearing {
  number: number;
  ledger: Ledger;
  orders: readonly Order[];
  view: View;
  judge: (entries: readonly Entry[]) => Report;
}

/** Answers each command in its turn, against the report as the commands before it have left it. */
export async function answerCommands(bot: Bot, { number, ledger, orders, view, judge }: Hearing): Promise<Answered> {
  const { settings } = bot;
  const mayChoose = memoise(
    async (login: string) =>
      settings.maintainers.includes(login.toLowerCase()) ||
      ROLES.indexOf(await readRole(bot.repo, login)) >= ROLES.indexOf(settings.chooseRole),
  );
  const answered: Answered = { posted: [], entries: [...ledger.entries] };
  let report = judge(answered.entries);
  let plainAnswers = 0;

  for (const order of orders) {
    const outcome = replyTo(order, { report, view, settings, receipts: answered.entries.length });
    const { command } = order;
    const isForNeighbour =
      command.verb === 'choose' &&
      !('login' in outcome) &&
      ledger.neighbours.some((body) => body.includes(`/rounds choose ${command.argument.toLowerCase()}\n`));
    if (isForNeighbour) continue;
    const { blocks, receipt } =
      'login' in outcome ? ((await mayChoose(outcome.login)) ? outcome.granted : outcome.refused) : outcome;
    if (!receipt && ++plainAnswers > MOST_PLAIN_ANSWERS) continue;

    let comment: Comment | undefined;
    try {
      if (!answered.failure)
        comment = await postOnce(
          bot,
          number,
          `${replyMarker(settings.context, order.id, receipt)}\n${markdownOfBlocks(blocks)}`,
        );
    } catch (thrown) {
      if (!(thrown instanceof GitHubFailure)) throw thrown;
      answered.failure = thrown;
    }
    if (comment) answered.posted.push(comment);
    // A choice needs its receipt in order to count. Taking one back counts even where the receipt cannot be written.
    if (receipt && (comment || receipt.kind === 'reopen')) {
      answered.entries.push({
        order: Number(order.id) || (comment?.id ?? Infinity),
        receipt,
        edited: false,
        url: comment?.url,
        pull: number,
      });
      report = judge(answered.entries);
    }
  }
  return answered;
}
