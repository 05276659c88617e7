import type { JsonPath } from '../../support/json.js';
import { isRecord } from '../../support/json.js';
import type { Placed } from './shared.js';

/** A part of a review that the schema may have left unchecked, so that it can have any shape. */
export interface Part {
  value: unknown;
  at: JsonPath;
}

function childrenOf({ value, at }: Part, step: string): Part[] {
  if (step === '*') return Array.isArray(value) ? value.map((entry, n) => ({ value: entry, at: [...at, n] })) : [];
  return isRecord(value) && value[step] !== undefined ? [{ value: value[step], at: [...at, step] }] : [];
}

/** All that lies at a path such as `flow.screens.*.id`, where `*` is each entry of a list. */
export function partsAt(from: Part, path: string): Part[] {
  const steps = path.split('.').filter(Boolean);
  return steps.reduce((parts, step) => parts.flatMap((part) => childrenOf(part, step)), [from]);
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
