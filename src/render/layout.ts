import { isDeepStrictEqual } from 'node:util';
import type { BlockContent, Blockquote, List, ListItem, Nodes } from 'mdast';
import type { CopyReport } from '../report/schema.js';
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
  /** How a maintainer chooses a copy, and what its reader runs afterwards. */
  choose: { verb: string; afterwards?: string; command: (copy: CopyReport) => string };
  /** Its readers can answer by comment, so it shows the questions. */
  asksQuestions?: boolean;
  /** Shown under the headline. */
  notices?: BlockContent[];
  /** The commit that was checked. */
  commit?: string;
  /** Where the whole report is, if this one is cut. */
  whole?: Inline;
}

/** How much of a report is shown. */
export interface Detail {
  diagrams: boolean;
  /** Of each text in a question's fold. */
  bodyLength: number;
  /** The questions of a round that has answers. */
  foldedQuestions: boolean;
  settled: boolean;
  noteLength: number;
  /** Rows in each list that leads: errors, differences, gaps, overruled recommendations, dropped answers, questions. */
  majorRows: number;
  minorRows: number;
  /** Copies are offered by their commands alone. */
  terse: boolean;
  chains: number;
}

export const EVERYTHING: Detail = {
  diagrams: true,
  bodyLength: Infinity,
  foldedQuestions: true,
  settled: true,
  noteLength: Infinity,
  majorRows: Infinity,
  minorRows: Infinity,
  terse: false,
  chains: Infinity,
};

/** No more than the node takes up as Markdown. */
export function leastLength(node: Nodes): number {
  if (node.type === 'text' || node.type === 'html' || node.type === 'code') return node.value.length;
  if (node.type === 'inlineCode') return node.value.length + 2;
  const own = node.type === 'link' ? node.url.length + 4 : 1;
  return 'children' in node ? node.children.reduce<number>(plusLeastLength, own) : own;
}

function plusLeastLength(length: number, node: Nodes): number {
  return length + leastLength(node);
}

/** Below this, `majorRows` also cuts the parts of a row, such as the sides of a comparison. */
const LONG_LIST = 26;

/** One attempt at laying out a report within a level of detail. */
export class Layout {
  /** Whether anything was left out. */
  isCut = false;
  private spent = 0;
  private longestList = 0;

  constructor(
    readonly view: View,
    readonly detail: Detail,
    private readonly limit = Infinity,
  ) {}

  /** The attempt cannot fit. Lists stop growing then, so that a hopeless attempt costs little. */
  get overflows(): boolean {
    return this.spent > this.limit;
  }

  /** Whether it overflowed before any list was as long as this detail allows, which is the same in all else. */
  wouldOverflowUnder(detail: Detail): boolean {
    const isAlike = isDeepStrictEqual({ ...this.detail, majorRows: detail.majorRows }, detail);
    return this.overflows && isAlike && detail.majorRows > Math.max(this.longestList, LONG_LIST);
  }

  /** The first values of a list, and how many are left out. */
  take<T, N extends Nodes>(values: readonly T[], most: number, build: (value: T) => N[]): { nodes: N[]; left: number } {
    const nodes: N[] = [];
    let spent = this.spent;
    let taken = 0;
    for (const value of values.slice(0, most)) {
      if (this.overflows) break;
      this.longestList = Math.max(this.longestList, ++taken);
      for (const node of build(value)) {
        nodes.push(node);
        if (this.limit !== Infinity) spent += leastLength(node);
      }
      this.spent = spent;
    }
    const left = Math.max(0, values.length - most);
    this.isCut ||= left > 0;
    return { nodes, left };
  }

  rows<T>(values: readonly T[], most: number, build: (value: T) => ListItem): List {
    const { nodes, left } = this.take(values, most, (value) => [build(value)]);
    return list(left ? [...nodes, item(paragraph(`${figure(left)} ${nodes.length ? 'more ' : ''}left out`))] : nodes);
  }

  /** A titled list. An empty one is left out. */
  section<T>(
    title: string,
    rank: 'majorRows' | 'minorRows',
    values: readonly T[],
    build: (value: T) => ListItem,
    count = values.length,
  ): BlockContent[] {
    return values.length
      ? [heading(4, `${title} (${figure(count)})`), this.rows(values, this.detail[rank], build)]
      : [];
  }

  quoted(...notes: (string | null | undefined)[]): Blockquote | undefined {
    return this.quotedWithin(this.detail.noteLength, notes);
  }

  quotedWithin(length: number, texts: readonly (string | null | undefined)[]): Blockquote | undefined {
    const written = texts.map((text) => text?.trim() ?? '').filter(Boolean);
    if (written.length === 0) return undefined;
    this.isCut ||= written.some((text) => text.length > length);
    const children = written.map((text) => paragraph(inertLines(shorten(text, length))));
    return { type: 'blockquote', children };
  }
}
