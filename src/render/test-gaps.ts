import type { BlockContent, ListItem } from 'mdast';
import type { Severity, TestGap } from '../protocol/schemas/test-gaps.js';
import { mostSevereFirst } from '../protocol/test-gaps.js';
import type { Report } from '../report/schema.js';
import { plural, shorten } from '../support/text.js';
import type { Layout } from './layout.js';
import { blocks, code, dotted, heading, type Inline, icon, item, joined, link, paragraph, strong } from './nodes.js';

const ICONS: Record<Severity, Inline> = {
  blocking: icon('🔴', '●', 'red'),
  important: icon('🟠', '●', 'yellow'),
  suggestion: icon('🔵', '○'),
};

export function isInRepository(path: string): boolean {
  return !/^\/|^\w+:|\\/.test(path) && !path.split('/').includes('..');
}

function row(
  layout: Layout,
  { sourcePath: path, line, symbol, severity, expectedTestPaths: [testPath], hint }: TestGap,
): ListItem {
  const source = link(
    isInRepository(path) ? layout.view.urlOf({ path, line }) : undefined,
    code(`${shorten(path, 300)}${line ? `:${line}` : ''}`),
  );
  const words = dotted(
    strong(code(shorten(symbol, 200))),
    severity,
    source,
    testPath && ['test in ', code(shorten(testPath, 300))],
  );
  return item(paragraph(ICONS[severity], ' ', words), layout.quoted(shorten(hint, 1000)));
}

export function testGapsOf({ testGaps = [] }: Report): TestGap[] {
  return mostSevereFirst(testGaps.flatMap(({ gaps }) => gaps));
}

export function testGapBlocks(layout: Layout, report: Report): BlockContent[] {
  const { testGaps: sections = [], findings } = report;
  if (sections.length === 0) return [];
  const gaps = testGapsOf(report);
  const isBlocking = findings.some(({ code, severity }) => code === 'test-gap-threshold' && severity === 'error');
  const origins = sections
    .slice(0, 10)
    .map(
      ({ path, stack, totals }): Inline => [
        plural(totals.sourcesScanned, `${stack} source`),
        path && [' in ', code(shorten(path, 300))],
      ],
    );
  const harmless = isBlocking ? '' : ' They do not block.';
  const lead = gaps.length ? `New or changed symbols that seem to have no test.${harmless}` : 'None found.';
  const most = Math.min(1000, layout.detail[isBlocking ? 'majorRows' : 'minorRows']);
  const toRow = (gap: TestGap): ListItem => row(layout, gap);
  const others = gaps.filter(({ severity }) => severity !== 'suggestion');
  // Suggestions stay in sight where they alone block.
  const shown = isBlocking && others.length === 0 ? gaps : others;
  return blocks(
    heading(3, `Test gaps (${gaps.length})`),
    paragraph(lead, ' From ', joined(origins), '.'),
    shown.length > 0 && layout.rows(shown, most, toRow),
    layout.foldedSection('Suggestions', most, gaps.slice(shown.length), toRow),
  );
}
