import type { JsonPath } from '../../support/json.js';
import { isRecord } from '../../support/json.js';
import type { Placed } from './shared.js';

/** A part of a review that the schema may have left unchecked, so that it can have any shape. */
export interface Part {
  value: unknown;
  at: JsonPath;
}

/** All that lies at a path such as `flow.screens.*.id`, where `*` is each entry of a list. */
export function partsAt(from: Part, path: string): Part[] {
  const steps = path ? path.split('.') : [];
  const parts: Part[] = [];
  // Most paths lead nowhere in most items, so `at` is reused on the way, and copied only for what is found.
  const at = [...from.at];
  const descend = (value: unknown, depth: number): void => {
    const step = steps[depth];
    if (step === undefined) parts.push({ value, at: at.slice() });
    else if (step === '*' && Array.isArray(value)) for (let n = 0; n < value.length; n++) enter(n, value[n], depth);
    else if (step !== '*' && isRecord(value) && value[step] !== undefined) enter(step, value[step], depth);
  };
  const enter = (key: string | number, member: unknown, depth: number): void => {
    at.push(key);
    descend(member, depth + 1);
    at.pop();
  };
  descend(from.value, 0);
  return parts;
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
