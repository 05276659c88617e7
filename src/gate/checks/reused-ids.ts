import { locateProblems } from '../../protocol/document.js';
import { type Finding, warning } from '../../protocol/finding.js';
import type { Review } from '../../protocol/schemas/review.js';
import { leavesAnythingOpen, listAnswers } from '../../report/entries.js';
import { feedbackFilesOf, hasAnswers, type Round } from '../../rounds/chain.js';
import { groupBy, lazy, memoise } from '../../support/collections.js';
import { quote, quoteAll, sameText } from '../../support/text.js';
import type { Files } from '../files.js';

function isOpen({ competing, comparison, questions }: Round): boolean {
  const { answers, columns } = comparison();
  return (competing().allCount ? [answers] : [...columns.values()]).some((said) =>
    leavesAnythingOpen(listAnswers(said, questions?.review)),
  );
}

function titlesOf(round: Round): Map<string, string> {
  const responses = feedbackFilesOf(round).flatMap(({ feedback }) => feedback.responses);
  return new Map(responses.map(({ itemId, title }) => [itemId, title]));
}

/** An id such as "summary" may recur by chance. So ids count as reused only if a title recurs too, or half of the ids do. */
function reusedIds({ items }: Review, titles: ReadonlyMap<string, string>): string[] {
  const reused = items.filter(({ id }) => titles.has(id));
  const isChance = reused.length * 2 < items.length && !reused.some(({ id, title }) => sameText(title, titles.get(id)));
  return isChance ? [] : reused.map(({ id }) => id);
}

/** By round id: a warning on each new review that looks like the next round of an open one, but lacks "continues". */
export function reusedIdFindings({ changed, replaced }: Files, all: readonly Round[]): Map<string, Finding[]> {
  const known = new Set(replaced.map(({ reviewId }) => reviewId));
  const isNew = ({ id, documents }: Round): boolean =>
    !known.has(id) && documents.every(({ origin }) => changed.has(origin.path));
  const last = all.filter((round) => round.later.length === 0 && hasAnswers(round));
  const titlesIn = memoise(titlesOf);
  const isStillOpen = memoise(isOpen);
  const withItemIn = (rounds: readonly Round[]): (() => Map<string, { round: Round; position: number }[]>) =>
    lazy(() =>
      groupBy(
        rounds.flatMap((round, position) => Array.from(titlesIn(round).keys(), (id) => ({ id, round, position }))),
        ({ id }) => id,
      ),
    );
  const [lastWithItem, olderWithItem] = [withItemIn(last), withItemIn(last.filter((round) => !isNew(round)))];

  const findingsOf = (round: Round): Finding[] => {
    const { questions } = round;
    if (!questions || questions.review.continues !== undefined) return [];
    const reusedFrom = (other: Round): string[] => reusedIds(questions.review, titlesIn(other));
    // Of two new reviews that both have answers, nothing says which came first.
    const withItem = round.isFinal ? olderWithItem() : lastWithItem();
    const sharing = questions.review.items
      .flatMap(({ id }) => withItem.get(id) ?? [])
      .sort((a, b) => a.position - b.position);
    const earlier = [...new Set(sharing.map((other) => other.round))].find(
      (other) => reusedFrom(other).length > 0 && isStillOpen(other),
    );
    if (!earlier) return [];
    const message = `This review reuses ${quoteAll(reusedFrom(earlier))} from ${quote(earlier.id)}, which is still open. If it is the next round, set "continues" to ${quote(earlier.id)}, so that no answer is dropped. If not, give its items other ids.`;
    return locateProblems(questions, [warning('reused-ids-continue', ['id'], message)]);
  };
  return new Map(all.filter(isNew).map((round) => [round.id, findingsOf(round)]));
}
