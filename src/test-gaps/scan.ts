import type { TestGap, TestGapSection } from '../protocol/schemas/test-gaps.js';
import { countsOf, mostSevereFirst } from '../protocol/test-gap-totals.js';
import { groupBy, memoise } from '../support/collections.js';
import { decode } from '../support/decode.js';
import { type Plan, type Source, stackOf } from './plan.js';
import { type PublicSymbol, symbolsOf, wordsOf } from './symbols.js';

/** The planned files by path. One that is missing was not there, or is too large to read. */
export type Contents = ReadonlyMap<string, Uint8Array | undefined>;

function textOf(bytes: Uint8Array | undefined): string | undefined {
  const text = bytes && decode(bytes);
  return text && !text.text.includes('\0') && !(text.fault && bytes.includes(0))
    ? text.text.replace(/\r\n?/g, '\n')
    : undefined;
}

function symbolReader(contents: Contents): (path: string) => PublicSymbol[] | undefined {
  return memoise((path: string) => {
    const [text, stack] = [textOf(contents.get(path)), stackOf(path)];
    return text === undefined || !stack ? undefined : symbolsOf(text, stack);
  });
}

/** Finds what a symbol was before the diff: in its own file, or else in one that it has left. */
function formerSelves(
  plan: Plan,
  symbolsBefore: ReturnType<typeof symbolReader>,
  symbolsNow: ReturnType<typeof symbolReader>,
): (source: Source, symbol: string) => PublicSymbol[] {
  const old = plan.before.flatMap((path) => {
    const staying = new Set(symbolsNow(path)?.map(({ symbol }) => symbol));
    return (symbolsBefore(path) ?? []).map((was) => ({
      was,
      key: `${staying.has(was.symbol) ? path : stackOf(path)?.name} ${was.symbol}`,
    }));
  });
  const byKey = groupBy(old, ({ key }) => key);
  return ({ path, stack }, symbol) =>
    (byKey.get(`${path} ${symbol}`) ?? byKey.get(`${stack.name} ${symbol}`) ?? []).map(({ was }) => was);
}

function gapFor(
  { path, stack }: Source,
  { symbol, kind, line }: PublicSymbol,
  isNew: boolean,
  tests: string[],
): TestGap {
  const usual = stack.testPaths.filter(([from]) => from.test(path)).map(([from, to]) => path.replace(from, to));
  const expectedTestPaths = [...new Set(tests.length ? tests : usual)].slice(0, 3);
  const hint = tests.length
    ? 'and none of its paired tests names it. Add a case for it.'
    : 'and its file has no paired test file. Add one that calls it.';
  const severity = isNew ? (tests.length ? 'important' : 'blocking') : 'suggestion';
  return {
    sourcePath: path,
    symbol,
    kind,
    severity,
    expectedTestPaths,
    hint: `It is ${isNew ? 'new' : 'changed'}, ${hint}`,
    line,
  };
}

/** The scanner, for a checkout and for the API alike: one report for each stack, the one with most changed sources first. */
export function scan(plan: Plan, before: Contents, after: Contents): TestGapSection[] {
  const symbolsNow = symbolReader(after);
  const formerly = formerSelves(plan, symbolReader(before), symbolsNow);
  const wordsIn = memoise((test: string) => {
    const [text, stack] = [textOf(after.get(test)), stackOf(test)];
    return text === undefined || !stack ? undefined : wordsOf(text, stack);
  });
  const changedTestsOf = groupBy(plan.changedTests, stackOf);
  // A test that comes with the diff counts for whatever it names, however it is called itself.
  const isNamedInDiff = ({ stack }: Source, { symbol }: PublicSymbol): boolean => {
    const words = symbol.split('.');
    return (changedTestsOf.get(stack) ?? []).some((test) => words.every((word) => wordsIn(test)?.has(word)));
  };

  const byStack = [
    ...groupBy(
      plan.sources.filter(({ path }) => symbolsNow(path)),
      ({ stack }) => stack,
    ),
  ].sort(([, a], [, b]) => b.length - a.length);
  return byStack.map(([stack, sources]) => {
    const read = new Set(changedTestsOf.get(stack));
    const gaps = sources.flatMap((source) => {
      const { tests } = source;
      for (const test of tests) read.add(test);
      return (symbolsNow(source.path) ?? []).flatMap((symbol) => {
        const selves = formerly(source, symbol.symbol);
        if (selves.some(({ essence }) => essence === symbol.essence)) return [];
        // A test gives a default export whatever name it likes.
        const isNamed =
          (symbol.kind === 'default_export' && tests.length > 0) ||
          tests.some((test) => wordsIn(test)?.has(symbol.name) ?? true);
        return isNamed || (symbol.name !== 'default' && isNamedInDiff(source, symbol))
          ? []
          : [gapFor(source, symbol, selves.length === 0, tests)];
      });
    });
    return {
      stack: stack.name,
      totals: { sourcesScanned: sources.length, testsScanned: read.size, ...countsOf(gaps) },
      gaps: mostSevereFirst(gaps),
    };
  });
}
