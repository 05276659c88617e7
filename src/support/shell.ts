import { hasInvisible } from './text.js';

/** A word that a POSIX shell reads back as it is. */
export function shellWord(word: string): string {
  if (/^[\w./][\w./-]*$/.test(word)) return word;
  if (!hasInvisible(word)) return `'${word.replaceAll("'", `'\\''`)}'`;
  return `$'${[...Buffer.from(word)].map((byte) => (/[\w./ -]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : `\\x${byte.toString(16).padStart(2, '0')}`)).join('')}'`;
}
