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

export function markdownOfBlocks(children: BlockContent[]): string {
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

/** The fullest version of the report that fits. The headline and the choose commands are the last to go. */
export function markdownOf(report: Report, view: View, { size, measure }: Limit): string {
  let detail = FULLEST;
  for (let step = 0; detail.chains > 0; step++) {
    const blocks = reportBlocks(report, view, detail);
    // Writing is the slow part, and is no use where the bare words are too long.
    const text = plainText(blocks).length <= size && markdownOfBlocks(blocks);
    if (text && measure(text) <= size) return text;
    // Once every cut is made, whole chains go, half of them at a time.
    detail = { ...detail, ...(CUTS[step] ?? { chains: Math.floor(detail.chains / 2) }) };
  }
  return markdownOfBlocks(reportBlocks(report, view, detail));
}
