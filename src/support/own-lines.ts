import { mailFinder } from './mail.js';
import { blockAt, isBlank, isIndentedFurther, isQuoted } from './markdown-lines.js';

/**
 * What a line of a comment is. `shown` is displayed as code or as part of a quotation without being marked as one, or
 * is hidden. `fence` opens or closes a fenced block. `mail` was added by a mail program.
 */
export type LineKind = 'plain' | 'quoted' | 'fence' | 'fenced' | 'shown' | 'mail';

/** The kinds of the lines of the fenced block or HTML block that starts here, if one does. */
function blockKinds(lines: readonly string[], start: number): LineKind[] | undefined {
  const block = blockAt(lines, start);
  return (
    block &&
    lines.slice(start, block.last + 1).map((_, n) => {
      if (block.kind !== 'fenced') return 'shown';
      return n === 0 || start + n === block.last ? 'fence' : 'fenced';
    })
  );
}

/** The kind of each line, in linear time. `isWritersOwn` tells the lines that no mail program would have added. */
export function classifyLines(lines: readonly string[], isWritersOwn?: (line: string) => boolean): LineKind[] {
  const mailAt = mailFinder(lines, isWritersOwn);
  const kinds: LineKind[] = [];
  let followsAttribution = false;
  // Markdown continues a quotation up to the next blank line, even without ">".
  let isInQuote = false;
  const kindsAt = (at: number, line: string): LineKind[] => {
    if (isQuoted(line)) {
      isInQuote = /[^\s>]/.test(line);
      return [followsAttribution ? 'mail' : 'quoted'];
    }
    if (isBlank(line)) {
      isInQuote = false;
      return ['plain'];
    }
    const mail = isIndentedFurther(line, '') ? undefined : mailAt(at);
    followsAttribution = mail?.kind === 'attribution';
    if (mail) return lines.slice(at, mail.end).map(() => 'mail');
    return blockKinds(lines, at) ?? [isInQuote || /^( {4}| *\t)/.test(line) ? 'shown' : 'plain'];
  };
  while (kinds.length < lines.length)
    for (const kind of kindsAt(kinds.length, lines[kinds.length] ?? '')) kinds.push(kind);
  return kinds;
}

/** The lines without a mail's signature and earlier message. */
export function withoutMailText(lines: readonly string[], isWritersOwn?: (line: string) => boolean): string[] {
  const kinds = classifyLines(lines, isWritersOwn);
  return lines.filter((_, at) => kinds[at] !== 'mail');
}
