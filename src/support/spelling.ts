import { closest, distance } from 'fastest-levenshtein';

export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const lowered = known.map((candidate) => candidate.toLowerCase());
  return known[lowered.indexOf(closest(word.slice(0, 64).toLowerCase(), lowered))];
}

export function isMisspelling(word: string, known: string): boolean {
  return word.length <= 64 && distance(word.toLowerCase(), known.toLowerCase()) <= 2;
}
