import type { Finding } from '../../protocol/finding.js';
import type { Report, ReportFinding } from '../../report/schema.js';
import { quote } from '../../support/text.js';
import type { CommentAnswers } from '../comment-answers.js';
import type { Scope } from '../scope.js';
import { findingOn } from './round-files.js';

const SYNC = 'Run "review-rounds sync", then commit and push.';

function faultOf({
  state,
  review,
  by,
  outdated,
  canBeAnswered,
}: CommentAnswers): Pick<Finding, 'code' | 'message'> | undefined {
  const withdraw = `comment "/rounds withdraw". A maintainer can comment "/rounds withdraw ${by}".`;
  if (state === 'review-changed' && !canBeAnswered)
    return {
      code: 'answered-review-is-unchanged',
      message: `The review ${quote(review)} is not here as ${by} answered it. Restore it, with its id. Otherwise, before answering anything anew, ${by} must ${withdraw}`,
    };
  if (state === 'review-changed')
    return {
      code: 'answered-review-is-unchanged',
      message: `The review has changed since ${by} answered it. Restore it, and make the change in the next round. Otherwise ${by} must answer afresh, or ${withdraw}`,
    };
  if (state === 'receipt-lost')
    return {
      code: 'answers-are-committed',
      message: `The receipt for the answers of ${by} was edited or deleted, and they are not in the branch. ${by} must ${canBeAnswered ? 'give them again, or ' : ''}${withdraw}`,
    };
  if (state === 'uncommitted')
    return {
      code: 'answers-are-committed',
      message: `The answers of ${by} are only in a comment, and a merge would lose them. ${SYNC}`,
    };
  if (outdated.length === 0) return undefined;
  const what = state === 'withdrawn' ? 'withdrawn' : 'amended';
  return { code: 'answers-are-committed', message: `This file holds answers that ${by} has ${what}. ${SYNC}` };
}

/** No answer that was accepted is lost to a merge, or lands on questions other than those it was given to. */
export function commentAnswerFindings({ commentAnswers, files }: Scope): ReportFinding[] {
  return commentAnswers.flatMap((answers) => {
    const fault = faultOf(answers);
    const path = answers.outdated[0]?.origin.path ?? answers.path;
    return fault
      ? [
          {
            ...findingOn({ path, commit: files.pull?.head }, fault.code, 'error', fault.message),
            review: answers.review,
          },
        ]
      : [];
  });
}

/** The answers by comment that are not in the branch, so that a link can lead to the receipt and not to a missing file. */
export function uncommittedAnswersOf({ commentAnswers }: Scope): Report['uncommitted'] {
  const uncommitted = commentAnswers.flatMap(({ review, by, path, url, state }) =>
    state === 'committed' || state === 'withdrawn' ? [] : { review, by, path, url, state },
  );
  return uncommitted.length ? uncommitted : undefined;
}

/** What a finding of `answers-are-committed` waits for. Undefined for every other finding. */
export function remedyFor(
  { code, path }: ReportFinding,
  uncommitted: Report['uncommitted'],
): 'sync' | 'answer-again' | undefined {
  if (code !== 'answers-are-committed') return undefined;
  return uncommitted?.some((each) => each.path === path && each.state === 'receipt-lost') ? 'answer-again' : 'sync';
}
