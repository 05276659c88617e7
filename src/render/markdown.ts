import type { BlockContent } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import type { Report } from '../report/schema.js';
import { type Detail, EVERYTHING, type View } from './layout.js';
import { reportBlocks } from './report-blocks.js';

interface Limit {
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

/** To make room for a link to the form, only the questions' details are cut, since the form shows them. */
const WITH_A_LINK: Detail[] = [Infinity, 300, 0].map((bodyLength) => ({ ...FULLEST, bodyLength }));

/** Each cut in turn. After the last, half of the chains are left out at a time, until none is left. */
function shorterAndShorter(): Detail[] {
  const details = [FULLEST];
  let detail = FULLEST;
  while (detail.chains > 0) {
    const cut = CUTS[details.length - 1] ?? { chains: Math.floor(detail.chains / 2) };
    detail = { ...detail, ...cut };
    details.push(detail);
  }
  return details;
}

function firstThatFits(report: Report, view: View, details: readonly Detail[], limit: Limit): string | undefined {
  let tooLong = limit.size + 1;
  for (const detail of details) {
    const blocks = reportBlocks(report, view, detail);
    // Writing Markdown is slow. Skip it if the plain text is already too long, or this cut has removed nothing.
    const { length } = plainText(blocks);
    if (length >= tooLong) continue;
    const text = renderBlocks(blocks);
    if (limit.measure(text) <= limit.size) return text;
    tooLong = length;
  }
  return undefined;
}

/** With as many links to the form as fit. The longest are left out first. */
function withFormLinks(report: Report, view: View, limit: Limit): string | undefined {
  const links = [...(view.formLinks ?? [])]
    .filter(([, url]) => url.length < limit.size)
    .sort(([, a], [, b]) => a.length - b.length);
  for (let count = links.length; count > 0; count = Math.floor(count / 2)) {
    const text = firstThatFits(report, { ...view, formLinks: new Map(links.slice(0, count)) }, WITH_A_LINK, limit);
    if (text) return text;
  }
  return undefined;
}

/** The fullest version of the report that fits. The headline and the choose commands are the last to go. */
export function renderMarkdown(report: Report, fullView: View, limit: Limit): string {
  const view = { ...fullView, formLinks: fullView.formLinks && new Map() };
  const details = shorterAndShorter();
  return (
    withFormLinks(report, fullView, limit) ??
    firstThatFits(report, view, details, limit) ??
    renderBlocks(reportBlocks(report, view, details.at(-1) ?? FULLEST))
  );
}
