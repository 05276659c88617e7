import { posix } from 'node:path';
import { groupBy, lazy, memoise } from '../support/collections.js';
import { type Masked, mask } from './lexer.js';
import type { Source } from './plan.js';
import { IDENTIFIER, MODULE_EXPORTS, type Stack } from './stacks.js';
import { opening, type Statement, splitStatements } from './statements.js';
import { collectWords, type PublicSymbol } from './symbols.js';

/** A declaration, public or not, and the words in it. */
interface Unit {
  name: string;
  isDefaultExport: boolean;
  text: string;
}

const DECLARED = new RegExp(
  String.raw`^(?:[a-z]+\s+){0,6}?(?:(?:function\s*\*?|(?:class|const|let|var|val|def|fun|func|object|struct|enum|actor|extension|interface|protocol)\s(?!(?:class|func|var|interface)\s))\s*(?:<[^(]{0,200}?>\s*)?(?:[\w.]+\.)?(${IDENTIFIER})|(?:[\w$]+\.)*(${IDENTIFIER})\s*(?::[^=\n]{1,100})?=(?!=))`,
  'u',
);
const DEFAULT_EXPORT = new RegExp(String.raw`^(export\s+default\b|${MODULE_EXPORTS}(?![\s{]|exports\s*=))`);
const FUNCTION = /^(?:[a-z]+\s+){0,6}(?:(?:def|fun|func)\s(?!__|interface\s)|var\s[^={]+\{)/;
const TYPE = /^(?:[a-z]+\s+){0,6}(?:class|object|struct|enum|actor|extension|interface|protocol)\s/;
const DEEPEST_NESTING = 6;
const ALIAS = /\b(\w{1,200}) as (\w{1,200})/g;

/**
 * A type's functions and inner types stand alone, so that naming the type does not vouch for them all, and their
 * declarations are no use of them. JavaScript's stay in their class, which the naming rule judges whole.
 */
function splitIntoUnits(masked: Masked, stack: Stack, statement: Statement, owners: string[] = []): Unit[] {
  const head = opening(masked.code, statement);
  const [, declared, assigned = ''] = DECLARED.exec(head) ?? [];
  // An export list or `__all__` names symbols without using them.
  const ownName = declared ?? (assigned === 'exports' || assigned === '__all__' ? '' : assigned);
  const name = (/^(\w+\s+)?companion\b/.test(head) && owners.at(-1)) || ownName;
  const isType = stack.name !== 'node' && TYPE.test(head) && !FUNCTION.test(head) && owners.length < DEEPEST_NESTING;
  const body = isType ? statement.body : undefined;
  const standsAlone = (member: Statement): boolean =>
    [FUNCTION, TYPE].some((kind) => kind.test(opening(masked.code, member)));
  const members = groupBy(body ? splitStatements(masked.code, body, stack.syntax.blocks) : [], standsAlone);
  const own = [{ start: statement.start, end: body?.start ?? statement.end }, ...(members.get(false) ?? [])];
  const text = own.map(({ start, end }) => masked.uncommented.slice(start, end)).join('\n');
  const inner = members.get(true)?.flatMap((member) => splitIntoUnits(masked, stack, member, [...owners, name])) ?? [];
  return [{ name, isDefaultExport: DEFAULT_EXPORT.test(head), text }, ...inner];
}

/** The words in a source's tested code: the declarations that a test names, and all that those lead to in the same file. */
function wordsInTestedCode({ stack, tests }: Source, text: string, isNamed: (name: string) => boolean): Set<string> {
  const masked = mask(text, stack.syntax);
  const statements = splitStatements(masked.code, { start: 0, end: text.length }, stack.syntax.blocks);
  const units = statements.flatMap((statement) => splitIntoUnits(masked, stack, statement));
  const byName = groupBy(units, ({ name }) => name);
  const reached = new Set(
    units.filter(
      ({ name, isDefaultExport }) => (isDefaultExport && tests.length > 0) || (name !== '' && isNamed(name)),
    ),
  );
  const words = new Set<string>();
  for (const unit of reached) {
    // Its own name is no use of it.
    const fresh = [...collectWords(unit.text)].filter((word) => word !== '' && word !== unit.name && !words.has(word));
    for (const word of fresh) words.add(word);
    for (const next of fresh.flatMap((word) => byName.get(word) ?? [])) reached.add(next);
  }
  for (const [, original = '', alias = ''] of masked.code.matchAll(ALIAS)) if (words.has(alias)) words.add(original);
  return words;
}

const JS_IMPORT = /\b(?:from|import|require)\s{0,20}\(?\s{0,20}["']([^"'\n]{1,300})["']/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]{0,5000}\)|.*)/gm;

/** Swift and Kotlin see the other files of a module without importing them. */
const WHOLE_MODULE = '*';

/** The last part of what a file is imported as. Aliases make the rest unreliable. */
function moduleNameOf(path: string, stack: Stack): string {
  if (stack.name !== 'node' && stack.name !== 'python') return WHOLE_MODULE;
  return posix.basename(path.replace(/\.([cm]?[jt]sx?|py)$/, '').replace(/(^|\/)(index|__init__)$/, ''));
}

/** The module names of everything that a source imports. */
function listImports({ path, stack }: Source, text: string): string[] {
  if (stack.name === 'node')
    return [...text.matchAll(JS_IMPORT)].map(([, target = '']) =>
      moduleNameOf(
        target.startsWith('.') ? posix.join(posix.dirname(path), target).replace(/^\.\/?$/, '') : target,
        stack,
      ),
    );
  if (stack.name !== 'python') return [WHOLE_MODULE];
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from = '', names = '']) => [
    /^\.+$/.test(from)
      ? posix.basename(posix.join(posix.dirname(path), '../'.repeat(from.length - 1)))
      : (from.split('.').at(-1) ?? ''),
    ...(names.match(/\w+/g) ?? []),
  ]);
}

/** Tells whether tested code uses a symbol, in its own file or in one that imports it. Files are read as they are needed. */
export function usageFinder(
  sources: readonly Source[],
  readText: (path: string) => string | undefined,
  isNamed: (source: Source, name: string) => boolean,
): (source: Source, symbol: PublicSymbol) => boolean {
  const testedWords = memoise((source: Source) =>
    wordsInTestedCode(source, readText(source.path) ?? '', (name) => isNamed(source, name)),
  );
  const importers = lazy(() => {
    const imports = sources.flatMap((source) =>
      [...new Set(listImports(source, readText(source.path) ?? ''))].map((name) => ({ source, name })),
    );
    return groupBy(imports, ({ source, name }) => `${source.stack.name} ${name}`);
  });
  const wordsOfImporters = memoise((key: string) => {
    const found = importers().get(key) ?? [];
    return new Set(found.flatMap(({ source }) => [...testedWords(source)]));
  });

  return (source, { name, kind }) => {
    const text = readText(source.path) ?? '';
    if (text.indexOf(name) !== text.lastIndexOf(name) && testedWords(source).has(name)) return true;
    const words = wordsOfImporters(`${source.stack.name} ${moduleNameOf(source.path, source.stack)}`);
    // An importer gives a default export whatever name it likes.
    return kind === 'default_export' ? words.size > 0 : words.has(name);
  };
}
