import { groupBy, lazy, memoise } from '../support/collections.js';
import { importsOf, moduleNameOf } from './imports.js';
import type { Masked } from './lexer.js';
import { mask } from './lexer.js';
import type { Source } from './plan.js';
import type { Stack } from './stacks.js';
import { IDENTIFIER, MODULE_EXPORTS } from './stacks.js';
import type { Statement } from './statements.js';
import { statementsIn } from './statements.js';
import type { PublicSymbol } from './symbols.js';
import { wordsOf } from './symbols.js';

/** A declaration, public or not, and the words in it. */
interface Unit {
  name: string;
  isDefaultExport: boolean;
  text: string;
}

const DECLARED = new RegExp(
  String.raw`^(?:[a-z]+\s+){0,6}?(?:(?:function\s*\*?|(?:class|const|let|var|val|def|fun|func|object|struct|enum|actor|extension)\s)\s*(?:<[^(]{0,200}?>\s*)?(?:[\w.]+\.)?(${IDENTIFIER})|(?:[\w$]+\.)*(${IDENTIFIER})\s*(?::[^=\n]{1,100})?=(?!=))`,
  'u',
);
const DEFAULT_EXPORT = new RegExp(String.raw`^(export\s+default\b|${MODULE_EXPORTS}(?![\s{]|exports\s*=))`);
const FUNCTION = /^(?:[a-z]+\s+){0,6}(?:def|fun|func)\s(?!__)/;
const TYPE = /^(?:[a-z]+\s+){0,6}(?:class|object|struct|enum|actor|extension)\s/;
const ALIAS = /\b(\w{1,200}) as (\w{1,200})/g;

/** A type's functions stand alone, so that naming the type does not vouch for them all. JavaScript's are no symbols, and stay in it. */
function unitsOf({ code, uncommented }: Masked, stack: Stack): Unit[] {
  const headOf = ({ head, end }: Statement): string => code.slice(head, Math.min(end, head + 500));
  const unitOf = (statement: Statement, parts = [statement]): Unit => {
    const [, declared, assigned] = DECLARED.exec(headOf(statement)) ?? [];
    const text = parts.map(({ start, end }) => uncommented.slice(start, end)).join('\n');
    // An export list or `__all__` names symbols without using them.
    const name = declared ?? (assigned === 'exports' || assigned === '__all__' ? '' : assigned) ?? '';
    return { name, isDefaultExport: DEFAULT_EXPORT.test(headOf(statement)), text };
  };
  return statementsIn(code, { start: 0, end: code.length }, stack.syntax.blocks).flatMap((statement) => {
    const { body } = statement;
    if (!body || stack.name === 'node' || FUNCTION.test(headOf(statement)) || !TYPE.test(headOf(statement)))
      return [unitOf(statement)];
    const members = groupBy(statementsIn(code, body, stack.syntax.blocks), (member) => FUNCTION.test(headOf(member)));
    const own = [{ ...statement, end: body.start }, ...(members.get(false) ?? [])];
    return [unitOf(statement, own), ...(members.get(true) ?? []).map((member) => unitOf(member))];
  });
}

/** The words in a source's tested code: the declarations that a test names, and all that those lead to in the same file. */
function wordsInTestedCode({ stack, tests }: Source, text: string, isNamed: (name: string) => boolean): Set<string> {
  const masked = mask(text, stack.syntax);
  const units = unitsOf(masked, stack);
  const byName = groupBy(units, ({ name }) => name);
  const reached = new Set(
    units.filter(
      ({ name, isDefaultExport }) => (isDefaultExport && tests.length > 0) || (name !== '' && isNamed(name)),
    ),
  );
  const words = new Set<string>();
  for (const unit of reached) {
    // Its own name is no use of it.
    const fresh = [...wordsOf(unit.text)].filter((word) => word !== '' && word !== unit.name && !words.has(word));
    for (const word of fresh) words.add(word);
    for (const next of fresh.flatMap((word) => byName.get(word) ?? [])) reached.add(next);
  }
  for (const [, original = '', alias = ''] of masked.code.matchAll(ALIAS)) if (words.has(alias)) words.add(original);
  return words;
}

/** Tells whether tested code uses a symbol, in its own file or in one that imports it. Files are read as they are needed. */
export function usageTest(
  sources: readonly Source[],
  textOf: (path: string) => string | undefined,
  namedByTestsOf: (source: Source) => (name: string) => boolean,
): (source: Source, symbol: PublicSymbol) => boolean {
  const testedWords = memoise((source: Source) =>
    wordsInTestedCode(source, textOf(source.path) ?? '', namedByTestsOf(source)),
  );
  const importers = lazy(() =>
    groupBy(
      sources.flatMap((source) =>
        [...new Set(importsOf(source, textOf(source.path) ?? ''))].map((name) => ({
          source,
          key: `${source.stack.name} ${name}`,
        })),
      ),
      ({ key }) => key,
    ),
  );
  const wordsOfImporters = memoise(
    (key: string) =>
      new Set(
        importers()
          .get(key)
          ?.flatMap(({ source }) => [...testedWords(source)]),
      ),
  );

  return (source, { name, kind }) => {
    const text = textOf(source.path) ?? '';
    if (text.indexOf(name) !== text.lastIndexOf(name) && testedWords(source).has(name)) return true;
    const words = wordsOfImporters(`${source.stack.name} ${moduleNameOf(source.path, source.stack)}`);
    // An importer gives a default export whatever name it likes.
    return kind === 'default_export' ? words.size > 0 : words.has(name);
  };
}
