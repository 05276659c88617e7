import { Parser } from 'htmlparser2';
import type { List, Nodes, PhrasingContent, Table } from 'mdast';

// A review holds plain text. Emphasis and inline code lose their marks, and lists, tables and code keep their layout.

/** Tags that only format. Any other, as in `List<String>`, is more likely the author's text than markup. */
const FORMATTING_TAG = /^<\/?(a|b|i|u|em|strong|code|kbd|span|font|small|sub|sup|mark|ins|img)(\s[^>]*)?\/?>$/i;
const LINE_BREAK_TAG = /^<br\s*\/?>$/i;
const BLOCK_TAG = /^(br|p|div|li|tr|h[1-6]|summary|details|pre|blockquote|d[dt])$/;
/** A longer cell does not widen its column. */
const WIDEST_COLUMN = 40;

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function withAddress(text: string, url: string, title?: string | null): string {
  const address = [url, title].filter(Boolean).join(', ');
  if (!text) return address;
  return ['', 'mailto:', 'http://'].some((scheme) => address === scheme + text) ? text : `${text} (${address})`;
}

function phraseText(node: PhrasingContent, isBare: boolean): string {
  if (node.type === 'break' || (node.type === 'html' && LINE_BREAK_TAG.test(node.value))) return '\n';
  if (node.type === 'html' && isBare && FORMATTING_TAG.test(node.value)) return '';
  if (node.type === 'footnoteReference') return `[^${node.label}]`;
  if ('value' in node) return node.value;
  const text = 'children' in node ? inlineText(node.children, isBare) : (node.alt ?? '');
  if (node.type === 'delete') return `~~${text}~~`;
  if ('url' in node && !(isBare && text)) return withAddress(text, node.url, node.title);
  return node.data?.asTyped ?? text;
}

/** `isBare` leaves out the addresses of links and the tags that only format, as suits a title. */
export function inlineText(nodes: readonly PhrasingContent[], isBare = false): string {
  return nodes.map((node) => phraseText(node, isBare)).join('');
}

function htmlText(html: string): string {
  const pieces: string[] = [];
  const parser = new Parser({
    ontext: (text) => pieces.push(text),
    onopentag: (name, { alt = '' }) => pieces.push(BLOCK_TAG.test(name) ? '\n' : alt),
    onclosetag: (name) => pieces.push(/^t[dh]$/.test(name) ? ' | ' : ''),
  });
  parser.end(html);
  return pieces.join('').split('\n').map(oneLine).filter(Boolean).join('\n');
}

function indent(text: string, first: string, rest = ' '.repeat(first.length)): string {
  return text
    .split('\n')
    .map((line, n) => `${n ? rest : first}${line}`.trimEnd())
    .join('\n');
}

function listText({ children, ordered, start }: List): string {
  const entries = children.map((entry, n) =>
    indent(blocksText(entry.children, '\n'), ordered ? `${(start ?? 1) + n}. ` : '- '),
  );
  return entries.join('\n');
}

function tableText({ children }: Table): string {
  const rows = children.map((row) => row.children.map((cell) => oneLine(inlineText(cell.children))));
  const widths: number[] = [];
  for (const row of rows)
    for (const [n, { length }] of row.entries()) widths[n] = Math.max(widths[n] ?? 1, Math.min(length, WIDEST_COLUMN));
  const [header = [], ...others] = rows.map((row) => row.map((cell, n) => cell.padEnd(widths[n] ?? 0)));
  const rule = widths.map((width) => '-'.repeat(width));
  return [header, rule, ...others].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function blockText(node: Nodes): string {
  switch (node.type) {
    case 'heading':
    case 'paragraph':
    case 'tableCell':
      return inlineText(node.children).trim();
    case 'code': {
      const longestRun = (node.value.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
      const fence = '`'.repeat(longestRun + 1);
      return node.value.trim() && `${fence}${node.lang ?? ''}\n${indent(node.value, '')}\n${fence}`;
    }
    case 'html':
      return htmlText(node.value);
    case 'list':
      return listText(node);
    case 'table':
      return tableText(node);
    case 'blockquote':
      return indent(blocksText(node.children), '> ', '> ');
    case 'footnoteDefinition':
      return `[^${node.label}]: ${blocksText(node.children)}`;
    default:
      return 'children' in node ? blocksText(node.children) : '';
  }
}

export function blocksText(nodes: readonly Nodes[], between = '\n\n'): string {
  return nodes.map(blockText).filter(Boolean).join(between);
}

function splitSentences(text: string): string[] {
  return text.split(/(?<=[^\d\s]{2}[.?!])(?<!\b(?:e\.g|i\.e|vs)\.) (?!\p{Ll})|(?<=[。？！])/u).filter(Boolean);
}

/** The sentences of the running text in some blocks. */
export function sentencesIn(nodes: readonly Nodes[]): string[] {
  return nodes.flatMap((node) => {
    if (node.type !== 'paragraph' && node.type !== 'heading')
      return 'children' in node ? sentencesIn(node.children) : [];
    return splitSentences(oneLine(inlineText(node.children, true)));
  });
}

/** Without a lead such as "User story:". Blocks with no running text give all that they have. */
export function firstSentence(nodes: readonly Nodes[]): string {
  const sentences = sentencesIn(nodes).map((sentence) => sentence.replace(/^\p{L}+(?: \p{L}+)?:(?: |$)/u, ''));
  return sentences.find(Boolean) ?? oneLine(blocksText(nodes));
}
