import { type Answer, answersOf, isGap, isVerdict, UNSET } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import type { FindingCode } from '../protocol/finding.js';
import { groupBy, indexBy } from '../support/collections.js';
import { normalise, sameText } from '../support/text.js';
import type { Round } from './chain.js';
import { isReplaced } from './copies.js';

/** An item that the reviewer added. Two copies may each have an `added-1`, so its id alone may not identify it. */
export interface AddedSubject {
  type: 'added';
  id: string;
  /** False where the chosen copy uses the id for something else. */
  ownsId: boolean;
  /** The titles under this id in other copies that were not chosen. An item with such a title carries that one instead. */
  otherTitles: string[];
}

/** What the next round has to ask about. */
export type Subject =
  AddedSubject | { type: 'item' | 'mark'; id: string } | { type: 'pick'; id: string; options: string[] };

/** An answer that a round leaves open, and that the next one must carry. */
export interface AnswerToCarry extends Answer {
  /** The finding if it is dropped. */
  code: FindingCode;
  subject: Subject;
  round: Round;
  file: FeedbackDocument;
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

function saysMore(answer: Answer, chosen: Answer | undefined): boolean {
  const adds = (part: 'note' | 'body'): boolean =>
    normalise(answer[part]) !== '' && !sameText(answer[part], chosen?.[part]);
  return (answer.verdict !== UNSET && answer.verdict !== chosen?.verdict) || adds('note') || adds('body');
}

/** What another copy says that the chosen one does not. It need only be asked again, even where it is a request. */
function otherCopyRule(answers: readonly Answer[], chosen: readonly Answer[], addedInOthers: readonly Answer[]): Rule {
  const keyOf = ({ kind, id, pairedBy = id }: Answer): string => `${kind} ${pairedBy}`;
  const chosenByKey = indexBy(chosen, keyOf);
  const usedIds = new Set(chosen.filter(isVerdict).map(({ id }) => id));
  const addedById = groupBy(addedInOthers, ({ id }) => id);
  const options = groupBy(responsesIn([...answers, ...chosen]), ({ pick }) => pick?.sectionId);

  function addedSubject(answer: Answer, known: Answer | undefined): Subject {
    const { id } = known ?? answer;
    const titles = (addedById.get(id) ?? []).map(({ title }) => normalise(title));
    const otherTitles = titles.filter((title) => title !== normalise(answer.title));
    return { type: 'added', id, ownsId: known !== undefined || !usedIds.has(id), otherTitles };
  }

  function subjectOf(answer: Answer): Subject | false {
    const { kind, id, itemId, verdict } = answer;
    const known = chosenByKey.get(keyOf(answer));
    if (kind === 'pick') return verdict !== '' && verdict !== known?.verdict && pickSubject(answer, options.get(id));
    if (kind === 'added') return (!known || saysMore(answer, known)) && addedSubject(answer, known);
    return (isVerdict(answer) || kind === 'request') && saysMore(answer, known) && { type: 'item', id: itemId };
  }

  return (answer) => {
    const subject = subjectOf(answer);
    return subject ? { code: 'differences-asked-again', subject } : undefined;
  };
}

/** There are none until a copy has been chosen. Within a copy, verdicts come first. */
export function answersToCarry(round: Round): AnswerToCarry[] {
  const { chosen, copies } = round.competing();
  if (!chosen?.document) return [];
  const answersIn = ({ feedback }: FeedbackDocument): readonly Answer[] => answersOf(feedback, round.questions?.review);
  const chosenAnswers = answersIn(chosen.document);
  const others = copies.flatMap((copy) => (copy !== chosen && !isReplaced(copy) && copy.document) || []);
  const addedInOthers = others.flatMap(answersIn).filter(({ kind }) => kind === 'added');

  return [chosen.document, ...others].flatMap((file, n) => {
    const answers = answersIn(file);
    const rule = n === 0 ? chosenCopyRule(answers) : otherCopyRule(answers, chosenAnswers, addedInOthers);
    return [...answers.filter(isVerdict), ...answers.filter((answer) => !isVerdict(answer))].flatMap((answer) => {
      const required = rule(answer);
      if (!required) return [];
      const label = answer.kind === 'added' && answer.verdict === UNSET ? 'raised by the reviewer' : answer.label;
      return { ...answer, ...required, request: required.request, label, round, file };
    });
  });
}
