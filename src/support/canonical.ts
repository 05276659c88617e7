import { sha256 as hash } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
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

/** The form runs this too, and a browser's own hash is asynchronous, and missing on a page served over http. */
export function sha256(text: string): string {
  return bytesToHex(hash(utf8ToBytes(text)));
}
