import { maskSecrets } from './secrets.js';

/** Text as it is compared: line ends, Unicode normal form, surrounding space and absence make no difference. */
export function normalise(text: string | null | undefined): string {
  return (text ?? '').replace(/\r\n?/g, '\n').normalize('NFC').trim();
}

export function sameText(a: string | null | undefined, b: string | null | undefined): boolean {
  return normalise(a) === normalise(b);
}

/** In lower case, and without punctuation. */
export function splitWords(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

export function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

// Controls, line separators, bidirectional marks and lone surrogates. Joiners stay: emoji and Persian need them.
const INVISIBLE = /[\p{Cc}\p{Cs}\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/gu;

export function hasInvisible(text: string): boolean {
  return text.search(INVISIBLE) !== -1;
}

/**
 * One line in which every character shows, none can steer a terminal or reorder its neighbours, and secrets are
 * masked. All text that a person is shown passes through here.
 */
export function visible(text: string): string {
  return maskSecrets(text).replace(INVISIBLE, (character) => {
    if (character === '\t') return ' ';
    return character === '\n' ? '\\n' : escaped(character);
  });
}

/** The same for the short fields in which GitHub takes no character of four bytes. */
export function narrow(text: string): string {
  return visible(text).replace(/[\u{10000}-\u{10ffff}]/gu, '?');
}

/** Secrets are masked before a cut, since half of one would no longer be recognised. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const masked = maskSecrets(text);
  if (masked.length <= length) return masked;
  return `${masked.slice(0, Math.max(0, length - 1)).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Someone's text inside one of our messages. */
export function quote(text: string): string {
  return `"${visible(shorten(text, 120))}"`;
}

export function quoteAll(texts: readonly string[], most = 10): string {
  const shown = texts.slice(0, most).map(quote).join(', ');
  return texts.length > most ? `${shown} and ${texts.length - most} more` : shown;
}

export function figure(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** Orders by code unit, so that a result does not depend on the machine's locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function sameLogin(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && a.toLowerCase() === b?.toLowerCase();
}

/** A word that a POSIX shell reads back as it is. */
export function shellWord(word: string): string {
  if (/^[\w./][\w./-]*$/.test(word)) return word;
  if (!hasInvisible(word)) return `'${word.replaceAll("'", `'\\''`)}'`;
  const escapeByte = (byte: number): string => {
    const character = String.fromCharCode(byte);
    return /[\w./ -]/.test(character) ? character : `\\x${byte.toString(16).padStart(2, '0')}`;
  };
  return `$'${Array.from(Buffer.from(word), escapeByte).join('')}'`;
}
