import { mayPass } from '../forge/github/failure.js';
import { errorReport } from '../gate/assess.js';
import type { Report } from '../gate/report-schema.js';
import { explain } from '../support/refusal.js';
import type { Bot } from './bot.js';
import { publishStatus } from './publish.js';

/** What a run made of one pull request or merge group. */
export interface RunResult {
  /** Missing for a merge group. */
  number?: number;
  head?: string;
  report: Report;
  commentUrl?: string;
  /** The token may not set the status, so the job's own result is all that shows. */
  readOnly: boolean;
  /** What went wrong on the side, each with its remedy. */
  warnings: string[];
  /** Something failed that may work another time. */
  worthRetrying?: boolean;
  /** How many receipts the pull request has. */
  receipts?: number;
}

/** Whatever went wrong, the status becomes `error`, never `success`. */
export async function failedResult(
  bot: Bot,
  head: string | undefined,
  thrown: unknown,
  number?: number,
): Promise<RunResult> {
  const verdict: RunResult = {
    number,
    head,
    report: errorReport(explain(thrown)),
    readOnly: false,
    warnings: [],
    worthRetrying: mayPass(thrown),
  };
  try {
    if (head) verdict.readOnly = (await publishStatus(bot, head, verdict.report, bot.whole?.url)) === 'read-only';
  } catch (second) {
    verdict.worthRetrying ||= mayPass(second);
    if (explain(second) !== verdict.report.error) verdict.warnings.push(explain(second));
  }
  return verdict;
}
