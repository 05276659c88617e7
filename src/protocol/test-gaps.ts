import { shape } from '../generated/test-gaps.js';
import { valueAt } from '../support/json.js';
import { locateProblems, type TestGapDocument } from './document.js';
import { error, type Finding, type Problem } from './finding.js';
import { conform, type Rule } from './reading/conform.js';
import type { Severity, TestGap, TestGapFile, TestGapSection } from './schemas/test-gaps.js';

function* totalsAreTrue(file: TestGapFile): Iterable<Problem> {
  const counted = countGaps(file.gaps);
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

const RULES: Rule<TestGapFile>[] = [{ check: totalsAreTrue, needs: ['gaps.*.severity'] }];

/** A report with false totals is still shown, with the true ones. */
export function readTestGaps(document: TestGapDocument): { section?: TestGapSection; findings: Finding[] } {
  const { value, problems } = conform(document.value, shape, RULES);
  const section = value && {
    path: document.origin.path,
    stack: value.stack,
    totals: { ...value.totals, ...countGaps(value.gaps) },
    gaps: mostSevereFirst(value.gaps),
  };
  return { section, findings: locateProblems(document, problems) };
}

export const MOST_SEVERE_FIRST: readonly Severity[] = ['blocking', 'important', 'suggestion'];

export function countGaps(gaps: readonly TestGap[]): Pick<TestGapFile['totals'], 'gapCount' | 'gapBySeverity'> {
  const gapBySeverity = { blocking: 0, important: 0, suggestion: 0 };
  for (const { severity } of gaps) gapBySeverity[severity]++;
  return { gapCount: gaps.length, gapBySeverity };
}

export function mostSevereFirst(gaps: readonly TestGap[]): TestGap[] {
  return gaps.toSorted((a, b) => MOST_SEVERE_FIRST.indexOf(a.severity) - MOST_SEVERE_FIRST.indexOf(b.severity));
}
