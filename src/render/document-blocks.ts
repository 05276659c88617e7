import type { BlockContent, Blockquote } from 'mdast';
import { splitBody } from '../documents/body.js';
import { describeLines, parseRef } from '../documents/ref.js';
import { shorten } from '../support/text.js';
import { inertLines } from './inert.js';
import type { Layout } from './layout.js';
import { blockquote, code, codeBlock, type Inline, link, paragraph } from './nodes.js';

/** A link to the lines that a question was made from. Undefined for any other `ref`. */
export function documentLink({ view }: Layout, ref: string | undefined): Inline {
  const parsed = parseRef(ref);
  if (!parsed) return undefined;
  const { path, lines } = parsed;
  return link(view.urlOf({ path, line: lines.first, lastLine: lines.last }), describeLines(lines));
}

/** Any `ref`. One such as `src/pay.ts:12` is a link too. */
export function refLink(layout: Layout, ref: string | undefined): Inline {
  if (!ref?.trim()) return undefined;
  if (parseRef(ref)) return documentLink(layout, ref);
  const [, path, line] = /^(?:\.\/)?([^\s:/][^:]{0,299}):([1-9]\d{0,7})(?:[-:]\d+)?$/.exec(ref.trim()) ?? [];
  const url = path && !path.split('/').includes('..') ? layout.view.urlOf({ path, line: Number(line) }) : undefined;
  return link(url, code(shorten(ref.trim(), 300)));
}

/** Markdown drops the spaces that open a line, and with them the nesting of a list. */
function keepIndentation(text: string): string {
  return text.replace(/^ +/gm, (spaces) => '\u00a0'.repeat(spaces.length * 2));
}

/** An item's body stays text, but its tables and code keep their layout. */
export function quotedBodies(layout: Layout, length: number, texts: readonly string[]): Blockquote | undefined {
  const children = texts
    .flatMap((text) => splitBody(layout.shorten(text.replace(/\r\n?/g, '\n'), length)))
    .map(
      ({ text, isPreformatted }): BlockContent =>
        isPreformatted ? codeBlock(text.replaceAll('\t', '    ')) : paragraph(inertLines(keepIndentation(text))),
    );
  return blockquote(children);
}
