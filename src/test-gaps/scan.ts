import type { Severity, TestGap, TestGapSection } from '../protocol/schemas/test-gaps.js';
import { countGaps, mostSevereFirst } from '../protocol/test-gaps.js';
import { groupBy, lazy, memoise } from '../support/collections.js';
import { decode } from '../support/decode.js';
import { namingRule } from './naming-rule.js';
import { type Plan, type Source, stackOf } from './plan.js';
import { type PublicSymbol, symbolsOf } from './symbols.js';

/** The planned files by path. One that is missing was not there, or is too large to read. */
export type Contents = ReadonlyMap<string, Uint8Array | undefined>;

/** Whether the tests ran a symbol, or there is nothing in it to run. Undefined where the reports cannot tell. */
export type RunTest = (symbol: PublicSymbol) => boolean | undefined;

/** Undefined for a source that no coverage report lists. */
export type Coverage = (source: Source, text: string) => RunTest | undefined;

function textOf(bytes: Uint8Array | undefined): string | undefined {
  const text = bytes && decode(bytes);
  return text && !text.text.includes('\0') && !(text.fault && bytes.includes(0))
    ? text.text.replace(/\r\n?/g, '\n')
    : undefined;
}

type SymbolReader = (path: string) => PublicSymbol[] | undefined;

function symbolReader(read: (path: string) => string | undefined): SymbolReader {
  return memoise((path: string) => {
    const [text, stack] = [read(path), stackOf(path)];
    return text === undefined || !stack ? undefined : symbolsOf(text, stack);
  });
}

type Age = 'new' | 'changed' | 'renamed' | 'unchanged';

/** Compares a symbol with what it was before the diff: in its own file, in one that it has left, or under a name that is gone. */
function ageTest(
  plan: Plan,
  symbolsBefore: SymbolReader,
  symbolsNow: SymbolReader,
): (source: Source, symbol: PublicSymbol) => Age {
  const old = plan.before.flatMap((path) => {
    const staying = new Set(symbolsNow(path)?.map(({ symbol }) => symbol));
    return (symbolsBefore(path) ?? []).map((was) => ({
      was,
      stays: staying.has(was.symbol),
      path,
      stack: stackOf(path)?.name,
    }));
  });
  const byKey = groupBy(old, ({ was, stays, path, stack }) => `${stays ? path : stack} ${was.symbol}`);
  const gone = new Set(old.filter(({ stays }) => !stays).map(({ was, stack }) => `${stack} ${was.essence}`));
  return ({ path, stack }, { symbol, essence }) => {
    const selves = byKey.get(`${path} ${symbol}`) ?? byKey.get(`${stack.name} ${symbol}`);
    if (selves) return selves.some(({ was }) => was.essence === essence) ? 'unchanged' : 'changed';
    return gone.has(`${stack.name} ${essence}`) ? 'renamed' : 'new';
  };
}

/** Why a symbol is a gap, and by which rule. */
const HINTS = {
  'did-not-run': 'and none of it ran in the tests (coverage). Add a case that calls it.',
  used: 'and no test names it, though tested code uses it (naming rule). Check that a case reaches it.',
  unnamed: 'and none of its paired tests names it (naming rule). Add a case for it.',
  'no-tests': 'and its file has no paired test file (naming rule). Add one that calls it.',
};

type Reason = keyof typeof HINTS;

function severityOf({ tests }: Source, age: Age, reason: Reason): Severity {
  if (age !== 'new' || reason === 'used') return 'suggestion';
  return tests.length ? 'important' : 'blocking';
}

function gapFor(source: Source, { symbol, kind, line }: PublicSymbol, age: Age, reason: Reason): TestGap {
  const { path, stack, tests } = source;
  const usual = stack.testPaths.filter(([from]) => from.test(path)).map(([from, to]) => path.replace(from, to));
  return {
    sourcePath: path,
    symbol,
    kind,
    severity: severityOf(source, age, reason),
    expectedTestPaths: [...new Set(tests.length ? tests : usual)].slice(0, 3),
    hint: `It is ${age}, ${HINTS[reason]}`,
    line,
  };
}

/** The scanner, for a checkout and for the API alike: one report for each stack, the one with most changed sources first. */
export function scan(plan: Plan, before: Contents, after: Contents, coverage?: Coverage): TestGapSection[] {
  const textNow = memoise((path: string) => textOf(after.get(path)));
  const symbolsNow = symbolReader(textNow);
  const ageOf = ageTest(
    plan,
    symbolReader((path) => textOf(before.get(path))),
    symbolsNow,
  );
  const namingOf = namingRule(plan, textNow);

  const reasonFor = (source: Source, symbol: PublicSymbol, ran: boolean | undefined): Reason | undefined => {
    if (ran !== undefined) return ran ? undefined : 'did-not-run';
    const naming = namingOf(source, symbol);
    if (naming === 'named') return undefined;
    return naming === 'unnamed' && source.tests.length === 0 ? 'no-tests' : naming;
  };
  const gapsIn = (source: Source): TestGap[] => {
    const runTest = lazy(() => coverage?.(source, textNow(source.path) ?? ''));
    return (symbolsNow(source.path) ?? []).flatMap((symbol) => {
      const age = ageOf(source, symbol);
      const reason = age === 'unchanged' ? undefined : reasonFor(source, symbol, runTest()?.(symbol));
      return reason ? [gapFor(source, symbol, age, reason)] : [];
    });
  };

  const byStack = groupBy(
    plan.sources.filter(({ path }) => symbolsNow(path)),
    ({ stack }) => stack,
  );
  return [...byStack]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([stack, sources]) => {
      const tests = new Set([
        ...plan.changedTests.filter((test) => stackOf(test) === stack),
        ...sources.flatMap((source) => source.tests),
      ]);
      const gaps = sources.flatMap(gapsIn);
      return {
        stack: stack.name,
        totals: { sourcesScanned: sources.length, testsScanned: tests.size, ...countGaps(gaps) },
        gaps: mostSevereFirst(gaps),
      };
    });
}
