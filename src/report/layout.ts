import type { BlockContent, Blockquote, ListItem, Nodes } from 'mdast';
import type { CopyReport } from '../gate/report-schema.js';
import { figure, shorten } from '../support/text.js';
import { inertLines } from './inert.js';
import { heading, type Inline, item, list, paragraph } from './nodes.js';

export interface FileRef {
  path: string;
  line?: number;
  commit?: string;
}

/** Where a report is shown. */
export interface View {
  urlOf: (file: FileRef) => string | undefined;
  /** How its reader chooses a copy. */
  choose: { verb: string; command: (copy: CopyReport) => string };
  /** Shown under the verdict. */
  notices?: BlockContent[];
  /** The commit that was checked. */
  commit?: string;
  /** Where the whole report is, if this one is cut. */
  whole?: Inline;
}

/** How much of a report is shown. */
export interface Allowance {
  settled: boolean;
  noteLength: number;
  /** Entries in each list that leads: errors, differences, gaps, overruled recommendations, dropped entries. */
  majorRows: number;
  minorRows: number;
  /** Copies are offered by their commands alone. */
  terse: boolean;
  chains: number;
}

export const EVERYTHING: Allowance = {
  settled: true,
  noteLength: Infinity,
  majorRows: Infinity,
  minorRows: Infinity,
  terse: false,
  chains: Infinity,
};

/** No more than the node takes up as Markdown. */
function leastLength(node: Nodes): number {
  const own = 'value' in node ? node.value.length : 'url' in node ? node.url.length + 4 : 1;
  return 'children' in node ? node.children.reduce((sum: number, child) => sum + leastLength(child), own) : own;
}

/** One attempt at laying out a report within an allowance. */
export class Layout {
  /** Whether anything was left out. */
  isCut = false;
  private spent = 0;

  constructor(
    readonly view: View,
    readonly allowance: Allowance,
    private readonly limit = Infinity,
  ) {}

  /** The attempt cannot fit. Lists stop growing then, so that a hopeless attempt costs little. */
  get overflows(): boolean {
    return this.spent > this.limit;
  }

  /** The first entries of a list, and how many are left out. */
  take<T, N extends Nodes>(
    entries: readonly T[],
    most: number,
    build: (entry: T) => N[],
  ): { nodes: N[]; left: number } {
    const nodes: N[] = [];
    let spent = this.spent;
    for (const entry of entries.slice(0, most)) {
      if (this.overflows) break;
      for (const node of build(entry)) {
        nodes.push(node);
        if (this.limit !== Infinity) spent += leastLength(node);
      }
      this.spent = spent;
    }
    const left = Math.max(0, entries.length - most);
    this.isCut ||= left > 0;
    return { nodes, left };
  }

  rows<T>(entries: readonly T[], most: number, build: (entry: T) => ListItem): BlockContent {
    const { nodes, left } = this.take(entries, most, (entry) => [build(entry)]);
    return list(left ? [...nodes, item(paragraph(`${figure(left)} ${nodes.length ? 'more ' : ''}left out`))] : nodes);
  }

  /** A titled list. An empty one is left out. */
  section<T>(
    title: string,
    rank: 'majorRows' | 'minorRows',
    entries: readonly T[],
    build: (entry: T) => ListItem,
    count = entries.length,
  ): BlockContent[] {
    return entries.length
      ? [heading(4, `${title} (${figure(count)})`), this.rows(entries, this.allowance[rank], build)]
      : [];
  }

  quoted(...notes: (string | null | undefined)[]): Blockquote | undefined {
    const written = notes.flatMap((note) => note?.trim() || []);
    this.isCut ||= written.some((note) => note.length > this.allowance.noteLength);
    const children = written.map((note) => paragraph(inertLines(shorten(note, this.allowance.noteLength))));
    return children.length ? { type: 'blockquote', children } : undefined;
  }
}
