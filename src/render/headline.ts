import { remedyFor, turnOfReport, waitsForMore } from '../gate/turn.js';
import { isError } from '../protocol/finding.js';
import type { Report, ReviewReport } from '../report/schema.js';
import { countQuestions, findQuestion } from '../report/subjects.js';
import { groupBy, uniqueBy } from '../support/collections.js';
import { figure, narrow, plural, shorten } from '../support/text.js';
import { testGapsOf } from './test-gaps.js';
import { capitalise, listInWords } from './words.js';

function sum<T>(values: readonly T[], count: (value: T) => number): number {
  return values.reduce((total, value) => total + count(value), 0);
}

/** Gaps and overruled recommendations are those of each chain's newest round. */
export function totalsOf({ reviews, findings }: Report): { gaps: number; overruled: number; undecided: number } {
  const newest = reviews.filter((review) => review.newest);
  return {
    gaps: sum(newest, ({ gaps }) => gaps.length),
    overruled: sum(newest, ({ overruled }) => overruled.length),
    undecided: findings.filter(({ code }) => code === 'copies-agree').length,
  };
}

function countRequests({ gaps, open, requests, approvals }: ReviewReport): number {
  return sum([gaps, open, requests, approvals].flat(), (answer) => answer.requests?.length ?? 0);
}

/** Once a round has answers, its own lists say what is still open. */
function countStillOpen(review: ReviewReport): number {
  const carried = review.copies.length ? [] : review.carried.filter(({ since }) => since);
  return countQuestions(
    review,
    carried.map((item) => ({ ...item, source: 'response' })),
  );
}

/** What the headline counts in each newest round, in its order. */
const COUNTED: [count: (review: ReviewReport) => number, one: string, many?: string][] = [
  [(review) => countQuestions(review, review.gaps), 'gap'],
  [({ overruled }) => new Set(overruled.map(({ sectionId }) => sectionId)).size, 'overruled recommendation'],
  [(review) => countQuestions(review, review.dissent), 'dissenting answer'],
  [({ dropped }) => dropped.length, 'dropped answer'],
  [(review) => countQuestions(review, review.open), 'open answer'],
  [countRequests, 'request'],
  [({ added }) => added.length, 'added item'],
  [({ marks }) => marks.length, 'mark on a diagram', 'marks on diagrams'],
  [({ approvals }) => approvals.filter(({ verdict }) => verdict === 'decline').length, 'declined approval'],
];

function listWhatIsOpen(report: Report): string[] {
  const newest = report.reviews.filter((review) => review.newest);
  const awaiting = newest.filter(({ state }) => state === 'awaiting');
  const stillOpen = sum(awaiting, countStillOpen);
  const counted = (count: number, one: string, many?: string): string | false => count > 0 && plural(count, one, many);
  const inState = (state: ReviewReport['state']): number =>
    report.reviews.filter((each) => each.state === state).length;
  return [
    ...COUNTED.map(([count, one, many]) => counted(sum(newest, count), one, many)),
    awaiting.length === 1 && `round ${awaiting[0]?.round} awaiting answers`,
    awaiting.length > 1 && `${figure(awaiting.length)} reviews awaiting answers`,
    counted(stillOpen, 'item still open from before', 'items still open from before'),
    counted(inState('undecided'), 'other round undecided', 'other rounds undecided'),
    counted(inState('invalid'), 'other round invalid', 'other rounds invalid'),
    report.findings.some(({ code }) => code === 'answers-removed') && 'answers removed',
    counted(testGapsOf(report).length, 'test gap'),
  ].filter((part) => part !== false);
}

const BLOCKING_NAMES: ReadonlyMap<string, [one: string, many?: string]> = new Map([
  ['negative', ['negative answer']],
  ['unset', ['unanswered item']],
  ['open', ['open answer']],
  ['overruled', ['overruled recommendation']],
  ['dropped', ['dropped answer']],
  ['dissent', ['dissenting answer']],
  ['conflict', ['conflict']],
  ['awaiting', ['round that awaits answers', 'rounds that await answers']],
]);

