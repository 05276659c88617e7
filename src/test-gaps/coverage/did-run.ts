import { positionFinder } from '../../protocol/reading/positions.js';
import { groupBy } from '../../support/collections.js';
import { mask } from '../lexer.js';
import type { DidRun } from '../scan.js';
import type { Stack } from '../stacks.js';
import type { PublicSymbol } from '../symbols.js';
import { findCalledCode, linesWithCode, type SourceCode } from './called-code.js';
import type { CoveredFunction, FileCoverage } from './report.js';

/** These stand for a file's or a class's own start, and for no code that a test could call. */
const NOT_CALLED = new Set(['(empty-report)', '<static_initializer>']);

/** `no-code` has nothing for a test to call, as with a constant. `unknown` is left to the naming rule. */
type Outcome = 'ran' | 'did-not-run' | 'no-code' | 'unknown';

interface Indexed extends FileCoverage {
  functionsByLine: ReadonlyMap<number, CoveredFunction[]>;
  wasLoaded: boolean;
}

function indexed(coverage: FileCoverage): Indexed {
  const functions = coverage.functions.filter(({ name }) => !NOT_CALLED.has(name));
  const anyRan = functions.some(({ ran }) => ran) || [...coverage.lines.values()].includes(true);
  return {
    ...coverage,
    functionsByLine: groupBy(functions, ({ line }) => line),
    wasLoaded: anyRan || coverage.lines.size === 0,
  };
}

/** In JavaScript a function's first line runs on import, so its own count decides. Names repeat or are missing, so it is found by its line. */
function byFunctions(
  source: SourceCode,
  { name, kind, statements }: PublicSymbol,
  { functionsByLine }: Indexed,
): Outcome | undefined {
  if (source.stack.name !== 'node') return undefined;
  // A function in a class's decorator may run on import.
  const within = statements
    .flatMap(({ head, end }) => linesWithCode(source, { start: head, end }))
    .flatMap((line) => functionsByLine.get(line) ?? [])
    .filter((each) => kind !== 'public_method' || each.name !== '<instance_members_initializer>');
  const [first] = within;
  if (!first) return undefined;
  // Two functions can share a line.
  const named = within.filter((each) => each.name === name && each.line === first.line);
  const own = named.length && within.every(({ line }) => line === first.line) ? named : within;
  return own.some(({ ran }) => ran) ? 'ran' : 'did-not-run';
}

function byLines(source: SourceCode, { statements }: PublicSymbol, coverage: Indexed): Outcome {
  const { lines, sharesALine } = findCalledCode(source, statements);
  const counted = lines.flatMap((line) => coverage.lines.get(line) ?? []);
  if (counted.includes(true)) return 'ran';
  if (!coverage.wasLoaded && ['node', 'python'].includes(source.stack.name)) return 'did-not-run';
  if (sharesALine) return 'unknown';
  return counted.length ? 'did-not-run' : 'no-code';
}

function readSource(text: string, stack: Stack): SourceCode {
  const positionOf = positionFinder(text);
  return { code: mask(text, stack.syntax).code, stack, lineAt: (offset) => positionOf(offset).line };
}

/** No test loaded a source that the reports leave out. That matters only if it has code for a test to call. */
export function runTestForAbsent(text: string, stack: Stack, symbols: readonly PublicSymbol[]): DidRun {
  const source = readSource(text, stack);
  const hasCode = symbols.some(({ kind, statements }) => {
    if (stack.name === 'ios' || stack.name === 'android') return !/_(type|class)$/.test(kind);
    const { lines, sharesALine } = findCalledCode(source, statements);
    return lines.length > 0 || sharesALine;
  });
  const isIgnored = /\b(istanbul|[cv]8) ignore file\b/.test(text);
  return () => !hasCode || isIgnored;
}

/** Judges one source's symbols by what the reports say of that file. A symbol ran if any of them says so. */
export function runTestFor(text: string, stack: Stack, reports: readonly FileCoverage[]): DidRun {
  const source = readSource(text, stack);
  const all = reports.map(indexed);
  return (symbol) => {
    const outcomes = all.map((coverage) => byFunctions(source, symbol, coverage) ?? byLines(source, symbol, coverage));
    if (outcomes.includes('ran') || outcomes.includes('no-code')) return true;
    return outcomes.includes('unknown') ? undefined : false;
  };
}
