import type {
  BlockContent,
  Blockquote,
  Break,
  Code,
  Heading,
  Html,
  InlineCode,
  List,
  ListItem,
  Paragraph,
  PhrasingContent,
  Table,
  Text,
} from 'mdast';
import { maskSecrets } from '../support/secrets.js';
import { figure, visible } from '../support/text.js';
import { inert } from './inert.js';

export type Tint = 'red' | 'yellow' | 'green';

/** The answer that a row shows. Without `copies`, the row stands for every copy. */
export interface ShownAnswer {
  review: string;
  id: string;
  title: string;
  copies?: readonly string[];
}

declare module 'mdast' {
  interface Data {
    /** What a terminal shows in place of an emoji or of HTML. */
    terminal?: { text: string; tint?: Tint };
    /** On the page, a row gets this answer's pictures. A line break starts a column that gets them. */
    answer?: ShownAnswer;
  }
}

/** The parts of a line. Every string is escaped as someone else's text, so no caller can forget to do that. */
export type Inline = string | PhrasingContent | false | undefined | readonly Inline[];

function flatten(part: Inline, into: (string | PhrasingContent)[]): (string | PhrasingContent)[] {
  const last = into.at(-1);
  // Neighbours are joined first: two harmless halves could make a mention.
  if (typeof part === 'string' && typeof last === 'string') into[into.length - 1] = last + part;
  else if (typeof part === 'string' || (part && 'type' in part)) into.push(part);
  else if (part) for (const inner of part) flatten(inner, into);
  return into;
}

export function inline(...parts: Inline[]): PhrasingContent[] {
  return flatten(parts, []).flatMap((part) => (typeof part === 'string' ? inert(part) : part));
}

/** The parts that are present, with `between` between them. Undefined if there are none. */
export function joined(parts: readonly Inline[], between: Inline = ', '): Inline {
  const present = parts.filter(Boolean);
  return present.length ? present.map((part, n) => [n > 0 && between, part]) : undefined;
}

export function dotted(...parts: Inline[]): Inline {
  return joined(parts, ' · ');
}

export function sentences(...parts: Inline[]): Inline {
  return joined(parts, ' ');
}

/** Such as "a, b and 3 more". */
export function firstFew<T>(values: readonly T[], most: number, show: (value: T) => Inline): Inline {
  const left = values.length - most;
  return [joined(values.slice(0, most).map(show)), left > 0 && ` and ${figure(left)} more`];
}

export function strong(...parts: Inline[]): PhrasingContent {
  return { type: 'strong', children: inline(...parts) };
}

export function code(value: string): InlineCode {
  return { type: 'inlineCode', value: visible(value) };
}

export function link(url: string | undefined, ...parts: Inline[]): Inline {
  return url && maskSecrets(url) === url ? { type: 'link', url, children: inline(...parts) } : parts;
}

export function icon(emoji: string, text: string, tint?: Tint): Text {
  return { type: 'text', value: emoji, data: { terminal: { text, tint } } };
}

export const BREAK: Break = { type: 'break' };

/** Stands between the parts of a list on one line. A terminal gives each part a line of its own. */
export function separator(value: string): Text {
  return { type: 'text', value, data: { terminal: { text: '\n' } } };
}

/** Our own markup, and what a terminal shows in its place. Never pass it anything from a file. */
function markup(value: string, text = ''): Html {
  return { type: 'html', value, data: { terminal: { text } } };
}

export function paragraph(...parts: Inline[]): Paragraph {
  return { type: 'paragraph', children: inline(...parts) };
}

export function heading(depth: Heading['depth'], ...parts: Inline[]): Heading {
  return { type: 'heading', depth, children: inline(...parts) };
}

export function command(value: string): Code {
  return { type: 'code', value: visible(value) };
}

/** Someone's own lines, kept whole so that they can be copied. */
export function codeBlock(lines: string): Code {
  return { type: 'code', value: maskSecrets(lines).replace(/[^\n\t]+/g, visible) };
}

/** The blocks that are present, as one list. */
export function blocks(...parts: (BlockContent | BlockContent[] | '' | false | undefined)[]): BlockContent[] {
  return parts.flatMap((part) => part || []);
}

export function item(...parts: Parameters<typeof blocks>): ListItem {
  return { type: 'listItem', spread: false, children: blocks(...parts) };
}

export function list(items: ListItem[]): List {
  return { type: 'list', spread: false, children: items };
}

export function blockquote(children: BlockContent[]): Blockquote | undefined {
  return children.length ? { type: 'blockquote', children } : undefined;
}

export function table(rows: Inline[][]): Table {
  return {
    type: 'table',
    children: rows.map((cells) => ({
      type: 'tableRow',
      children: cells.map((cell) => ({ type: 'tableCell', children: inline(cell) })),
    })),
  };
}

export function alert(kind: 'CAUTION' | 'WARNING', ...parts: Inline[]): Blockquote {
  return { type: 'blockquote', children: [paragraph(markup(`[!${kind}]\n`), ...parts)] };
}

/** The label is written as HTML, so it must be our own words. With nothing in it, there is no fold. */
export function folded(label: string, ...parts: Parameters<typeof blocks>): BlockContent[] {
  const inside = blocks(...parts);
  return inside.length ? [markup(`<details><summary>${label}</summary>`, label), ...inside, markup('</details>')] : [];
}

export function smallPrint(...parts: Inline[]): Paragraph {
  return paragraph(markup('<sub>'), ...parts, markup('</sub>'));
}