/** The kind of each answer that `fail-on` blocks on. The options of a skipped pick are one question. */
function listBlockingKinds(review: ReviewReport): string[] {
  return uniqueBy(
    review.blocking ?? [],
    (answer) => (answer.failOn === 'unset' && findQuestion(review, answer)?.question) || answer,
  ).map(({ failOn }) => (failOn === 'dissent' && review.allCount ? 'conflict' : failOn));
}

function countKinds(kinds: readonly string[]): string {
  const byKind = [...groupBy(kinds, (kind) => kind)];
  return listInWords(byKind.map(([kind, { length }]) => plural(length, ...(BLOCKING_NAMES.get(kind) ?? ['answer']))));
}

/** What must happen before errors end, in the headline's order. The key is a finding's code, a remedy, or `other`. */
const CONDITIONS: ReadonlyMap<string, (errors: number) => string> = new Map([
  ['receipts-are-posted', () => 'a receipt that could not be posted is tried again'],
  ['no-command-waits', () => 'the commands that wait for a later run get their receipts'],
  ['other', (errors: number) => `${plural(errors, 'error is', 'errors are')} fixed`],
  [
    'copies-agree',
    (errors: number) => `a maintainer chooses a copy${errors > 1 ? ` for ${figure(errors)} reviews` : ''}`,
  ],
  ['chosen-copy-is-present', () => 'the chosen copy is restored'],
  ['answered-review-is-unchanged', () => 'the changed review is restored or answered afresh'],
  ['answer-again', () => 'lost answers are given again'],
  ['amend', () => 'a secret is taken out of the answers'],
  ['sync', () => 'the answers are committed'],
  ['test-gap-threshold', () => 'test gaps are closed'],
]);

/** What must happen before the change can merge, apart from what `fail-on` asks for. */
function listConditions({ findings, uncommitted }: Report): string[] {
  const errors = groupBy(
    findings.filter((finding) => isError(finding) && finding.code !== 'fail-on'),
    (error) => remedyFor(error, uncommitted) ?? (CONDITIONS.has(error.code) ? error.code : 'other'),
  );
  return [...CONDITIONS].flatMap(([key, describe]) => {
    const same = errors.get(key);
    return same ? describe(same.length) : [];
  });
}

function describeBlock(report: Report): string {
  const conditions = listConditions(report);
  const kinds = report.reviews.flatMap(listBlockingKinds);
  // While it is the reviewers' turn, a choice or a `sync` would have to be repeated, so the wait is named first.
  const waitsFirst =
    report.reviews.some(waitsForMore) &&
    turnOfReport(report) === 'reviewer' &&
    (conditions.length > 0 || kinds.includes('awaiting'));
  const until = [waitsFirst && 'more reviewers answer', conditions.join(' and ')].filter(Boolean).join(', and then ');
  const answers = countKinds(kinds.filter((kind) => !waitsFirst || kind !== 'awaiting'));
  return until ? `blocked until ${until}${answers && `, and by ${answers}`}` : `blocked by ${answers}`;
}

/** Whether the change can merge, and what is open. It holds no text from any file. */
export function headlineOf(report: Report): string {
  if (report.gate === 'error') return 'could not be checked';
  if (report.gate === 'blocked') return describeBlock(report);
  const open = listWhatIsOpen(report);
  if (report.reviews.length === 0 && open.length === 0)
    return report.findings.length
      ? `can merge, with ${plural(report.findings.length, 'warning')}`
      : 'nothing to review';
  return open.length ? `can merge, with ${open.join(', ')}` : 'can merge, all settled';
}

/** GitHub allows 140 characters in a status's description, and none that takes four bytes. */
export function statusDescriptionOf(report: Report): string {
  const text = report.error ? `Could not be checked: ${report.error}` : headlineOf(report);
  return shorten(narrow(capitalise(text)), 140);
}

/** Whether a status's description is one that we give to a pass. */
export function isPassDescription(description: string): boolean {
  return /^(Can merge, |Nothing to review$)/.test(description);
}
