import { type Answer, answersOf, type Standing, UNSET } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import type { Review } from '../protocol/schemas/review.js';
import { groupBy, indexBy } from '../support/collections.js';
import { normalise, sameText } from '../support/text.js';
import type { CompetingCopies, CompetingCopy } from './competing-copies.js';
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

/** Something that a losing copy says and the chosen one does not. */
export interface Dissent extends CopyAnswer {
  /** The chosen copy's answer on the same point, if it has one. */
  instead?: CopyAnswer;
}

export interface Comparison {
  /** What each readable copy says. */
  columns: Map<CompetingCopy, CopyAnswer[]>;
  differences: Difference[];
  /** The files whose answers count. There are none while copies are undecided. */
  files: FeedbackDocument[];
  /** The answers that count. */
  answers: CopyAnswer[];
  /** Copy by copy, whether or not it stays in the repository. */
  dissent: Dissent[];
}

const WORST_FIRST = ['negative', 'concern', 'unset', 'open', 'approval', 'settled', 'nothing', undefined];

/** Compares two standings, for sorting. */
export function worstFirst(a: Standing | undefined, b: Standing | undefined): number {
  return WORST_FIRST.indexOf(a) - WORST_FIRST.indexOf(b);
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

function findDifferences(rows: readonly Row[], copies: readonly CompetingCopy[]): Difference[] {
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

/** Leaving something unset says nothing, and neither does a picture alone. */
function saysMore(answer: Answer, chosen: Answer | undefined): boolean {
  const { kind, verdict } = answer;
  if (kind === 'picture') return false;
  if (kind === 'pick') return verdict !== '' && verdict !== chosen?.verdict;
  if (kind === 'added' && !chosen) return true;
  const adds = (part: 'note' | 'body'): boolean =>
    normalise(answer[part]) !== '' && !sameText(answer[part], chosen?.[part]);
  return (verdict !== UNSET && verdict !== chosen?.verdict) || adds('note') || adds('body');
}

function findDissent(losing: readonly CopyAnswer[], chosen: readonly CopyAnswer[]): Dissent[] {
  // A copy may have several answers on one point, such as two comments on a box.
  const point = ({ kind, id, pairedBy = id }: Answer): string => `${kind} ${pairedBy}`;
  const chosenByPoint = groupBy(chosen, point);
  return losing.flatMap((answer) => {
    const known = chosenByPoint.get(point(answer)) ?? [undefined];
    return known.every((other) => saysMore(answer, other)) ? { ...answer, instead: known[0] } : [];
  });
}

export function compareCopies({ copies, chosen, overLimit }: CompetingCopies, review: Review | undefined): Comparison {
  const cells = copies.flatMap((copy) => readCells(copy, review));
  const all = cells.flatMap(({ answer }) => answer ?? []);
  const readable = copies.filter(({ document }) => document);
  const rows = overLimit ? [] : [...groupBy(cells, ({ compared }) => compared.key).values()];
  const answers = all.filter(({ copy }) => copy === chosen);
  const losing = chosen?.document ? all.filter(({ copy }) => copy !== chosen) : [];
  return {
    columns: groupBy(all, ({ copy }) => copy),
    differences: findDifferences(rows, readable),
    files: chosen?.document ? [chosen.document] : [],
    answers,
    dissent: findDissent(losing, answers),
  };
}
