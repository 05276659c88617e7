import type { MarkedDiagram } from '../report/schema.js';
import { shorten, visible } from '../support/text.js';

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

export function isReadable({ boxes, arrows }: MarkedDiagram): boolean {
  return boxes.length <= MOST_BOXES && arrows.length <= MOST_ARROWS;
}

/** A flowchart in Mermaid's language. `numbers` has the number of each mark, by its id. No id from a file is written. */
export function mermaidOf({ boxes, arrows }: MarkedDiagram, numbers: ReadonlyMap<string, number>): string {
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
