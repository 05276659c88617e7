import picomatch from 'picomatch/posix.js';
import { lazy } from '../support/collections.js';
import { canMatchInLinearTime, linearTest } from '../support/linear-regexp.js';
import { Refusal } from '../support/refusal.js';
import { figure, quote } from '../support/text.js';

export const DEFAULT_INCLUDE = [
  '**/*{feedback,review}*.{json,html}',
  '**/{feedback,reviews}/**/*.json',
  '**/*test-gap*.json',
];
export const DEFAULT_EXCLUDE = ['**/node_modules/**', '**/letmeshowyousomething/**'];

export interface Globs {
  include: readonly string[];
  exclude: readonly string[];
}

/** Each of these would match nothing, or everything, and so turn the gate off without a word. */
const MISTAKES: [RegExp, string][] = [
  [/^!/, 'List what to leave out under "exclude", without the "!".'],
  [/^(- |["'`]|\[.*\]$)/, 'Write one bare glob a line, without list dashes, brackets or quotes.'],
  [/(\.json|\.html|\*\*)(\s*[,;]|\s+\S)/i, 'Write one glob a line, not a list with commas or spaces.'],
  [/^\^|\$$/, 'Write a glob, such as docs/**/*.json, not a regular expression.'],
  [/(^|\/)\.\.(\/|$)|^([a-z]+:|~|\$\w*)\//i, "Write the path from the repository's root."],
];

const LONGEST_GLOB = 4096;

function refuseGlob(setting: string, line: string, remedy: string): never {
  throw new Refusal(`${setting}: ${quote(line)} is not a usable glob. ${remedy}`);
}

function refuseMistakes(setting: string, line: string, glob: string): void {
  const withoutBraces = glob.replace(/\{[^{}]*\}/g, '_');
  const isUnclosed = glob.split('{').length !== glob.split('}').length;
  const remedy = isUnclosed ? 'Close every brace.' : MISTAKES.find(([sign]) => sign.test(withoutBraces))?.[1];
  if (remedy) refuseGlob(setting, line, remedy);
  if (!canMatchInLinearTime(compileGlob(glob)))
    refuseGlob(
      setting,
      line,
      'Write it without "(?<", which belongs to regular expressions. Use "exclude" to leave files out.',
    );
}

/** A `#` inside a path, as in `issue #4/*.json`, starts no comment. */
function withoutComment(line: string): string {
  return line.replace(/(^|\s)#(\s.*|[^/*]*)$/, '').trim();
}

/** A backslash is Windows' separator, except where it escapes a character that a name may hold. */
function withSlashes(glob: string): string {
  const separators = glob.includes('\\}') ? /\\(?![[\](){}!+# ])/g : /\\(?![[\]()!+# ])/g;
  return glob
    .replace(/\\(?=\.(json|html)$)/i, '')
    .replace(separators, '/')
    .replace(/\/{2,}/g, '/');
}

/** Braces around one word, spaces in braces, and a `**` without its slash mean what they seem to. */
function withUsualSyntax(glob: string): string {
  return glob
    .replace(/\{[^{}]*\}/g, (braces) => braces.replace(/\s*([{,}])\s*/g, '$1'))
    .replace(/(?<!\\)\{((?:(?!\.\.)[^{},])*)\}/g, '$1')
    .replace(/(^|\/)\*\*(?=[^/*,;}\s])/g, '$1**/*')
    .replace(/(^|\/)\(([^()|/]*)\)(?=\/)/g, '$1\\($2\\)')
    .replace(/^\.?\/?$/, '**');
}

/** One glob a line. Commas belong to braces, so they do not separate. */
function parseGlobs(setting: string, lines: string): string[] {
  return lines.split(/[\r\n]+/).flatMap((line) => {
    if (line.trim().length > LONGEST_GLOB)
      refuseGlob(
        setting,
        line,
        `It is over ${figure(LONGEST_GLOB)} characters long. Split it into several, one a line.`,
      );
    const written = withoutComment(line.trim());
    if (written === '') return [];
    const glob = withUsualSyntax(withSlashes(written));
    refuseMistakes(setting, written, glob);
    return [glob];
  });
}

function mayNameFolder(glob: string): boolean {
  return !/\/$|\*[^/]*$|\.(json|html?)$/i.test(glob);
}

function isNone(lines: string): boolean {
  return withoutComment(lines.trim()).toLowerCase() === 'none';
}

/** A folder stands for the JSON and HTML in it, and a file name without a folder matches in every folder. */
export function parseInclude(setting: string, lines: string): readonly string[] {
  if (isNone(lines)) throw new Refusal(`${setting}: "none" leaves out every file. Name the files to look at.`);
  const globs = parseGlobs(setting, lines).flatMap((glob) => {
    if (mayNameFolder(glob)) return [glob, `${glob}/**/*.{json,html}`];
    return glob.includes('/') ? [glob] : [`**/${glob}`];
  });
  return globs.length ? globs : DEFAULT_INCLUDE;
}

/**
 * A folder stands for all that is in it, and a pattern such as `*.draft.json` matches in every folder. A plain name and
 * a bare `*.json` stay at the root: read more widely, they could hide answers.
 */
export function parseExclude(setting: string, lines: string): readonly string[] {
  if (isNone(lines)) return [];
  const globs = parseGlobs(setting, lines).flatMap((glob) => {
    if (/^(\.?\/)?\*\*(\/\*{0,2})?$/.test(glob))
      throw new Refusal(`${setting}: ${quote(glob)} leaves out every file. Name the folders or files to leave out.`);
    if (mayNameFolder(glob)) return [glob, `${glob}/**`];
    const isNamePattern = glob.includes('*') && !glob.includes('/') && !/^\*(\.[^.]+)?$/.test(glob);
    return isNamePattern ? [`**/${glob}`] : [glob];
  });
  return globs.length ? globs : DEFAULT_EXCLUDE;
}

/** picomatch says what a glob means. Its own matching backtracks, which can take for ever, so it is not used. */
function compileGlob(glob: string): RegExp {
  return picomatch.makeRe(glob, { dot: true, nocase: true });
}

export function matcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/^\.?\//, '').replace(/\/$/, '/**'));
  const tests = patterns.map((glob) => lazy(() => linearTest(compileGlob(glob))));
  const matches = (path: string): boolean =>
    path !== '' && (patterns.includes(path) || tests.some((test) => test()(path)));
  // A glob's stars stop at a line break, which git allows in a name.
  return (path) => matches(path.replace(/[\r\n\u2028\u2029]/g, ' '));
}
