import { FILE_START, type Finding, isError } from '../protocol/finding.js';
import { reportPageHistory } from '../report/page-history.js';
import { reportRound } from '../report/review-report.js';
import type { Report, ReportFinding, ReviewReport, ReviewWithoutTurn } from '../report/schema.js';
import type { Round } from '../rounds/chain.js';
import { traceHistories } from '../rounds/history.js';
import { makeQuoteCheck } from '../rounds/quotes.js';
import { stepFindings } from '../rounds/step.js';
import type { FailOn, Threshold } from '../settings/parsers.js';
import type { Settings } from '../settings/settings.js';
import { groupBy, indexBy } from '../support/collections.js';
import { maskSecrets } from '../support/secrets.js';
import { bothSidesFindings } from './checks/both-sides.js';
import { choiceFindings } from './checks/choice-files.js';
import { changedAnswersTo, checkCommentAnswers, uncommittedAnswersOf } from './checks/comment-answers.js';
import { copyFindings, mayRestoreIn } from './checks/copies.js';
import { answersNamedBy, conditionsFor, failOnFindings } from './checks/fail-on.js';
import { reusedIdFindings } from './checks/reused-ids.js';
import { checkWording, markReworded } from './checks/reworded.js';
import { findingsWithoutReview, roundFileFindings } from './checks/round-files.js';
import { checkSourceDocuments } from './checks/source-documents.js';
import { assessTestGaps } from './checks/test-gaps.js';
import { unreadCommitFindings } from './checks/unread-commits.js';
import { unrecordedCommandFindings } from './checks/unrecorded-commands.js';
import type { Conversation } from './conversation.js';
import { applyDeferrals, deferCodeOf, undeferred } from './deferrals.js';
import type { Files } from './files.js';
import { type Scope, scopeOf } from './scope.js';
import { turnOf } from './turn.js';
import { type WaitSettings, waitForPeople } from './waiting.js';

interface GateSettings extends WaitSettings {
  failOn: readonly FailOn[];
  /** Test gaps of this severity and above block. */
  testGapThreshold?: Threshold;
}

export function gateSettings(settings: Settings): GateSettings {
  return {
    failOn: settings('fail-on'),
    testGapThreshold: settings('test-gap-threshold'),
    reviewers: settings('reviewers'),
    quorum: settings('quorum'),
  };
}

/** Each chain from its newest round back. A round that two others continue comes once, with the first of them. */
function newestFirst(rounds: readonly Round[]): Round[] {
  const ordered = new Set<Round>();
  for (const newest of rounds.filter(({ later }) => later.length === 0)) {
    for (let round: Round | undefined = newest; round && !ordered.has(round); round = round.earlier) ordered.add(round);
  }
  return [...ordered];
}

function assessRounds(
  scope: Scope,
  settings: GateSettings,
): { review: ReviewWithoutTurn; isRemoved: boolean; findings: ReportFinding[] }[] {
  const { files, conversation, all, steps, decisive, shown } = scope;
  const histories = traceHistories(shown);
  const stillDropped = new Set(
    shown.flatMap((round) => (round.later.length ? [] : (histories.get(round)?.dropped ?? []))),
  );
  const stepContext = { histories, stillDropped, checkQuote: makeQuoteCheck(all) };
  const byId = indexBy(all, ({ id }) => id);
  const reused = reusedIdFindings(files, all);
  const mayRestoreTo = mayRestoreIn(files);

  return newestFirst(shown).flatMap((round) => {
    const history = histories.get(round);
    const file = round.questions ?? round.documents[0] ?? round.replaced[0];
    if (!history || !file) return [];
    const inFiles = roundFileFindings(round, scope);
    const place = { ...file.origin, ...FILE_START };

    // Each of these steps returns the report with its own changes.
    const reported = reportRound(round, history, inFiles.some(isError), mayRestoreTo);
    const inDocuments = checkSourceDocuments(round, reported, files);
    const { review: withPeople, wait } = waitForPeople(round, inDocuments.review, place, scope, settings);
    const wording = checkWording(round, scope, inFiles);
    const reworded = markReworded(round, withPeople, undeferred(wording.deferrable, conversation.deferrals));

    const onCopies = decisive.has(round) ? copyFindings(round, withPeople, files.changed) : [];
    const isRemoved = round.documents.length === 0;
    // `fail-on` skips answers that the change removes, and copies that still need a choice.
    const isJudged = reported.newest && !isRemoved && !onCopies.some(isError);
    const blocking = isJudged ? answersNamedBy(conditionsFor(round, settings.failOn), withPeople, place) : [];
    const deferrable = [
      ...wait.filter(({ key }) => !blocking.some((each) => each.key === key)),
      ...changedAnswersTo(round, scope),
      ...wording.deferrable,
    ];
    const review = {
      ...reworded,
      history: reportPageHistory(round, byId),
      ...applyDeferrals(blocking, conversation.deferrals, deferrable),
    };
    const found: Finding[] = [
      ...inFiles,
      ...onCopies,
      ...wording.findings,
      ...inDocuments.findings,
      ...(reused.get(round.id) ?? []),
      ...(steps.has(round) ? stepFindings(round, stepContext) : []),
      ...failOnFindings(review),
    ];
    return { review, isRemoved, findings: found.map((finding) => ({ ...finding, review: round.id })) };
  });
}

/** The whole report. It blocks exactly when it has an error finding. */
export function assess(files: Files, conversation: Conversation, settings: GateSettings): Report {
  const { failOn, testGapThreshold } = settings;
  const scope = scopeOf(files, conversation);
  const rounds = assessRounds(scope, settings);
  const testGaps = assessTestGaps(files, testGapThreshold);
  const { findings: inComments, awaitingAnswers } = checkCommentAnswers(scope);
  const findings: ReportFinding[] = [
    ...unrecordedCommandFindings(scope),
    ...bothSidesFindings(files),
    ...findingsWithoutReview(scope.files),
    ...rounds.flatMap((round) => round.findings),
    ...choiceFindings(scope, failOn),
    ...inComments,
    ...unreadCommitFindings(files),
    ...testGaps.findings,
  ];
  findings.sort((a, b) => Number(isError(b)) - Number(isError(a)));
  const findingsByReview = groupBy(findings, ({ review }) => review);
  const uncommitted = uncommittedAnswersOf(scope);
  const reviews = rounds.map(
    ({ review, isRemoved }): ReviewReport => ({
      ...review,
      turn: turnOf({ ...review, isRemoved, uncommitted, awaitingAnswers }, findingsByReview.get(review.id) ?? []),
    }),
  );
  return {
    version: 1,
    gate: findings.some(isError) ? 'blocked' : 'pass',
    findings,
    reviews,
    uncommitted,
    deferCode: files.pull && deferCodeOf(reviews),
    ...(testGaps.sections && { testGaps: testGaps.sections }),
  };
}

export function errorReport(error: string): Report {
  return { version: 1, gate: 'error', error: maskSecrets(error), findings: [], reviews: [] };
}
