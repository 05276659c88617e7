// A person's answers by comment: which files hold them, and what is left of them once the review has changed.
import type { FeedbackDocument } from '../protocol/document.js';
import { answerCodeOf } from '../protocol/questions.js';
import { readDocument } from '../protocol/read.js';
import { ADDED_ITEMS, hashQuestions, listAnswered, restate, saysOnlyPartOf } from '../protocol/restate.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Review } from '../protocol/schemas/review.js';
import { copyOf } from '../rounds/copies.js';
import { comparedAnswersOf, digestOf } from '../rounds/digest.js';
import { canonical, sha256 } from '../support/canonical.js';
import { memoiseWeakly, uniqueBy } from '../support/collections.js';
import { fileText } from '../support/json.js';
import type { AnswersVersion, ChangedQuestion, GivenAnswers } from './conversation.js';

/** The feedback in a receipt, unless the receipt was edited or deleted. */
export const readVersion = memoiseWeakly(({ file }: AnswersVersion): Feedback | undefined => {
  const document = file && readDocument({ path: 'feedback.json', content: Buffer.from(file) }, 0);
  return document && document.kind === 'feedback' ? document.feedback : undefined;
});

/**
 * Whether a file holds what this person has said by comment at some time, written for any version of the review. Their
 * answered page never does, even if it says the same: it must not be written over.
 */
export function isOwnFile({ review, logins, versions }: GivenAnswers, document: FeedbackDocument): boolean {
  const { reviewId, feedback } = document;
  const name = feedback.respondent?.name?.toLowerCase() ?? '';
  if (reviewId !== review || feedback.via !== 'chat' || !logins.includes(name)) return false;
  if (versions.some(({ digest }) => digest === copyOf(document).digest)) return true;
  return versions.some((version) => {
    const original = version.at === feedback.respondedAt && readVersion(version);
    return original && saysOnlyPartOf(feedback, original);
  });
}

export interface UpdatedAnswers {
  /** Their file for this version of the review, and its digest. Both are missing where none of their answers is left. */
  file?: string;
  digest?: string;
  /** The same answers, where the review is no longer the one that they answered. */
  restated?: Feedback;
  /** The questions that have changed since they answered them. `key` stands for one in a deferral. */
  changed: (ChangedQuestion & { key: string })[];
}

/**
 * Their answers for the review as it is now. `own` are their files on the branch. The result is undefined if the review
 * has changed, and neither a receipt nor a file still has the answers.
 */
export function updateAnswers(
  given: GivenAnswers,
  review: Review,
  own: readonly FeedbackDocument[],
): UpdatedAnswers | undefined {
  const { code, digest, file, at, asked = [] } = given.latest;
  const hashes = hashQuestions(review);
  const withKeys = (questions: readonly ChangedQuestion[]): UpdatedAnswers['changed'] =>
    uniqueBy(questions, ({ id }) => id).map((each) => {
      const occasion = [review.id, 'changed', given.logins[0], each.id, each.at, hashes.get(each.id)];
      return { ...each, key: sha256(canonical(occasion)).slice(0, 12) };
    });
  if (code === answerCodeOf(review)) return { file, digest, changed: withKeys(given.changed) };

  const original = readVersion(given.latest) ?? own.find((each) => copyOf(each).digest === digest)?.feedback;
  if (!original) return undefined;
  const known = new Set<string | undefined>(asked);
  const answered = listAnswered(original).map((question) => ({ ...question, at }));
  const kept = new Set(answered.map(({ id }) => id).filter((id) => id === ADDED_ITEMS || known.has(hashes.get(id))));
  const restated = restate(original, review, kept);
  const changed = withKeys([...answered.filter(({ id }) => !kept.has(id)), ...given.changed]);
  if (kept.size === 0) return { restated, changed };
  return { file: fileText(restated), digest: digestOf(comparedAnswersOf(restated)), restated, changed };
}
