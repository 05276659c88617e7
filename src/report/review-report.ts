import { isGap } from '../protocol/answers.js';
import { answerCodeOf, questionsOf } from '../protocol/questions.js';
import { hasAnswers, type Round, titleOf } from '../rounds/chain.js';
import { worstFirst } from '../rounds/combine.js';
import { isUndecided } from '../rounds/competing-copies.js';
import type { History } from '../rounds/history.js';
import { uniqueBy } from '../support/collections.js';
import { askedQuestions, reportChoices } from './choices.js';
import { reportCopies } from './copies.js';
import { reportDifference } from './differences.js';
import { reportDissent, whatEachSaid } from './dissent.js';
import { countUnanswered, type Lists, listAnswers, listAnyCopy, placeIn } from './entries.js';
import { markDiagrams } from './marked-diagrams.js';
import { buildQuestionnaire } from './questionnaire.js';
import type { MayRestoreTo } from './restore.js';
import type { CarriedEntry, DroppedEntry, ReviewReport, ReviewWithoutTurn } from './schema.js';
import { sectionsInReview } from './sections.js';

/** Without the review, the answers say which items were doubts. */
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
  return listAnyCopy(
    [...columns].map(([{ letter }, column]) => ({ letter, lists: listAnswers(column, questions?.review, carried) })),
  );
}

function reportCarried({ questions }: Round, { carried }: History): CarriedEntry[] {
  if (!questions || carried.size === 0) return [];
  const sections = sectionsInReview(questions.review);
  return questions.review.items.flatMap(({ id, title, reply }, n) => {
    const found = carried.get(id);
    if (!found) return [];
    const { status: fate, earlier, since, carries } = found;
    const [worst] = carries.map(({ standing }) => standing).sort(worstFirst);
    return {
      id,
      title,
      section: sections.get(id),
      kind: worst && (isGap(worst) || worst === 'open') ? worst : undefined,
      fate,
      earlier: { ...earlier, note: earlier.note || null },
      said: whatEachSaid(id, carries),
      reply: reply || null,
      since,
      ...placeIn(questions, ['items', n]),
    };
  });
}

function reportDropped({ dropped }: History): DroppedEntry[] {
  const entries = dropped.map(({ id, title, round, code, isOptional, label, note, file, at }) => ({
    id,
    title,
    round: round.number,
    code,
    optional: isOptional || undefined,
    label,
    note: note || null,
    ...placeIn(file, at),
  }));
  return uniqueBy(entries, ({ id, title, round, optional, note }) => `${round} ${id} ${title} ${optional && note}`);
}

function stateOf(
  round: Round,
  lists: Lists & Pick<ReviewReport, 'dropped' | 'dissent'>,
  invalid: boolean,
): ReviewReport['state'] {
  const competing = round.competing();
  if (invalid || (competing.copies.length === 0 && hasAnswers(round))) return 'invalid';
  if (isUndecided(competing)) return 'undecided';
  if (round.comparison().files.length === 0 || (round.questions && !hasAnswers(round))) return 'awaiting';
  const { gaps, open, requests, added, marks, approvals, dropped, dissent } = lists;
  const leavesOpen =
    [gaps, open, requests, added, marks, dropped, dissent].some((list) => list.length) ||
    approvals.some((entry) => entry.requests);
  return leavesOpen ? 'open' : 'settled';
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
    state: stateOf(round, { ...lists, dropped, dissent }, invalid),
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
