import type { Heading, List, ListItem, Nodes, Paragraph, PhrasingContent, Root, RootContent, Table } from 'mdast';
import { type Role, readKey, readRole } from './headings.js';
import { linesOf } from './markdown.js';
import { firstSentence, inlineText, oneLine } from './plain-text.js';
import type { Lines } from './ref.js';

/** A stretch of a document that can be asked about. */
export interface Part {
  kind: 'section' | 'entry' | 'row' | 'paragraph';
  title: string;
  /** The id that the document gives it, such as `fr-001`. */
  key?: string;
  body: Nodes[];
  /** All that it says, the title too. Its hash is of these. */
  nodes: Nodes[];
  lines: Lines;
  parent?: Part;
  children: Part[];
  /** A section's heading. The whole document has none. */
  heading?: Heading;
  role?: Role;
  /** The list or table that it is in. */
  container?: List | Table;
  isTask?: boolean;
  /** A row that opens with a number or an id. */
  isNumbered?: boolean;
}

function titleText(nodes: readonly PhrasingContent[]): string {
  return oneLine(inlineText(nodes, true));
}

function withChildren(parent: Part, children: Part[]): Part {
  parent.children = children;
  for (const child of children) child.parent = parent;
  return parent;
}

function entryPart(entry: ListItem, container: List): Part {
  const [first, ...rest] = entry.children;
  const opening = first?.type === 'paragraph' ? titleText(first.children) : '';
  const body = opening ? rest : entry.children;
  const title = opening || firstSentence(body);
  const [key, isTask] = [readKey(title)?.key, typeof entry.checked === 'boolean'];
  return withChildren(
    { kind: 'entry', title, key, body, nodes: [entry], lines: linesOf(entry), children: [], container, isTask },
    rest.flatMap((block) => (block.type === 'list' ? entryParts(block) : [])),
  );
}

/** `3.1` belongs to `3`, even where it is not indented. */
function entryParts(list: List): Part[] {
  const entries: Part[] = [];
  for (const entry of list.children) {
    const part = entryPart(entry, list);
    const owner = entries.at(-1);
    const number = owner && /^\d+(?=\.? )/.exec(owner.title)?.[0];
    if (part.isTask && owner && number && new RegExp(`^${number}\\.\\d`).test(part.title)) {
      owner.body.push({ type: 'list', children: [entry] });
      owner.nodes.push(entry);
      owner.lines.last = part.lines.last;
      owner.children.push(Object.assign(part, { parent: owner }));
    } else if (part.title) entries.push(part);
  }
  return entries;
}

function rowParts(table: Table): Part[] {
  const [header, ...rows] = table.children;
  return rows.flatMap((row): Part[] => {
    const cells = row.children
      .map(({ children }, n) => ({ children, text: titleText(children), name: header?.children[n]?.children ?? [] }))
      .filter(({ text }) => text);
    const [first, second] = cells;
    if (!header || !first) return [];
    const key = /\s/.test(first.text) ? undefined : readKey(first.text)?.key;
    const isNumbered = second !== undefined && (key !== undefined || /^#?\d+(\.\d+)*[.a-z]?$/.test(first.text));
    const titled = isNumbered ? second : first;
    const body = cells
      .filter((cell) => cell !== titled)
      .map(
        ({ name, children }): Paragraph => ({
          type: 'paragraph',
          children: name.length ? [...name, { type: 'text', value: ': ' }, ...children] : children,
        }),
      );
    const place = { nodes: [header, row], lines: linesOf(row), children: [], container: table };
    return [{ kind: 'row', title: titled.text, key, body, isNumbered, ...place }];
  });
}

function blockParts(block: RootContent): Part[] {
  if (block.type === 'list') return entryParts(block);
  if (block.type === 'table') return rowParts(block);
  const title = block.type === 'paragraph' && titleText(block.children);
  return title ? [{ kind: 'paragraph', title, body: [], nodes: [block], lines: linesOf(block), children: [] }] : [];
}

function sectionPart(heading: Heading | undefined, body: RootContent[]): Part {
  const nodes = heading ? [heading, ...body] : body;
  const [first, last] = [nodes[0], nodes.at(-1)];
  const lines = { first: first ? linesOf(first).first : 1, last: last ? linesOf(last).last : 1 };
  const title = titleText(heading?.children ?? []);

  const own: RootContent[] = [];
  const subsections: { heading: Heading; body: RootContent[] }[] = [];
  for (const node of body) {
    const open = subsections.at(-1);
    if (node.type === 'heading' && node.depth <= (open?.heading.depth ?? 6))
      subsections.push({ heading: node, body: [] });
    else (open?.body ?? own).push(node);
  }
  return withChildren(
    {
      kind: 'section',
      title,
      key: readKey(title)?.key,
      body,
      nodes,
      lines,
      children: [],
      heading,
      role: readRole(title),
    },
    [...own.flatMap(blockParts), ...subsections.map((each) => sectionPart(each.heading, each.body))],
  );
}

/** The whole document as a section without a heading. */
export function splitIntoParts(tree: Root): Part {
  return sectionPart(undefined, tree.children);
}

/** A section's text up to its first subheading. */
export function ownBlocks({ body }: Part): Nodes[] {
  const end = body.findIndex(({ type }) => type === 'heading');
  return end < 0 ? body : body.slice(0, end);
}

export function childrenOfKind({ children }: Part, kind: Part['kind']): Part[] {
  return children.filter((child) => child.kind === kind);
}

/** The parts below one, in the document's order. A part for which `isClosed` holds is listed without its children. */
export function partsBelow({ children }: Part, isClosed: (part: Part) => boolean = () => false): Part[] {
  return children.flatMap((child) => (isClosed(child) ? [child] : [child, ...partsBelow(child, isClosed)]));
}

/** The parts that hold this one, innermost first. */
export function partsAbove({ parent }: Part): Part[] {
  return parent ? [parent, ...partsAbove(parent)] : [];
}
