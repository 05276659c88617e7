import type { Answer } from '../protocol/answers.js';
import { answersOf, UNSET } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import { groupBy } from '../support/collections.js';
import { normalise, sameText } from '../support/text.js';
import type { Round } from './chain.js';
import type { Copy } from './copies.js';

/** Something that a losing copy says and the chosen one does not. */
export interface Dissent {
  answer: Answer;
  /** The chosen copy's answer on the same point, if it has one. */
  instead?: Answer;
  copy: Copy;
  file: FeedbackDocument;
}

/** Equal for the answers of two copies that are about the same thing. */
function pointOf({ kind, id, pairedBy = id }: Answer): string {
  return `${kind} ${pairedBy}`;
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

/** Copy by copy, whether or not it stays in the repository. There is none until one of several copies is chosen. */
export function dissentOf(round: Round): Dissent[] {
  const { chosen, copies } = round.competing();
  if (!chosen?.document || copies.length < 2) return [];
  const review = round.questions?.review;
  const chosenByPoint = groupBy(answersOf(chosen.document.feedback, review), pointOf);
  return copies.flatMap((copy) => {
    const file = copy.document;
    if (copy === chosen || !file) return [];
    return answersOf(file.feedback, review).flatMap((answer) => {
      // A copy may have several answers on one point, such as two comments on a box.
      const known = chosenByPoint.get(pointOf(answer)) ?? [undefined];
      return known.every((other) => saysMore(answer, other)) ? { answer, instead: known[0], copy, file } : [];
    });
  });
}
