import { createHash } from 'node:crypto';
import { isRecord } from './json.js';
import { normalise } from './text.js';

function ordered(value: unknown): unknown {
  if (typeof value === 'string') return normalise(value);
  if (Array.isArray(value)) return value.map(ordered);
  if (!isRecord(value)) return value ?? '';
  const members = Object.keys(value)
    .sort()
    .map((key) => [key, ordered(value[key])]);
  return Object.fromEntries(members.filter(([, member]) => member !== ''));
}

/** JSON that is equal for equal content: keys sorted, text normalised, null and blank members left out. */
export function canonical(value: unknown): string {
  return JSON.stringify(ordered(value));
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
