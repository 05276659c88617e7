import type { BlockContent, ListItem } from 'mdast';
import type { Severity, TestGap, TestGapSection } from '../protocol/schemas/test-gaps.js';
import { mostSevereFirst } from '../protocol/test-gap-totals.js';
import type { Addendum } from '../report/addendum.js';
import type { Annotation } from '../report/annotations.js';
import type { Layout } from '../report/layout.js';
import { code, dotted, heading, type Inline, icon, item, joined, link, paragraph, strong } from '../report/nodes.js';
import { plural, shorten } from '../support/text.js';

const ICONS: Record<Severity, Inline> = {
  blocking: icon('🔴', '●', 'red'),
  important: icon('🟠', '●', 'yellow'),
  suggestion: icon('🔵', '○'),
};

function isInRepository(path: string): boolean {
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

function blocks(
  layout: Layout,
  sections: readonly TestGapSection[],
  gaps: TestGap[],
  isBlocking: boolean,
): BlockContent[] {
  const origins = sections
    .slice(0, 10)
    .map(
      ({ path, stack, totals }): Inline => [
        plural(totals.sourcesScanned, `${stack} source`),
        path && [' in ', code(shorten(path, 300))],
      ],
    );
  const standing = isBlocking ? '' : ' They do not block.';
  const lead = gaps.length ? `New or changed symbols that no paired test names.${standing}` : 'None found.';
  const list = gaps.length
    ? [
        layout.rows(gaps, Math.min(1000, layout.allowance[isBlocking ? 'majorRows' : 'minorRows']), (gap) =>
          row(layout, gap),
        ),
      ]
    : [];
  return [heading(3, `Test gaps (${gaps.length})`), paragraph(lead, ' From ', joined(origins), '.'), ...list];
}

/** How test gaps show in the comment, the terminal and the annotations. */
export function addendumFor(sections: readonly TestGapSection[], isBlocking: boolean): Addendum {
  const gaps = mostSevereFirst(sections.flatMap((section) => section.gaps));
  const annotation = ({ sourcePath: path, line = 1, symbol, severity, hint }: TestGap): Annotation => ({
    level: severity === 'suggestion' ? 'notice' : 'warning',
    title: `Test gap (${severity})`,
    message: `${symbol}: ${hint}`,
    path,
    line,
  });
  return {
    open: gaps.length ? [plural(gaps.length, 'test gap')] : [],
    blocks: (layout) => blocks(layout, sections, gaps, isBlocking),
    annotations: gaps.filter(({ sourcePath }) => isInRepository(sourcePath)).map(annotation),
  };
}
