import type { Finding } from '../../protocol/finding.js';
import type { Severity, TestGap, TestGapSection } from '../../protocol/schemas/test-gaps.js';
import { MOST_SEVERE_FIRST, readTestGaps } from '../../protocol/test-gaps.js';
import { plural } from '../../support/text.js';
import type { Files } from '../files.js';
import { findingOn } from '../finding.js';

function findingOnGap(
  { sourcePath, line = 1 }: TestGap,
  severity: Finding['severity'],
  message: string,
  path = sourcePath,
): Finding {
  return { ...findingOn({ path }, 'test-gap-threshold', severity, message), line };
}

function overThreshold({ path, stack, gaps }: TestGapSection, threshold: Severity): Finding[] {
  const over = gaps.filter(
    ({ severity }) => MOST_SEVERE_FIRST.indexOf(severity) <= MOST_SEVERE_FIRST.indexOf(threshold),
  );
  if (!over[0]) return [];
  const remedy = path
    ? 'Add the tests and make the report again'
    : 'Add tests for them, or put their files in "exclude"';
  const message = `${plural(over.length, `${stack} test gap is`, `${stack} test gaps are`)} at or above the threshold "${threshold}". ${remedy}, or change the threshold.`;
  return [findingOnGap(over[0], 'error', message, path)];
}

/** A pull request is scanned without coverage. The warning waits for a gap, so that it is not on every pull request. */
function unreachableThreshold(scanned: readonly TestGapSection[]): Finding[] {
  const [gap] = scanned.flatMap(({ gaps }) => gaps);
  if (!gap) return [];
  const message =
    'The threshold "blocking" is never reached by this scan: only coverage makes a gap blocking. Set test-gap-threshold to "important", or run "review-rounds test-gaps --coverage" after your tests.';
  return [findingOnGap(gap, 'warning', message)];
}

/** The test-gap reports that the change commits, then the scan. They block only if faulty or over the threshold. */
export function assessTestGaps(
  { documents, changed, scannedTestGaps, pull }: Files,
  threshold: Severity | undefined,
): { sections?: TestGapSection[]; findings: Finding[] } {
  const committed = documents
    .filter((document) => document.kind === 'test-gaps')
    .filter(({ origin }) => changed.has(origin.path))
    .map(readTestGaps);
  if (committed.length === 0 && !scannedTestGaps) return { findings: [] };
  const sections = [...committed.flatMap(({ section }) => section ?? []), ...(scannedTestGaps ?? [])];
  const blocking = threshold ? sections.flatMap((section) => overThreshold(section, threshold)) : [];
  const warnings = pull && threshold === 'blocking' ? unreachableThreshold(scannedTestGaps ?? []) : [];
  return { sections, findings: [...committed.flatMap(({ findings }) => findings), ...blocking, ...warnings] };
}
