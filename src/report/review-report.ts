import { answerCodeOf, questionsOf } from '../protocol/questions.js';
import { hasAnswers, type Round, titleOf } from '../rounds/chain.js';
import { isUndecided } from '../rounds/competing-copies.js';
import type { History } from '../rounds/history.js';
import { reportCarried, reportDropped } from './carried.js';
import { askedQuestions, reportChoices } from './choices.js';
import { reportCopies } from './copies.js';
import { reportDifference } from './differences.js';
import { reportDissent } from './dissent.js';
import { countUnanswered, type Lists, leavesAnythingOpen, listAnswers } from './entries.js';
import { markDiagrams } from './marked-diagrams.js';
import { buildQuestionnaire } from './questionnaire.js';
import type { MayRestoreTo } from './restore.js';
import type { ReviewReport, ReviewWithoutTurn } from './schema.js';
import { listUndecided } from './undecided.js';

/** The ids of the items that are doubts: from the review, or without it from the answers. */
function listDoubts({ questions, competing }: Round): string[] | undefined {
  const { items = [], sections = [] } = questions?.review ?? {};
  const ofDoubts = new Set<unknown>(sections.flatMap(({ id, kind }) => (kind === 'challenge' ? id : [])));
  const responses = questions ? [] : competing().copies.flatMap(({ document }) => document?.feedback.responses ?? []);
  const ids = new Set([
    ...items.flatMap(({ id, sectionId }) => (ofDoubts.has(sectionId) ? id : [])),
    ...responses.flatMap(({ itemId, sectionKind }) => (sectionKind === 'challenge' ? itemId : [])),
  ]);
  return ids.size ? [...ids] : undefined;
}

function listRound({ competing, comparison, questions }: Round, { carried }: History): Lists {
  const { answers, columns } = comparison();
  if (!isUndecided(competing()) || competing().overLimit) return listAnswers(answers, questions?.review, carried);
  return listUndecided(
    [...columns].map(([{ letter }, column]) => ({ letter, ...listAnswers(column, questions?.review, carried) })),
  );
}

function findState(
  round: Round,
  lists: Lists,
  { dropped, dissent }: Pick<ReviewReport, 'dropped' | 'dissent'>,
  invalid: boolean,
): ReviewReport['state'] {
  const competing = round.competing();
  if (invalid || (competing.copies.length === 0 && hasAnswers(round))) return 'invalid';
  if (isUndecided(competing)) return 'undecided';
  if (round.comparison().files.length === 0 || (round.questions && !hasAnswers(round))) return 'awaiting';
  const isOpen =
    leavesAnythingOpen(lists) ||
    [dropped, dissent].some((list) => list.length > 0) ||
    lists.approvals.some(({ requests }) => requests);
  return isOpen ? 'open' : 'settled';
}

/** `invalid` says whether the round's own files have errors. */
export function reportRound(
  round: Round,
  history: History,
  invalid: boolean,
  mayRestoreTo: MayRestoreTo,
): ReviewWithoutTurn {
  const { copies } = round.competing();
  const { files, answers, differences } = round.comparison();
  const newest = round.later.length === 0;
  const lists = listRound(round, history);
  const dropped = newest ? reportDropped(history) : [];
  const dissent = reportDissent(round.comparison().dissent);
  const feedback = files[0]?.feedback;
  const total =
    feedback?.responses.length ??
    round.questions?.review.items.length ??
    copies[0]?.document?.feedback.responses.length ??
    0;
  const carried = reportCarried(round, history);
  return {
    id: round.id,
    title: titleOf(round),
    round: round.number,
    state: findState(round, lists, { dropped, dissent }, invalid),
    continues: round.earlier?.id,
    newest,
    total,
    answered: feedback ? total - countUnanswered(lists) : 0,
    questionCount: round.questions ? questionsOf(round.questions.review).length : askedQuestions(round).size,
    doubts: listDoubts(round),
    ...lists,
    diagrams: round.questions && markDiagrams(round.questions.review, answers),
    dissent,
    carried,
    dropped,
    answerCode: newest && round.questions ? answerCodeOf(round.questions.review) : undefined,
    questionnaire: newest && round.questions ? buildQuestionnaire(round.questions, carried) : undefined,
    copies: reportCopies(round, mayRestoreTo),
    differences: differences.map(reportDifference),
    ...reportChoices(round),
  };
}
