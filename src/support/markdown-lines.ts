// What a line of a comment is to Markdown, as far as commands and answers need to know.

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const HTML_BLOCK = /^\s*<(!--|(?:blockquote|pre|code)\b)/i;

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

export function isBlank(line: string): boolean {
  return line.trim() === '';
}

export function isQuoted(line: string): boolean {
  return /^\s*>/.test(line);
}

export function indentationOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

/** One stray space, which nobody sees in a posted comment, is no indentation. */
export function isIndentedFurther(line: string, than: string): boolean {
  const width = (text: string): number => indentationOf(text).replaceAll('\t', '    ').length;
  return width(line) >= width(than) + 2;
}

/** The backticks or tildes with which a line opens a fenced block. */
export function fenceOf(line: string): string | undefined {
  return FENCE.exec(line)?.[1];
}

export function closesFence(line: string, fence: string): boolean {
  return line.trim().startsWith(fence) && /^[`~]+$/.test(line.trim());
}

/** The first line from `start` on that is wanted, or else the number of lines. */
export function findLine(lines: readonly string[], start: number, isWanted: (line: string) => boolean): number {
  let index = start;
  while (index < lines.length && !isWanted(lines[index] ?? '')) index++;
  return index;
}

/** The lines of a fenced block and those after it, without its closing fence. A fence with a language may stand inside. */
export function withoutClosingFence(lines: readonly string[], opening: string): string[] {
  const fence = fenceOf(opening) ?? '';
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (isIndentedFurther(line, opening)) continue;
    if (closesFence(line, fence)) return lines.toSpliced(at, 1);
    if (fenceOf(line)) at = blockAt(lines, at)?.last ?? at;
  }
  return [...lines];
}

export interface Block {
  kind: 'fenced' | 'html-comment' | 'html-quotation' | 'html-code';
  /** The index of its closing line, or the number of lines if it is never closed. */
  last: number;
}

/** The fenced block or the HTML block that starts here, if one does. */
export function blockAt(lines: readonly string[], start: number): Block | undefined {
  const first = lines[start] ?? '';
  const fence = fenceOf(first);
  if (fence) return { kind: 'fenced', last: findLine(lines, start + 1, (line) => closesFence(line, fence)) };
  const tag = HTML_BLOCK.exec(first)?.[1]?.toLowerCase();
  if (!tag) return undefined;
  const closing = tag === '!--' ? '-->' : `</${tag}>`;
  const last = findLine(lines, start, (line) => line.toLowerCase().includes(closing));
  if (tag === '!--') return { kind: 'html-comment', last };
  return { kind: tag === 'blockquote' ? 'html-quotation' : 'html-code', last };
}
