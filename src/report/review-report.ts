import { answerCodeOf } from '../protocol/questions.js';
import { hasAnswers, type Round, titleOf } from '../rounds/chain.js';
import { isUndecided } from '../rounds/competing-copies.js';
import { letterOf } from '../rounds/copies.js';
import type { History } from '../rounds/history.js';
import { uniqueBy } from '../support/collections.js';
import { copyReportsOf } from './copy-report.js';
import { differenceReportsOf } from './differences.js';
import { dissentEntriesOf, whatEachSaid } from './dissent.js';
import { entriesOf, entriesOfAny, type Lists, noEntries, placeIn, unansweredIn } from './entries.js';
import { markedDiagramsOf } from './marked-diagrams.js';
import { questionnaireOf } from './questionnaire.js';
import type { MayRestoreTo } from './restore.js';
import type { CarriedEntry, DroppedEntry, ReviewReport, ReviewWithoutTurn } from './schema.js';
import { sectionsInReview } from './sections.js';

function listsOf(round: Round, history: History): Lists {
  const { chosen, copies, overLimit } = round.competing();
  const review = round.questions?.review;
  if (chosen) return chosen.document ? entriesOf(chosen.document, review, history.carried) : noEntries();
  if (overLimit) return noEntries();
  return entriesOfAny(
    copies.flatMap(({ document }, n) =>
      document ? [{ letter: letterOf(n), lists: entriesOf(document, review, history.carried) }] : [],
    ),
  );
}

const WORST_FIRST = ['negative', 'concern', 'unset', 'open'] as const;

function carriedOf({ questions }: Round, { carried }: History): CarriedEntry[] {
  if (!questions || carried.size === 0) return [];
  const sections = sectionsInReview(questions.review);
  return questions.review.items.flatMap(({ id, title, reply }, n) => {
    const found = carried.get(id);
    if (!found) return [];
    const { status: fate, earlier, since, carries } = found;
    return [
      {
        id,
        title,
        section: sections.get(id),
        kind: WORST_FIRST.find((kind) => carries.some(({ standing }) => standing === kind)),
        fate,
        earlier: { ...earlier, note: earlier.note || null },
        said: whatEachSaid(id, carries),
        reply: reply || null,
        since,
        ...placeIn(questions, ['items', n]),
      },
    ];
  });
}

function droppedOf({ dropped }: History): DroppedEntry[] {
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
  if (!competing.chosen?.document || (round.questions && !hasAnswers(round))) return 'awaiting';
  const { gaps, open, requests, added, marks, approvals, dropped, dissent } = lists;
  const leavesOpen =
    [gaps, open, requests, added, marks, dropped, dissent].some((list) => list.length) ||
    approvals.some((entry) => entry.requests);
  return leavesOpen ? 'open' : 'settled';
}

/** `invalid` says whether the round's own files have errors. */
export function reviewReportOf(
  round: Round,
  history: History,
  invalid: boolean,
  mayRestoreTo: MayRestoreTo,
): ReviewWithoutTurn {
  const { chosen, copies, choice, lapse } = round.competing();
  const newest = round.later.length === 0;
  const lists = listsOf(round, history);
  const dropped = newest ? droppedOf(history) : [];
  const dissent = dissentEntriesOf(round);
  const feedback = chosen?.document?.feedback;
  const unanswered = unansweredIn(lists);
  const total =
    feedback?.responses.length ??
    round.questions?.review.items.length ??
    copies[0]?.document?.feedback.responses.length ??
    0;
  const carried = carriedOf(round, history);
  return {
    id: round.id,
    title: titleOf(round),
    round: round.number,
    state: stateOf(round, { ...lists, dropped, dissent }, invalid),
    continues: round.earlier?.id,
    newest,
    total,
    answered: feedback ? total - unanswered : 0,
    ...lists,
    diagrams: feedback && round.questions && markedDiagramsOf(round.questions.review, feedback),
    dissent,
    carried,
    dropped,
    answerCode: newest && round.questions ? answerCodeOf(round.questions.review) : undefined,
    questionnaire: newest && round.questions ? questionnaireOf(round.questions, carried) : undefined,
    copies: copyReportsOf(round, mayRestoreTo),
    differences: differenceReportsOf(round),
    choice: choice && { by: choice.by, url: choice.url, at: choice.at, reason: choice.reason },
    lapsed: lapse,
  };
}
