import {
  getLocation,
  type JSONVisitor,
  type ParseError,
  type ParseErrorCode,
  parse,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import type { Unreadable } from '../../support/decode.js';
import type { JsonPath } from '../../support/json.js';
import { figure, quote } from '../../support/text.js';
import { LIMITS } from '../limits.js';

/** A file with a repeated key has both: its value says whose file it is, and its fault that it cannot be trusted. */
export interface Parsed {
  value?: unknown;
  fault?: Unreadable;
}

const TOO_DEEP = `The file nests deeper than the limit of ${LIMITS.depth} levels. Flatten it.`;
const TOO_MANY = `The file holds more than the limit of ${figure(LIMITS.values)} values. Split the review.`;
const IS_REPEATED = 'is repeated, so one value hides the other. Keep one of them.';

const SYNTAX: Record<string, string> = {
  InvalidSymbol: 'this is not a JSON value (text needs straight double quotes)',
  PropertyNameExpected: 'a key in double quotes is expected (is there a comma too many?)',
  ValueExpected: 'a value is expected (is there a comma too many?)',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  EndOfFileExpected: 'more text follows the end of the JSON',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'a string is not closed on its line (write a line break as \\n)',
  InvalidEscapeCharacter: 'a backslash starts no valid escape (write it as \\\\)',
  InvalidCharacter: 'a string holds a raw tab or control character',
};

function syntaxCause(text: string, code: ParseErrorCode, end: number): string {
  const name = printParseErrorCode(code);
  const isCutShort = end >= text.trimEnd().length && !/[}\]]$/.test(text.trimEnd()) && name !== 'EndOfFileExpected';
  const cause = isCutShort ? 'it ends too early, as if cut short' : SYNTAX[name];
  return `The file is not valid JSON: ${cause ?? 'a bracket or number is not well formed'}. Fix it here, or export it again.`;
}

/** The first fault of each kind in a text. */
type Faults = Partial<Record<'overLimit' | 'syntax' | 'repeatedKey', Unreadable>>;

/** It builds nothing and stops at a limit, so it goes before any parser that spends memory or stack on the text. */
function findFaults(text: string): Faults {
  const faults: Faults = {};
  const open: Set<string>[] = [];
  let values = 0;
  const count = (offset: number): void => {
    if (open.length <= LIMITS.depth && ++values <= LIMITS.values) return;
    faults.overLimit = { offset, cause: open.length > LIMITS.depth ? TOO_DEEP : TOO_MANY };
    throw new RangeError('Stops the visit');
  };
  const begin = (offset: number): void => {
    open.push(new Set());
    count(offset);
  };
  const visitor: JSONVisitor = {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onLiteralValue: (_, offset) => count(offset),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key)) faults.repeatedKey ??= { offset, cause: `The key ${quote(key)} ${IS_REPEATED}` };
      open.at(-1)?.add(key);
    },
    onError(code, offset, length) {
      faults.syntax ??= { offset, cause: syntaxCause(text, code, offset + length) };
    },
  };
  try {
    visit(text, visitor, { disallowComments: true });
  } catch (thrown) {
    if (!faults.overLimit) throw thrown;
  }
  return faults;
}

export function exceedsLimits(text: string): boolean {
  return findFaults(text).overLimit !== undefined;
}

export function isLfsPointer(text: string): boolean {
  return text.startsWith('version https://git-lfs.');
}

/** Causes that have nothing to do with JSON, and so apply to pages too. */
export function notItsContent(text: string): Unreadable | undefined {
  if (text.trim() === '')
    return { offset: 0, cause: 'The file is empty. Commit the exported file, or remove this one.' };
  if (isLfsPointer(text)) {
    return {
      offset: 0,
      cause: 'The file is a Git LFS pointer. Take it out of LFS in .gitattributes and commit its content.',
    };
  }
  if (/^\s*```/.test(text))
    return { offset: 0, cause: 'The file is inside a Markdown code fence. Remove the lines with ```.' };
  const conflict = text.search(/^(<{7}|>{7})( |\r?$)/m);
  if (conflict === -1) return undefined;
  const cause = 'The file has git conflict markers. Do not merge answers by hand: keep each side as its own file.';
  return { offset: conflict, cause };
}

export function parseJson(text: string): Parsed {
  const { overLimit, syntax, repeatedKey } = findFaults(text);
  const fault = overLimit ?? syntax;
  return fault ? { fault: notItsContent(text) ?? fault } : { value: JSON.parse(text), fault: repeatedKey };
}

/** For a text that `parseJson` has refused. `doubtful` is the place of a repeated key, of which either value may be meant. */
export function parseLeniently(text: string, fault: Unreadable): { value?: unknown; doubtful: JsonPath[] } {
  const { overLimit, repeatedKey } = findFaults(text);
  if (overLimit) return { doubtful: [] };
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length) return { doubtful: [] };
  return { value, doubtful: repeatedKey?.offset === fault.offset ? [getLocation(text, fault.offset + 1).path] : [] };
}
