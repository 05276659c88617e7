import type { Finding } from '../../protocol/finding.js';
import { questionsOf } from '../../protocol/questions.js';
import { type NamedQuestion, questionId } from '../../protocol/restate.js';
import type { Review } from '../../protocol/schemas/review.js';
import type { BlockingAnswer, Report, ReportFinding } from '../../report/schema.js';
import type { Round } from '../../rounds/chain.js';
import { unlessEmpty } from '../../support/collections.js';
import { figure, quote, quoteAll } from '../../support/text.js';
import type { CommentAnswers } from '../comment-answers.js';
import { isSamePerson } from '../conversation.js';
import { undeferred } from '../deferrals.js';
import { findingOn, RUN_SYNC } from '../finding.js';
import type { Scope } from '../scope.js';

const MOST_NAMED = 20;

interface Fault extends Pick<Finding, 'code' | 'message'> {
  /** It ends once that person answers the questions as they are now. */
  awaitsAnswer?: boolean;
}

/** The commands that take these answers back. They name the review where that person has answered several. */
function howToWithdraw(answers: CommentAnswers, { commentAnswers }: Scope): string {
  const isOneOfSeveral = commentAnswers.some(
    (other) => other.review !== answers.review && !other.isWithdrawn && isSamePerson(other, answers),
  );
  const where = isOneOfSeveral ? ` in ${answers.review}` : '';
  return `comment "/rounds withdraw${where}". A maintainer can comment "/rounds withdraw ${answers.login}${where}".`;
}

/** The changed questions that a person had answered, by their present numbers. */
function nameChanged(
  changed: readonly NamedQuestion[],
  review: Review | undefined,
): { names: string; anyRemoved: boolean } {
  const numbers = new Map(review && questionsOf(review).map((question) => [questionId(question), question.number]));
  const names = changed
    .slice(0, MOST_NAMED)
    .map(({ id, title }) => (numbers.has(id) ? `${numbers.get(id)} ${quote(title)}` : `${quote(title)} (removed)`));
  const more = changed.length > MOST_NAMED ? ` and ${figure(changed.length - MOST_NAMED)} more` : '';
  return { names: names.join(', ') + more, anyRemoved: changed.some(({ id }) => !numbers.has(id)) };
}

function findChange(answers: CommentAnswers, scope: Scope): Fault | undefined {
  const { state, review, login, canBeAnswered, changedAnswers = [] } = answers;
  const changed = undeferred(answers.changed, scope.conversation.deferrals);
  if (state !== 'review-changed' && changed.length === 0) return undefined;
  const withdraw = howToWithdraw(answers, scope);
  const code = 'answered-review-is-unchanged';
  if (changed.length === 0 && !canBeAnswered)
    return {
      code,
      message: `The review ${quote(review)} is not here as ${login} answered it. Restore it, with its id. Otherwise, before answering anything anew, ${login} must ${withdraw}`,
    };
  if (changed.length === 0)
    return {
      code,
      awaitsAnswer: true,
      message: `The receipt for the answers of ${login} was edited or deleted, and the review has changed since they answered it, so nothing shows which of them still hold. ${login} must answer afresh, or ${withdraw}`,
    };
  const { names, anyRemoved } = nameChanged(changed, scope.all.find(({ id }) => id === review)?.questions?.review);
  const awaitsAnswer = canBeAnswered && !anyRemoved;
  const remedies = [
    awaitsAnswer && `${login} must answer those again, or clear each with "unset".`,
    state === 'review-changed' && 'The author can restore the review, and make the change in the next round.',
    `A maintainer can defer them, which leaves them without a verdict. To take back all their answers, ${login} can ${withdraw}`,
    changedAnswers.length > 0 && `They had said: ${quoteAll(changedAnswers, MOST_NAMED)}.`,
  ];
  return {
    code,
    awaitsAnswer,
    message: `These questions have changed since ${login} answered them: ${names}. Their other answers stay. ${remedies.filter(Boolean).join(' ')}`,
  };
}

function findUncommitted(answers: CommentAnswers, scope: Scope): Fault | undefined {
  const { state, login, outdated, canBeAnswered, isWithdrawn, latest, file } = answers;
  const code = 'answers-are-committed';
  if (state === 'receipt-lost')
    return {
      code,
      message: `The receipt for the answers of ${login} was edited or deleted, and they are not in the branch. ${login} must ${canBeAnswered ? 'give them again, or ' : ''}${howToWithdraw(answers, scope)}`,
    };
  if (state === 'holds-secret')
    return {
      code,
      message: `The answers of ${login} hold what looks like a secret, so they are not written to a file. Revoke it. ${login} must ${canBeAnswered ? 'answer that question again without it, or ' : ''}${howToWithdraw(answers, scope)}`,
    };
  if (state !== 'review-changed' && !isWithdrawn && outdated.length > 0 && file !== latest.file)
    return {
      code,
      message: `This file holds the answers of ${login} to an earlier version of the review. ${RUN_SYNC}`,
    };
  if (state === 'uncommitted')
    return { code, message: `The answers of ${login} are only in a comment, and a merge would lose them. ${RUN_SYNC}` };
  if (state === 'review-changed' || outdated.length === 0) return undefined;
  return {
    code,
    message: `This file holds answers that ${login} has ${isWithdrawn ? 'withdrawn' : 'amended'}. ${RUN_SYNC}`,
  };
}

/**
 * No answer that was accepted is lost to a merge, or lands on questions other than those it was given to. Those of the
 * findings that are in `awaitingAnswers` are for a reviewer to end, by answering again.
 */
export function checkCommentAnswers(scope: Scope): { findings: ReportFinding[]; awaitingAnswers: Set<ReportFinding> } {
  const awaitingAnswers = new Set<ReportFinding>();
  const findings = scope.commentAnswers.flatMap((answers) => {
    const origin = { path: answers.outdated[0]?.origin.path ?? answers.path, commit: scope.files.pull?.head };
    const faults = [findChange(answers, scope), findUncommitted(answers, scope)].filter((fault) => fault !== undefined);
    return faults.map(({ code, message, awaitsAnswer }) => {
      const finding = { ...findingOn(origin, code, 'error', message), review: answers.review };
      if (awaitsAnswer) awaitingAnswers.add(finding);
      return finding;
    });
  });
  return { findings, awaitingAnswers };
}

/** A round's answers by comment whose questions have changed since. A maintainer may defer them whatever `fail-on` says. */
export function changedAnswersTo({ id: review, questions }: Round, { commentAnswers }: Scope): BlockingAnswer[] {
  if (!questions) return [];
  const { path, commit } = questions.origin;
  return commentAnswers
    .filter((answers) => answers.review === review)
    .flatMap(({ changed }) =>
      changed.map(({ id, title, key }) => ({ failOn: 'changed', id, title, key, path, line: 1, commit })),
    );
}

/** The answers by comment that are not in the branch, so that a link can lead to the receipt and not to a missing file. */
export function uncommittedAnswersOf({ commentAnswers }: Scope): Report['uncommitted'] {
  const uncommitted = commentAnswers.flatMap(({ review, by, path, url, state }) =>
    state === 'committed' || state === 'withdrawn' ? [] : { review, by, path, url, state },
  );
  return unlessEmpty(uncommitted);
}
