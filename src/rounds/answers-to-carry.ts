import { type Answer, isGap, isVerdict, UNSET } from '../protocol/answers.js';
import type { FindingCode } from '../protocol/finding.js';
import { groupBy, memoise, memoiseWeakly } from '../support/collections.js';
import { normalise } from '../support/text.js';
import type { Round } from './chain.js';
import type { CountedAnswer } from './combine.js';
import type { Dissent } from './comparison.js';
import { type CompetingCopy, isReplaced } from './copies.js';

/** An item that the reviewer added. Two copies may each have an `added-1`, so its id alone may not identify it. */
export interface AddedSubject {
  type: 'added';
  id: string;
  /** False where another copy that counts uses the id for something else. */
  ownsId: boolean;
  /** The titles under this id in other copies. An item with such a title carries that one instead. */
  otherTitles: string[];
}

/** What the next round has to ask about. `answers` can name one mark by each id, so any other goes by its `words`. */
type Subject =
  AddedSubject | { type: 'item' | 'mark' | 'words'; id: string } | { type: 'pick'; id: string; options: string[] };

/** An answer that a round leaves open, and that the next one must carry. */
export interface AnswerToCarry extends CountedAnswer {
  /** The finding if it is dropped. */
  code: FindingCode;
  subject: Subject;
  round: Round;
  /** Set where it comes from a copy that was not chosen. */
  dissent?: Dissent;
  /** Dropping it never blocks, since the first release allowed that. */
  isOptional?: boolean;
}

type Requirement = Pick<AnswerToCarry, 'code' | 'subject'>;
type Rule = (answer: CountedAnswer) => Requirement | undefined;

function responsesIn(answers: readonly Answer[]): Answer[] {
  return answers.filter(({ kind }) => kind === 'response');
}

function pickSubject({ id }: Answer, options: readonly Answer[] = []): Subject {
  return { type: 'pick', id, options: options.map((option) => option.id) };
}

/** Each copy numbers its added items and marks for itself. Where copies that count share an id, the first has it. */
function raisedSubject(answer: Answer, sameId: readonly Answer[] = []): Subject {
  const { kind, id } = answer;
  const ownsId = sameId[0] === answer;
  if (kind !== 'added') return { type: ownsId ? 'mark' : 'words', id };
  const otherTitles = sameId.filter((other) => other !== answer).map(({ title }) => normalise(title));
  return { type: 'added', id, ownsId, otherTitles };
}

const CODES_OF_RAISED = new Map<Answer['kind'], FindingCode>([
  ['added', 'added-items-carried'],
  ['comment', 'comments-answered'],
  ['proposal', 'proposals-answered'],
]);

function itemRule({ kind, itemId, standing, pick, said }: CountedAnswer): Requirement | undefined {
  const subject: Subject = { type: 'item', id: itemId };
  if (kind === 'request') return { code: 'requests-answered', subject };
  // The protocol lets an open layer verdict go, but one that stands for several may hide an objection.
  if (standing === 'open' && (kind === 'response' || said)) return { code: 'open-answers-carried', subject };
  // Options that are unset for want of a pick are carried with their section.
  return isGap(standing) && !(standing === 'unset' && pick) ? { code: 'gaps-carried', subject } : undefined;
}

/** What must be carried of the answers that count. */
function countedRule(answers: readonly Answer[]): Rule {
  const options = groupBy(responsesIn(answers), ({ pick }) => pick);
  const raised = groupBy(
    answers.filter(({ kind }) => CODES_OF_RAISED.has(kind)),
    ({ kind, id }) => `${kind} ${id}`,
  );
  return (answer) => {
    const { kind, id, standing, pick } = answer;
    const code = CODES_OF_RAISED.get(kind);
    if (code) return { code, subject: raisedSubject(answer, raised.get(`${kind} ${id}`)) };
    if (kind !== 'pick') return itemRule(answer);
    const asked = options.get(pick)?.filter((option) => standing === 'unset' || option.standing === 'unset');
    return asked?.length ? { code: 'gaps-carried', subject: pickSubject(answer, asked) } : undefined;
  };
}

/** Dissent need only be asked again, even where it is a request. The added items of `rivals` may claim the same ids. */
function dissentRule({ comparison }: Round, rivals: readonly CompetingCopy[]): (dissent: Dissent) => Subject {
  const { answers, columns } = comparison();
  const usedIds = new Set(answers.filter(isVerdict).map(({ id }) => id));
  const added = rivals.flatMap((copy) => columns.get(copy) ?? []).filter(({ kind }) => kind === 'added');
  const addedById = groupBy(added, ({ id }) => id);
  const optionsIn = memoise((copy: CompetingCopy) =>
    groupBy(responsesIn([...(columns.get(copy) ?? []), ...answers]), ({ pick }) => pick?.sectionId),
  );

  return (dissent) => {
    const { kind, title, copy, diagram, itemId, instead } = dissent;
    if (kind === 'pick') return pickSubject(dissent, optionsIn(copy).get(dissent.id));
    if (kind !== 'added')
      return diagram === undefined ? { type: 'item', id: itemId } : { type: 'words', id: dissent.id };
    const { id } = instead ?? dissent;
    const titles = (addedById.get(id) ?? []).map((other) => normalise(other.title));
    const otherTitles = titles.filter((other) => other !== normalise(title));
    return { type: 'added', id, ownsId: instead !== undefined || !usedIds.has(id), otherTitles };
  };
}

export function labelOf({ kind, verdict, label }: Answer): string {
  return kind === 'added' && verdict === UNSET ? 'raised by the reviewer' : label;
}

function verdictsFirst<T extends Answer>(answers: readonly T[] = []): T[] {
  return answers.toSorted((a, b) => Number(isVerdict(b)) - Number(isVerdict(a)));
}

function dissentToCarry(round: Round): AnswerToCarry[] {
  const { copies, chosen } = round.competing();
  const losing = copies.filter((copy) => copy !== chosen);
  const staying = losing.filter((copy) => !isReplaced(copy));
  const byCopy = groupBy(round.comparison().dissent, ({ copy }) => copy);
  // A copy that is leaving has no say in what the others require, and comes last for the ids of added items.
  const [forStaying, forLeaving] = [dissentRule(round, staying), dissentRule(round, losing)];
  return [...staying, ...losing.filter(isReplaced)].flatMap((copy) =>
    verdictsFirst(byCopy.get(copy)).map((dissent): AnswerToCarry => {
      const subject = isReplaced(copy) ? forLeaving(dissent) : forStaying(dissent);
      const isOptional = isReplaced(copy) || subject.type === 'words';
      const code = 'differences-asked-again';
      return { ...dissent, code, subject, request: undefined, label: labelOf(dissent), round, dissent, isOptional };
    }),
  );
}

/** There are none while copies are undecided. Within a copy, verdicts come first. */
export const answersToCarry = memoiseWeakly((round: Round): AnswerToCarry[] => {
  const { answers } = round.comparison();
  const rule = countedRule(answers);
  const own = verdictsFirst(answers).flatMap((answer) => {
    const required = rule(answer);
    return required ? { ...answer, ...required, label: labelOf(answer), round } : [];
  });
  return [...own, ...dissentToCarry(round)];
});
