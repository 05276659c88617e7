import { type Answer, answersOf, isGap, isVerdict, UNSET } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import type { FindingCode } from '../protocol/finding.js';
import { groupBy, memoise } from '../support/collections.js';
import { normalise } from '../support/text.js';
import type { Round } from './chain.js';
import type { Copy } from './copies.js';
import { isReplaced } from './copies.js';
import type { Dissent } from './dissent.js';
import { dissentOf } from './dissent.js';

/** An item that the reviewer added. Two copies may each have an `added-1`, so its id alone may not identify it. */
export interface AddedSubject {
  type: 'added';
  id: string;
  /** False where the chosen copy uses the id for something else. */
  ownsId: boolean;
  /** The titles under this id in other copies that were not chosen. An item with such a title carries that one instead. */
  otherTitles: string[];
}

/** What the next round has to ask about. `answers` names only the chosen copy's marks, so another copy's go by their `words`. */
export type Subject =
  AddedSubject | { type: 'item' | 'mark' | 'words'; id: string } | { type: 'pick'; id: string; options: string[] };

/** An answer that a round leaves open, and that the next one must carry. */
export interface AnswerToCarry extends Answer {
  /** The finding if it is dropped. */
  code: FindingCode;
  subject: Subject;
  round: Round;
  file: FeedbackDocument;
  /** Set where it comes from a copy that was not chosen. */
  dissent?: Dissent;
  /** Dropping it never blocks, since the first release allowed that. */
  isOptional?: boolean;
}

type Requirement = Pick<AnswerToCarry, 'code' | 'subject' | 'request'>;
type Rule = (answer: Answer) => Requirement | undefined;

function responsesIn(answers: readonly Answer[]): Answer[] {
  return answers.filter(({ kind }) => kind === 'response');
}

function pickSubject({ id }: Answer, options: readonly Answer[] = []): Subject {
  return { type: 'pick', id, options: options.map((option) => option.id) };
}

/** What must be carried from the chosen copy. A kind of answer that has no case needs nothing. */
function chosenCopyRule(answers: readonly Answer[]): Rule {
  const unset = responsesIn(answers).filter(({ standing }) => standing === 'unset');
  const unsetOptions = groupBy(unset, ({ pick }) => pick);
  return (answer) => {
    const { kind, id, standing, pick, request } = answer;
    const item: Subject = { type: 'item', id: answer.itemId };
    switch (kind) {
      case 'response':
        if (standing === 'open') return { code: 'open-answers-carried', subject: item };
        // Options that are unset for want of a pick are carried with their section.
        return isGap(standing) && !(standing === 'unset' && pick) ? { code: 'gaps-carried', subject: item } : undefined;
      case 'layer':
        return isGap(standing) ? { code: 'gaps-carried', subject: item } : undefined;
      case 'pick': {
        const options = unsetOptions.get(pick);
        return options && { code: 'gaps-carried', subject: pickSubject(answer, options) };
      }
      case 'added':
        return { code: 'added-items-carried', subject: { type: 'added', id, ownsId: true, otherTitles: [] } };
      case 'request':
        return { code: 'requests-answered', subject: item, request };
      case 'comment':
        return { code: 'comments-answered', subject: { type: 'mark', id } };
      case 'proposal':
        return { code: 'proposals-answered', subject: { type: 'mark', id } };
      default:
        return undefined;
    }
  };
}

/** Dissent need only be asked again, even where it is a request. The added items of `rivals` may claim the same ids. */
function dissentRule(chosen: readonly Answer[], rivals: readonly Copy[], round: Round): (dissent: Dissent) => Subject {
  const answersIn = (file: FeedbackDocument | undefined): readonly Answer[] =>
    file ? answersOf(file.feedback, round.questions?.review) : [];
  const usedIds = new Set(chosen.filter(isVerdict).map(({ id }) => id));
  const added = rivals.flatMap(({ document }) => answersIn(document)).filter(({ kind }) => kind === 'added');
  const addedById = groupBy(added, ({ id }) => id);
  const optionsIn = memoise((file: FeedbackDocument) =>
    groupBy(responsesIn([...answersIn(file), ...chosen]), ({ pick }) => pick?.sectionId),
  );

  function addedSubject({ answer, instead }: Dissent): Subject {
    const { id } = instead ?? answer;
    const titles = (addedById.get(id) ?? []).map(({ title }) => normalise(title));
    const otherTitles = titles.filter((title) => title !== normalise(answer.title));
    return { type: 'added', id, ownsId: instead !== undefined || !usedIds.has(id), otherTitles };
  }

  return (dissent) => {
    const { answer, file } = dissent;
    if (answer.kind === 'pick') return pickSubject(answer, optionsIn(file).get(answer.id));
    if (answer.kind === 'added') return addedSubject(dissent);
    return answer.diagram === undefined ? { type: 'item', id: answer.itemId } : { type: 'words', id: answer.id };
  };
}

export function labelOf({ kind, verdict, label }: Answer): string {
  return kind === 'added' && verdict === UNSET ? 'raised by the reviewer' : label;
}

function dissentToCarry(round: Round, chosen: readonly Answer[]): AnswerToCarry[] {
  const competing = round.competing();
  const losing = competing.copies.filter((copy) => copy !== competing.chosen);
  const staying = losing.filter((copy) => !isReplaced(copy));
  const byCopy = groupBy(dissentOf(round), ({ copy }) => copy);
  // A copy that is leaving has no say in what the others require, and comes last for the ids of added items.
  const forStaying = dissentRule(chosen, staying, round);
  const forLeaving = dissentRule(chosen, losing, round);
  return [...staying, ...losing.filter(isReplaced)].flatMap((copy) => {
    const verdictsFirst = (byCopy.get(copy) ?? []).toSorted(
      (a, b) => Number(isVerdict(b.answer)) - Number(isVerdict(a.answer)),
    );
    return verdictsFirst.map((dissent): AnswerToCarry => {
      const { answer, file } = dissent;
      const subject = isReplaced(copy) ? forLeaving(dissent) : forStaying(dissent);
      const isOptional = isReplaced(copy) || subject.type === 'words';
      const code = 'differences-asked-again';
      return { ...answer, code, subject, request: undefined, label: labelOf(answer), round, file, dissent, isOptional };
    });
  });
}

/** There are none until a copy has been chosen. Within a copy, verdicts come first. */
export function answersToCarry(round: Round): AnswerToCarry[] {
  const { chosen, copies } = round.competing();
  const file = chosen?.document;
  if (!file) return [];
  const answers = answersOf(file.feedback, round.questions?.review);
  const rule = chosenCopyRule(answers);
  const own = [...answers.filter(isVerdict), ...answers.filter((answer) => !isVerdict(answer))].flatMap((answer) => {
    const required = rule(answer);
    return required ? { ...answer, ...required, request: required.request, label: labelOf(answer), round, file } : [];
  });
  return copies.length > 1 ? [...own, ...dissentToCarry(round, answers)] : own;
}
