import { createHash } from 'node:crypto';
import { isRecord } from './json.js';
import { normalise } from './text.js';

function ordered(value: unknown): unknown {
  if (typeof value === 'string') return normalise(value);
  if (Array.isArray(value)) return value.map(ordered);
  if (!isRecord(value)) return value ?? '';
  const members: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort()) {
    const member = ordered(value[key]);
    if (member === '') continue;
    // Assigning to this key would set the prototype, and lose the member.
    if (key === '__proto__') Object.defineProperty(members, key, { value: member, enumerable: true });
    else members[key] = member;
  }
  return members;
}

/** JSON that is equal for equal content: keys sorted, text normalised, null and blank members left out. */
export function canonical(value: unknown): string {
  return JSON.stringify(ordered(value));
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
