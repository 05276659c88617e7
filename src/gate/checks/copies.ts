import type { Finding } from '../../protocol/finding.js';
import { LIMITS } from '../../protocol/limits.js';
import type { MayRestoreTo } from '../../report/restore.js';
import type { ReviewWithoutTurn } from '../../report/schema.js';
import type { Round } from '../../rounds/chain.js';
import { isUndecided } from '../../rounds/competing-copies.js';
import { isReplaced } from '../../rounds/copies.js';
import { plural, quote, quoteAll } from '../../support/text.js';
import { type Files, wouldCount } from '../files.js';
import { findingOn } from '../finding.js';

export function mayRestoreIn(files: Files): MayRestoreTo {
  const occupied = new Set(files.documents.map(({ origin }) => origin.path));
  return (path, blob, overCopy) => (overCopy || !occupied.has(path)) && wouldCount(files, path, blob);
}

function howToDecide({ copies, allCode }: ReviewWithoutTurn): string {
  if (!copies.some(({ choosable }) => choosable))
    return 'None can be read any more: commit the answers again, then have a maintainer choose them.';
  const orAll = allCode ? ', or let all count with "/rounds choose all"' : '';
  return `A maintainer must choose one, with "/rounds choose <code>" on the pull request${orAll}. "review-rounds sync" then brings the choice into a checkout.`;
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
    const message = `There are ${staying.length} different copies of ${answers}, over the limit of ${LIMITS.copies}. At least ${staying.length - LIMITS.copies} must go: remove a copy's files from the branch, or, for answers by comment, have a maintainer comment "/rounds withdraw <login>". Then have a maintainer choose among the rest.`;
    return [findingOn(pointAt.origin, 'copies-within-limit', 'error', message)];
  }
  if (isUndecided(competing)) {
    const places = report.differences.length ? ` in ${plural(report.differences.length, 'place')}` : '';
    const message = `${copies.length} copies of ${answers} differ${places}. ${howToDecide(report)}`;
    return [findingOn(pointAt.origin, 'copies-agree', 'error', message)];
  }
  if (!chosen || !isReplaced(chosen)) return [];
  if (staying.length) {
    const restore = report.copies.find(({ chosen }) => chosen)?.restore;
    const remedy = restore
      ? `Choose again, or restore it, commit and push: ${restore}`
      : 'Its content is gone: commit it again, or choose another.';
    const message = `The chosen copy of ${answers} is overwritten or removed while another stays. ${remedy}`;
    return [findingOn(pointAt.origin, 'chosen-copy-is-present', 'error', message)];
  }
  const gaps = report.gaps.length
    ? `, with ${plural(report.gaps.length, 'gap')}: ${quoteAll(report.gaps.map(({ id }) => id))}`
    : '';
  const message = `This change removes ${answers}${gaps}. To keep them, give each round's answers a file of their own.`;
  return [findingOn(chosen.origin, 'answers-removed', 'warning', message)];
}
