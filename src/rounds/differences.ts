import { groupBy, indexBy, uniqueBy } from '../support/collections.js';
import { type ComparedAnswer, contentOf } from './comparison.js';
import type { Copy } from './copies.js';

/** What some of the copies say on one point. They have no answer where they do not mention it. */
export interface Side {
  copies: [Copy, ...Copy[]];
  answer?: ComparedAnswer;
}

export interface Difference {
  subject: ComparedAnswer;
  sides: [Side, ...Side[]];
  /** The copies say the same here, under different ids. */
  onlyIds: boolean;
}

/** Each point on which the readable copies differ, in the order of the files. */
export function differencesOf(copies: readonly Copy[]): Difference[] {
  const readable = copies.filter((copy) => copy.answers);
  if (readable.length < 2) return [];
  const indexes = new Map(readable.map((copy) => [copy, indexBy(copy.answers, (answer) => answer.key)]));
  const subjects = uniqueBy(
    readable.flatMap((copy) => copy.answers ?? []),
    (answer) => answer.key,
  );

  const differing = (describe: (answer: ComparedAnswer) => string, onlyIds: boolean): Difference[] =>
    subjects.flatMap((subject): Difference[] => {
      const answerIn = (copy: Copy): ComparedAnswer | undefined => indexes.get(copy)?.get(subject.key);
      const groups = groupBy(readable, (copy) => {
        const answer = answerIn(copy);
        return answer && describe(answer);
      });
      const [first, ...others] = [...groups.values()].map((group) => ({ copies: group, answer: answerIn(group[0]) }));
      return first && others.length > 0 ? [{ subject, sides: [first, ...others], onlyIds }] : [];
    });

  const inContent = differing(contentOf, false);
  return inContent.length ? inContent : differing((answer) => answer.id, true);
}
