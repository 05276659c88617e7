import { isDeepStrictEqual } from 'node:util';
import type { BlockContent, ListItem, Paragraph, Root } from 'mdast';
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { defaultHandlers, type Handle, toMarkdown } from 'mdast-util-to-markdown';
import type { Report } from '../report/schema.js';
import { lacksChoice } from './copy-blocks.js';
import { type Detail, EVERYTHING, Layout, leastLength, type View } from './layout.js';
import { plainMarkdownOf, plainRowOf } from './plain-markdown.js';
import { questionsShown } from './question-blocks.js';
import { treeOf } from './tree.js';
import { withLinksToReceipts } from './views.js';

export interface Limit {
  size: number;
  measure: (text: string) => number;
}

export const COMMENT_LIMIT: Limit = { size: 65_536, measure: (text) => text.length };
export const SUMMARY_LIMIT: Limit = { size: 1024 * 1024, measure: (text) => Buffer.byteLength(text) };

const writeParagraph: Handle = (node: Paragraph, parent, state, info) =>
  plainMarkdownOf(node.children) ?? defaultHandlers.paragraph(node, parent, state, info);

const writeRow: Handle = (node: ListItem, parent, state, info) =>
  (state.bulletCurrent === '-' ? plainRowOf(node) : undefined) ?? defaultHandlers.listItem(node, parent, state, info);

function write(root: Root): string {
  const extensions = [gfmTableToMarkdown({ tablePipeAlign: false }), gfmStrikethroughToMarkdown()];
  return toMarkdown(root, {
    bullet: '-',
    resourceLink: true,
    extensions,
    handlers: { paragraph: writeParagraph, listItem: writeRow },
  });
}

export function markdownOfBlocks(children: BlockContent[]): string {
  return write({ type: 'root', children });
}

/** Ever less detail, giving up the least important first. */
function* levelsOfDetail({ reviews }: Report): Iterable<Detail> {
  const questions = reviews.flatMap(({ questionnaire }) => questionnaire?.questions ?? []);
  const hasDetails = questions.some(({ details, options }) => details || options);
  const steps: Partial<Detail>[] = [
    {},
    ...(reviews.some(({ diagrams }) => diagrams) ? [{ diagrams: false }] : []),
    ...(hasDetails ? [1000, 300, 0].map((bodyLength) => ({ bodyLength })) : []),
    ...(questions.length ? [{ foldedQuestions: false }] : []),
    { settled: false },
    ...[1000, 200].map((noteLength) => ({ noteLength })),
    ...[200, 20, 3].map((minorRows) => ({ minorRows })),
    ...[1000, 500, 300, 200, 140, 100, 60, 30, 10, 3].map((majorRows) => ({ majorRows })),
    { minorRows: 0, majorRows: 1, noteLength: 80 },
    { terse: true },
    { majorRows: 0 },
    ...[200, 100, 50, 20, 10, 3, 1, 0].map((chains) => ({ chains })),
  ];
  let detail = EVERYTHING;
  for (const step of steps) {
    detail = { ...detail, ...step };
    yield detail;
  }
}

/** Nobody reads more rows than this, and writing them would take longer than all the rest of a run. */
const MOST_ROWS = 2000;
const SHORTEST_ROW = 20;

/** The rows in the lists of the rounds that are shown in full, counted without laying anything out. */
function rowsUnder(detail: Detail, { reviews }: Report): number {
  const { settled, majorRows, minorRows, chains } = detail;
  const shown = reviews.filter(({ newest }) => newest);
  const rows = shown.flatMap((review) => [
    questionsShown(review, detail),
    ...[review.gaps, review.overruled, review.dropped].map(({ length }) => Math.min(length, majorRows)),
    ...[review.open, review.requests, review.added, review.marks, review.approvals, settled ? review.settled : []].map(
      ({ length }) => Math.min(length, minorRows),
    ),
  ]);
  return shown.length > chains ? 0 : rows.reduce((sum, count) => sum + count, 0);
}

/** A copy's command alone is this long, and so are the words that say that it has none. */
const SHORTEST_OFFER = 35;

/** The copies that await a choice are all offered in full, until the layout is terse. */
function leastLengthOfOffers({ terse }: Detail, { reviews }: Report): number {
  const undecided = terse ? [] : reviews.filter((review) => review.newest && lacksChoice(review));
  return undecided.reduce((length, { copies }) => length + copies.length * SHORTEST_OFFER, 0);
}

/** The fullest version of the report that fits. The headline and the choose commands are the last to go. */
export function markdownOf(report: Report, view: View, { size, measure }: Limit): string {
  let tree: Root = { type: 'root', children: [] };
  let last: Layout | undefined;
  for (const detail of levelsOfDetail(report)) {
    if (last?.wouldOverflowUnder(detail)) continue;
    if (rowsUnder(detail, report) > Math.min(MOST_ROWS, size / SHORTEST_ROW)) continue;
    if (leastLengthOfOffers(detail, report) > size) continue;
    const layout = new Layout(withLinksToReceipts(view, report), detail, size);
    const attempt = treeOf(report, layout);
    last = layout;
    // Writing is the slow part, and many a level leaves out nothing more than the one before.
    if (layout.overflows || isDeepStrictEqual(attempt, tree)) continue;
    tree = attempt;
    if (leastLength(tree) > size) continue;
    const text = write(tree);
    if (measure(text) <= size) return text;
  }
  return write(tree);
}
