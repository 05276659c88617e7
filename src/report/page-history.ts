// A page's HISTORY is unsigned. Its rounds are numbered and shown, and never become a `Round`, so no rule can see them.
import { answersOf } from '../protocol/answers.js';
import type { RoundInPage } from '../protocol/document.js';
import { feedbackFilesOf, hasAnswers, type Round, roundsBefore } from '../rounds/chain.js';
import { indexBy, memoiseWeakly, unlessEmpty } from '../support/collections.js';
import { respondentOf } from './copies.js';
import { countUnanswered, listAnswers, placeIn } from './entries.js';
import type { HistoryRound } from './schema.js';

function reportRoundInPage({ review, answers }: RoundInPage, number: number): HistoryRound {
  const { responses, respondedAt } = answers.feedback;
  const lists = listAnswers(
    answersOf(answers.feedback, review).map((answer) => ({ ...answer, file: answers })),
    review,
  );
  return {
    id: review.id,
    title: review.title,
    round: number,
    total: responses.length,
    answered: responses.length - countUnanswered(lists),
    respondent: respondentOf(answers),
    respondedAt,
    ...placeIn(answers, []),
    ...lists,
  };
}

const hasHistoryInPages = memoiseWeakly((chain: Round[]) =>
  chain.flatMap(feedbackFilesOf).some(({ history }) => history?.length),
);

/** For a newest round: the earlier rounds whose answers are in a page and in no committed file, latest first. */
export function reportPageHistory(round: Round, all: ReadonlyMap<string, Round>): HistoryRound[] | undefined {
  if (round.later.length > 0 || !hasHistoryInPages(round.chain)) return undefined;
  const pages = [round, ...roundsBefore(round)].flatMap(feedbackFilesOf);
  const inPages = indexBy(
    pages.flatMap(({ history = [] }) => history),
    ({ review }) => review.id,
  );
  const continuedBy = (id: string): string | undefined => (all.get(id)?.questions ?? inPages.get(id))?.review.continues;
  const found: HistoryRound[] = [];
  let id = continuedBy(round.id);
  for (let number = round.number - 1; id !== undefined && number > 0; number--) {
    const [committed, inPage] = [all.get(id), inPages.get(id)];
    if (inPage && !(committed && hasAnswers(committed))) found.push(reportRoundInPage(inPage, number));
    id = continuedBy(id);
  }
  return unlessEmpty(found);
}
