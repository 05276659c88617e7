import type { TestGap, TestGapSection } from '../protocol/schemas/test-gaps.js';
import { countGaps, mostSevereFirst } from '../protocol/test-gaps.js';
import { groupBy, lazy, memoise } from '../support/collections.js';
import { decode } from '../support/decode.js';
import { namingRule } from './naming-rule.js';
import { findStack, type Plan, type Source } from './plan.js';
import { findSymbols, type PublicSymbol } from './symbols.js';

/** The planned files by path. One that is missing was not there, or is too large to read. */
export type Contents = ReadonlyMap<string, Uint8Array | undefined>;

/** Whether the tests ran a symbol, or there is nothing in it to run. Undefined where the reports cannot tell. */
export type DidRun = (symbol: PublicSymbol) => boolean | undefined;

/** Undefined for a source that no coverage report can speak of. */
export type Coverage = (source: Source, text: string, symbols: readonly PublicSymbol[]) => DidRun | undefined;

function decodeSource(bytes: Uint8Array | undefined): string | undefined {
  if (!bytes) return undefined;
  const { text, fault } = decode(bytes);
  const isBinary = text.includes('\0') || (fault && bytes.includes(0));
  return isBinary ? undefined : text.replace(/\r\n?/g, '\n');
}

type SymbolReader = (path: string) => PublicSymbol[] | undefined;

function symbolReader(read: (path: string) => string | undefined): SymbolReader {
  return memoise((path: string) => {
    const [text, stack] = [read(path), findStack(path)];
    return text === undefined || !stack ? undefined : findSymbols(text, stack);
  });
}

type Age = 'new' | 'changed' | 'renamed' | 'unchanged';

/** Compares a symbol with what it was before the diff: in its own file, in one that it has left, or under a name that is gone. */
function ageFinder(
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
      stack: findStack(path)?.name,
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

function rateGap({ tests }: Source, age: Age, rule: 'coverage' | 'naming'): Pick<TestGap, 'severity' | 'hint'> {
  if (rule === 'naming')
    return { severity: 'important', hint: 'It is new, and no test names it (naming rule). Add a case for it.' };
  const hint = `It is ${age}, and none of it ran in the tests (coverage). Add a case that calls it.`;
  if (age !== 'new') return { severity: 'suggestion', hint };
  return { severity: tests.length ? 'important' : 'blocking', hint };
}

function toGap(source: Source, { symbol, kind, line }: PublicSymbol, age: Age, rule: 'coverage' | 'naming'): TestGap {
  const { path, stack, tests } = source;
  const usual = stack.testPaths.filter(([from]) => from.test(path)).map(([from, to]) => path.replace(from, to));
  const expectedTestPaths = [...new Set(tests.length ? tests : usual)].slice(0, 3);
  const { severity, hint } = rateGap(source, age, rule);
  return { sourcePath: path, symbol, kind, severity, expectedTestPaths, hint, line };
}

/** The scanner, for a checkout and for the API alike: one report for each stack, the one with most changed sources first. */
export function scan(plan: Plan, before: Contents, after: Contents, coverage?: Coverage): TestGapSection[] {
  const textNow = memoise((path: string) => decodeSource(after.get(path)));
  const symbolsNow = symbolReader(textNow);
  const symbolsBefore = symbolReader((path) => decodeSource(before.get(path)));
  const ageOf = ageFinder(plan, symbolsBefore, symbolsNow);
  const seemsTested = namingRule(plan, textNow);

  const findGaps = (source: Source): TestGap[] => {
    const symbols = symbolsNow(source.path) ?? [];
    const didRun = lazy(() => coverage?.(source, textNow(source.path) ?? '', symbols));
    const unrun = new Map<string, Age>();
    return symbols.flatMap((symbol) => {
      const age = ageOf(source, symbol);
      const ran = age === 'unchanged' || didRun()?.(symbol);
      if (ran === undefined) {
        const isGap = age === 'new' && !symbol.needsCoverage && !seemsTested(source, symbol);
        return isGap ? toGap(source, symbol, age, 'naming') : [];
      }
      // Where a whole class is a gap, its members that only coverage can judge are not listed again.
      if (ran || (symbol.needsCoverage && unrun.get(symbol.symbol.split('.')[0] ?? '') === age)) return [];
      unrun.set(symbol.symbol, age);
      return toGap(source, symbol, age, 'coverage');
    });
  };

  const byStack = groupBy(
    plan.sources.filter(({ path }) => symbolsNow(path)),
    ({ stack }) => stack,
  );
  return [...byStack]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([stack, sources]) => {
      const tests = plan.tests.filter((test) => after.has(test) && findStack(test) === stack);
      const gaps = sources.flatMap(findGaps);
      return {
        stack: stack.name,
        totals: { sourcesScanned: sources.length, testsScanned: tests.length, ...countGaps(gaps) },
        gaps: mostSevereFirst(gaps),
      };
    });
}
