// One push can bring many commits, and a run sees only the last. This reads what the others held.
import { dirname } from 'node:path';
import type { OwnCommits } from '../../forge/forge.js';
import { filesDiffer, type Tree } from '../../forge/tree.js';
import { type Document, type FeedbackDocument, readableAnswersOf } from '../../protocol/document.js';
import { LIMITS } from '../../protocol/limits.js';
import { readDocument } from '../../protocol/read.js';
import { mayCount, nearbyTest, type PathTests } from '../../settings/candidates.js';
import { indexBy, uniqueBy } from '../../support/collections.js';
import type { Change } from './change.js';
import { type Candidates, findListedFile, isReadable, type ListedFile, loadListed } from './listed-files.js';

/** Past these, older versions are left unread, and the report says so. */
const MOST = { versions: 1000, bytes: 2 * LIMITS.pageBytes };

export interface History extends OwnCommits {
  /** The paths that the change adds, or at which it differs from the base branch. */
  brought: ReadonlySet<string>;
  /** The versions of files that those commits wrote, oldest first. */
  versions: ListedFile[];
}

export async function readHistory(
  tests: PathTests,
  change: Change,
  { changed, after, replaced }: Candidates,
  baseTree: Tree,
  headTree: Tree,
): Promise<History> {
  const brought = after.filter((file) => changed.has(file.path) && filesDiffer(file, baseTree.get(file.path)));
  if (brought.length === 0) return { commits: [], isCut: false, brought: new Set(), versions: [] };
  const own = await change.readOwnCommits({
    isWanted: (path) => mayCount(tests, path),
    folders: [...brought, ...replaced].map(({ path }) => dirname(path)),
    changed: change.paths,
    headTree,
  });

  const everWritten = own.commits.flatMap(({ written }) => written);
  const isNearby = nearbyTest(tests, [...baseTree.keys(), ...change.paths, ...everWritten]);
  const counts = (path: string): boolean => tests.isCandidate(path) || isNearby(path);
  const written = own.commits.flatMap(({ id, files, written }) =>
    written.filter(counts).flatMap((path) => findListedFile(files, id, path) ?? []),
  );
  const all = uniqueBy(written.filter(isReadable), ({ blob }) => blob);
  const present = new Set(after.map(({ blob }) => blob));
  const unread = new Set<ListedFile>();
  let bytes = 0;
  for (const [n, file] of all
    .filter(({ blob }) => !present.has(blob))
    .reverse()
    .entries()) {
    bytes += file.size;
    if (n >= MOST.versions || bytes > MOST.bytes) unread.add(file);
  }
  return {
    ...own,
    isCut: own.isCut || unread.size > 0,
    brought: new Set(brought.map(({ path }) => path)),
    versions: all.filter((file) => !unread.has(file)),
  };
}

/** The versions as documents, oldest first. One that is still there is not parsed again. */
export function parseVersions(
  { versions }: History,
  documents: readonly Document[],
  blobs: ReadonlyMap<string, Uint8Array | undefined>,
  now: number,
): { commit: string; document: Document }[] {
  const present = indexBy(documents, ({ origin }) => origin.blob);
  return versions.flatMap((file) => {
    const document = present.get(file.blob) ?? readDocument(loadListed(file, blobs), now);
    return document ? { commit: file.commit, document } : [];
  });
}

/** Where the change brings answers: what their files held before, and what other files held for the same review. */
export function findEarlierAnswers(
  { brought, isCut }: History,
  versions: readonly Document[],
  documents: readonly Document[],
): { earlierAnswers: FeedbackDocument[]; hasUnreadCommits: boolean } {
  const answers = documents.filter((file) => brought.has(file.origin.path) && readableAnswersOf(file));
  const paths = new Set(answers.map(({ origin }) => origin.path));
  const reviews = new Set(answers.map(({ reviewId }) => reviewId));
  const present = new Set(documents);
  const earlierAnswers = versions
    .flatMap((version) => (present.has(version) ? [] : (readableAnswersOf(version) ?? [])))
    .filter(({ origin, reviewId }) => paths.has(origin.path) || reviews.has(reviewId));
  return { earlierAnswers, hasUnreadCommits: isCut && answers.length > 0 };
}
