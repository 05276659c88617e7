import { positionFinder } from '../protocol/reading/positions.js';
import { sha256 } from '../support/canonical.js';
import { groupBy, memoise, uniqueBy } from '../support/collections.js';
import { listedExports, pythonAll } from './export-lists.js';
import { type Masked, mask } from './lexer.js';
import { COMPILED, GENERATED, LOCAL_DECLARATION, type Stack, type SymbolRule } from './stacks.js';
import { type Statement, statementsIn } from './statements.js';

export interface PublicSymbol {
  /** With its type, for a member: `Cart.total`. */
  symbol: string;
  /** What a test would call it. */
  name: string;
  kind: string;
  line: number;
  /** Its declarations: several for overloads. */
  statements: Statement[];
  /** A hash of its text without comments, spacing and its own name, to tell whether it has changed. A type's leaves out the members that count on their own. */
  essence: string;
}

interface Declared {
  symbol: string;
  name: string;
  kind: string;
  statement: Statement;
  members?: Statement[];
  /** The name in its declaration, where it is exported under another. */
  local?: string;
}

/** Patterns see no more of a statement than this, however long its line. */
const HEAD_LENGTH = 500;
const LONGEST_CODE_LINE = 2000;
const MOST_OVERLOADS = 20;

function headOf({ code }: Masked, { head, end }: Statement): string {
  return code.slice(head, Math.min(end, head + HEAD_LENGTH));
}

function declaredIn(
  masked: Masked,
  statements: Statement[],
  rules: SymbolRule[],
  stack: Stack,
  owner?: string,
): Declared[] {
  return statements.flatMap((statement) => {
    const [head, annotations] = [headOf(masked, statement), masked.code.slice(statement.start, statement.head)];
    const rule = rules.find(({ pattern, annotation }) => pattern.test(head) && (annotation?.test(annotations) ?? true));
    const name = rule?.pattern.exec(head)?.groups?.name;
    if (!rule || !name) return [];
    const inside = rule.members && statement.body ? statementsIn(masked.code, statement.body, stack.syntax.blocks) : [];
    const symbol = owner ? `${owner}.${name}` : name;
    const members = declaredIn(masked, inside, rule.members ?? [], stack, rule.isNameless ? owner : symbol);
    const own = rule.kind
      ? [
          {
            symbol,
            name,
            kind: rule.kind,
            statement,
            members: members.map((member) => member.statement),
          },
        ]
      : [];
    return [...own, ...members];
  });
}

/** A listed name counts only if it is a function, class or constant of this file: not a type, and not an import. */
function listedIn(masked: Masked, statements: Statement[]): Declared[] {
  const isImport = (statement: Statement): boolean => /^[^=]*=\s*require\s*\(/.test(headOf(masked, statement));
  const locals = groupBy(statements, (statement) => LOCAL_DECLARATION.exec(headOf(masked, statement))?.groups?.name);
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

/** The text without that word. A longer word that holds it stays. */
function without(word: string, text: string): string {
  const parts = text.split(word);
  const isInsideAWord = (n: number): boolean => /[\w$]/.test(`${parts[n]?.slice(-1)}${parts[n + 1]?.charAt(0)}`);
  return parts.map((part, n) => (n < parts.length - 1 && isInsideAWord(n) ? part + word : part)).join('');
}

function essenceOf({ uncommented }: Masked, { statement, members = [], name, local = name }: Declared): string {
  const ends = [...members.map(({ start }) => start), statement.end];
  const text = [statement.start, ...members.map(({ end }) => end)]
    .map((start, n) => uncommented.slice(start, ends[n]))
    .join('');
  // What a formatter may change makes no difference.
  return sha256(
    without(local, text)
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
export function symbolsOf(text: string, stack: Stack): PublicSymbol[] | undefined {
  const masked = mask(text, stack.syntax);
  if (isMachineMade(text, masked)) return undefined;
  const statements = statementsIn(masked.code, { start: 0, end: text.length }, stack.syntax.blocks);
  const all = stack.name === 'python' ? pythonAll(masked, statements) : undefined;
  const declared = [
    ...declaredIn(masked, statements, stack.symbols, stack),
    ...(stack.name === 'node' ? listedIn(masked, statements) : []),
  ];
  const isPublic = ({ symbol }: Declared): boolean =>
    !symbol.startsWith('_') && (all?.has(symbol.split('.')[0] ?? '') ?? true);
  // One declaration may be exported under many names.
  const essences = new Map<Statement, string>();
  const essenceOnce = (each: Declared): string => {
    const essence = essences.get(each.statement) ?? essenceOf(masked, each);
    essences.set(each.statement, essence);
    return essence;
  };
  const positionOf = positionFinder(text);
  return [...groupBy(declared.filter(isPublic), ({ symbol }) => symbol).values()].map((overloads) => {
    const [{ symbol, name, kind, statement }] = overloads;
    return {
      symbol,
      name,
      kind,
      line: positionOf(statement.head).line,
      statements: overloads.map((each) => each.statement),
      essence: overloads.map(essenceOnce).join(),
    };
  });
}

/** In a string, `$name` names `name`. */
export function wordsOf(uncommented: string): Set<string> {
  const words = new Set(uncommented.match(/[\p{L}\p{N}_$]{1,200}/gu));
  return new Set([...words].flatMap((word) => [word, ...word.split('$')]));
}
