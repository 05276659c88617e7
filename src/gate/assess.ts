import { dirname } from 'node:path';
import { asWarning, FILE_START, type Finding, isError } from '../protocol/finding.js';
import { pageHistoryOf } from '../report/page-history.js';
import type { MayRestoreTo } from '../report/restore.js';
import { reviewReportOf } from '../report/review-report.js';
import type { Report, ReportFinding, ReviewReport, ReviewWithoutTurn } from '../report/schema.js';
import { hasAnswers, type Round } from '../rounds/chain.js';
import { historiesOf } from '../rounds/history.js';
import { quoteCheck } from '../rounds/quotes.js';
import { stepFindings } from '../rounds/step.js';
import type { FailOn, Threshold } from '../settings/parsers.js';
import { groupBy, indexBy } from '../support/collections.js';
import { maskSecrets } from '../support/secrets.js';
import { bothSidesFindings } from './checks/both-sides.js';
import { choiceFindings } from './checks/choice-files.js';
import { commentAnswerFindings, uncommittedAnswersOf } from './checks/comment-answers.js';
import { answersNamedBy, failOnFindings } from './checks/fail-on.js';
import { reusedIdFindings } from './checks/reused-ids.js';
import { copyFindings, faultyFileFindings, fileFindings } from './checks/round-files.js';
import { assessTestGaps } from './checks/test-gaps.js';
import { applyDeferrals, deferCodeOf } from './deferrals.js';
import { type Scope, scopeOf } from './scope.js';
import type { Snapshot } from './snapshot.js';
import { turnOf } from './turn.js';

export interface GateSettings {
  failOn: readonly FailOn[];
  /** Test gaps of this severity and above block. */
  testGapThreshold?: Threshold;
}

/** Each chain from its newest round back. A round that two others continue comes once, with the first of them. */
function newestFirst(rounds: readonly Round[]): Round[] {
  const ordered = new Set<Round>();
  for (const newest of rounds.filter(({ later }) => later.length === 0)) {
    for (let round: Round | undefined = newest; round && !ordered.has(round); round = round.earlier) ordered.add(round);
  }
  return [...ordered];
}

/** A round that the change only builds on is held to its unreadable files, and to nothing else in them. */
function findingsInFiles(round: Round, { touched, decisive }: Scope): Finding[] {
  if (touched.has(round)) return fileFindings(round);
  return decisive.has(round) ? faultyFileFindings(round) : [];
}

function conditionsFor(round: Round, failOn: readonly FailOn[]): readonly FailOn[] {
  return hasAnswers(round) ? failOn : failOn.filter((name) => name === 'awaiting' || name === 'dropped');
}

function assessRounds(
  snapshot: Snapshot,
  scope: Scope,
  failOn: readonly FailOn[],
): { review: ReviewWithoutTurn; isRemoved: boolean; findings: ReportFinding[] }[] {
  const { documents, changed } = snapshot;
  const { all, steps, decisive, shown } = scope;
  const histories = historiesOf(shown);
  const stillDropped = new Set(
    shown.flatMap((round) => (round.later.length ? [] : (histories.get(round)?.dropped ?? []))),
  );
  const stepContext = { histories, stillDropped, checkQuote: quoteCheck(all) };
  const byId = indexBy(all, ({ id }) => id);
  const reused = reusedIdFindings(snapshot, all);
  const occupied = new Set(documents.map(({ origin }) => origin.path));
  const mayRestoreTo: MayRestoreTo = (path, blob, overRival) =>
    (overRival || !occupied.has(path)) && (snapshot.wouldCount?.(path, blob) ?? true);

  return newestFirst(shown).flatMap((round) => {
    const history = histories.get(round);
    const file = round.questions ?? round.documents[0] ?? round.replaced[0];
    if (!history || !file) return [];
    const inFiles = findingsInFiles(round, scope);
    const answered = reviewReportOf(round, history, inFiles.some(isError), mayRestoreTo);
    const onCopies = decisive.has(round) ? copyFindings(round, answered, changed) : [];
    // Answers that leave the repository are no longer the result, and undecided copies are not the result yet.
    const isJudged = answered.newest && round.documents.length > 0 && !onCopies.some(isError);
    const named = isJudged
      ? answersNamedBy(conditionsFor(round, failOn), answered, { ...file.origin, ...FILE_START })
      : [];
    const review = {
      ...answered,
      history: pageHistoryOf(round, byId),
      ...applyDeferrals(named, snapshot.deferrals ?? []),
    };
    const found: Finding[] = [
      ...inFiles,
      ...onCopies,
      ...(reused.get(round.id) ?? []),
      ...(steps.has(round) ? stepFindings(round, stepContext) : []),
      ...failOnFindings(review),
    ];
    return {
      review,
      isRemoved: round.documents.length === 0,
      findings: found.map((finding) => ({ ...finding, review: round.id })),
    };
  });
}

/** A file that names no review blocks only the change that brings it. One beside the change's files may be a copy of them. */
function findingsWithoutReview({ documents, changed }: Snapshot): Finding[] {
  const touched = documents.filter(({ reviewId, origin }) => reviewId !== undefined && changed.has(origin.path));
  const folders = new Set(touched.map(({ origin }) => dirname(origin.path)));
  return documents.flatMap(({ reviewId, origin, findings }) => {
    if (reviewId !== undefined) return [];
    if (changed.has(origin.path)) return findings;
    return folders.has(dirname(origin.path)) ? findings.filter(isError).map(asWarning) : [];
  });
}

/** A snapshot and settings in, the whole report out. It blocks exactly when it has an error finding. */
export function assess(snapshot: Snapshot, { failOn, testGapThreshold }: GateSettings): Report {
  const scope = scopeOf(snapshot);
  const rounds = assessRounds(snapshot, scope, failOn);
  const testGaps = assessTestGaps(snapshot, testGapThreshold);
  const findings: ReportFinding[] = [
    ...bothSidesFindings(snapshot),
    ...findingsWithoutReview(snapshot),
    ...rounds.flatMap((round) => round.findings),
    ...choiceFindings(snapshot, scope, failOn),
    ...commentAnswerFindings(snapshot),
    ...testGaps.findings,
  ];
  findings.sort((a, b) => Number(isError(b)) - Number(isError(a)));
  const findingsByReview = groupBy(findings, ({ review }) => review);
  const uncommitted = uncommittedAnswersOf(snapshot);
  const reviews = rounds.map(
    ({ review, isRemoved }): ReviewReport => ({
      ...review,
      turn: turnOf({ ...review, isRemoved, uncommitted }, findingsByReview.get(review.id) ?? []),
    }),
  );
  return {
    version: 1,
    gate: findings.some(isError) ? 'blocked' : 'pass',
    findings,
    reviews,
    uncommitted,
    deferCode: snapshot.deferrals && deferCodeOf(reviews),
    ...(testGaps.sections && { testGaps: testGaps.sections }),
  };
}

export function errorReport(error: string): Report {
  return { version: 1, gate: 'error', error: maskSecrets(error), findings: [], reviews: [] };
}
