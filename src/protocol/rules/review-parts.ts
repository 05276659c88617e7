import { memoiseWeakly } from '../../support/collections.js';
import type { JsonPath } from '../../support/json.js';
import { isRecord } from '../../support/json.js';
import type { Placed } from './shared.js';

/** A part of a review that the schema may have left unchecked, so that it can have any shape. */
export interface Part {
  value: unknown;
  at: JsonPath;
}

interface Search {
  steps: readonly string[];
  isWanted: (value: unknown) => boolean;
  /** Most paths lead nowhere in most items, so this is reused on the way, and copied only for what is found. */
  at: (string | number)[];
  found: Part[];
}

function descend(value: unknown, depth: number, search: Search): void {
  const step = search.steps[depth];
  if (step === undefined) {
    if (search.isWanted(value)) search.found.push({ value, at: search.at.slice() });
  } else if (step === '*') {
    if (Array.isArray(value)) enterEach(value, depth, search);
  } else if (isRecord(value) && value[step] !== undefined) enter(step, value[step], depth, search);
}

const LONG_LIST = 100;

const keysInEntriesOf = memoiseWeakly((list: readonly unknown[]) => {
  const keys = new Set<string>();
  for (const entry of list) if (isRecord(entry)) for (const key in entry) keys.add(key);
  return keys;
});

/** A long list of items is passed over as a whole where none has the next key. */
function enterEach(list: readonly unknown[], depth: number, search: Search): void {
  const next = search.steps[depth + 1];
  if (list.length > LONG_LIST && next !== undefined && next !== '*' && !keysInEntriesOf(list).has(next)) return;
  for (let n = 0; n < list.length; n++) enter(n, list[n], depth, search);
}

function enter(key: string | number, member: unknown, depth: number, search: Search): void {
  search.at.push(key);
  descend(member, depth + 1, search);
  search.at.pop();
}

/** All that lies at a path such as `flow.screens.*.id`, where `*` is each entry of a list. */
export function partsAt(from: Part, path: string, isWanted: Search['isWanted'] = () => true): Part[] {
  const search: Search = { steps: path ? path.split('.') : [], isWanted, at: [...from.at], found: [] };
  descend(from.value, 0, search);
  return search.found;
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
