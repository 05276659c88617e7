import type { Heading, ListItem, RootContent } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { indexBy } from '../../support/collections.js';
import { lineOf, PlainText } from './plain-text.js';

export interface OutlineProblem {
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

export interface Passage {
  line: number;
  text: string;
}

export interface Entry {
  title: Passage;
  body: Passage[];
}

/** A heading, the text below it, and the list entries below that. */
export interface Part extends Entry {
  entries: Entry[];
}

export interface Outline {
  /** The part under `#`. */
  top?: Part;
  sections: Part[];
  problems: OutlineProblem[];
}

export function errorAt(line: number, message: string): OutlineProblem {
  return { line, severity: 'error', message };
}

function oneLine(node: RootContent, text: string): Passage {
  return { line: lineOf(node), text: text.replace(/\s+/g, ' ').trim() };
}

function isComment(node: RootContent): boolean {
  return (
    node.type === 'html' &&
    node.value.startsWith('<!--') &&
    node.value.indexOf('-->') === node.value.trimEnd().length - 3
  );
}

class OutlineReader {
  readonly outline: Outline = { sections: [], problems: [] };

  constructor(private readonly plain: PlainText) {}

  read(node: RootContent): void {
    if (node.type === 'thematicBreak' || node.type === 'definition') return;
    const part = this.outline.sections.at(-1) ?? this.outline.top;
    if (isComment(node)) this.leaveOut(node, 'This comment is left out. To show it to the reviewer, remove its marks.');
    else if (node.type === 'heading') this.heading(node);
    else if (!part) this.refuse(node, 'This stands above the title. Move it below a first line such as "# Refunds".');
    else if (node.type === 'list') for (const entry of node.children) this.entry(entry, part);
    else if (part.entries.length)
      this.refuse(
        node,
        'This text follows a list, and belongs to no item. Indent it under its item, or move it above the list.',
      );
    else part.body.push(this.passage(node));
  }

  leaveOut(node: RootContent, message: string): void {
    this.outline.problems.push({ line: lineOf(node), severity: 'warning', message });
  }

  private refuse(node: RootContent, message: string): void {
    this.outline.problems.push(errorAt(lineOf(node), message));
  }

  private passage(node: RootContent): Passage {
    return { line: lineOf(node), text: this.plain.block(node) };
  }

  private heading(node: Heading): void {
    const part: Part = { title: oneLine(node, this.plain.inline(node.children)), body: [], entries: [] };
    if (node.depth === 1 && !this.outline.top && !this.outline.sections.length) {
      this.outline.top = part;
      return;
    }
    if (node.depth === 1) this.refuse(node, 'A review has one title, which comes first. For a section, write "##".');
    if (node.depth > 2) this.refuse(node, 'Sections cannot be nested. Write "##" for a section, or "-" for an item.');
    this.outline.sections.push(part);
  }

  private entry(node: ListItem, part: Part): void {
    const [first, ...rest] = node.children;
    if (first?.type !== 'paragraph') {
      this.refuse(node, 'This list entry does not open with text. Write its title after the list mark, or remove it.');
      return;
    }
    for (const comment of rest.filter(isComment)) this.read(comment);
    const body = rest.filter((block) => !isComment(block)).map((block) => this.passage(block));
    part.entries.push({ title: oneLine(first, this.plain.block(first)), body });
  }
}

/** Sorts every block of the Markdown into a part, or says why it has no place. */
export function readOutline(markdown: string): Outline {
  const lines = markdown.replace(/\r\n?/g, '\n').normalize('NFC');
  // Text copied from a web page has no-break spaces in its indentation and after its marks, where Markdown needs plain ones.
  const source = lines.replace(/^[\d.#*+ \u00a0-]+/gm, (marks) => marks.replaceAll('\u00a0', ' '));
  const { children } = unified().use(remarkParse).parse(source);
  const definitions = children.filter((node) => node.type === 'definition');
  const plain = new PlainText(
    source,
    indexBy(definitions, ({ identifier }) => identifier),
  );
  const reader = new OutlineReader(plain);
  for (const node of children) reader.read(node);
  for (const unused of definitions.filter((node) => !plain.usedDefinitions.has(node)))
    reader.leaveOut(unused, 'This link definition is left out. To keep it, write it where it is meant.');
  return reader.outline;
}
