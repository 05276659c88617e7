import { shorten } from '../support/text.js';

/** Such as "a, b and c". */
export function listInWords(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

export function capitalise(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function shortTitle(title: string, length: number): string {
  return shorten(title.trim(), length) || '(untitled)';
}
