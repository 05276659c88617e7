import { assess } from '../../gate/assess.js';
import { EMPTY_CONVERSATION } from '../../gate/conversation.js';
import { checkoutFiles } from '../../gate/files.js';
import type { StackName, TestGapFile, TestGapSection } from '../../protocol/schemas/test-gaps.js';
import { countGaps } from '../../protocol/test-gaps.js';
import { buildAnnotations, formatWorkflowCommand } from '../../render/annotations.js';
import { EVERYTHING, Layout } from '../../render/layout.js';
import { paragraph } from '../../render/nodes.js';
import { terminalTextOfBlocks } from '../../render/terminal.js';
import { testGapBlocks, testGapsOf } from '../../render/test-gaps.js';
import { TERMINAL_VIEW } from '../../render/views.js';
import type { Report } from '../../report/schema.js';
import { matcher } from '../../settings/globs.js';
import { oneOf, parseThreshold } from '../../settings/parsers.js';
import { plural } from '../../support/text.js';
import { STACKS } from '../../test-gaps/stacks.js';
import type { FileOptions } from '../disk/files.js';
import { scanCheckout } from '../disk/scan-checkout.js';
import { deliver, type OutOptions } from '../disk/write.js';
import { EXIT, tell, tellFindings, wantsColour } from '../output.js';
import { readSettingsFor } from '../settings.js';

interface TestGapOptions extends OutOptions, Pick<FileOptions, 'exclude'> {
  base: string;
  stack?: string;
  coverage?: string[];
  format: 'json' | 'text' | 'github';
  threshold?: string;
}

/** The format has room for one stack. */
function buildTestGapFile(shown: TestGapSection | undefined, wanted: StackName | undefined): TestGapFile {
  return {
    schemaVersion: '1.0.0',
    stack: shown?.stack ?? wanted ?? 'unknown',
    totals: shown?.totals ?? { sourcesScanned: 0, testsScanned: 0, ...countGaps([]) },
    gaps: shown?.gaps.map(({ line: _, ...gap }) => gap) ?? [],
  };
}

function formatGaps(report: Report, format: 'text' | 'github'): string {
  if (format === 'github')
    return [
      ...buildAnnotations(report).map(formatWorkflowCommand),
      `${plural(testGapsOf(report).length, 'test gap')}\n`,
    ].join('\n');
  const blocks = testGapBlocks(new Layout(TERMINAL_VIEW, EVERYTHING), report);
  return terminalTextOfBlocks(blocks.length ? blocks : [paragraph('No source has changed.')], wantsColour());
}

export function testGaps(options: TestGapOptions): void {
  const { base, stack, coverage, format, out } = options;
  const { settings } = readSettingsFor([], options);
  const threshold =
    options.threshold === undefined ? settings('test-gap-threshold') : parseThreshold('--threshold', options.threshold);
  const stackNames = STACKS.map(({ name }) => name);
  const wanted = stack === undefined ? undefined : oneOf('--stack', stack, stackNames);
  if (threshold === 'blocking' && !coverage?.length)
    tell(
      'warning: --threshold blocking is never reached without --coverage. Give a report, or use --threshold important.',
    );
  const all = scanCheckout(base, matcher(settings('exclude')), coverage);
  const sections = all.filter((section) => section.stack === (wanted ?? section.stack));
  const files = { ...checkoutFiles([]), scannedTestGaps: sections };
  const report = assess(files, EMPTY_CONVERSATION, { failOn: [], testGapThreshold: threshold });

  if (format === 'json' || out !== undefined) {
    const file = buildTestGapFile(sections[0], wanted);
    deliver(file, options);
    for (const { stack: other, gaps } of all)
      if (other !== file.stack && gaps.length)
        tell(`Not in this report: ${plural(gaps.length, 'gap')} in ${other} sources. See them with --stack ${other}.`);
  }
  if (format !== 'json') process.stdout.write(formatGaps(report, format));
  if (format !== 'github') tellFindings(report.findings);
  process.exitCode = EXIT[report.gate];
}
