import { appendFileSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { error, notice, setOutput, warning } from '@actions/core';
import type { RunResult } from '../bot/run-result.js';
import { formFile, readEmptyForm } from '../form/pack.js';
import { turnOfReport } from '../gate/turn.js';
import { buildAnnotations } from '../render/annotations.js';
import { totalsOf } from '../render/headline.js';
import { renderPage } from '../render/page/page.js';
import { pullRequestView } from '../render/views.js';
import type { Report } from '../report/schema.js';
import { maskedJson } from '../support/secrets.js';

/** In each list of a page without pictures. Thousands of rows would take as long to write as all the rest of the run. */
const MOST_ROWS_ON_PAGE = 300;

export function annotate(report: Report): void {
  // GitHub shows ten of each level for a step. One is kept free for the run's own last word.
  for (const { level, title, message, path, line, column } of buildAnnotations(report, 9)) {
    ({ error, warning, notice })[level](message, { title, file: path, startLine: line, startColumn: column });
  }
}

function saveToFile(name: string, ...parts: string[]): string {
  const path = join(mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'review-rounds-')), name);
  for (const part of parts) appendFileSync(path, part);
  return path;
}

export function setOutputs(result: RunResult, repositoryUrl: string): void {
  const { report, commentUrl, turnChanged = false, head = 'HEAD', pictures = [], form } = result;
  setOutput('gate', report.gate);
  for (const [name, count] of Object.entries(totalsOf(report))) setOutput(name, count);
  setOutput('turn', report.gate === 'error' ? '' : turnOfReport(report));
  setOutput('turn-changed', turnChanged);
  setOutput('comment-url', commentUrl ?? '');
  setOutput('report', saveToFile('report.json', maskedJson(report), '\n'));

  // Most pull requests touch no review, and get no page.
  if (report.reviews.length > 0 || report.findings.length > 0) {
    const view = { ...pullRequestView(repositoryUrl, head), whole: 'what "review-rounds check --format html" prints' };
    const page = renderPage(report, view, pictures, pictures.length ? Infinity : MOST_ROWS_ON_PAGE);
    setOutput('page', saveToFile('review-rounds.html', page));
  }
  if (form) setOutput('form', saveToFile('form.html', formFile(readEmptyForm(), form)));
}
