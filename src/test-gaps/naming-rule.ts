import { groupBy, memoise } from '../support/collections.js';
import { mask } from './lexer.js';
import type { Plan, Source } from './plan.js';
import { stackOf } from './plan.js';
import type { Stack } from './stacks.js';
import type { PublicSymbol } from './symbols.js';
import { wordsOf } from './symbols.js';
import { usageTest } from './tested-code.js';

/** `used` is named by no test, but used by code that one names. */
export type Naming = 'named' | 'used' | 'unnamed';

/** Judges symbols by the words in their tests. `textOf` gives a file as it is now, if it could be read. */
export function namingRule(
  plan: Plan,
  textOf: (path: string) => string | undefined,
): (source: Source, symbol: PublicSymbol) => Naming {
  const wordsIn = memoise((test: string) => {
    const [text, stack] = [textOf(test), stackOf(test)];
    return text === undefined || !stack ? undefined : wordsOf(mask(text, stack.syntax).uncommented);
  });
  // A test that comes with the diff counts for whatever it names, however it is called itself.
  const changedTestsByWord = memoise((stack: Stack) =>
    groupBy(
      plan.changedTests
        .filter((test) => stackOf(test) === stack)
        .flatMap((test) => [...(wordsIn(test) ?? [])].map((word) => ({ word, test }))),
      ({ word }) => word,
    ),
  );
  const isNamedInDiff = ({ stack }: Source, { symbol, name }: PublicSymbol): boolean =>
    name !== 'default' &&
    (changedTestsByWord(stack).get(name) ?? []).some(({ test }) =>
      symbol.split('.').every((word) => wordsIn(test)?.has(word)),
    );
  const isUsed = usageTest(
    [...plan.sources, ...plan.neighbours],
    textOf,
    ({ stack, tests }) =>
      (name) =>
        changedTestsByWord(stack).has(name) || tests.some((test) => wordsIn(test)?.has(name)),
  );

  return (source, symbol) => {
    const { tests } = source;
    // A test gives a default export whatever name it likes.
    if (symbol.kind === 'default_export' && tests.length > 0) return 'named';
    if (tests.some((test) => wordsIn(test)?.has(symbol.name) ?? true) || isNamedInDiff(source, symbol)) return 'named';
    return isUsed(source, symbol) ? 'used' : 'unnamed';
  };
}
