import { dirname } from 'node:path';
import { isPagePath, LIMITS, sizeLimitOf } from '../protocol/limits.js';
import { hasChoiceName } from '../protocol/reading/check-choice.js';
import { hasChatFileName, isMarkdownExport } from '../protocol/reading/ownership.js';
import { groupBy, memoise } from '../support/collections.js';
import { type Globs, matcher } from './globs.js';

type PathTest = (path: string) => boolean;

/** What the settings say of a path. Its content decides whether a file is ours. */
export interface PathTests {
  /** `include` matches it or it is named like a choice file, and `exclude` does not. */
  isCandidate: PathTest;
  /** It is a page, a Markdown export or a file of answers by comment that `exclude` does not match, so it counts if it lies in the right place. */
  mayBeNearby: PathTest;
}

export function combinePathTests(included: PathTest, excluded: PathTest): PathTests {
  return {
    isCandidate: memoise((path: string) => (included(path) || hasChoiceName(path)) && !excluded(path)),
    mayBeNearby: (path) => (isPagePath(path) || isMarkdownExport(path) || hasChatFileName(path)) && !excluded(path),
  };
}

export function pathTestsFor({ include, exclude }: Globs): PathTests {
  return combinePathTests(matcher(include), matcher(exclude));
}

export function asJsonPath(path: string): string {
  return path.replace(/\w+$/, 'json');
}

/**
 * Reviewers send pages back under any name. So one that `include` does not match is still looked at where it lies beside
 * a candidate among `paths`, or where it would be a candidate as JSON. Answers by comment lie beside their review.
 */
export function nearbyTest({ isCandidate, mayBeNearby }: PathTests, paths: readonly string[]): PathTest {
  const folders = new Set(paths.filter(isCandidate).map((path) => dirname(path)));
  return (path) =>
    mayBeNearby(path) && !isCandidate(path) && (folders.has(dirname(path)) || isCandidate(asJsonPath(path)));
}

/**
 * As many files as may be read on the chance that they hold answers. The rest are taken for a web site, which must not
 * stop a run. Those that `isUrgent` picks come first, then those in the folders with the fewest.
 */
export function withinNearbyLimits<File extends { path: string; size: number }>(
  files: readonly File[],
  isUrgent: PathTest = () => false,
): File[] {
  const folders = groupBy(files, ({ path }) => dirname(path));
  const ordered = [...folders.values()].sort((a, b) => a.length - b.length).flat();
  ordered.sort((a, b) => Number(isUrgent(b.path)) - Number(isUrgent(a.path)));
  const taken: File[] = [];
  let bytes = 0;
  for (const file of ordered) {
    if (taken.length === LIMITS.nearbyFiles) break;
    if (file.size > sizeLimitOf(file.path) || bytes + file.size > LIMITS.nearbyBytes) continue;
    taken.push(file);
    bytes += file.size;
  }
  return taken;
}

/** Whether a path may hold a file of ours, as far as can be told without the trees. */
export function mayCount({ isCandidate, mayBeNearby }: PathTests, path: string): boolean {
  return isCandidate(path) || mayBeNearby(path);
}
