import type { Round } from '../rounds/chain.js';
import type { UncommittedRound } from '../rounds/rounds-in-pages.js';
import { roundsOnlyInPages } from '../rounds/rounds-in-pages.js';
import { respondentOf } from './copy-report.js';
import { entriesOf, placeIn, unansweredIn } from './entries.js';
import type { HistoryRound } from './schema.js';

function historyRoundOf({ review, answers, number }: UncommittedRound): HistoryRound {
  const { responses, respondedAt } = answers.feedback;
  const lists = entriesOf(answers, review);
  return {
    id: review.id,
    title: review.title,
    round: number,
    total: responses.length,
    answered: responses.length - unansweredIn(lists),
    respondent: respondentOf(answers),
    respondedAt,
    ...placeIn(answers, []),
    ...lists,
  };
}

/** What a newest round reports of the rounds that only a page holds. */
export function pageHistoryOf(round: Round, all: ReadonlyMap<string, Round>): HistoryRound[] | undefined {
  const rounds = round.later.length ? [] : roundsOnlyInPages(round, all);
  return rounds.length ? rounds.map(historyRoundOf) : undefined;
}
