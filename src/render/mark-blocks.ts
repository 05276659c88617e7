import type { BlockContent, ListItem } from 'mdast';
import { USER_FLOW } from '../protocol/diagrams.js';
import type { Entry, MarkedDiagram, ReviewReport } from '../report/schema.js';
import { groupBy, indexById } from '../support/collections.js';
import { figure, shorten, visible } from '../support/text.js';
import type { Layout } from './layout.js';
import { heading, paragraph, strong } from './nodes.js';

/** Beyond these, the drawing is scaled down until nobody can read it. */
const MOST_BOXES = 25;
const MOST_ARROWS = 40;
const LABEL_LENGTH = 80;
const MOST_NUMBERS = 10;

const SHAPES: ReadonlyMap<string, [open: string, close: string]> = new Map([
  ['start', ['([', '])']],
  ['end', ['([', '])']],
  ['decision', ['{{', '}}']],
]);

const MARKED = 'stroke:#d97706,stroke-width:3px';

/**
 * Inside quotes Mermaid still reads HTML, Markdown, maths, icons and directives. So all but letters, digits and the
 * plainest punctuation is written as a character code. So is the space in "direction LR", which it obeys anywhere on a
 * line, and the ligature with which it marks codes for itself.
 */
function escapedLabel(label: string): string {
  const line = visible(shorten(label.replace(/\s+/g, ' ').trim(), LABEL_LENGTH));
  return line.replace(/[^\p{L}\p{M}\p{N} ,?]|\ufb02|(?<=direction) /gu, (character) => `#${character.codePointAt(0)};`);
}

function isReadable({ boxes, arrows }: MarkedDiagram): boolean {
  return boxes.length <= MOST_BOXES && arrows.length <= MOST_ARROWS;
}

/** A flowchart in Mermaid's language. `numbers` has the number of each mark, by its id. No id from a file is written. */
function drawFlowchart({ boxes, arrows }: MarkedDiagram, numbers: ReadonlyMap<string, number>): string {
  const names = new Map(boxes.map(({ id }, n) => [id, `box${n}`]));
  const caption = (label: string, marks: string[]): string => {
    const shown = marks.slice(0, MOST_NUMBERS).map((id) => numbers.get(id));
    const lead = marks.length ? `(${shown.join(', ')}${marks.length > MOST_NUMBERS ? ', …' : ''}) ` : '';
    return `${lead}${escapedLabel(label)}`.trim();
  };
  const boxLines = boxes.map(({ id, kind, label, marks }) => {
    const [open, close] = SHAPES.get(kind) ?? ['[', ']'];
    const unlabelled = kind === 'start' || kind === 'end' ? kind : id;
    return `${names.get(id)}${open}"${caption(label?.trim() || unlabelled, marks) || '?'}"${close}`;
  });
  const arrowLines = arrows.map(({ from, to, label = '', marks }) => {
    const text = caption(label, marks);
    return `${names.get(from)} -->${text && `|"${text}"|`} ${names.get(to)}`;
  });
  const styles = [
    ...boxes.flatMap(({ id, marks }) => (marks.length ? [`style ${names.get(id)} ${MARKED}`] : [])),
    ...arrows.flatMap(({ marks }, n) => (marks.length ? [`linkStyle ${n} ${MARKED}`] : [])),
  ];
  return ['flowchart TD', ...boxLines, ...arrowLines, ...styles].join('\n  ');
}

/** The marks, by diagram. A diagram that can be drawn stands above its list, and the two share their numbers. */
export function markBlocks(
  layout: Layout,
  { marks, diagrams, allCount }: ReviewReport,
  row: (mark: Entry) => ListItem,
): BlockContent[] {
  const { minorRows } = layout.detail;
  if (!diagrams || marks.length > minorRows) return layout.section('Marks on diagrams', 'minorRows', marks, row);
  const byId = indexById(diagrams);
  const blocks = [...groupBy(marks, ({ diagram }) => diagram)].flatMap(([id, onIt]): BlockContent[] => {
    const diagram = byId.get(id);
    const name = diagram?.title.trim() || (id === USER_FLOW ? 'The user flow' : id);
    const title = paragraph('On ', strong(shorten(name ?? '', 200)), ':');
    const rows = layout.rows(onIt, minorRows, row);
    if (!diagram || !layout.detail.diagrams || !isReadable(diagram)) return [title, rows];
    const numbers = new Map(onIt.map(({ id, copies }, n) => [allCount ? `${copies?.[0]} ${id}` : id, n + 1]));
    return [
      title,
      { type: 'code', lang: 'mermaid', value: drawFlowchart(diagram, numbers) },
      { ...rows, ordered: true },
    ];
  });
  return [heading(4, `Marks on diagrams (${figure(marks.length)})`), ...blocks];
}
