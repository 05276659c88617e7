import { styleText } from 'node:util';
import type { ListItem, Nodes, Paragraph, PhrasingContent, Table } from 'mdast';
import type { Report } from '../report/schema.js';
import { visible } from '../support/text.js';
import { withoutLogCommands } from './annotations.js';
import { EVERYTHING, type View } from './layout.js';
import type { Tint } from './nodes.js';
import { reportBlocks } from './report-blocks.js';

type Paint = (style: Tint | 'bold' | 'dim' | undefined, text: string) => string;

const inColour: Paint = (style, text) => (style && text ? styleText(style, text, { validateStream: false }) : text);
const plain: Paint = (_, text) => text;

/** A link's place is added to `places`, unless its words already name it. */
function nodeText(node: PhrasingContent, paint: Paint, places: string[]): string {
  if (node.data?.terminal) return paint(node.data.terminal.tint, node.data.terminal.text);
  if (node.type === 'break') return '\n';
  if (!('children' in node)) return 'value' in node ? node.value : '';
  const inner = words(node.children, paint, places);
  const place = node.type === 'link' ? visible(node.url) : '';
  if (!inner.includes(place)) places.push(place);
  return paint(node.type === 'strong' ? 'bold' : undefined, inner);
}

function words(nodes: PhrasingContent[], paint: Paint, places: string[] = []): string {
  return nodes.map((node) => nodeText(node, paint, places)).join('');
}

/** The places of its links go to the end of the first line. */
function paragraphLines({ children }: Paragraph, paint: Paint): string[] {
  const parts: PhrasingContent[][] = [[]];
  for (const child of children) {
    if (child.data?.terminal?.text === '\n') parts.push([]);
    else parts.at(-1)?.push(child);
  }
  return parts.flatMap((part) => {
    const places: string[] = [];
    const [first, ...rest] = words(part, paint, places).split('\n');
    return [[first, ...places.map((place) => paint('dim', place))].join('  '), ...rest];
  });
}

function tableLines({ children }: Table): string[] {
  const rows = children.map((row) => row.children.map((cell) => words(cell.children, plain)));
  const widthOf = (column: number): number => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd());
}

function bullet({ children: [first] }: ListItem): string {
  const hasIcon = first?.type === 'paragraph' && first.children[0]?.data?.terminal;
  return hasIcon ? '  ' : '  - ';
}

function blockLines(node: Nodes, paint: Paint): string[] {
  const inside = (children: Nodes[]): string[] => children.flatMap((child) => blockLines(child, paint));
  switch (node.type) {
    case 'paragraph':
      return paragraphLines(node, paint);
    case 'heading':
      return [paint('bold', words(node.children, plain))];
    case 'list':
      return inside(node.children);
    case 'listItem':
      return inside(node.children).map((line, n) => `${n === 0 ? bullet(node) : '    '}${line}`);
    case 'blockquote':
      return inside(node.children).map((line) => `${paint('dim', '│')} ${line}`.trimEnd());
    case 'code':
      return node.value.split('\n').map((line) => `    ${line}`);
    case 'table':
      return tableLines(node);
    default:
      return node.data?.terminal?.text ? [paint('bold', node.data.terminal.text)] : [];
  }
}

/** `tint` is for the first block, which is the headline. */
export function terminalTextOfBlocks(nodes: Nodes[], colour: boolean, tint?: Tint): string {
  const paint = colour ? inColour : plain;
  const blocks = nodes.map((node, n) => {
    const lines = blockLines(node, paint);
    if (n === 0) return paint(tint, lines.join(''));
    const followsOn = node.type === 'list' || node.type === 'code' || node.type === 'table';
    return lines.length ? `${followsOn ? '\n' : '\n\n'}${lines.join('\n')}` : '';
  });
  // The text may be printed in a workflow's log.
  return `${withoutLogCommands(blocks.join(''))}\n`;
}

/** The report for a terminal, in the comment's order. */
export function renderTerminalText(report: Report, view: View, colour: boolean): string {
  const blocks = reportBlocks(report, view, { ...EVERYTHING, diagrams: false });
  return terminalTextOfBlocks(blocks, colour, report.gate === 'pass' ? 'green' : 'red');
}
