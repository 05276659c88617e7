import { assess, errorReport } from '../../gate/assess.js';
import { chooseByPath } from '../../gate/conversation.js';
import { checkoutFiles, type Files } from '../../gate/files.js';
import { picturesOf } from '../../gate/pictures.js';
import { annotationsOf, withoutLogCommands, workflowCommandOf } from '../../render/annotations.js';
import { headlineOf } from '../../render/headline.js';
import { terminalTextOf } from '../../render/terminal.js';
import { FOLDER_VIEW, TERMINAL_VIEW } from '../../render/views.js';
import { parseFailOn, parseThreshold } from '../../settings/parsers.js';
import { explain, Refusal } from '../../support/refusal.js';
import { withSecretsMasked } from '../../support/secrets.js';
import { readDocuments, readWithSiblings, shownPath } from '../disk/files.js';
import { EXIT, jsonText, tell, wantsColour } from '../output.js';
import type { Checked, CheckOptions } from './check-options.js';

function readFiles(paths: string[], options: CheckOptions): Files {
  if (options.withSiblings) {
    const { documents, changed } = readWithSiblings(paths, options, Date.now());
    return { ...checkoutFiles(documents), changed };
  }
  const documents = readDocuments(paths, options, Date.now());
  if (documents.length === 0) tell('No review or feedback file was found. Name one outright, or widen --include.');
  return checkoutFiles(documents);
}

async function checkFiles(paths: string[], options: CheckOptions): Promise<Checked> {
  if (options.statusContext || options.bot || options.testGaps)
    throw new Refusal('--status-context, --bot and --test-gaps go with --pr. Add it, or leave them out.');
  const failOn = parseFailOn('--fail-on', options.failOn?.join() ?? '');
  const testGapThreshold = parseThreshold('--test-gap-threshold', options.testGapThreshold);
  const files = readFiles(paths, options);
  const conversation = chooseByPath(files.documents, options.chosen?.map(shownPath) ?? []);
  const report = assess(files, conversation, { failOn, testGapThreshold });
  if (options.withSiblings && report.findings.some(({ code }) => code === 'copies-agree'))
    tell('To commit these copies for a maintainer to choose, skip this hook once: SKIP=review-rounds git commit');
  return { report, files, views: { terminal: TERMINAL_VIEW, markdown: FOLDER_VIEW } };
}

async function printed({ report, files, views }: Checked, format: CheckOptions['format']): Promise<string> {
  switch (format) {
    case 'text':
      return terminalTextOf(report, views.terminal, wantsColour(process.env));
    case 'json':
      return jsonText(withSecretsMasked(report));
    case 'github':
      return [...annotationsOf(report).map(workflowCommandOf), `Review rounds: ${headlineOf(report)}\n`].join('\n');
    case 'html': {
      const { pageOf } = await import('../../render/page/page.js');
      return pageOf(report, views.markdown, picturesOf(report, files));
    }
    case 'markdown': {
      const { COMMENT_LIMIT, markdownOf } = await import('../../render/markdown.js');
      return withoutLogCommands(markdownOf(report, views.markdown, COMMENT_LIMIT));
    }
  }
}

export async function check(paths: string[], options: CheckOptions): Promise<void> {
  try {
    const checked =
      options.pr === undefined
        ? await checkFiles(paths, options)
        : await (await import('./check-pr.js')).checkPr(paths, options);
    process.exitCode = EXIT[checked.report.gate];
    process.stdout.write(await printed(checked, options.format));
  } catch (thrown) {
    // A program that reads the JSON gets a report even now.
    if (options.format === 'json') process.stdout.write(jsonText(errorReport(explain(thrown))));
    throw thrown;
  }
}
