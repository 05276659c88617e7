import type { BlockContent, Blockquote, List, ListItem } from 'mdast';
import type { CopyReport } from '../report/schema.js';
import { figure, shorten } from '../support/text.js';
import { inertLines } from './inert.js';
import { blockquote, folded, heading, type Inline, item, list, paragraph } from './nodes.js';

export interface FileRef {
  path: string;
  line?: number;
  /** Given for a stretch of a Markdown document. */
  lastLine?: number;
  commit?: string;
}

/** Where a report is shown. */
export interface View {
  urlOf: (file: FileRef) => string | undefined;
  /** How a maintainer chooses a copy, and what its reader runs afterwards. */
  choose: { verb: string; afterwards?: string; command: (copy: CopyReport) => string };
  /** It is for the author alone, so it leaves out how a maintainer can change a choice. */
  isForAuthor?: boolean;
  /** Its readers can answer by comment, so it shows the questions. */
  asksQuestions?: boolean;
  /** Where a form is hosted: by review id, the link that opens a round on it, unless that does not fit. */
  formLinks?: ReadonlyMap<string, string>;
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
  /** The most characters of each text in a question's details. */
  bodyLength: number;
  /** Whether to fill the folds of settled answers, of other differences, and of the questions of an answered round. */
  folds: boolean;
  noteLength: number;
  /** Rows in each important list: errors, differences, gaps, overruled recommendations, dropped answers, questions. */
  majorRows: number;
  /** Rows in each other list. */
  minorRows: number;
  /** Copies are offered by their commands alone. */
  terse: boolean;
  chains: number;
}

export const EVERYTHING: Detail = {
  diagrams: true,
  bodyLength: Infinity,
  folds: true,
  noteLength: Infinity,
  majorRows: Infinity,
  minorRows: Infinity,
  terse: false,
  chains: Infinity,
};

/** Cuts lists and notes to a level of detail. */
export class Layout {
  /** Whether anything was left out. */
  isCut = false;

  constructor(
    readonly view: View,
    readonly detail: Detail,
  ) {}

  /** The first values of a list, and how many are left out. */
  first<T>(values: readonly T[], most: number): { shown: T[]; left: number } {
    const left = Math.max(0, values.length - most);
    this.isCut ||= left > 0;
    return { shown: values.slice(0, most), left };
  }

  shorten(text: string, length = this.detail.noteLength): string {
    this.isCut ||= text.length > length;
    return shorten(text, length);
  }

  rows<T>(values: readonly T[], most: number, build: (value: T) => ListItem): List {
    const { shown, left } = this.first(values, most);
    const rows = shown.map((value) => build(value));
    return list(left ? [...rows, item(paragraph(`${figure(left)} ${rows.length ? 'more ' : ''}left out`))] : rows);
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

  /** The same in a fold. */
  foldedSection<T>(title: string, most: number, values: readonly T[], build: (value: T) => ListItem): BlockContent[] {
    return values.length ? folded(`${title} (${values.length})`, this.rows(values, most, build)) : [];
  }

  quoted(...notes: (string | null | undefined)[]): Blockquote | undefined {
    return this.quotedWithin(this.detail.noteLength, notes);
  }

  quotedWithin(length: number, texts: readonly (string | null | undefined)[]): Blockquote | undefined {
    const written = texts.flatMap((text) => text?.trim() || []);
    return blockquote(written.map((text) => paragraph(inertLines(this.shorten(text, length)))));
  }
}
