import { type Answer, answersOf, isVerdict } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import type { Question } from '../protocol/questions.js';
import type { Review } from '../protocol/schemas/review.js';
import { groupBy, indexBy } from '../support/collections.js';
import type { CompetingCopy } from './copies.js';
import { type ComparedAnswer, contentOf } from './digest.js';

// A round's copies as one table: a column for each copy, and a row for each point on which any of them says something.

export interface CopyAnswer extends Answer {
  copy: CompetingCopy;
  file: FeedbackDocument;
}

export interface Cell {
  copy: CompetingCopy;
  file: FeedbackDocument;
  compared: ComparedAnswer;
  /** Missing in the row of the verdicts on offer. */
  answer?: CopyAnswer;
}

/** A copy that does not mention the point has no cell. */
export type Row = [Cell, ...Cell[]];

/** A row in which the copies differ. */
export interface Difference {
  row: Row;
  /** The copies that say the same, with the cell of the first. */
  sides: { copies: CompetingCopy[]; cell?: Cell }[];
  /** The copies say the same here, under different ids. */
  onlyIds: boolean;
}

export interface Table {
  /** What each readable copy says. */
  columns: Map<CompetingCopy, CopyAnswer[]>;
  rows: Row[];
}

/** A question, as a choice names it. An item and a choose-one section may have the same id. */
export interface QuestionId {
  id: string;
  isSection?: boolean;
}

export function questionKey({ id, isSection }: QuestionId): string {
  return `${isSection ? 'section' : 'item'} ${id}`;
}

export function keyOfQuestion(question: Question): string {
  return questionKey(
    question.kind === 'item' ? { id: question.item.id } : { id: question.section.id, isSection: true },
  );
}

/** The question that a verdict, a pick or a request is about. */
export function questionAbout({ pick, itemId }: Answer): QuestionId {
  return pick ? { id: pick.sectionId, isSection: true } : { id: itemId };
}

/** Undefined for what a reviewer raised of their own accord. */
export function questionInRow(row: Row): QuestionId | undefined {
  // A copy may not know that an item is an option.
  const answer = (row.find((cell) => cell.answer?.pick) ?? row[0]).answer;
  const isAsked = answer?.kind === 'pick' || (answer && isVerdict(answer) && answer.kind !== 'added');
  return isAsked ? questionAbout(answer) : undefined;
}

/** Whether copies give different verdicts, or pick different options. */
export function isConflict(row: Row): boolean {
  const given = row.flatMap(({ compared: { said }, answer }) =>
    said.verdict ? `${answer?.standing} ${said.verdict}` : [],
  );
  return new Set(given).size > 1;
}

function readCells(copy: CompetingCopy, review: Review | undefined): Cell[] {
  const { document: file, answers: compared = [] } = copy;
  if (!file) return [];
  const answers = answersOf(file.feedback, review).map((answer): CopyAnswer => ({ ...answer, copy, file }));
  return compared.map((form, n) => ({ copy, file, compared: form, answer: answers[n - 1] }));
}

export function tabulate(copies: readonly CompetingCopy[], review: Review | undefined): Table {
  const cells = copies.flatMap((copy) => readCells(copy, review));
  return {
    columns: groupBy(
      cells.flatMap(({ answer }) => answer ?? []),
      ({ copy }) => copy,
    ),
    rows: [...groupBy(cells, ({ compared }) => compared.key).values()],
  };
}

/** Whether every copy answers the same questions, with verdicts that mean the same. */
export function asksTheSame({ rows, columns }: Table): boolean {
  return rows.every((row) => {
    const [{ compared: first }] = row;
    if (first.kind === 'response' && row.length < columns.size) return false;
    const isQuestion = ['verdicts', 'response', 'choice', 'layer'].includes(first.kind);
    return !isQuestion || row.every(({ compared }) => compared.title === first.title && compared.asked === first.asked);
  });
}

export function findDifferences({ rows }: Table, all: readonly CompetingCopy[]): Difference[] {
  const copies = all.filter(({ document }) => document);
  const differingIn = (describe: (answer: ComparedAnswer) => string, onlyIds: boolean): Difference[] =>
    rows.flatMap((row) => {
      const cells = indexBy(row, ({ copy }) => copy);
      const groups = groupBy(copies, (copy) => {
        const cell = cells.get(copy);
        return cell && describe(cell.compared);
      });
      const sides = [...groups.values()].map((group) => ({ copies: group, cell: cells.get(group[0]) }));
      return sides.length > 1 ? { row, sides, onlyIds } : [];
    });
  const inContent = differingIn(contentOf, false);
  return inContent.length ? inContent : differingIn(({ id }) => id, true);
}
