import { closest, distance } from 'fastest-levenshtein';

export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const lowered = known.map((candidate) => candidate.toLowerCase());
  return known[lowered.indexOf(closest(word.slice(0, 64).toLowerCase(), lowered))];
}

export function isMisspelling(word: string, known: string): boolean {
  return word.length <= 64 && distance(word.toLowerCase(), known.toLowerCase()) <= 2;
}

/** Stricter, for a word that may well be meant as it is: two changes turn most short words into others. */
export function isNearMiss(word: string, known: string): boolean {
  const allowed = Math.min(word.length, known.length) < 5 ? 1 : 2;
  return word.length <= 64 && distance(word.toLowerCase(), known.toLowerCase()) <= allowed;
}
