import { isError } from '../protocol/finding.js';
import type { Report, ReportFinding, ReviewReport } from './report-schema.js';

export type Turn = ReviewReport['turn'];

/** The most urgent first. */
export const TURNS = ['author', 'maintainer', 'reviewer', 'nobody'] as const satisfies Turn[];

/** An error in the files. The errors left out only say that a choice or better answers are awaited. */
export function isFault(finding: ReportFinding): boolean {
  return isError(finding) && finding.code !== 'copies-agree' && finding.code !== 'fail-on';
}

interface RoundFacts extends Pick<ReviewReport, 'state' | 'newest' | 'blocking'> {
  /** The change deletes all of its files. */
  isRemoved?: boolean;
}

/** Who must act next on a round, given that round's findings. What it leaves open passes to the round that continues it. */
export function turnOf(
  { state, newest, blocking = [], isRemoved }: RoundFacts,
  findings: readonly ReportFinding[],
): Turn {
  if (state === 'invalid' || findings.some(isFault)) return 'author';
  if (state === 'undecided') return 'maintainer';
  if (findings.some(({ code }) => code === 'choice-is-committed')) return 'author';
  if (blocking.some(({ failOn }) => failOn !== 'awaiting')) return 'author';
  if (!newest || isRemoved || state === 'settled') return 'nobody';
  return state === 'awaiting' ? 'reviewer' : 'author';
}

export function mostUrgent(turns: readonly Turn[]): Turn {
  return TURNS.find((turn) => turns.includes(turn)) ?? 'nobody';
}

/** Who must act next on the whole change. A fault comes first, and then a choice that blocks, ahead of any open answers. */
export function turnOfReport({ findings, reviews }: Report): Turn {
  if (findings.some(isFault)) return 'author';
  if (findings.some(({ code }) => code === 'copies-agree')) return 'maintainer';
  return mostUrgent(reviews.map(({ turn }) => turn));
}
