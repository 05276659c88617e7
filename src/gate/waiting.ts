import { basename } from 'node:path';
import { answersOf, UNSET } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import { chatFileStem } from '../protocol/reading/ownership.js';
import type { BlockingAnswer, Place, ReviewReport, ReviewWithoutTurn } from '../report/schema.js';
import { feedbackFilesOf, hasAnswers, type Round } from '../rounds/chain.js';
import { nameKey } from '../rounds/copies.js';
import { groupBy, memoiseWeakly } from '../support/collections.js';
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
  ({ commentAnswers }: Scope) => new Map(commentAnswers.map((answers) => [answers.document, answers])),
);

/** Whether `sync` would give this name to that person's answers. */
function isNamedFor({ origin, reviewId }: FeedbackDocument, login: string): boolean {
  const [name, stem] = [basename(origin.path).toLowerCase(), chatFileStem(reviewId, login)];
  return name.startsWith(stem) && /^(\.\d+)?\.feedback\.json$/.test(name.slice(stem.length));
}

function nameIn({ feedback }: FeedbackDocument): string {
  return normalise(feedback.respondent?.name);
}

/** The one person that a file counts for, in lower case: a login where it can tell, else its name, which may be empty. */
function personBehind(file: FeedbackDocument, logins: readonly string[], scope: Scope): string {
  const name = nameKey(nameIn(file));
  const holder = receiptHolders(scope).get(file);
  // The settings may still have the login that they answered under.
  if (holder) return [holder.login, holder.by].find((login) => logins.includes(login)) ?? holder.login;
  return logins.find((login) => login === name) ?? logins.find((login) => isNamedFor(file, login)) ?? name;
}

type People = Pick<ReviewReport, 'answeredBy' | 'waitingFor' | 'peopleMissing' | 'filesByOthers'>;

/** Who has answered a round, and whom it still waits for. A checkout waits for nobody: today's reviewers are not last year's. */
function findPeople(round: Round, scope: Scope, { reviewers = [], quorum }: WaitSettings): People {
  const { pull } = scope.files;
  const author = pull?.author?.toLowerCase();
  const logins = [...reviewers, ...(author ? [author] : [])];
  const files = feedbackFilesOf(round).filter((file) => !isEmpty(file));
  const people = groupBy(files, (file) => personBehind(file, logins, scope));
  // The name in the file comes first, since that is the one that `/rounds choose` takes.
  const names = Array.from(people, ([person, [file]]) => nameIn(file) || person).filter(Boolean);
  const isAsked = reviewers.length > 0 || quorum !== undefined;
  const answeredBy = isAsked || people.size > 1 ? names : undefined;
  if (!isAsked || !pull || round.later.length > 0 || round.documents.length === 0) return { answeredBy };

  const answered = [...people.keys()].filter((person) => person !== author);
  const asked = [...new Set(reviewers)].filter((login) => login !== author);
  const waitingFor = asked.filter((login) => !answered.includes(login));
  const missing = reviewers.length
    ? Math.min(quorum ?? asked.length, asked.length) - (asked.length - waitingFor.length)
    : (quorum ?? 1) - answered.length;
  if (missing <= 0) return { answeredBy };
  const byOthers = [...people]
    .flatMap(([person, own]) => (reviewers.length === 0 || logins.includes(person) ? [] : own))
    .filter((file) => !receiptHolders(scope).has(file));
  const filesByOthers = byOthers.length ? byOthers.map(({ origin }) => origin.path) : undefined;
  return { answeredBy, waitingFor, peopleMissing: missing, filesByOthers };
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
