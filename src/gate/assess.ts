import { FILE_START, type Finding, isError } from '../protocol/finding.js';
import { hasAnswers, type Round } from '../rounds/chain.js';
import { historiesOf } from '../rounds/history.js';
import { quoteCheck } from '../rounds/quotes.js';
import { stepFindings } from '../rounds/step.js';
import { failOnFindings } from './fail-on.js';
import type { Report, ReportFinding, ReviewReport } from './report-schema.js';
import type { MayRestoreTo } from './restore.js';
import { reviewReportOf } from './review-report.js';
import { copyFindings, faultyFileFindings, fileFindings } from './round-findings.js';
import { scopeOf } from './scope.js';
import type { FailOn } from './settings.js';
import type { Snapshot } from './snapshot.js';

export interface GateSettings {
  failOn: readonly FailOn[];
}

/** Each chain from its newest round back. A round that two others continue comes once, with the first of them. */
function newestFirst(rounds: readonly Round[]): Round[] {
  const ordered = new Set<Round>();
  for (const newest of rounds.filter(({ later }) => later.length === 0)) {
    for (let round: Round | undefined = newest; round && !ordered.has(round); round = round.earlier) ordered.add(round);
  }
  return [...ordered];
}

/** The whole judgement: a snapshot and settings in, one report out. It blocks exactly when it has an error finding. */
export function assess(snapshot: Snapshot, { failOn }: GateSettings): Report {
  const { documents, changed } = snapshot;
  const { all, touched, steps, decisive, shown } = scopeOf(snapshot);
  const histories = historiesOf(shown);
  const stillDropped = new Set(
    shown.flatMap((round) => (round.later.length ? [] : (histories.get(round)?.dropped ?? []))),
  );
  const stepContext = { histories, stillDropped, checkQuote: quoteCheck(all) };
  const occupied = new Set(documents.map(({ origin }) => origin.path));
  const mayRestoreTo: MayRestoreTo = (path, blob, overRival) =>
    (overRival || !occupied.has(path)) && (snapshot.wouldCount?.(path, blob) ?? true);

  const unplaced = documents.filter(({ reviewId, origin }) => reviewId === undefined && changed.has(origin.path));
  const findings: ReportFinding[] = unplaced.flatMap((document) => document.findings);
  const reviews: ReviewReport[] = [];
  for (const round of newestFirst(shown)) {
    const history = histories.get(round);
    const file = round.questions ?? round.documents[0] ?? round.replaced[0];
    if (!history || !file) continue;
    const inFiles = touched.has(round) ? fileFindings(round) : decisive.has(round) ? faultyFileFindings(round) : [];
    const review = reviewReportOf(round, history, inFiles.some(isError), mayRestoreTo);
    const onCopies = decisive.has(round) ? copyFindings(round, review, changed) : [];
    // Answers that leave the repository are no longer the result, and undecided copies are not the result yet.
    const isJudged = review.newest && round.documents.length > 0 && !onCopies.some(isError);
    const conditions = hasAnswers(round) ? failOn : failOn.filter((name) => name === 'awaiting' || name === 'dropped');
    const found: Finding[] = [
      ...inFiles,
      ...onCopies,
      ...(steps.has(round) ? stepFindings(round, stepContext) : []),
      ...(isJudged ? failOnFindings(review, { ...file.origin, ...FILE_START }, conditions) : []),
    ];
    reviews.push(review);
    for (const finding of found) findings.push({ ...finding, review: round.id });
  }
  findings.sort((a, b) => Number(isError(b)) - Number(isError(a)));
  return { version: 1, gate: findings.some(isError) ? 'blocked' : 'pass', findings, reviews };
}

export function errorReport(error: string): Report {
  return { version: 1, gate: 'error', error, findings: [], reviews: [] };
}
