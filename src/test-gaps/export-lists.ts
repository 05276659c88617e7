import type { Masked } from './lexer.js';
import { IDENTIFIER, LOCAL_DECLARATION, MODULE_EXPORTS } from './stacks.js';
import type { Range, Statement } from './statements.js';

/** A name that is made public apart from its declaration. */
interface Listed {
  local: string;
  name: string;
  kind: string;
  /** The statement that lists it, where that also holds its value. */
  inline?: Statement;
}

const RENAMED = new RegExp(String.raw`^(${IDENTIFIER})(?:\s+as\s+(${IDENTIFIER}))?$`, 'u');
const PROPERTY = new RegExp(
  String.raw`^(?:async\b\s*)?(?:\*\s*)?(${IDENTIFIER})\s*(?:$|:\s*(${IDENTIFIER})$|[:(])`,
  'u',
);
const DEFAULT = new RegExp(String.raw`^(?:export\s+default\s+|export\s*=\s*|${MODULE_EXPORTS})`);
const EXPORTED_OBJECT = new RegExp(String.raw`^${MODULE_EXPORTS}\{`);
const ANONYMOUS = /^(?:async\s*)?(?:function\b|class\b|(?:\([\s\S]*\)|\w+)[^=()]*=>|\(\s*\{)/;
/** A name alone, or as the first argument of a call: `Button`, `memo(Button)`, `connect(state)(Button)`. */
const WRAPPED = new RegExp(String.raw`(?:^|\()\s*(${IDENTIFIER})\s*(?=[),;]|$)`, 'gu');

function defaultExport(value: string, statement: Statement, isLocal: (name: string) => boolean): Listed[] {
  const kind = 'default_export';
  if (LOCAL_DECLARATION.test(value) || value.startsWith('{')) return [];
  if (ANONYMOUS.test(value)) return [{ local: 'default', name: 'default', kind, inline: statement }];
  const local = [...value.matchAll(WRAPPED)].map(([, name = '']) => name).findLast(isLocal);
  return local ? [{ local, name: local, kind }] : [];
}

/** The parts between the commas that lie outside all brackets. */
function splitAtCommas(code: string, { start, end }: Range): (Statement & { text: string })[] {
  const parts: (Statement & { text: string })[] = [];
  for (let [offset, from, depth] = [start, start, 0]; offset <= end; offset++) {
    const character = code.charAt(offset);
    if (offset === end || (character === ',' && depth === 0)) {
      const text = code.slice(from, offset);
      const head = offset - text.trimStart().length;
      parts.push({ start: head, head, end: offset, text: text.trim().slice(0, 300) });
      from = offset + 1;
    } else depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
  }
  return parts;
}

/** `export { a, b as c }`, `export default a` and `module.exports = { a }`. What comes `from` another file is that file's. */
export function listedExports({ code }: Masked, statement: Statement, isLocal: (name: string) => boolean): Listed[] {
  const { head, body, end } = statement;
  const opening = code.slice(head, Math.min(end, head + 300));
  if (DEFAULT.test(opening) && !EXPORTED_OBJECT.test(opening))
    return defaultExport(opening.replace(DEFAULT, '').trim(), statement, isLocal);
  if (!body) return [];
  if (/^export\s*\{/.test(opening) && !/^\}\s*from\b/.test(code.slice(body.end, body.end + 40))) {
    return splitAtCommas(code, body).flatMap(({ text }) => {
      const [, local, name = local] = RENAMED.exec(text) ?? [];
      if (!local || !name) return [];
      return name === 'default'
        ? { local, name: local, kind: 'default_export' }
        : { local, name, kind: 'named_export' };
    });
  }
  if (!EXPORTED_OBJECT.test(opening)) return [];
  return splitAtCommas(code, body).flatMap((part) => {
    const [whole, name, local] = PROPERTY.exec(part.text) ?? [];
    if (!name || /^[^:(]*:\s*require\b/.test(part.text)) return [];
    return [{ local: local ?? name, name, kind: 'named_export', inline: whole === part.text ? undefined : part }];
  });
}

/** The names in a Python module's `__all__`, if it has just one plain list. Everything else in such a module is private. */
export function pythonAll({ code, uncommented }: Masked, statements: readonly Statement[]): Set<string> | undefined {
  const list = statements.find(({ head }) => code.startsWith('__all__', head));
  if (
    !list ||
    code.split('__all__').length !== 2 ||
    !/^__all__(:[^=]*)? ?= ?[[(][",]*[\])]$/.test(code.slice(list.head, list.end).replace(/\s+/g, ''))
  )
    return undefined;
  return new Set(uncommented.slice(list.head, list.end).match(/[\p{L}\p{N}_]+/gu));
}
