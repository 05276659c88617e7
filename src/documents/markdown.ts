import type { Definition, Html, Literal, Nodes, Parents, Root, RootContent } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import type { Lines } from './ref.js';

/** What no reader of the rendered document sees. */
export interface Hidden {
  kind: 'front matter' | 'comment' | 'unused link';
  lines: Lines;
}

/** A document's tree, with all that is only a way of typing it taken out. */
export interface Markdown {
  tree: Root;
  hidden: Hidden[];
  frontMatter?: string;
}

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
/** Beyond the boxes that GitHub draws: in tables and headings, half done, or starred as optional. */
const TASK_BOX = /(?<!\S)(?:\[[ xX~-]\]\*?|[☐☑☒]\ufe0f?)(?:\s+|$)/g;
const HTML_HEADING = /^<h([1-6])(?:\s[^>]*)?>([^<]+)<\/h\1>/i;
const DEPTHS = [1, 2, 3, 4, 5, 6] as const;

const parser = unified()
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false })
  .use(remarkFrontmatter, ['yaml', 'toml']);

const INLINE_SYNTAX = [
  ...['attention', 'strikethrough', 'codeText', 'htmlText', 'labelStartLink', 'labelStartImage', 'labelEnd'],
  ...['gfmFootnoteCall', 'gfmPotentialFootnoteCall', 'emailAutolink', 'wwwAutolink', 'protocolAutolink'],
];

/** Finds the blocks, and leaves the marks in them as text. */
const blockParser = parser().data('micromarkExtensions', [{ disable: { null: INLINE_SYNTAX } }]);

/** The parser holds each mark of a paragraph against the others, so its time grows with their square. */
export const MOST_MARKS = 1000;

function hasTooManyMarks(text: string): boolean {
  return (text.match(/[*_~[\]`<]/g)?.length ?? 0) > MOST_MARKS;
}

export function linesOf({ position }: Nodes): Lines {
  return { first: position?.start.line ?? 1, last: position?.end.line ?? 1 };
}

function normaliseSource(text: string): string {
  const lines = text.replace(/\r\n?/g, '\n').normalize('NFC');
  // Text copied from a web page has no-break spaces in its indentation and after its marks, where Markdown needs plain ones.
  return lines.replace(/^[\d.#*+ \u00a0-]+/gm, (marks) => marks.replaceAll('\u00a0', ' '));
}

/** The line of the first paragraph, heading or cell that has too many marks. */
export function findCrowdedLine(text: string): number | undefined {
  const source = normaliseSource(text);
  if (!source.split(/\n[ \t]*\n/).some(hasTooManyMarks)) return undefined;
  let line: number | undefined;
  visit(blockParser.parse(source), ['paragraph', 'heading', 'tableCell'], (node) => {
    if (hasTooManyMarks(source.slice(node.position?.start.offset, node.position?.end.offset)))
      line ??= linesOf(node).first;
  });
  return line;
}

/** Puts what `replace` returns in the place of each node, innermost first. */
function rewrite(parent: Parents, replace: (node: RootContent) => RootContent[]): void {
  const children: RootContent[] = parent.children;
  for (const child of children) if ('children' in child) rewrite(child, replace);
  Object.assign(parent, { children: children.flatMap(replace) });
}

function removeTaskBoxes(tree: Root): void {
  visit(tree, (node) => {
    if (node.type === 'text' && node.value.search(TASK_BOX) >= 0) {
      node.data = { withBoxes: node.value };
      node.value = node.value.replace(TASK_BOX, '');
    }
    const block = node.type === 'listItem' ? node.children[0] : undefined;
    const opening = block?.type === 'paragraph' ? block.children[0] : undefined;
    if (node.type === 'listItem' && opening?.type === 'text' && opening.value.search(TASK_BOX) === 0)
      node.checked ??= false;
  });
}

/** A copy in which what looked like a task box, as in "Press [x] to close", is text again. */
export function restoreBoxes<T extends Nodes>(original: T): T {
  const copy = structuredClone(original);
  const tree: Nodes = copy;
  visit(tree, 'text', (node) => {
    node.value = node.data?.withBoxes ?? node.value;
  });
  return copy;
}

/** Returns the definitions that nothing uses. */
function resolveLinks(tree: Root): Definition[] {
  const definitions = new Map<string, Definition>();
  visit(tree, 'definition', (node) => {
    if (!definitions.has(node.identifier)) definitions.set(node.identifier, node);
  });
  const unused = new Set(definitions.values());
  rewrite(tree, (node) => {
    if (node.type === 'definition') return [];
    if (node.type !== 'linkReference' && node.type !== 'imageReference') return [node];
    const definition = definitions.get(node.identifier);
    if (!definition) return [node];
    unused.delete(definition);
    const target = { url: definition.url, title: definition.title };
    return [
      node.type === 'linkReference' ? { ...node, ...target, type: 'link' } : { ...node, ...target, type: 'image' },
    ];
  });
  return [...unused];
}

/** Without its comments. A heading that opens it, as a centred title does, becomes a heading. */
function readHtml(node: Html): RootContent[] {
  const value = node.value.replace(COMMENT, '').trim();
  const [opening = '', level, text = ''] = HTML_HEADING.exec(value) ?? [];
  const depth = DEPTHS[Number(level) - 1];
  const rest = value.slice(opening.length);
  const html = rest ? [{ ...node, value: rest }] : [];
  if (!depth) return html;
  return [{ type: 'heading', depth, children: [{ type: 'text', value: text }], position: node.position }, ...html];
}

/** In `__init__.py` and `2*3*4` the marks are part of the text, so a body shows them. */
function typedInsideWord({ position }: Nodes, source: string): string | undefined {
  const end = position?.end.offset ?? 0;
  return /^\.?\w/.test(source.slice(end, end + 2)) ? source.slice(position?.start.offset, end) : undefined;
}

declare module 'mdast' {
  interface Data {
    /** What to show in place of the node's own text. */
    asTyped?: string;
    /** The text before its task boxes were removed. */
    withBoxes?: string;
  }
  interface RootContentMap {
    toml: Literal & { type: 'toml' };
  }
}

export function parseMarkdown(text: string): Markdown {
  const source = normaliseSource(text);
  const tree = parser.parse(source);
  const markdown: Markdown = { tree, hidden: [] };
  const hide = (kind: Hidden['kind'], node: Nodes): void => void markdown.hidden.push({ kind, lines: linesOf(node) });

  for (const definition of resolveLinks(tree)) hide('unused link', definition);
  rewrite(tree, (node) => {
    switch (node.type) {
      case 'thematicBreak':
        return [];
      case 'yaml':
      case 'toml':
        markdown.frontMatter = node.value;
        hide('front matter', node);
        return [];
      case 'html':
        if (node.value.includes('<!--')) hide('comment', node);
        return readHtml(node);
      case 'strong':
      case 'emphasis':
        return [{ ...node, data: { asTyped: typedInsideWord(node, source) } }];
      default:
        return [node];
    }
  });
  removeTaskBoxes(tree);
  markdown.hidden.sort((a, b) => a.lines.first - b.lines.first);
  return markdown;
}
