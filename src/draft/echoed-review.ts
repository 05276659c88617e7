import { answersOf } from '../protocol/answers.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Item, Review, Section } from '../protocol/schemas/review.js';
import { indexById, memoiseWeakly, uniqueBy } from '../support/collections.js';

/** As much of a review as its answers echo, for a round whose review file is missing. They lack a recommendation's reason. */
export const reviewEchoedBy = memoiseWeakly((feedback: Feedback): Review => {
  const answerTo = indexById(answersOf(feedback).filter(({ kind }) => kind === 'response'));
  const chooseOne = (feedback.choices ?? []).map(
    ({ sectionId: id, sectionLabel: label }): Section => ({ id, label, mode: 'choose-one' }),
  );
  const others: Section[] = [];
  const items = feedback.responses.map(
    ({ itemId: id, title, ref, approval, affects, sectionId: echoed, sectionKind: kind, sectionLabel }): Item => {
      const sectionId = answerTo.get(id)?.pick?.sectionId ?? echoed ?? (kind && 'doubts');
      if (sectionId) others.push({ id: sectionId, label: sectionLabel || sectionId, kind });
      return { id, title, sectionId, ref, approval, affects };
    },
  );
  const sections = uniqueBy([...chooseOne, ...others], ({ id }) => id);
  const { id, title } = feedback.review;
  return {
    protocol: 'letmeshowyousomething/review',
    schemaVersion: 1,
    id,
    title,
    verdictSet: feedback.verdictSet,
    sections,
    items,
  };
});
