import { groupBy, memoise } from '../support/collections.js';
import { mask } from './lexer.js';
import { findStack, type Plan, type Source } from './plan.js';
import type { Stack } from './stacks.js';
import { collectWords, type PublicSymbol } from './symbols.js';
import { usageFinder } from './tested-code.js';

/** Tells whether a test names a symbol, or code that a test names uses it. `readText` gives a file as it is now. */
export function namingRule(
  plan: Plan,
  readText: (path: string) => string | undefined,
): (source: Source, symbol: PublicSymbol) => boolean {
  const readWords = memoise((test: string) => {
    const [text, stack] = [readText(test), findStack(test)];
    const masked = text === undefined || !stack ? undefined : mask(text, stack.syntax);
    return masked && { inCode: collectWords(masked.code), withStrings: collectWords(masked.uncommented) };
  });
  // Any test counts, but only for its code: among many tests, some title has almost every word.
  const testsByWord = memoise((stack: Stack) => {
    const read = plan.tests.flatMap((test) => (findStack(test) === stack && readWords(test)?.inCode) || []);
    const uses = read.flatMap((words) => [...words].map((word) => ({ word, words })));
    return groupBy(uses, ({ word }) => word);
  });
  const isNamed = ({ stack, tests }: Source, name: string, owners: string[] = []): boolean =>
    tests.some((test) => readWords(test)?.withStrings.has(name)) ||
    (testsByWord(stack).get(name) ?? []).some(({ words }) => owners.every((owner) => words.has(owner)));
  const isUsed = usageFinder([...plan.sources, ...plan.neighbours], readText, isNamed);

  return (source, symbol) => {
    const { name, kind } = symbol;
    // A test gives a default export whatever name it likes. One that is too large to read may name anything.
    if (source.tests.some((test) => kind === 'default_export' || !readWords(test))) return true;
    const owners = symbol.symbol.split('.').slice(0, -1);
    return (name !== 'default' && isNamed(source, name, owners)) || isUsed(source, symbol);
  };
}
