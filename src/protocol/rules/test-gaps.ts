import { shape } from '../../generated/test-gaps.js';
import { valueAt } from '../../support/json.js';
import { findingsIn, type TestGapDocument } from '../document.js';
import { error, type Finding, type Problem } from '../finding.js';
import { conform, type Rule } from '../reading/conform.js';
import type { TestGapFile, TestGapSection } from '../schemas/test-gaps.js';
import { countsOf, MOST_SEVERE_FIRST, mostSevereFirst } from '../test-gap-totals.js';

function* totalsAreTrue(file: TestGapFile): Iterable<Problem> {
  const counted = countsOf(file.gaps);
  for (const at of [['gapCount'], ...MOST_SEVERE_FIRST.map((severity) => ['gapBySeverity', severity])]) {
    const [stated, truth] = [valueAt(file.totals, at), valueAt(counted, at)];
    if (stated !== truth)
      yield error(
        'test-gap-totals-true',
        ['totals', ...at],
        `totals.${at.join('.')} is ${stated}, but the gaps count ${truth}. Set it to ${truth}, or make the report again.`,
      );
  }
}

const RULES: Rule<TestGapFile>[] = [{ check: totalsAreTrue, needs: ['gaps/*/severity'] }];

/** A report with false totals is still shown, with the true ones. */
export function readTestGaps(document: TestGapDocument): { section?: TestGapSection; findings: Finding[] } {
  const { value, problems } = conform(document.value, shape, RULES);
  const section = value && {
    path: document.origin.path,
    stack: value.stack,
    totals: { ...value.totals, ...countsOf(value.gaps) },
    gaps: mostSevereFirst(value.gaps),
  };
  return { section, findings: findingsIn(document, problems) };
}
