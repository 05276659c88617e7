import { basename } from 'node:path';
import { answersOf, UNSET } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import { chatFileStem } from '../protocol/reading/ownership.js';
import type { BlockingAnswer, Place, ReviewReport, ReviewWithoutTurn } from '../report/schema.js';
import { feedbackFilesOf, hasAnswers, type Round } from '../rounds/chain.js';
import { nameKey } from '../rounds/copies.js';
import { memoiseWeakly, uniqueBy } from '../support/collections.js';
import { normalise } from '../support/text.js';
import { answersNamedBy } from './checks/fail-on.js';
import { undeferred } from './deferrals.js';
import type { Scope } from './scope.js';

/** Whom a pull request's newest rounds wait for. With neither, any answers will do. */
export interface WaitSettings {
  /** In lower case. */
  reviewers?: readonly string[];
  quorum?: number;
}

function isEmpty({ feedback }: FeedbackDocument): boolean {
  return answersOf(feedback).every(({ kind, verdict, note }) =>
    kind === 'pick' ? verdict === '' : kind === 'response' && verdict === UNSET && !normalise(note),
  );
}

const receiptHolders = memoiseWeakly(
  ({ commentAnswers }: Scope) => new Map(commentAnswers.map(({ document, login }) => [document, login])),
);

/** Whether `sync` would give this name to that person's answers. */
function isNamedFor({ origin, reviewId }: FeedbackDocument, login: string): boolean {
  const [name, stem] = [basename(origin.path).toLowerCase(), chatFileStem(reviewId, login)];
  return name.startsWith(stem) && /^(\.\d+)?\.feedback\.json$/.test(name.slice(stem.length));
}

/** The one person that a file counts for: one of `logins` where it can tell, else its name, which may be empty. */
function personBehind(file: FeedbackDocument, logins: readonly string[], scope: Scope): string {
  const name = normalise(file.feedback.respondent?.name);
  return (
    receiptHolders(scope).get(file) ??
    logins.find((login) => login === nameKey(name)) ??
    logins.find((login) => isNamedFor(file, login)) ??
    name
  );
}

/** Who has answered a round, and whom it still waits for. A checkout waits for nobody: today's reviewers are not last year's. */
function findPeople(
  round: Round,
  scope: Scope,
  { reviewers = [], quorum }: WaitSettings,
): Pick<ReviewReport, 'answeredBy' | 'waitingFor' | 'peopleMissing'> {
  const { pull } = scope.files;
  const author = pull?.author?.toLowerCase();
  const logins = [...reviewers, ...(author ? [author] : [])];
  const files = feedbackFilesOf(round).filter((file) => !isEmpty(file));
  const people = uniqueBy(
    files.map((file) => personBehind(file, logins, scope)),
    nameKey,
  );
  const isAsked = reviewers.length > 0 || quorum !== undefined;
  const answeredBy = isAsked || people.length > 1 ? people.filter(Boolean) : undefined;
  if (!isAsked || !pull || round.later.length > 0 || round.documents.length === 0) return { answeredBy };

  const answered = people.map(nameKey).filter((person) => person !== author);
  const asked = [...new Set(reviewers)].filter((login) => login !== author);
  const waitingFor = asked.filter((login) => !answered.includes(login));
  const missing = reviewers.length
    ? Math.min(quorum ?? asked.length, asked.length) - (asked.length - waitingFor.length)
    : (quorum ?? 1) - answered.length;
  return missing > 0 ? { answeredBy, waitingFor, peopleMissing: missing } : { answeredBy };
}

/**
 * The report of a round with its people. Once anyone has answered, the wait can be deferred, which ends it: `wait` is
 * what `fail-on: awaiting` would name. `file` is one of the round's files.
 */
export function waitForPeople(
  round: Round,
  report: ReviewWithoutTurn,
  file: Place,
  scope: Scope,
  settings: WaitSettings,
): { review: ReviewWithoutTurn; wait: BlockingAnswer[] } {
  const people = findPeople(round, scope, settings);
  const state = people.waitingFor && ['settled', 'open'].includes(report.state) ? 'awaiting' : report.state;
  const wait =
    people.waitingFor && hasAnswers(round) ? answersNamedBy(['awaiting'], { ...report, state: 'awaiting' }, file) : [];
  const isEnded = undeferred(wait, scope.conversation.deferrals).length < wait.length;
  return { review: isEnded ? { ...report, answeredBy: people.answeredBy } : { ...report, ...people, state }, wait };
}
