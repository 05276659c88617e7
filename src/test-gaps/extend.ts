import type { Report } from '../gate/report-schema.js';
import type { TestGapSection } from '../protocol/schemas/test-gaps.js';

/** Goes once the bot passes its scan as `Snapshot.scannedTestGaps`. It applies no threshold to the scan. */
export function testGapExtension(_files: unknown, scanned: readonly TestGapSection[], _threshold: unknown) {
  return (report: Report): Report => ({ ...report, testGaps: [...(report.testGaps ?? []), ...scanned] });
}
