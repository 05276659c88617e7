import { info, setFailed, warning } from '@actions/core';
import type { RunResult } from '../bot/run-result.js';
import { runTask } from '../bot/run-task.js';
import { errorReport } from '../gate/assess.js';
import type { Report } from '../gate/report-schema.js';
import { logLine } from '../report/annotations.js';
import { headlineOf } from '../report/headline.js';
import { explain, messageOf } from '../support/refusal.js';
import { collectGarbageSooner, optimiseSooner } from '../support/v8-flags.js';
import { readInputs } from './inputs.js';
import { annotate, setOutputs, writePage, writeSummary } from './results.js';

const READ_ONLY =
  'The token is read-only, so this run set no status; its report is in the job summary. For pull requests from forks, add the second workflow that "review-rounds init" writes, or comment "/rounds check". Otherwise give the job the permissions pull-requests: write and statuses: write.';

const WORST_FIRST: Report['gate'][] = ['error', 'blocked', 'pass'];

async function judge(): Promise<{ results: RunResult[]; repositoryUrl: string }> {
  try {
    const { bot, task } = readInputs(process.env);
    optimiseSooner();
    // Each pull request of a recheck leaves a whole tree behind.
    if (task.kind === 'base-moved' || task.kind === 'open-pulls') collectGarbageSooner();
    const results = await runTask(bot, task);
    if (results.length === 0) info(task.kind === 'nothing' ? task.why : 'No open pull request needs checking.');
    return { results, repositoryUrl: bot.repositoryUrl };
  } catch (thrown) {
    return { results: [{ report: errorReport(explain(thrown)), readOnly: false, warnings: [] }], repositoryUrl: '' };
  }
}

/** The job succeeds whenever it delivered a result, red or green: the status is the gate, not the job. */
export async function run(): Promise<void> {
  const judged = await judge();
  const results = judged.results.toSorted(
    (a, b) => WORST_FIRST.indexOf(a.report.gate) - WORST_FIRST.indexOf(b.report.gate),
  );
  const [worst] = results;
  if (!worst) return;

  for (const { number, report, commentUrl, warnings } of results) {
    info(
      logLine(
        `${number ? `Pull request ${number}` : 'Review rounds'}: ${headlineOf(report)}. ${commentUrl ?? ''}`.trim(),
      ),
    );
    for (const message of warnings) warning(logLine(message));
  }
  if (results.some(({ readOnly }) => readOnly)) warning(READ_ONLY);
  if (results.length === 1) annotate(worst.report);
  await writeSummary(results, judged.repositoryUrl).catch((thrown: unknown) =>
    warning(logLine(`Could not write the job summary: ${messageOf(thrown)}`)),
  );
  try {
    setOutputs(worst);
    await writePage(worst, judged.repositoryUrl);
  } catch (thrown) {
    setFailed(logLine(`Could not write the outputs: ${messageOf(thrown)}. Check RUNNER_TEMP and GITHUB_OUTPUT.`));
  }

  const undelivered = results.find(
    ({ report, readOnly }) => report.gate === 'error' || (readOnly && report.gate === 'blocked'),
  );
  if (undelivered) setFailed(logLine(undelivered.report.error ?? `Review rounds: ${headlineOf(undelivered.report)}.`));
}
