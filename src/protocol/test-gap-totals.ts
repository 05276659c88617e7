import type { Severity, TestGap, TestGapFile } from './schemas/test-gaps.js';

export const MOST_SEVERE_FIRST: readonly Severity[] = ['blocking', 'important', 'suggestion'];

export function countsOf(gaps: readonly TestGap[]): Pick<TestGapFile['totals'], 'gapCount' | 'gapBySeverity'> {
  const gapBySeverity = { blocking: 0, important: 0, suggestion: 0 };
  for (const { severity } of gaps) gapBySeverity[severity]++;
  return { gapCount: gaps.length, gapBySeverity };
}

export function mostSevereFirst(gaps: readonly TestGap[]): TestGap[] {
  return gaps.toSorted((a, b) => MOST_SEVERE_FIRST.indexOf(a.severity) - MOST_SEVERE_FIRST.indexOf(b.severity));
}
