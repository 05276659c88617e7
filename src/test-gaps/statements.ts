import type { Syntax } from './stacks.js';

export interface Range {
  start: number;
  end: number;
}

export interface Statement extends Range {
  /** Where it starts after its annotations or decorators. */
  head: number;
  /** What lies inside it. */
  body?: Range;
}

const OPENING = '([{';
const CLOSING = ')]}';
const BRACKETS = new Set(OPENING + CLOSING);

/** Past any annotations, such as `@Suppress("x") @Composable`. */
function afterAnnotations(code: string, start: number): number {
  const annotation = /@[\w.:]+(?:\((?:[^()]|\((?:[^()]|\([^()]{0,500}\)){0,500}\)){0,2000}\))?\s*/y;
  let head = start;
  for (annotation.lastIndex = start; annotation.test(code); ) head = annotation.lastIndex;
  return head;
}

/** Whether the line at `start` goes on with the statement before, which ended in the two characters `last`. `String?` and `n++` end one. */
function continues(code: string, start: number, last: string): boolean {
  // What follows a finished declaration is no part of it: `(async () => {})()`, or `*items() {}` in a class.
  if (/[;}]$/.test(last) && /^([([*]|constructor\b)/.test(code.slice(start, start + 12))) return false;
  return (
    /([=,.:&|<\\]|[^+]\+|\s\?)$/.test(last) ||
    !/^(?!(where|extends|implements|by)\s|(@Inject\s+|(private|internal)\s+)?constructor\b)[\p{L}_$@#]/u.test(
      code.slice(start, start + 30),
    )
  );
}

class StatementReader {
  private readonly statements: Statement[] = [];
  /** How many brackets are open. */
  private depth = 0;
  /** Where the last character was read. Undefined counts as after a semicolon. */
  private lastOffset?: number;
  private indentation?: number;

  constructor(
    private readonly code: string,
    private readonly range: Range,
    private readonly blocks: Syntax['blocks'],
  ) {}

  read(): Statement[] {
    const { code, range } = this;
    let [lineStart, mayStart] = [range.start, true];
    for (let offset = range.start; offset < range.end; offset++) {
      const character = code.charAt(offset);
      if (character === '\n') [lineStart, mayStart] = [offset + 1, true];
      if (character <= ' ') continue;
      if (offset === lineStart) this.recoverAtExport(offset);
      const head = mayStart && this.depth === 0 ? this.startOrContinue(offset, lineStart) : offset;
      mayStart = character === ';' && this.blocks === 'braces';
      if (head > offset) offset = head - 1;
      else this.take(character, offset);
    }
    return this.statements;
  }

  /** A bracket that the lexer got wrong must not hide the rest of a file: an `export` at the margin is never nested. */
  private recoverAtExport(offset: number): void {
    if (this.depth === 0 || this.range.start > 0 || !this.code.startsWith('export ', offset)) return;
    const head = this.statements.at(-1)?.head ?? 0;
    if (!/^(export )?(declare |namespace |module )/.test(this.code.slice(head, head + 20)))
      [this.depth, this.lastOffset] = [0, undefined];
  }

  /** Returns where to read on, which is past the annotations of a new statement. */
  private startOrContinue(offset: number, lineStart: number): number {
    const { code, lastOffset } = this;
    const last = lastOffset === undefined ? ';' : code.charAt(lastOffset - 1) + code.charAt(lastOffset);
    const { end } = this.range;
    const current = this.statements.at(-1);
    const isIndented = this.blocks === 'indentation';
    this.indentation ??= offset - lineStart;
    const isInside = isIndented
      ? offset - lineStart > this.indentation || last.endsWith('\\')
      : continues(code, offset, last);
    if (current && isInside) {
      if (isIndented) current.body ??= { start: lineStart, end };
      return offset;
    }
    if (current) current.end = offset;
    const head = Math.min(end, afterAnnotations(code, offset));
    this.statements.push({ start: offset, head, end });
    return head;
  }

  /** Counts brackets. The outermost braces hold a statement's body. */
  private take(character: string, offset: number): void {
    this.lastOffset = offset;
    if (!BRACKETS.has(character)) return;
    if (CLOSING.includes(character)) this.depth = Math.max(0, this.depth - 1);
    const current = this.depth === 0 && this.blocks === 'braces' ? this.statements.at(-1) : undefined;
    if (current && character === '{') current.body = { start: offset + 1, end: this.range.end };
    if (current?.body && character === '}') current.body.end = offset;
    if (OPENING.includes(character)) this.depth++;
  }
}

/** The start of a statement, with runs of spaces as one. Patterns see no more of it, however long its line. */
export function opening(code: string, { head, end }: Statement): string {
  return code.slice(head, end).replace(/ {2,}/g, ' ').slice(0, 500);
}

/**
 * The statements directly in a range of masked code. With braces, one starts on a line or after a semicolon outside all
 * brackets. With indentation, it starts on a line that is indented no deeper than the first.
 */
export function splitStatements(code: string, range: Range, blocks: Syntax['blocks']): Statement[] {
  return new StatementReader(code, range, blocks).read().map((statement) => ({
    ...statement,
    body: statement.body && { start: statement.body.start, end: Math.min(statement.body.end, statement.end) },
  }));
}
