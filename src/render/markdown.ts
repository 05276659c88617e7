import type { BlockContent } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import type { Report } from '../report/schema.js';
import { type Detail, EVERYTHING, type View } from './layout.js';
import { reportBlocks } from './report-blocks.js';

export interface Limit {
  size: number;
  measure: (text: string) => number;
}

export const COMMENT_LIMIT: Limit = { size: 65_536, measure: (text) => text.length };
export const SUMMARY_LIMIT: Limit = { size: 1024 * 1024, measure: (text) => Buffer.byteLength(text) };

const writer = unified()
  .use(remarkGfm, { tablePipeAlign: false })
  .use(remarkStringify, { bullet: '-', resourceLink: true });

export function renderBlocks(children: BlockContent[]): string {
  return writer.stringify({ type: 'root', children });
}

/** Nobody reads longer lists, even where there is room for them. */
const FULLEST: Detail = { ...EVERYTHING, majorRows: 1000, minorRows: 1000, chains: 200 };

/** What a report that is too long gives up, the least important first. The cuts add up. */
const CUTS: Partial<Detail>[] = [
  { diagrams: false, bodyLength: 300 },
  { folds: false, bodyLength: 0 },
  { noteLength: 200, majorRows: 200, minorRows: 20 },
  { majorRows: 50, minorRows: 3 },
  { noteLength: 80, majorRows: 3, minorRows: 0 },
  { terse: true, majorRows: 0 },
];

/** The form has all the details, so they give way to its link. Nothing else does. */
const CUTS_FOR_A_LINK: Partial<Detail>[] = [{}, { bodyLength: 300 }, { bodyLength: 0 }];

function ifItFits(blocks: BlockContent[], { size, measure }: Limit): string | undefined {
  // Writing is the slow part, and is no use where the bare words are too long.
  const text = plainText(blocks).length <= size && renderBlocks(blocks);
  return text && measure(text) <= size ? text : undefined;
}

/** With as many links to the form as fit. The longest goes first. */
function withFormLinks(report: Report, view: View, limit: Limit): string | undefined {
  const links = [...(view.formLinks ?? [])]
    .filter(([, url]) => url.length < limit.size)
    .sort(([, a], [, b]) => a.length - b.length);
  for (let count = links.length; count > 0; count = Math.floor(count / 2)) {
    const shown = { ...view, formLinks: new Map(links.slice(0, count)) };
    for (const cut of CUTS_FOR_A_LINK) {
      const text = ifItFits(reportBlocks(report, shown, { ...FULLEST, ...cut }), limit);
      if (text) return text;
    }
  }
  return undefined;
}

/** The fullest version of the report that fits. The headline and the choose commands are the last to go. */
export function renderMarkdown(report: Report, fullView: View, limit: Limit): string {
  const linked = withFormLinks(report, fullView, limit);
  if (linked) return linked;
  const view = { ...fullView, formLinks: fullView.formLinks && new Map() };
  let detail = FULLEST;
  for (let step = 0; detail.chains > 0; step++) {
    const text = ifItFits(reportBlocks(report, view, detail), limit);
    if (text) return text;
    // Once every cut is made, whole chains go, half of them at a time.
    detail = { ...detail, ...(CUTS[step] ?? { chains: Math.floor(detail.chains / 2) }) };
  }
  return renderBlocks(reportBlocks(report, view, detail));
}
