import type { Quote, Syntax } from './stacks.js';

/** The same text twice, with parts blanked out and every offset and line kept. */
export interface Masked {
  /** Without comments. */
  uncommented: string;
  /** Without comments and the insides of strings, so that nothing in them can pass for a declaration or a bracket. */
  code: string;
}

const DEEPEST_INTERPOLATION = 20;
/** How far to look for the end of a literal that must end on its line. It keeps a huge line from costing its length squared. */
const LONGEST_REGEX = 1000;

function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end === -1 ? text.length : end;
}

function endOfBlockComment(text: string, start: number, nested: boolean): number {
  for (let offset = start + 2, depth = 1; offset < text.length; offset++) {
    if (nested && text.startsWith('/*', offset)) [depth, offset] = [depth + 1, offset + 1];
    else if (text.startsWith('*/', offset) && --depth === 0) return offset + 2;
    else if (text.startsWith('*/', offset)) offset++;
  }
  return text.length;
}

/** A slash opens a regular expression only where a value can start. After `<` it closes a JSX tag. */
function endOfRegex(text: string, start: number): number | undefined {
  if (!/(^|[=(,:;!&|?{[+*]|=>|\b(return|case|typeof))\s*$/.test(text.slice(Math.max(0, start - 40), start)))
    return undefined;
  const literal = /^\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\//.exec(text.slice(start, start + LONGEST_REGEX));
  return literal ? start + literal[0].length : undefined;
}

class Lexer {
  /** Where a quote was last found to be unclosed on its line. Later ones on that line need not be followed. */
  private unclosedUntil = new Map<Quote, number>();

  constructor(
    private readonly text: string,
    private readonly syntax: Syntax,
  ) {}

  /** The end of the comment that starts here, if one does. */
  comment(start: number): number | undefined {
    const { text, syntax } = this;
    if (text.startsWith(syntax.lineComment, start)) return endOfLine(text, start);
    if (!syntax.blockComments || !text.startsWith('/*', start)) return undefined;
    // `src/*` in JSX text opens no comment.
    const isGlob =
      syntax.regexLiterals && /^[\w*]\/\*(?![^\n]*\*\/)/.test(text.slice(Math.max(0, start - 1), start + 200));
    return isGlob ? undefined : endOfBlockComment(text, start, syntax.blockComments === 'nested');
  }

  /** The end of the string or regular expression that starts here. A quote that its line never closes is a mere apostrophe, as in JSX. */
  literal(start: number, depth = 0): number | undefined {
    const { text, syntax } = this;
    if (syntax.regexLiterals && text[start] === '/') return endOfRegex(text, start);
    const quote = syntax.quotes.find(({ open }) => text.startsWith(open, start));
    if (!quote || start < (this.unclosedUntil.get(quote) ?? 0)) return undefined;
    return this.endOfString(start, quote, depth);
  }

  private endOfString(start: number, quote: Quote, depth: number): number | undefined {
    const { text } = this;
    const { open, close = open, multiline, raw, interpolation } = quote;
    const escapeLength = raw ? 1 : 2;
    let offset = start + open.length;
    while (offset < text.length && (multiline || text[offset] !== '\n')) {
      if (text.startsWith(close, offset)) return offset + close.length;
      if (interpolation && depth < DEEPEST_INTERPOLATION && text.startsWith(interpolation, offset))
        offset = this.endOfCode(offset + interpolation.length - 1, depth + 1);
      else offset += text[offset] === '\\' ? escapeLength : 1;
    }
    if (multiline) return text.length;
    this.unclosedUntil.set(quote, offset);
    return undefined;
  }

  private endOfCode(opening: number, depth: number): number {
    const { text } = this;
    const [open, close] = text[opening] === '(' ? '()' : '{}';
    for (let offset = opening, level = 0; offset < text.length; ) {
      if (text[offset] === open) level++;
      else if (text[offset] === close && --level === 0) return offset + 1;
      offset = this.comment(offset) ?? this.literal(offset, depth) ?? offset + 1;
    }
    return text.length;
  }
}

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

export function mask(text: string, syntax: Syntax): Masked {
  const lexer = new Lexer(text, syntax);
  const masked = { uncommented: '', code: '' };
  let done = 0;
  for (const starts = /[/#"'`]/g; starts.test(text); ) {
    const start = starts.lastIndex - 1;
    const commentEnd = lexer.comment(start);
    const end = commentEnd ?? lexer.literal(start);
    if (end === undefined) continue;
    const [before, part] = [text.slice(done, start), text.slice(start, end)];
    masked.uncommented += before + (commentEnd ? blank(part) : part);
    // A string loses its line breaks too, so that its lines start no statement.
    masked.code += before + (commentEnd ? blank(part) : '""'.padEnd(part.length).slice(0, part.length));
    starts.lastIndex = done = end;
  }
  return { uncommented: masked.uncommented + text.slice(done), code: masked.code + text.slice(done) };
}
