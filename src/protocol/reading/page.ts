import type { Unreadable } from '../../support/decode.js';
import { isRecord } from '../../support/json.js';
import { notItsContent, parseJson } from './json.js';

export interface Declared {
  value: unknown;
  offset: number;
}

type Page =
  | { state: 'answered'; review: Declared; seed: Declared }
  | { state: 'unanswered' }
  | { state: 'damaged'; fault: Unreadable }
  | { state: 'other' };

/** The element that marks our own form. In a form that is sent as a file, it holds the questions. */
export const FORM_META_NAME = 'review-rounds-form';

export function isForm(html: string): boolean {
  return html.includes(`<meta name="${FORM_META_NAME}"`);
}

const SEND_AGAIN = 'Ask for the page again as it was downloaded, or commit the exported JSON.';

/** Where the lines that open with this declaration start. The same words inside other lines do not count. */
export function findDeclarations(html: string, name: string): number[] {
  const opening = `const ${name} = `;
  const flush: number[] = [];
  const indented: number[] = [];
  for (let offset = html.indexOf(opening); offset !== -1; offset = html.indexOf(opening, offset + 1)) {
    let start = offset;
    while (html[start - 1] === ' ' || html[start - 1] === '\t') start--;
    if (start === 0 || html[start - 1] === '\n' || html[start - 1] === '\r')
      (start === offset ? flush : indented).push(offset);
  }
  return flush.length ? flush : indented;
}

export function restOfLine(html: string, start: number): string {
  const rest = html.slice(start);
  const end = rest.search(/[\r\n]/);
  return (end === -1 ? rest : rest.slice(0, end)).trimEnd();
}

export function reformatted(name: string): string {
  return `The page was reformatted: its data is no longer JSON on one line "const ${name} = …;". Commit it as it was downloaded, and have your formatter or minifier skip it, as in .prettierignore.`;
}

/** What formatters and minifiers leave: a line break or a key without double quotes after the brace, or no semicolon. */
function looksReformatted(value: string): boolean {
  return /^\{\s*($|'|\w+\s*:)/.test(value) || (value.endsWith('}') && !parseJson(value).fault);
}

function readDeclaration(html: string, name: string): Declared | Unreadable {
  const [offset, second] = findDeclarations(html, name);
  const damaged = (at: number, cause: string): Unreadable => ({
    offset: at,
    cause: `The page ${cause}. ${SEND_AGAIN}`,
  });
  const elsewhere = offset === undefined ? html.search(new RegExp(`\\b${name}\\s*=\\s*\\{`)) : -1;
  if (elsewhere !== -1) return { offset: elsewhere, cause: reformatted(name) };
  if (offset === undefined) return damaged(0, `has no line "const ${name} = …;"`);
  if (second !== undefined) return damaged(second, `has more than one line "const ${name} = …;"`);
  const start = offset + `const ${name} = `.length;
  const line = restOfLine(html, start);
  if (looksReformatted(line)) return { offset, cause: reformatted(name) };
  if (!line.endsWith(';')) return damaged(offset, `has its ${name} line cut short or spread over several lines`);
  const { value, fault } = parseJson(line.slice(0, -1));
  if (!fault) return { value, offset };
  return damaged(
    start + fault.offset,
    `has a damaged ${name} line. ${fault.cause.replace('The file', 'It').replace(/\. [^.]*\.$/, '')}`,
  );
}

/** Reads the two data lines of a review page. Nothing in the page is run. */
export function readPage(html: string): Page {
  const declares = (name: string): boolean => findDeclarations(html, name).length > 0;
  if (!/letmeshowyousomething\\?\/review/i.test(html) || !(declares('REVIEW') || declares('SEED')))
    return { state: 'other' };
  const seed = readDeclaration(html, 'SEED');
  if ('cause' in seed) return { state: 'damaged', fault: notItsContent(html) ?? seed };
  if (!isRecord(seed.value)) return { state: 'unanswered' };
  const review = readDeclaration(html, 'REVIEW');
  return 'cause' in review
    ? { state: 'damaged', fault: notItsContent(html) ?? review }
    : { state: 'answered', review, seed };
}
