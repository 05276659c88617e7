import { dirname } from 'node:path';
import { locateProblems } from '../../protocol/document.js';
import { asWarning, error, type Finding, isError } from '../../protocol/finding.js';
import { fitProblems, pageProblems } from '../../protocol/rules/fit.js';
import { earlierItemsOf, feedbackFilesOf, hasAnswers, type Round, reviewFilesOf } from '../../rounds/chain.js';
import { canonical } from '../../support/canonical.js';
import { quote } from '../../support/text.js';
import type { Files } from '../files.js';
import type { Scope } from '../scope.js';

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

/** In a round that the change only builds on, only the files that cannot be used are reported. */
export function roundFileFindings(round: Round, { touched, decisive }: Scope): Finding[] {
  if (touched.has(round)) return fileFindings(round);
  return decisive.has(round) ? faultyFileFindings(round) : [];
}

/** A faulty file that names no review blocks only if the change brings it. In a folder with changed files it is a warning, since it may be a copy. */
export function findingsWithoutReview({ documents, changed }: Files): Finding[] {
  const touched = documents.filter(({ reviewId, origin }) => reviewId !== undefined && changed.has(origin.path));
  const folders = new Set(touched.map(({ origin }) => dirname(origin.path)));
  return documents.flatMap(({ reviewId, origin, findings }) => {
    if (reviewId !== undefined) return [];
    if (changed.has(origin.path)) return findings;
    return folders.has(dirname(origin.path)) ? findings.filter(isError).map(asWarning) : [];
  });
}
