import type { Stack } from '../stacks.js';
import { type Range, type Statement, splitStatements } from '../statements.js';

/** A source file without its comments and strings. */
export interface SourceCode {
  code: string;
  stack: Stack;
  lineAt: (offset: number) => number;
}

/** The code of a symbol that runs only when something calls it. */
interface CalledCode {
  /** The lines that hold nothing else. */
  lines: number[];
  /** Some of it shares a line with code that runs on import, so line counts say nothing of it. */
  sharesALine: boolean;
}

const NONE: CalledCode = { lines: [], sharesALine: false };
const DEEPEST_NESTING = 10;
const JS_FUNCTION = /=>|\bfunction\b|\)\s*(?::[^{};=]{1,200})?\{/;

function together(parts: readonly CalledCode[]): CalledCode {
  return { lines: parts.flatMap(({ lines }) => lines), sharesALine: parts.some(({ sharesALine }) => sharesALine) };
}

/** The lines of a range that hold more than brackets. Some tools count any other line as run. */
export function linesWithCode({ code, lineAt }: SourceCode, { start, end }: Range): number[] {
  return [...code.slice(start, end).matchAll(/[^\s()[\]{};,][^\n]*/g)].map(({ index }) => lineAt(start + index));
}

function inPython(source: SourceCode, { head, body, end }: Statement, depth: number): CalledCode {
  const { code } = source;
  if (/^(async\s+)?def\s/.test(code.slice(head, head + 20))) {
    if (body) return { lines: linesWithCode(source, body), sharesALine: false };
    return { lines: [], sharesALine: !/:\s*(\.\.\.|pass|"")$/.test(code.slice(head, end).trimEnd().slice(-100)) };
  }
  const inside = body && depth < DEEPEST_NESTING ? splitStatements(code, body, 'indentation') : [];
  return together(inside.map((statement) => inPython(source, statement, depth + 1)));
}

function inJavaScript(source: SourceCode, { head, body, end }: Statement, depth: number): CalledCode {
  const { code, lineAt } = source;
  const text = code.slice(head, end);
  if (body && depth === 0 && /^[^({]{0,200}\bclass\b/.test(text))
    return together(splitStatements(code, body, 'braces').map((member) => inJavaScript(source, member, 1)));
  const found = JS_FUNCTION.exec(text);
  if (!found) return NONE;
  // A declared function's signature may take several lines. A wrapped one, as in `memoise(() => {`, has no body of its own here.
  const opening =
    body && /^[^=]*$|=>\s*$|\bfunction\b/.test(code.slice(head, body.start - 1).replace(/\(.*\)/s, ''))
      ? body.start - 1
      : head + found.index;
  const lines = linesWithCode(source, { start: opening, end }).filter((line) => line > lineAt(opening));
  return { lines, sharesALine: lines.length === 0 };
}

export function findCalledCode(source: SourceCode, statements: readonly Statement[]): CalledCode {
  const inStatement = (statement: Statement): CalledCode => {
    if (source.stack.name === 'python') return inPython(source, statement, 0);
    if (source.stack.name === 'node') return inJavaScript(source, statement, 0);
    // Compiled code runs nothing on import.
    return { lines: linesWithCode(source, statement), sharesALine: false };
  };
  return together(statements.map(inStatement));
}
