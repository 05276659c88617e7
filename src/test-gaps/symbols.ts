import { positionFinder } from '../protocol/reading/positions.js';
import { sha256 } from '../support/canonical.js';
import { groupBy, memoise, uniqueBy } from '../support/collections.js';
import { listedExports, pythonAll } from './export-lists.js';
import { type Masked, mask } from './lexer.js';
import {
  COMPILED,
  FAKE_OR_WIRING,
  GENERATED,
  JS_CLASS,
  JS_METHOD,
  LOCAL_DECLARATION,
  type Stack,
  type SymbolRule,
} from './stacks.js';
import { opening, type Statement, splitStatements } from './statements.js';

export interface PublicSymbol {
  /** With its type, for a member: `Cart.total`. */
  symbol: string;
  /** What a test would call it. */
  name: string;
  kind: string;
  needsCoverage?: boolean;
  line: number;
  /** Its declarations: several for overloads. */
  statements: Statement[];
  /** A hash of its text without comments, spacing and its own name, to tell whether it has changed. A type's leaves out the members that count on their own. */
  essence: string;
}

interface Declared extends Pick<PublicSymbol, 'symbol' | 'name' | 'kind' | 'needsCoverage'> {
  statement: Statement;
  members?: Statement[];
  /** The name in its declaration, where it is exported under another. */
  local?: string;
}

const LONGEST_CODE_LINE = 2000;
const MOST_OVERLOADS = 20;

function matchRule(code: string, statement: Statement, rules: SymbolRule[]): [rule?: SymbolRule, name?: string] {
  if (FAKE_OR_WIRING.test(code.slice(statement.start, statement.body?.start ?? statement.end))) return [];
  const [head, annotations] = [opening(code, statement), code.slice(statement.start, statement.head)];
  const rule = rules.find(({ pattern, annotation }) => pattern.test(head) && (annotation?.test(annotations) ?? true));
  return [rule, rule?.pattern.exec(head)?.groups?.name];
}

function findDeclared(
  code: string,
  statements: Statement[],
  rules: SymbolRule[],
  stack: Stack,
  owner?: string,
): Declared[] {
  return statements.flatMap((statement) => {
    const [rule, declared] = matchRule(code, statement, rules);
    if (!rule || !declared) return [];
    const { kind, needsCoverage } = rule;
    const inside = rule.members && statement.body ? splitStatements(code, statement.body, stack.syntax.blocks) : [];
    const symbol = owner ? `${owner}.${declared}` : declared;
    const members = findDeclared(code, inside, rule.members ?? [], stack, rule.isNameless ? owner : symbol);
    const name = (kind === 'public_init' && owner?.split('.').at(-1)) || declared;
    const apart = members.filter((member) => !member.needsCoverage).map((member) => member.statement);
    return kind ? [{ symbol, name, kind, needsCoverage, statement, members: apart }, ...members] : members;
  });
}

/** A listed name counts only if it is a function, class or constant of this file: not a type, and not an import. */
function findListed(masked: Masked, statements: Statement[]): Declared[] {
  const isImport = (statement: Statement): boolean => /^[^=]*=\s*require\s*\(/.test(opening(masked.code, statement));
  const locals = groupBy(
    statements,
    (statement) => LOCAL_DECLARATION.exec(opening(masked.code, statement))?.groups?.name,
  );
  const listed = uniqueBy(
    statements.flatMap((statement) => listedExports(masked, statement, (name) => locals.has(name))),
    ({ name }) => name,
  );
  const declarationsOf = memoise((local: string) =>
    (locals.get(local) ?? []).filter((each) => !isImport(each)).slice(-MOST_OVERLOADS),
  );
  return listed.flatMap(({ local, name, kind, inline }) =>
    (inline ? [inline] : declarationsOf(local)).map((statement) => ({ symbol: name, name, kind, statement, local })),
  );
}

/** A class may be exported in any way, and under many names. Its methods go by the first. */
function withMethods(code: string, exported: Declared[], stack: Stack): Declared[] {
  const methods = uniqueBy(exported, ({ statement }) => statement).flatMap(({ symbol, statement }) => {
    const body = JS_CLASS.test(opening(code, statement)) && statement.body;
    return body ? findDeclared(code, splitStatements(code, body, 'braces'), [JS_METHOD], stack, symbol) : [];
  });
  return [...exported, ...methods];
}

/** A longer word that holds it stays. */
function withoutWord(word: string, text: string): string {
  const parts = text.split(word);
  const isInsideAWord = (n: number): boolean => /[\w$]/.test(`${parts[n]?.slice(-1)}${parts[n + 1]?.charAt(0)}`);
  return parts.map((part, n) => (n < parts.length - 1 && isInsideAWord(n) ? part + word : part)).join('');
}

function hashEssence({ uncommented }: Masked, { statement, members = [], name, local = name }: Declared): string {
  const ends = [...members.map(({ start }) => start), statement.end];
  const text = [statement.start, ...members.map(({ end }) => end)]
    .map((start, n) => uncommented.slice(start, ends[n]))
    .join('');
  // What a formatter may change makes no difference.
  return sha256(
    withoutWord(local, text)
      .replace(/[\s;]+/g, '')
      .replaceAll("'", '"')
      .replace(/,(?=[)\]}])/g, ''),
  );
}

function isMachineMade(text: string, { code }: Masked): boolean {
  const header = text.slice(0, Math.min(2000, Math.max(0, code.search(/[^\s"]/))));
  return (
    GENERATED.test(header) ||
    COMPILED.test(text) ||
    code
      .split('\n')
      .some((line) => line.length > LONGEST_CODE_LINE && line.replace(/[\s",\d]+/g, '').length > LONGEST_CODE_LINE)
  );
}

/** The public symbols of a source file, or undefined if it is generated or minified. Overloads are one symbol. */
export function findSymbols(text: string, stack: Stack): PublicSymbol[] | undefined {
  const masked = mask(text, stack.syntax);
  if (isMachineMade(text, masked)) return undefined;
  const statements = splitStatements(masked.code, { start: 0, end: text.length }, stack.syntax.blocks);
  const all = stack.name === 'python' ? pythonAll(masked, statements) : undefined;
  const own = findDeclared(masked.code, statements, stack.symbols, stack);
  const declared =
    stack.name === 'node' ? withMethods(masked.code, [...own, ...findListed(masked, statements)], stack) : own;
  const isPublic = ({ symbol }: Declared): boolean =>
    !symbol.startsWith('_') && (all?.has(symbol.split('.')[0] ?? '') ?? true);
  // One declaration may be exported under many names.
  const essences = new Map<Statement, string>();
  const essenceOnce = (each: Declared): string => {
    const essence = essences.get(each.statement) ?? hashEssence(masked, each);
    essences.set(each.statement, essence);
    return essence;
  };
  const positionOf = positionFinder(text);
  return [...groupBy(declared.filter(isPublic), ({ symbol }) => symbol).values()].map((overloads) => {
    const [{ symbol, name, kind, needsCoverage, statement }] = overloads;
    const [{ line }, essence] = [positionOf(statement.head), overloads.map(essenceOnce).join()];
    return { symbol, name, kind, needsCoverage, line, essence, statements: overloads.map((each) => each.statement) };
  });
}

/** In a string, `$name` names `name`. */
export function collectWords(uncommented: string): Set<string> {
  const words = new Set(uncommented.match(/[\p{L}\p{N}_$]{1,200}/gu));
  return new Set([...words].flatMap((word) => [word, ...word.split('$')]));
}
