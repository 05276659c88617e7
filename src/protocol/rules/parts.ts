import { isRecord, type JsonPath } from '../../support/json.js';
import { quote } from '../../support/text.js';
import { UNSET } from '../answers.js';
import { error, type FindingCode, type Problem } from '../finding.js';
import type { VerdictSet } from '../schemas/parts.js';

export const EXPORT_AGAIN = 'Export the answers again';

export interface Placed {
  value: string;
  at: JsonPath;
}

/** One text field of each entry in a list, with its place in the file. */
export function placed<K extends string>(
  entries: readonly Record<K, string>[] | undefined,
  list: string,
  key: K,
): Placed[] {
  return (entries ?? []).map((entry, n) => ({ value: entry[key], at: [list, n, key] }));
}

export function* repeatedIds(code: FindingCode, ids: readonly Placed[]): Iterable<Problem> {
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

/** A part of a review that the schema may have left unchecked, so that it can have any shape. */
export interface Part {
  value: unknown;
  at: JsonPath;
}

function partsBelow({ value, at }: Part, step: string): Part[] {
  if (step === '*') return Array.isArray(value) ? value.map((entry, n) => ({ value: entry, at: [...at, n] })) : [];
  return isRecord(value) && value[step] !== undefined ? [{ value: value[step], at: [...at, step] }] : [];
}

/** All that lies at a path such as `flow.screens.*.id`, where `*` is each entry of a list. */
export function partsAt(from: Part, path: string): Part[] {
  const steps = path ? path.split('.') : [];
  return steps.reduce((parts, step) => parts.flatMap((part) => partsBelow(part, step)), [from]);
}

/** The same, without what is not text. */
export function textsAt(from: Part, path: string): Placed[] {
  return partsAt(from, path).flatMap(({ value, at }) => (typeof value === 'string' ? { value, at } : []));
}

export function idsAt(from: Part, path: string): Set<string> {
  return new Set(textsAt(from, path).map(({ value }) => value));
}

export function hasTextAt(from: Part, path: string): boolean {
  return textsAt(from, path).some(({ value }) => value.trim() !== '');
}
