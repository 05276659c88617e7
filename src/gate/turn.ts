import { isError } from '../protocol/finding.js';
import type { Report, ReportFinding, ReviewReport } from '../report/schema.js';

export type Turn = ReviewReport['turn'];

/** The most urgent first. */
export const TURNS = ['author', 'maintainer', 'reviewer', 'nobody'] as const satisfies Turn[];

/** Any error but those that only wait for a choice, or that come from `fail-on`. */
export function isFault(finding: ReportFinding): boolean {
  return isError(finding) && finding.code !== 'copies-agree' && finding.code !== 'fail-on';
}

/** A fault to fix before anyone chooses. Uncommitted answers wait for the choice, so that one `sync` writes every file. */
function comesBeforeChoice(finding: ReportFinding): boolean {
  return isFault(finding) && finding.code !== 'answers-are-committed';
}

/** What a finding of `answers-are-committed` waits for. Undefined for every other finding. */
export function remedyFor(
  { code, path }: ReportFinding,
  uncommitted: Report['uncommitted'],
): 'sync' | 'answer-again' | 'amend' | undefined {
  if (code !== 'answers-are-committed') return undefined;
  const is = (state: string): boolean | undefined =>
    uncommitted?.some((each) => each.path === path && each.state === state);
  if (is('holds-secret')) return 'amend';
  return is('receipt-lost') ? 'answer-again' : 'sync';
}

interface RoundFacts extends Pick<ReviewReport, 'state' | 'newest' | 'blocking' | 'waitingFor' | 'copies'> {
  /** The change deletes all of its files. */
  isRemoved?: boolean;
  uncommitted?: Report['uncommitted'];
  /** The errors that end once a reviewer answers the questions that have changed. */
  awaitingAnswers: ReadonlySet<ReportFinding>;
}

/** Some have answered, and others have not. A choice or a `sync` now would only have to be repeated. */
export function waitsForMore({ waitingFor, copies }: Pick<ReviewReport, 'waitingFor' | 'copies'>): boolean {
  return waitingFor !== undefined && copies.length > 0;
}

/** Who must act next on a round, given that round's findings. What it leaves open passes to the round that continues it. */
export function turnOf(round: RoundFacts, findings: readonly ReportFinding[]): Turn {
  const { state, newest, blocking = [], isRemoved, uncommitted, awaitingAnswers } = round;
  const faults = findings.filter(comesBeforeChoice);
  if (state === 'invalid' || faults.some((fault) => !awaitingAnswers.has(fault))) return 'author';
  if (faults.length > 0 || waitsForMore(round)) return 'reviewer';
  if (state === 'undecided') return 'maintainer';
  const remedies = findings.map((finding) => remedyFor(finding, uncommitted));
  if (remedies.includes('sync')) return 'author';
  if (remedies.includes('answer-again') || remedies.includes('amend')) return 'reviewer';
  if (findings.some(({ code }) => code === 'choice-is-committed')) return 'author';
  if (blocking.some(({ failOn }) => failOn !== 'awaiting')) return 'author';
  if (!newest || isRemoved || state === 'settled') return 'nobody';
  return state === 'awaiting' ? 'reviewer' : 'author';
}

export function mostUrgent(turns: readonly Turn[]): Turn {
  return TURNS.find((turn) => turns.includes(turn)) ?? 'nobody';
}

/** Who must act next on the whole change. A fault comes first, and then a choice that blocks, ahead of any open answers. */
export function turnOfReport({ findings, reviews, uncommitted }: Report): Turn {
  const waiting = new Set<string | undefined>(reviews.filter(({ turn }) => turn === 'reviewer').map(({ id }) => id));
  const due = findings.filter(({ review }) => !waiting.has(review));
  if (due.some(comesBeforeChoice)) return 'author';
  if (due.some(({ code }) => code === 'copies-agree')) return 'maintainer';
  if (due.some((finding) => remedyFor(finding, uncommitted) === 'sync')) return 'author';
  return mostUrgent(reviews.map(({ turn }) => turn));
}
