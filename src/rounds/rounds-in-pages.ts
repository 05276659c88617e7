// A page's HISTORY is unsigned. Its rounds are numbered and shown, and never become a `Round`, so no rule can see them.
import type { RoundInPage } from '../protocol/document.js';
import { indexBy, memoiseWeakly } from '../support/collections.js';
import { feedbackFilesOf, hasAnswers, type Round, roundsBefore } from './chain.js';

export interface UncommittedRound extends RoundInPage {
  number: number;
}

const hasHistoryInPages = memoiseWeakly((chain: Round[]) =>
  chain.flatMap(feedbackFilesOf).some(({ history }) => history?.length),
);

/** The rounds before this one whose answers are only in a page, latest first. Where a file is committed, it decides. */
export function roundsOnlyInPages(newest: Round, all: ReadonlyMap<string, Round>): UncommittedRound[] {
  if (!hasHistoryInPages(newest.chain)) return [];
  const pages = [newest, ...roundsBefore(newest)].flatMap(feedbackFilesOf);
  const inPages = indexBy(
    pages.flatMap(({ history = [] }) => history),
    ({ review }) => review.id,
  );
  if (inPages.size === 0) return [];
  const continuedBy = (id: string): string | undefined => (all.get(id)?.questions ?? inPages.get(id))?.review.continues;
  const found: UncommittedRound[] = [];
  let id = continuedBy(newest.id);
  for (let number = newest.number - 1; id !== undefined && number > 0; number--) {
    const [committed, inPage] = [all.get(id), inPages.get(id)];
    if (inPage && !(committed && hasAnswers(committed))) found.push({ ...inPage, number });
    id = continuedBy(id);
  }
  return found;
}
