import { groupBy } from '../support/collections.js';
import { Refusal } from '../support/refusal.js';
import { figure } from '../support/text.js';

export const MIB = 1024 * 1024;

export const LIMITS = {
  jsonBytes: 16 * MIB,
  pageBytes: 32 * MIB,
  depth: 64,
  entries: 20_000,
  /** Fifty for each entry. Keeps a file of millions of tiny values from filling memory. */
  values: 1_000_000,
  findingsPerFile: 1_000,
  /** In a file with more values, only the first breach of the schema is looked for: all of them could fill memory. */
  valuesForAllErrors: 50_000,
  copies: 20,
  roundsInPage: 20,
  candidates: 10_000,
  totalBytes: 256 * MIB,
  /** Files outside `include` that are read in case they hold answers. Past these, a run reads no more and goes on. */
  nearbyFiles: 1_000,
  nearbyBytes: 64 * MIB,
  pictureBytes: MIB,
  allPicturesBytes: 5 * MIB,
} as const;

/** The protocol's limits on a review's texts, in characters. */
export const LONGEST = { reviewTitle: 200, ask: 600, label: 120, description: 600, title: 300, body: 4000, why: 600 };

export function isPagePath(path: string): boolean {
  return /\.html?$/i.test(path);
}

export function sizeLimitOf(path: string): number {
  return isPagePath(path) ? LIMITS.pageBytes : LIMITS.jsonBytes;
}

interface SizedBlob {
  blob: string;
  size: number;
}

const NARROW_IT = 'Narrow "include", or add to "exclude".';

export function refuseTooMany(candidates: number): void {
  if (candidates > LIMITS.candidates)
    throw new Refusal(`More than the limit of ${figure(LIMITS.candidates)} files match. ${NARROW_IT}`);
}

export function refuseTooLarge(files: readonly { size: number }[]): void {
  if (files.reduce((bytes, { size }) => bytes + size, 0) > LIMITS.totalBytes)
    throw new Refusal(`The files that match hold more than the limit of ${LIMITS.totalBytes / MIB} MiB. ${NARROW_IT}`);
}

/** The earlier files, less one for each later file with the same content. Further copies stay, since each is parsed. */
export function withoutMoved<File extends { blob: string }>(earlier: readonly File[], later: readonly File[]): File[] {
  const unmatched = groupBy(later, ({ blob }) => blob);
  return earlier.filter(({ blob }) => unmatched.get(blob)?.pop() === undefined);
}

/** For the two sides of a change. A file that has only moved counts once. */
export function refuseTooLargeTogether(earlier: readonly SizedBlob[], later: readonly SizedBlob[]): void {
  refuseTooLarge([...withoutMoved(earlier, later), ...later]);
}
