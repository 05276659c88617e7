import type { FeedbackDocument } from '../../protocol/document.js';
import { type Finding, isError } from '../../protocol/finding.js';
import { questionsOf } from '../../protocol/questions.js';
import { hashQuestions, listAnswered, questionId } from '../../protocol/restate.js';
import type { Review } from '../../protocol/schemas/review.js';
import type { BlockingAnswer, Entry, Gap, ReviewWithoutTurn } from '../../report/schema.js';
import type { Round } from '../../rounds/chain.js';
import { type Copy, completes, copyOf } from '../../rounds/copies.js';
import { canonical, sha256 } from '../../support/canonical.js';
import { uniqueBy } from '../../support/collections.js';
import { quoteAll } from '../../support/text.js';
import { undeferred } from '../deferrals.js';
import { identifyAnswers } from '../files.js';
import { findingOn } from '../finding.js';
import { isOwnFile } from '../given-answers.js';
import type { Scope } from '../scope.js';

/** The questions that a file answers, and whose words have changed since. */
function findReworded(file: FeedbackDocument, { questions }: Round, scope: Scope): BlockingAnswer[] {
  const answered = scope.files.pull?.wordings.get(identifyAnswers(file))?.review;
  // Answers by comment have the wording in their receipt, and a check of their own.
  const isByComment = scope.commentAnswers.some((each) => !each.isWithdrawn && isOwnFile(each, file));
  if (!answered || !questions || isByComment) return [];
  const { review, origin } = questions;
  const hashIn = (version: Review | 'gone' | undefined, id: string): string | undefined =>
    typeof version === 'object' ? hashQuestions(version).get(id) : undefined;
  return listAnswered(file.feedback).flatMap(({ id, title }) => {
    const [before, now] = [hashIn(answered, id), hashIn(review, id)];
    // An answered page shows what its reviewer read, even if it was committed ahead of those words.
    if (now === before || now === hashIn(file.embedded, id)) return [];
    const key = sha256(canonical([review.id, 'reworded', id, before, now])).slice(0, 12);
    return { failOn: 'changed', id, title, key, path: origin.path, line: 1, commit: origin.commit };
  });
}

/** The file, and its earlier versions that have the same date and to which it only adds answers. */
function withEarlierVersions(file: FeedbackDocument, { replaced }: Round): FeedbackDocument[] {
  const earlier = replaced
    .flatMap((each) => ('document' in each ? each.document : []))
    .filter((each) => each.feedback.respondedAt === file.feedback.respondedAt && completes(copyOf(file), copyOf(each)));
  return [file, ...earlier];
}

/** A person's older file is skipped if they have given the same answers again, to the present words. */
function findInCopy({ files }: Copy, round: Round, scope: Scope): { path: string; reworded: BlockingAnswer[] }[] {
  const all = files.map((file) => ({
    path: file.origin.path,
    name: file.feedback.respondent?.name?.toLowerCase(),
    reworded: withEarlierVersions(file, round).flatMap((each) => findReworded(each, round, scope)),
  }));
  const upToDate = new Set(all.filter(({ reworded }) => reworded.length === 0).map(({ name }) => name));
  return all.filter(({ name }) => !upToDate.has(name));
}

/**
 * Nobody has agreed to words that were changed after their answer. Only the answers that count are checked. A
 * maintainer may defer each question, whatever `fail-on` says, and that covers only its present words.
 */
export function checkWording(
  round: Round,
  scope: Scope,
  inFiles: readonly Finding[],
): { deferrable: BlockingAnswer[]; findings: Finding[] } {
  const { questions } = round;
  // A changed title is a fault in the files, which has a finding of its own.
  if (!questions || !scope.touched.has(round) || inFiles.some(isError)) return { deferrable: [], findings: [] };
  const { copies, chosen, allCount } = round.competing();
  const counting = copies.filter(({ digest }) => allCount || digest === chosen?.digest);
  const stale = counting.flatMap((copy) => findInCopy(copy, round, scope));
  const deferrable = uniqueBy(
    stale.flatMap(({ reworded }) => reworded),
    ({ key }) => key,
  );
  const blocking = undeferred(deferrable, scope.conversation.deferrals);
  if (blocking.length === 0) return { deferrable, findings: [] };

  const keys = new Set(blocking.map(({ key }) => key));
  const paths = stale.filter(({ reworded }) => reworded.some(({ key }) => keys.has(key))).map(({ path }) => path);
  const titles = [...new Set(blocking.map(({ title }) => title))];
  const message = `These questions have changed since they were answered in ${quoteAll(paths)}: ${quoteAll(titles)}. Restore the review, and make the change in the next round, or replace those answers with fresh ones. For a typo, a maintainer can defer them.`;
  return { deferrable, findings: [findingOn(questions.origin, 'answered-review-is-unchanged', 'error', message)] };
}

/** The ids of the items and choose-one sections that these answers are about. */
function idsAskedIn({ questions }: Round, answers: readonly BlockingAnswer[]): Set<string> {
  const wanted = new Set(answers.map(({ id }) => id));
  const asked = questions ? questionsOf(questions.review).filter((each) => wanted.has(questionId(each))) : [];
  return new Set(
    asked.flatMap((each) =>
      each.kind === 'item' ? each.item.id : [each.section.id, ...each.options.map(({ item }) => item.id)],
    ),
  );
}

/** Marks the answers to reworded questions. A settled one becomes a gap, and any other stays in its list. */
export function markReworded(
  round: Round,
  review: ReviewWithoutTurn,
  reworded: readonly BlockingAnswer[],
): ReviewWithoutTurn {
  if (reworded.length === 0) return review;
  const ids = idsAskedIn(round, reworded);
  const isReworded = ({ source, id }: Entry): boolean => (source === 'response' || source === 'choice') && ids.has(id);
  const mark = <T extends Entry>(entry: T): T => (isReworded(entry) ? { ...entry, reworded: true } : entry);
  const picks = review.overruled.map(({ sectionId: id, title, picked, path, line, commit }): Entry => {
    return { id, title, source: 'choice', kind: 'settled', label: `picked ${picked}`, note: null, path, line, commit };
  });
  const unsettled = [...picks, ...review.settled].filter(isReworded).map((entry): Gap => ({ ...entry, kind: 'unset' }));
  return {
    ...review,
    state: review.state === 'settled' ? 'open' : review.state,
    gaps: uniqueBy([...review.gaps, ...unsettled], (gap) => (gap.source === 'choice' ? gap.id : gap)).map(mark),
    open: review.open.map(mark),
    requests: review.requests.map(mark),
    approvals: review.approvals.map(mark),
    settled: review.settled.filter((entry) => !isReworded(entry)),
  };
}
