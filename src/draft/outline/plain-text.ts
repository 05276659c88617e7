import type { Definition, Nodes, PhrasingContent, RootContent } from 'mdast';

export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

function withAddress(text: string, url: string, title?: string | null): string {
  const address = [url, title].filter(Boolean).join(', ');
  if (!text) return address;
  return address === text || address === `mailto:${text}` ? text : `${text} (${address})`;
}

/** A review holds plain text. Emphasis and code lose their marks, a link keeps its address, and the rest stays as typed. */
export class PlainText {
  readonly usedDefinitions = new Set<RootContent>();

  constructor(
    private readonly source: string,
    private readonly definitions: ReadonlyMap<string, Definition>,
  ) {}

  block(node: RootContent): string {
    return node.type === 'paragraph' ? this.inline(node.children) : this.asTyped(node);
  }

  inline(nodes: readonly PhrasingContent[]): string {
    return nodes.map((node) => this.phrase(node)).join('');
  }

  private phrase(node: PhrasingContent): string {
    if (node.type === 'break') return '\n';
    if ('value' in node) return node.value;
    // In `__init__.py` and `2*3*4` the marks are part of the text.
    if ((node.type === 'strong' || node.type === 'emphasis') && this.isInsideWord(node)) return this.asTyped(node);
    const text = 'children' in node ? this.inline(node.children) : ('alt' in node && node.alt) || '';
    if ('url' in node) return withAddress(text, node.url, node.title);
    const definition = 'identifier' in node ? this.definitions.get(node.identifier) : undefined;
    if (!definition) return text;
    this.usedDefinitions.add(definition);
    return withAddress(text, definition.url, definition.title);
  }

  private isInsideWord({ position }: Nodes): boolean {
    const end = position?.end.offset ?? 0;
    return /^\.?\w/.test(this.source.slice(end, end + 2));
  }

  /** Without the indentation that puts it inside a list entry. */
  private asTyped({ position }: Nodes): string {
    const indentation = new RegExp(`\n(?:\t| {1,${position?.start.column ?? 1}})`, 'g');
    const typed = this.source.slice(position?.start.offset, position?.end.offset);
    const width = (position?.start.column ?? 1) - 1;
    return width ? typed.replace(indentation, (found) => `\n${found.slice(1 + width)}`) : typed;
  }
}
