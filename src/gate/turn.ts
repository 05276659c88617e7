import { isError } from '../protocol/finding.js';
import type { ReportFinding, ReviewReport } from './report-schema.js';

export type Turn = 'author' | 'maintainer' | 'reviewer' | 'nobody';

/** An error in the files. The errors left out only say that a choice or better answers are awaited. */
export function isFault(finding: ReportFinding): boolean {
  return isError(finding) && finding.code !== 'copies-agree' && finding.code !== 'fail-on';
}

/** Who must act next on a round, given that round's findings. What it leaves open passes to the round that continues it. */
export function turnOf(
  { state, newest }: Pick<ReviewReport, 'state' | 'newest'>,
  findings: readonly ReportFinding[],
): Turn {
  if (state === 'invalid' || findings.some(isFault)) return 'author';
  if (state === 'undecided') return 'maintainer';
  if (findings.some(({ code }) => code === 'choice-is-committed')) return 'author';
  if (!newest || state === 'settled') return 'nobody';
  return state === 'awaiting' ? 'reviewer' : 'author';
}
