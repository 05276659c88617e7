import type { Blockquote, List, ListItem, Nodes, Paragraph, PhrasingContent, Table } from 'mdast';
import type { Report } from '../report/schema.js';
import { visible } from '../support/text.js';
import { withoutLogCommands } from './annotations.js';
import { EVERYTHING, Layout, type View } from './layout.js';
import type { Tint } from './nodes.js';
import { treeOf } from './tree.js';
import { withLinksToReceipts } from './views.js';

type Style = Tint | 'bold';
type Paint = (style: Style | undefined, text: string) => string;

const CODES: Record<Style, [on: number, off: number]> = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
};

const inColour: Paint = (style, text) =>
  style && text ? `\u001b[${CODES[style][0]}m${text}\u001b[${CODES[style][1]}m` : text;
const plain: Paint = (_, text) => text;

/** A link's place is added to `places`, unless its words already name it. */
function wordsOf(node: PhrasingContent, paint: Paint, places: string[]): string {
  if (node.data?.terminal) return paint(node.data.terminal.tint, node.data.terminal.text);
  if (node.type === 'break') return '\n';
  if (!('children' in node)) return 'value' in node ? node.value : '';
  const inner = words(node.children, paint, places);
  const place = node.type === 'link' ? visible(node.url) : '';
  if (!inner.includes(place)) places.push(place);
  return paint(node.type === 'strong' ? 'bold' : undefined, inner);
}

function words(nodes: PhrasingContent[], paint: Paint, places: string[] = []): string {
  let text = '';
  for (const node of nodes) text += wordsOf(node, paint, places);
  return text;
}

/** The places of its links go to the end of the first line. */
function addParagraph({ children }: Paragraph, paint: Paint, lines: string[]): void {
  const parts: PhrasingContent[][] = [[]];
  for (const child of children) {
    if (child.data?.terminal?.text === '\n') parts.push([]);
    else parts.at(-1)?.push(child);
  }
  for (const part of parts) {
    const places: string[] = [];
    const first = lines.length;
    for (const line of words(part, paint, places).split('\n')) lines.push(line);
    for (const place of places) lines[first] += `  ${paint('dim', place)}`;
  }
}

function tableLines({ children }: Table): string[] {
  const rows = children.map((row) => row.children.map((cell) => words(cell.children, plain)));
  const widthOf = (column: number): number => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd());
}

function bulletOf({ children: [first] }: ListItem): string {
  const hasIcon = first?.type === 'paragraph' && first.children[0]?.data?.terminal;
  return hasIcon ? '  ' : '  - ';
}

/** All blocks add to one list of lines: a list for each would take longer than judging a long review does. */
function addContainer(node: Blockquote | List | ListItem, paint: Paint, lines: string[]): void {
  const first = lines.length;
  for (const child of node.children) addBlock(child, paint, lines);
  for (let n = first; n < lines.length; n++) {
    if (node.type === 'blockquote') lines[n] = `${paint('dim', '│')} ${lines[n]}`.trimEnd();
    else if (node.type === 'listItem') lines[n] = `${n === first ? bulletOf(node) : '    '}${lines[n]}`;
  }
}

function addBlock(node: Nodes, paint: Paint, lines: string[]): void {
  if (node.type === 'paragraph') addParagraph(node, paint, lines);
  else if (node.type === 'blockquote' || node.type === 'list' || node.type === 'listItem')
    addContainer(node, paint, lines);
  else if (node.type === 'heading') lines.push(paint('bold', words(node.children, plain)));
  else if (node.type === 'code') lines.push(`    ${node.value}`);
  else if (node.type === 'table') for (const line of tableLines(node)) lines.push(line);
  else if (node.data?.terminal?.text) lines.push(paint('bold', node.data.terminal.text));
}

/** `tint` is for the first block, which is the headline. */
export function terminalTextOfBlocks(nodes: Nodes[], colour: boolean, tint?: Tint): string {
  const paint = colour ? inColour : plain;
  const blocks = nodes.map((node, n) => {
    const lines: string[] = [];
    addBlock(node, paint, lines);
    if (n === 0) return paint(tint, lines.join(''));
    const followsOn = node.type === 'list' || node.type === 'code' || node.type === 'table';
    return lines.length ? `${followsOn ? '\n' : '\n\n'}${lines.join('\n')}` : '';
  });
  // The text may be printed in a workflow's log.
  return `${withoutLogCommands(blocks.join(''))}\n`;
}

/** The report for a terminal, in the comment's order. */
export function terminalTextOf(report: Report, view: View, colour: boolean): string {
  const { children } = treeOf(
    report,
    new Layout(withLinksToReceipts(view, report), { ...EVERYTHING, diagrams: false }),
  );
  return terminalTextOfBlocks(children, colour, report.gate === 'pass' ? 'green' : 'red');
}
