import { questionsOf } from '../protocol/questions.js';
import type { Round } from '../rounds/chain.js';
import { isGiven } from '../rounds/combine.js';
import { ALL, obstacleToAll, type QuestionChoice } from '../rounds/competing-copies.js';
import { codesAmong } from '../rounds/copies.js';
import {
  type CopyAnswer,
  isConflict,
  keyOfQuestion,
  type QuestionId,
  questionAbout,
  questionInRow,
  questionKey,
} from '../rounds/table.js';
import { groupBy, indexBy, memoiseWeakly } from '../support/collections.js';
import { byText } from '../support/text.js';
import { placeIn, reportSayings } from './entries.js';
import type { ConflictReport, ReviewReport } from './schema.js';

/** A question that a maintainer can choose on. */
export interface AskedQuestion extends QuestionId {
  title: string;
  number?: number;
  /** Each copy's response or pick. */
  answers: CopyAnswer[];
}

/** A round's questions by `questionKey`. They are read from the copies, since the review may be missing. */
export const askedQuestions = memoiseWeakly(({ competing, questions }: Round): Map<string, AskedQuestion> => {
  const numbered = indexBy(questions && questionsOf(questions.review), keyOfQuestion);
  const answers = [...competing().table.columns.values()].flat();
  const own = answers.filter(({ kind, pick }) => kind === 'pick' || (kind === 'response' && !pick));
  return new Map(
    Array.from(
      groupBy(own, (answer) => questionKey(questionAbout(answer))),
      ([key, same]) => [
        key,
        { ...questionAbout(same[0]), title: same[0].title, number: numbered.get(key)?.number, answers: same },
      ],
    ),
  );
});

/** The questions and added items on which copies conflict, without those in `chosen`. */
export function conflictsLeft(round: Round, chosen: readonly QuestionChoice[] = []): ConflictReport[] {
  const isChosen = new Set<unknown>(chosen.map(questionKey));
  const byQuestion = groupBy(round.competing().table.rows.filter(isConflict), (row) => {
    const question = questionInRow(row);
    return question ? questionKey(question) : row[0].compared.key;
  });
  const conflicts = [...byQuestion].flatMap(([key, rows]) => {
    const given = rows.flat().flatMap(({ answer }) => (answer && isGiven(answer) ? answer : []));
    // Copies may give an added item different ids, and their order must not decide which is named.
    given.sort((a, b) => byText(a.copy.digest, b.copy.digest));
    if (!given[0] || isChosen.has(key)) return [];
    const { id, title, number }: Pick<AskedQuestion, 'id' | 'title' | 'number'> =
      askedQuestions(round).get(key) ?? given[0];
    return { id, title, number, ...placeIn(given[0].file, given[0].at), said: reportSayings(given) };
  });
  return conflicts.sort((a, b) => (a.number ?? Number.MAX_SAFE_INTEGER) - (b.number ?? Number.MAX_SAFE_INTEGER));
}

export function reportQuestionChoices(
  round: Round,
  chosen: readonly QuestionChoice[],
): NonNullable<ReviewReport['questionChoices']> {
  const copies = indexBy(round.competing().copies, ({ digest }) => digest);
  const reported = chosen.flatMap((choice) => {
    const [question, copy] = [askedQuestions(round).get(questionKey(choice)), copies.get(choice.chosen)];
    if (!question || !copy) return [];
    const { id, title, number } = question;
    return { id, title, number, copy: copy.letter, by: choice.by, reason: choice.reason };
  });
  return reported.sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
}

type ChoiceFields = Pick<ReviewReport, 'conflicts' | 'allCount' | 'allCode' | 'questionChoices' | 'choice' | 'lapsed'>;

/** What has been decided about a round's copies, and what still can be. */
export function reportChoices(round: Round): ChoiceFields {
  const competing = round.competing();
  const { copies, chosen, allCount, questions, choice, lapse, overLimit } = competing;
  if (copies.length < 2 || overLimit) return {};
  return {
    conflicts: chosen ? undefined : conflictsLeft(round, questions),
    allCount,
    allCode: obstacleToAll(competing) ? undefined : codesAmong(round.id, copies)(ALL),
    questionChoices: questions?.length ? reportQuestionChoices(round, questions) : undefined,
    choice: choice && { by: choice.by, url: choice.url, at: choice.at, reason: choice.reason },
    lapsed: lapse,
  };
}
