import { assess, errorReport, gateSettings } from '../../gate/assess.js';
import { checkoutFiles, type Files } from '../../gate/files.js';
import { picturesOf } from '../../gate/pictures.js';
import { buildAnnotations, formatWorkflowCommand, withoutLogCommands } from '../../render/annotations.js';
import { headlineOf } from '../../render/headline.js';
import type { View } from '../../render/layout.js';
import { COMMENT_LIMIT, renderMarkdown } from '../../render/markdown.js';
import { renderPage } from '../../render/page/page.js';
import { renderTerminalText } from '../../render/terminal.js';
import { FOLDER_VIEW, pullRequestView, TERMINAL_VIEW, terminalPullRequestView } from '../../render/views.js';
import type { Report } from '../../report/schema.js';
import { explain, Refusal } from '../../support/refusal.js';
import { withSecretsMasked } from '../../support/secrets.js';
import { chooseInCheckout, type FileOptions, readDocumentsOrWarn, readWithSiblings } from '../disk/files.js';
import { readSourcesInCheckout } from '../disk/source-documents.js';
import { EXIT, jsonText, tell, wantsColour } from '../output.js';
import { type PullOptions, readLivePull, refusePaths } from '../remote/read-pull.js';
import { readSettingsFor } from '../settings.js';

export const FORMATS = ['text', 'markdown', 'html', 'json', 'github'] as const;

interface CheckOptions extends FileOptions, PullOptions {
  format: (typeof FORMATS)[number];
  withSiblings?: boolean;
  testGaps?: boolean;
}

interface Checked {
  report: Report;
  files: Files;
  views: { terminal: View; markdown: View };
}

function readFiles(paths: string[], options: CheckOptions): Files {
  const found = options.withSiblings
    ? readWithSiblings(paths, options)
    : { documents: readDocumentsOrWarn(paths, options) };
  return { ...checkoutFiles(found.documents), ...found, sources: readSourcesInCheckout(found.documents) };
}

function checkFiles(paths: string[], options: CheckOptions): Checked {
  if (options.statusContext || options.bot || options.testGaps)
    throw new Refusal('--status-context, --bot and --test-gaps go with --pr. Add it, or leave them out.');
  const { settings } = readSettingsFor(paths, options);
  const files = readFiles(paths, options);
  const conversation = chooseInCheckout(files.documents, paths, options);
  const report = assess(files, conversation, gateSettings(settings));
  if (options.withSiblings && report.findings.some(({ code }) => code === 'copies-agree'))
    tell('To commit these copies for a maintainer to choose, skip this hook once: SKIP=review-rounds git commit');
  return { report, files, views: { terminal: TERMINAL_VIEW, markdown: FOLDER_VIEW } };
}

async function checkPull(paths: string[], options: CheckOptions): Promise<Checked> {
  refusePaths(paths);
  const { report, files, pull, repositoryUrl } = await readLivePull(options);
  const views = { terminal: terminalPullRequestView(pull.head), markdown: pullRequestView(repositoryUrl, pull.head) };
  return { report, files, views };
}

function formatReport({ report, files, views }: Checked, format: CheckOptions['format']): string {
  switch (format) {
    case 'text':
      return renderTerminalText(report, views.terminal, wantsColour());
    case 'json':
      return jsonText(withSecretsMasked(report));
    case 'github':
      return [...buildAnnotations(report).map(formatWorkflowCommand), `Review rounds: ${headlineOf(report)}\n`].join(
        '\n',
      );
    case 'html':
      return renderPage(report, views.markdown, picturesOf(report, files));
    case 'markdown':
      return withoutLogCommands(renderMarkdown(report, views.markdown, COMMENT_LIMIT));
  }
}

export async function check(paths: string[], options: CheckOptions): Promise<void> {
  try {
    const checked = options.pr === undefined ? checkFiles(paths, options) : await checkPull(paths, options);
    process.exitCode = EXIT[checked.report.gate];
    process.stdout.write(formatReport(checked, options.format));
  } catch (thrown) {
    // A program that reads the JSON gets a report even now.
    if (options.format === 'json') process.stdout.write(jsonText(errorReport(explain(thrown))));
    throw thrown;
  }
}
