import picomatch from 'picomatch/posix.js';
import { Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';

export const FAIL_ON = ['negative', 'unset', 'open', 'overruled', 'dropped', 'awaiting'] as const;
export type FailOn = (typeof FAIL_ON)[number];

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

export function oneOf<T extends string>(setting: string, value: string, allowed: readonly T[]): T {
  const known = allowed.find((candidate) => candidate === value.trim().toLowerCase());
  if (known === undefined)
    throw new Refusal(`${setting}: ${quote(value)} is not allowed. Use one of: ${allowed.join(', ')}.`);
  return known;
}

export function wordsIn(list: string): string[] {
  return list.split(/[\s,]+/).filter(Boolean);
}

export function parseFailOn(setting: string, list: string): FailOn[] {
  const words = wordsIn(list).filter((word) => word.toLowerCase() !== 'none');
  return [...new Set(words.map((word) => oneOf(setting, word, FAIL_ON)))];
}

/** One glob a line. Commas belong to braces, so they do not separate. */
export function parseGlobs(setting: string, lines: string, otherwise: readonly string[]): readonly string[] {
  const globs = lines
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  for (const glob of globs) {
    // Each of these would match nothing, or everything, and so turn the gate off without a word.
    const refuse = (remedy: string): never => {
      throw new Refusal(`${setting}: ${quote(glob)} is not a usable glob. ${remedy}`);
    };
    if (glob.startsWith('!')) refuse('List what to leave out under "exclude", without the "!".');
    if (/^(- |["'])/.test(glob)) refuse('Write one bare glob a line, without list dashes or quotes.');
    if (/\.(json|html)\s*,|\*\*,/i.test(glob.replace(/\{[^{}]*\}/g, '')))
      refuse('Write one glob a line, not a list with commas.');
    if (glob.split('{').length !== glob.split('}').length) refuse('Close every brace.');
  }
  return globs.length ? globs : otherwise;
}

export function matcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/^\.?\//, '').replace(/\/$/, '/**'));
  const matches = picomatch(patterns, { dot: true, nocase: true });
  // A glob's stars stop at a line break, which git allows in a name.
  return (path) => matches(path.replace(/[\r\n\u2028\u2029]/g, ' '));
}

/** Whether a path may hold a review or answers. Its content decides whether it does. */
export function candidateTest({ include, exclude }: Globs): (path: string) => boolean {
  const [included, excluded] = [matcher(include), matcher(exclude)];
  return (path) => included(path) && !excluded(path);
}

export const THRESHOLDS = ['blocking', 'important', 'suggestion'] as const;
export type Threshold = (typeof THRESHOLDS)[number];

export function parseThreshold(setting: string, value = ''): Threshold | undefined {
  return ['', 'none'].includes(value.trim().toLowerCase()) ? undefined : oneOf(setting, value, THRESHOLDS);
}
