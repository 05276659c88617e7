import type { BlockContent, Blockquote } from 'mdast';
import { splitBody } from '../documents/body.js';
import { describeLines, parseRef } from '../documents/ref.js';
import { inertLines } from './inert.js';
import type { Layout } from './layout.js';
import { blockquote, codeBlock, type Inline, link, paragraph } from './nodes.js';

/** A link to the lines that a question was made from. Undefined for any other `ref`. */
export function documentLink({ view }: Layout, ref: string | undefined): Inline {
  const parsed = parseRef(ref);
  if (!parsed) return undefined;
  const { path, lines } = parsed;
  return link(view.urlOf({ path, line: lines.first, lastLine: lines.last }), describeLines(lines));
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
