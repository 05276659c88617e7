import { locateProblems, type Origin } from '../../protocol/document.js';
import { error, FILE_START, type Finding, type FindingCode, type Severity } from '../../protocol/finding.js';
import { LIMITS } from '../../protocol/limits.js';
import { fitProblems, pageProblems } from '../../protocol/rules/fit.js';
import type { ReviewWithoutTurn } from '../../report/schema.js';
import { earlierItemsOf, feedbackFilesOf, hasAnswers, type Round, reviewFilesOf } from '../../rounds/chain.js';
import { isUndecided } from '../../rounds/competing-copies.js';
import { isReplaced } from '../../rounds/copies.js';
import { canonical } from '../../support/canonical.js';
import { plural, quote, quoteAll } from '../../support/text.js';

/** A file that cannot be used may hold the very answers that the next round must carry. */
export function faultyFileFindings({ documents }: Round): Finding[] {
  return documents.flatMap(({ kind, findings }) => (kind === 'faulty' ? findings : []));
}

/** The faults of a round's own files: each alone, and the answers against their review. */
export function fileFindings(round: Round): Finding[] {
  // Once a round is answered or continued, its review must stay as it is, and `approvals-still-valid` takes over.
  const isAwaited = !hasAnswers(round) && round.later.length === 0;
  const own = round.documents
    .flatMap(({ findings }) => findings)
    .filter(({ code }) => isAwaited || code !== 'approval-already-expired');
  const [first, ...others] = reviewFilesOf(round);
  const clashing = others.filter(({ review }) => canonical(review) !== canonical(first?.review));
  if (first && clashing.length) {
    const message = `${quote(first.origin.path)} is a different review with the same id, ${quote(round.id)}. Give the later round an id of its own and set "continues", or remove the stale file.`;
    return [
      ...own,
      ...clashing.flatMap((file) => locateProblems(file, [error('each-round-has-its-own-id', ['id'], message)])),
    ];
  }
  const earlier = earlierItemsOf(round);
  const fits = feedbackFilesOf(round).flatMap((file) => {
    const review = first?.review ?? file.embedded ?? round.questions?.review;
    if (!review) return [];
    const inPage = first && file.embedded ? pageProblems(file.embedded, review) : [];
    return locateProblems(file, [...inPage, ...fitProblems(file.feedback, review, earlier)]);
  });
  return [...own, ...fits];
}

export function findingOn({ path, commit }: Origin, code: FindingCode, severity: Severity, message: string): Finding {
  return { code, severity, path, ...FILE_START, message, commit };
}

/** What the copies of a round still need: a choice, a restored file, or only a word of warning. */
export function copyFindings(round: Round, report: ReviewWithoutTurn, changed: ReadonlySet<string>): Finding[] {
  const competing = round.competing();
  const { copies, chosen, overLimit } = competing;
  const staying = copies.filter((copy) => !isReplaced(copy));
  const pointAt = staying.findLast(({ origin }) => changed.has(origin.path)) ?? staying[0] ?? copies[0];
  if (!pointAt) return [];
  const answers = `the answers to ${quote(report.title)}`;

  if (overLimit) {
    const message = `There are ${staying.length} different copies of ${answers}, over the limit of ${LIMITS.copies}. Remove some, then have a maintainer choose among the rest.`;
    return [findingOn(pointAt.origin, 'copies-within-limit', 'error', message)];
  }
  if (isUndecided(competing)) {
    const places = report.differences.length ? ` in ${plural(report.differences.length, 'place')}` : '';
    const remedy = copies.some(({ document }) => document)
      ? 'A maintainer must choose one, with "/rounds choose <code>" on the pull request. "review-rounds sync" then brings the choice into a checkout.'
      : 'None can be read any more: commit the answers again, then have a maintainer choose them.';
    return [
      findingOn(
        pointAt.origin,
        'copies-agree',
        'error',
        `${copies.length} copies of ${answers} differ${places}. ${remedy}`,
      ),
    ];
  }
  if (!chosen || !isReplaced(chosen)) return [];
  if (staying.length) {
    const restore = report.copies.find(({ chosen }) => chosen)?.restore;
    const remedy = restore
      ? `Choose again, or restore it, commit and push: ${restore}`
      : 'Its content is gone: commit it again, or choose another.';
    return [
      findingOn(
        pointAt.origin,
        'chosen-copy-is-present',
        'error',
        `The chosen copy of ${answers} is overwritten or removed while another stays. ${remedy}`,
      ),
    ];
  }
  const gaps = report.gaps.length
    ? `, with ${plural(report.gaps.length, 'gap')}: ${quoteAll(report.gaps.map(({ id }) => id))}`
    : '';
  return [
    findingOn(
      chosen.origin,
      'answers-removed',
      'warning',
      `This change removes ${answers}${gaps}. To keep them, give each round's answers a file of their own.`,
    ),
  ];
}
