import { getLocation, type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';
import type { Unreadable } from '../../support/decode.js';
import { isRecord, type JsonPath } from '../../support/json.js';
import { figure, quote } from '../../support/text.js';
import { LIMITS } from '../limits.js';

/** A file with a repeated key has both: its value says whose file it is, and its fault that it cannot be trusted. */
export interface Parsed {
  value?: unknown;
  fault?: Unreadable;
}

export function endOfString(text: string, opening: number): number {
  for (let end = text.indexOf('"', opening + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return end;
  }
  return text.length;
}

const TOO_DEEP = `The file nests deeper than the limit of ${LIMITS.depth} levels. Flatten it.`;
const TOO_MANY = `The file holds more than the limit of ${figure(LIMITS.values)} values. Split the review.`;

/** Counts keys and enforces the limits in one pass, before any parser spends memory or stack on the text. */
function measure(text: string): { keys: number; fault?: Unreadable } {
  let keys = 0;
  let values = 0;
  let depth = 0;
  for (let offset = 0; offset < text.length; offset++) {
    // Most of what lies outside the strings is indentation.
    if (text.charCodeAt(offset) === 0x20) continue;
    switch (text[offset]) {
      case '"':
        offset = endOfString(text, offset);
        break;
      case ':':
        keys++;
        break;
      case ',':
        values++;
        break;
      case '{':
      case '[':
        depth++;
        values++;
        break;
      case '}':
      case ']':
        depth = Math.max(0, depth - 1);
    }
    if (depth > LIMITS.depth) return { keys, fault: { offset, cause: TOO_DEEP } };
    if (values > LIMITS.values) return { keys, fault: { offset, cause: TOO_MANY } };
  }
  return { keys };
}

export function exceedsLimits(text: string): boolean {
  return measure(text).fault !== undefined;
}

function countKeys(value: unknown): number {
  let keys = 0;
  if (Array.isArray(value)) for (const member of value) keys += countKeys(member);
  else if (isRecord(value)) for (const key in value) keys += 1 + countKeys(value[key]);
  return keys;
}

function repeatedKey(text: string): Unreadable | undefined {
  const open: Set<string>[] = [];
  let fault: Unreadable | undefined;
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key)) {
        fault ??= {
          offset,
          cause: `The key ${quote(key)} is repeated, so one value hides the other. Keep one of them.`,
        };
      }
      open.at(-1)?.add(key);
    },
  });
  return fault;
}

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

function syntaxFault(text: string): Unreadable {
  let first: Unreadable = { offset: 0, cause: 'The file is not valid JSON. Export it again.' };
  const stop = new Error('first syntax error');
  try {
    visit(
      text,
      {
        onError(code, offset, length) {
          const what = SYNTAX[printParseErrorCode(code)] ?? 'a bracket or number is not well formed';
          const cutShort = offset + length >= text.trimEnd().length && !/[}\]]$/.test(text.trimEnd());
          const cause =
            cutShort && printParseErrorCode(code) !== 'EndOfFileExpected' ? 'it ends too early, as if cut short' : what;
          first = { offset, cause: `The file is not valid JSON: ${cause}. Fix it here, or export it again.` };
          throw stop;
        },
      },
      { disallowComments: true },
    );
  } catch (thrown) {
    if (thrown !== stop) throw thrown;
  }
  return first;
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
  const { keys, fault } = measure(text);
  if (fault) return { fault: notItsContent(text) ?? fault };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return { fault: notItsContent(text) ?? syntaxFault(text) };
  }
  return { value, fault: countKeys(value) === keys ? undefined : repeatedKey(text) };
}

/** For a text that `parseJson` has refused. `doubtful` is the place of a repeated key, of which either value may be meant. */
export function parseLeniently(text: string, fault: Unreadable): { value?: unknown; doubtful: JsonPath[] } {
  if (measure(text).fault) return { doubtful: [] };
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length) return { doubtful: [] };
  return {
    value,
    doubtful: repeatedKey(text)?.offset === fault.offset ? [getLocation(text, fault.offset + 1).path] : [],
  };
}
