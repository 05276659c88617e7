import { isGap, isVerdict, type Standing, UNSET } from '../protocol/answers.js';
import type { SectionPick } from '../protocol/schemas/feedback.js';
import { groupBy, indexBy } from '../support/collections.js';
import { byText, normalise } from '../support/text.js';
import type { QuestionChoice } from './competing-copies.js';
import { contentOf } from './digest.js';
import { type CopyAnswer, isConflict, questionInRow, questionKey, type Row, type Table } from './table.js';

// Combines each row of the table into one answer, for when all copies count. Nothing here depends on the order of the copies.

/** An answer that counts. When all copies do, it is the worst in its row, with the standing of the whole row. */
export interface CountedAnswer extends CopyAnswer {
  /** Only when all copies count: the answers that it stands for. */
  said?: CopyAnswer[];
  /** A maintainer chose it. `overruled` is what the others had said instead. */
  choice?: QuestionChoice & { overruled: CopyAnswer[] };
}

type Answers = [CopyAnswer, ...CopyAnswer[]];

const BARE_NOTE = 'a note without a verdict';
const WORST_FIRST = ['negative', 'concern', 'unset', 'open', 'approval', 'settled', 'nothing', undefined];

/** Compares two standings, for sorting. */
export function worstFirst(a: Standing | undefined, b: Standing | undefined): number {
  return WORST_FIRST.indexOf(a) - WORST_FIRST.indexOf(b);
}

/** Whether it gives a verdict or picks an option, which may have the id "unset". */
export function isGiven({ kind, verdict }: CopyAnswer): boolean {
  return verdict !== (kind === 'pick' ? '' : UNSET);
}

function hasNote({ note }: CopyAnswer): boolean {
  return normalise(note) !== '';
}

function saysSomething(answer: CopyAnswer): boolean {
  return isGiven(answer) || hasNote(answer) || answer.kind === 'added';
}

/** The answers that say something. A note without a verdict is labelled as that, and not as "not answered". */
function spoken(answers: readonly CopyAnswer[]): CopyAnswer[] {
  const isBareNote = ({ kind, standing }: CopyAnswer): boolean => kind !== 'added' && standing === 'unset';
  return answers.filter(saysSomething).map((answer) => (isBareNote(answer) ? { ...answer, label: BARE_NOTE } : answer));
}

function findWorst(answers: readonly CopyAnswer[]): CopyAnswer | undefined {
  const weight = ({ verdict, standing }: CopyAnswer): Standing =>
    standing === 'approval' && verdict === 'decline' ? 'negative' : standing;
  return answers.toSorted((a, b) => worstFirst(weight(a), weight(b)) || Number(hasNote(b)) - Number(hasNote(a)))[0];
}

function combinePicks(answers: Answers, differ: boolean): CountedAnswer {
  const said = answers.filter(isGiven);
  const [first = answers[0]] = said;
  if (!differ) return { ...first, said };
  const pick = first.pick && { ...first.pick, itemId: null, title: null };
  return { ...first, verdict: '', label: 'the picks differ', standing: 'unset', body: undefined, pick, said };
}

/** `pick` is the one that counts in the section, if the row is about an option. */
function combineVerdicts(answers: Answers, differ: boolean, pick: SectionPick | undefined): CountedAnswer {
  const said = spoken(answers);
  const worst = findWorst(answers.filter(isGiven));
  // A note without a verdict may be an objection. On an option, it is one only if its writer made no pick.
  const bareNote = answers.find((answer) => answer.standing === 'unset' && hasNote(answer));
  const counted = (answer: CopyAnswer, more?: Partial<CopyAnswer>): CountedAnswer => ({
    ...answer,
    pick,
    said,
    ...more,
  });
  const first = said.find(hasNote) ?? answers[0];

  if (!worst && !pick?.itemId) return counted(first, { standing: 'unset', label: 'not answered' });
  if (worst && (isGap(worst.standing) || worst.standing === 'open')) return counted(worst);
  if (worst?.verdict === 'decline' && differ) return counted(worst, { standing: 'negative' });
  if (worst && differ) return counted(worst, { standing: 'open', label: 'the verdicts differ' });
  if (bareNote) return counted(bareNote, { standing: 'open', label: BARE_NOTE });
  if (worst) return counted(worst);
  return counted(first, { standing: 'nothing', label: pick?.itemId === first.id ? 'picked' : 'not picked' });
}

/** Undefined where the chosen copy has nothing in this row, as for a layer that only others have judged. */
function applyChoice(answers: Answers, choice: QuestionChoice | undefined): CountedAnswer | undefined {
  const chosen = answers.find(({ copy }) => copy.digest === choice?.chosen);
  if (!choice || !chosen || (chosen.standing !== 'nothing' && !isGiven(chosen))) return undefined;
  const others = spoken(answers.filter((answer) => answer !== chosen));
  const agreeing = others.filter(({ verdict }) => isGiven(chosen) && verdict === chosen.verdict);
  const overruled = others.filter((answer) => !agreeing.includes(answer));
  return { ...chosen, said: [chosen, ...agreeing].filter(saysSomething), choice: { ...choice, overruled } };
}

/** The row's answers, in an order that neither times nor file names change. */
function sortAnswers(cells: Row): Answers | undefined {
  const [first, ...rest] = cells.flatMap(({ answer }) => answer ?? []).sort(byCopy);
  return first && [first, ...rest];
}

function byCopy(a: CopyAnswer, b: CopyAnswer): number {
  return byText(a.copy.digest, b.copy.digest);
}

function combineRow(row: Row, choice: QuestionChoice | undefined, pick?: SectionPick): CountedAnswer[] {
  const answers = sortAnswers(row);
  if (!answers) return [];
  const { kind } = answers[0];
  if (kind === 'request') return [{ ...(answers.find(hasNote) ?? answers[0]), said: answers }];
  if (kind === 'pick') return [applyChoice(answers, choice) ?? combinePicks(answers, isConflict(row))];
  if (isVerdict(answers[0])) return [applyChoice(answers, choice) ?? combineVerdicts(answers, isConflict(row), pick)];
  // Two marks on one box are two things, unless they say the same.
  return [...groupBy(row, ({ compared }) => contentOf(compared)).values()].flatMap((same) => {
    const said = sortAnswers(same);
    return said ? { ...said[0], said } : [];
  });
}

/** The answers that count when all copies do: the responses in the review's order, then the rest. */
export function combine({ rows }: Table, choices: readonly QuestionChoice[] = []): CountedAnswer[] {
  const chosen = indexBy(choices, questionKey);
  const choiceIn = (row: Row): QuestionChoice | undefined => {
    const question = questionInRow(row);
    return question && chosen.get(questionKey(question));
  };
  const isResponse = ([{ compared }]: Row): boolean => compared.kind === 'response';
  const others = rows.filter((row) => !isResponse(row)).flatMap((row) => combineRow(row, choiceIn(row)));
  const picks = new Map(others.flatMap(({ kind, id, pick }) => (kind === 'pick' ? [[id, pick] as const] : [])));
  const responses = rows.filter(isResponse).flatMap((row) => {
    const question = questionInRow(row);
    return combineRow(row, choiceIn(row), question?.isSection ? picks.get(question.id) : undefined);
  });
  const byPlace = (a: CopyAnswer, b: CopyAnswer): number =>
    byText(a.kind, b.kind) || byCopy(a, b) || Number(a.at[1]) - Number(b.at[1]);
  return [...responses, ...others.sort(byPlace)];
}
