import { isRecord, type JsonPath } from '../../support/json.js';
import { quote } from '../../support/text.js';
import { UNSET } from '../answers.js';
import { error, type FindingCode, type Problem } from '../finding.js';
import type { VerdictSet } from '../schemas/parts.js';

/** A value in a file, with its place. The schema leaves parts of a review unchecked, so it may have any shape. */
export interface Placed<T = unknown> {
  value: T;
  at: JsonPath;
}

export function wholeFile(value: unknown): Placed {
  return { value, at: [] };
}

function partsBelow({ value, at }: Placed, step: string): Placed[] {
  if (step === '*') return Array.isArray(value) ? value.map((entry, n) => ({ value: entry, at: [...at, n] })) : [];
  return isRecord(value) && value[step] !== undefined ? [{ value: value[step], at: [...at, step] }] : [];
}

/** All that lies at a path such as `flow.screens.*.id`, where `*` is each entry of a list. */
export function partsAt(from: Placed, path: string): Placed[] {
  const steps = path ? path.split('.') : [];
  return steps.reduce((parts, step) => parts.flatMap((part) => partsBelow(part, step)), [from]);
}

/** The same for each of several paths in turn, without what is not text. */
export function textsAt(from: Placed, ...paths: string[]): Placed<string>[] {
  const found = paths.flatMap((path) => partsAt(from, path));
  return found.flatMap(({ value, at }) => (typeof value === 'string' ? { value, at } : []));
}

export function idsAt(from: Placed, path: string): Set<string> {
  return new Set(textsAt(from, path).map(({ value }) => value));
}

export function hasTextAt(from: Placed, path: string): boolean {
  return textsAt(from, path).some(({ value }) => value.trim() !== '');
}

export function* repeatedIds(code: FindingCode, ids: readonly Placed<string>[]): Iterable<Problem> {
  const seen = new Set<string>();
  for (const { value, at } of ids) {
    if (seen.has(value))
      yield error(code, at, `The id ${quote(value)} is used twice. Remove the repeat, or give it an id of its own.`);
    seen.add(value);
  }
}

export function* verdictValuesAreDistinct({ verdictSet }: { verdictSet: VerdictSet }): Iterable<Problem> {
  const seen = new Set([UNSET]);
  for (const [n, { value }] of verdictSet.options.entries()) {
    if (seen.has(value)) {
      const cause = value === UNSET ? 'is reserved for "no answer"' : 'is defined twice';
      yield error(
        'matches-the-schema',
        ['verdictSet', 'options', n, 'value'],
        `The verdict ${quote(value)} ${cause}. Give this option another value.`,
      );
    }
    seen.add(value);
  }
}
