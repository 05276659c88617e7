import { info, setFailed, warning } from '@actions/core';
import type { RunResult } from '../bot/run-result.js';
import { runTask } from '../bot/run-task.js';
import { errorReport } from '../gate/assess.js';
import { logLine } from '../render/annotations.js';
import { headlineOf } from '../render/headline.js';
import { explain, messageOf } from '../support/refusal.js';
import { readInputs } from './inputs.js';
import { annotate, setOutputs } from './outputs.js';
import { Summary } from './summary.js';

const READ_ONLY =
  'The token is read-only, so this run set no status; its report is in the job summary. For pull requests from forks, add the second workflow that "review-rounds init" writes, or comment "/rounds check". Otherwise give the job the permissions pull-requests: write and statuses: write.';

/** All that is kept of a run's results. */
interface Results {
  summary: Summary;
  readOnly: boolean;
  /** The headline of a blocked result for which no status could be set. The job fails with it instead. */
  undelivered?: string;
}

function record(results: Results, result: RunResult): void {
  const { number, report, commentUrl, warnings, readOnly } = result;
  const subject = number ? `Pull request ${number}` : 'Review rounds';
  info(logLine(`${subject}: ${headlineOf(report)}. ${commentUrl ?? ''}`.trim()));
  for (const message of warnings) warning(logLine(message));
  results.summary.add(result);
  results.readOnly ||= readOnly;
  if (readOnly && report.gate === 'blocked') results.undelivered ??= `Review rounds: ${headlineOf(report)}.`;
}

async function runBot(): Promise<Results> {
  const results: Results = { summary: new Summary(''), readOnly: false };
  try {
    const { setUp, task } = await readInputs(process.env);
    results.summary = new Summary(setUp.unconfigured.repositoryUrl);
    for await (const result of runTask(setUp, task)) record(results, result);
    if (results.summary.count === 0) info(task.kind === 'nothing' ? task.why : 'No open pull request needs checking.');
  } catch (thrown) {
    record(results, { report: errorReport(explain(thrown)), readOnly: false, warnings: [] });
  }
  return results;
}

/** The job succeeds whenever it delivered a result, red or green: the status is the gate, not the job. */
async function run(): Promise<void> {
  const { summary, readOnly, undelivered } = await runBot();
  const { worst } = summary;
  if (!worst) return;

  if (readOnly) warning(READ_ONLY);
  if (summary.count === 1) annotate(worst.report);
  await summary
    .write()
    .catch((thrown: unknown) => warning(logLine(`Could not write the job summary: ${messageOf(thrown)}`)));
  try {
    setOutputs(worst, summary.repositoryUrl);
  } catch (thrown) {
    setFailed(logLine(`Could not write the outputs: ${messageOf(thrown)}. Check RUNNER_TEMP and GITHUB_OUTPUT.`));
  }

  const failure = worst.report.error ?? undelivered;
  if (failure) setFailed(logLine(failure));
}

// A connection that a proxy never answered must not keep the job waiting.
void run().finally(() => setTimeout(() => process.exit(), 1000).unref());
