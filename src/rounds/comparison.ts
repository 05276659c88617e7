import { type Answer, UNSET } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import { groupBy } from '../support/collections.js';
import { normalise, sameText } from '../support/text.js';
import { type CountedAnswer, combine } from './combine.js';
import { type CompetingCopies, counts } from './competing-copies.js';
import { type CopyAnswer, type Difference, findDifferences, type Table } from './table.js';

/** Something that a losing copy says and the chosen one does not. */
export interface Dissent extends CopyAnswer {
  /** The chosen copy's answer on the same point, if it has one. */
  instead?: CopyAnswer;
}

/** The views of a round's table. */
export interface Comparison extends Pick<Table, 'columns'> {
  differences: Difference[];
  /** The files whose answers count. There are none while copies are undecided. */
  files: FeedbackDocument[];
  /** The answers that count. */
  answers: CountedAnswer[];
  /** Copy by copy, whether or not it stays in the repository. */
  dissent: Dissent[];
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

export function compareCopies(competing: CompetingCopies): Comparison {
  const { copies, table, chosen, allCount, questions, overLimit } = competing;
  const { columns } = table;
  const counting = copies.filter((copy) => counts(copy, competing));
  const answers = allCount ? combine(table, questions) : counting.flatMap((copy) => columns.get(copy) ?? []);
  const losing = chosen?.document ? copies.filter((copy) => copy !== chosen) : [];
  return {
    columns,
    differences: overLimit ? [] : findDifferences(table, copies),
    files: counting.flatMap(({ document }) => document ?? []),
    answers,
    dissent: findDissent(
      losing.flatMap((copy) => columns.get(copy) ?? []),
      answers,
    ),
  };
}
