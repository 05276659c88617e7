import type { Report } from '../gate/report-schema.js';
import type { TestGapDocument } from '../protocol/document.js';
import { FILE_START, type Finding, isError } from '../protocol/finding.js';
import type { Severity, TestGapSection } from '../protocol/schemas/test-gaps.js';
import { MOST_SEVERE_FIRST } from '../protocol/test-gap-totals.js';
import { attach } from '../report/addendum.js';
import { plural } from '../support/text.js';
import { addendumFor } from './present.js';
import { readTestGaps } from './read.js';

function overThreshold({ path, stack, gaps }: TestGapSection, threshold: Severity): Finding[] {
  const over = gaps.filter(
    ({ severity }) => MOST_SEVERE_FIRST.indexOf(severity) <= MOST_SEVERE_FIRST.indexOf(threshold),
  );
  if (!over[0]) return [];
  const remedy = path
    ? 'Add the tests and make the report again'
    : 'Add tests that name them, or put their files in "exclude"';
  const message = `${plural(over.length, `${stack} test gap is`, `${stack} test gaps are`)} at or above the test-gap-threshold "${threshold}". ${remedy}, or change the threshold.`;
  return [
    {
      code: 'test-gap-threshold',
      severity: 'error',
      path: path ?? over[0].sourcePath,
      ...FILE_START,
      line: over[0].line ?? 1,
      message,
    },
  ];
}

/** Adds committed test-gap reports, and the results of a scan, to any report. They block only if faulty or over the threshold. */
export function testGapExtension(
  documents: readonly TestGapDocument[],
  scanned: readonly TestGapSection[],
  threshold: Severity | undefined,
): (report: Report) => Report {
  const read = documents.map(readTestGaps);
  const testGaps = [...read.flatMap(({ section }) => section ?? []), ...scanned];
  const blocking = threshold ? testGaps.flatMap((section) => overThreshold(section, threshold)) : [];
  const errors = [...read.flatMap(({ findings }) => findings), ...blocking];
  return (plain) => {
    const findings = [
      ...plain.findings.filter(isError),
      ...errors,
      ...plain.findings.filter((finding) => !isError(finding)),
    ];
    const report: Report = { ...plain, gate: errors.length ? 'blocked' : plain.gate, findings, testGaps };
    return testGaps.length ? attach(report, addendumFor(testGaps, blocking.length > 0)) : report;
  };
}
