import type { BlockContent, ListItem } from 'mdast';
import type { Entry, HistoryRound, ReviewReport } from '../report/schema.js';
import { countAnswered, countQuestions } from '../report/subjects.js';
import { figure, plural, shorten } from '../support/text.js';
import { Rows } from './answer-rows.js';
import { answerIcon, verdictText } from './answer-words.js';
import { chooseAgainBlocks, chosenBy, fileLink, hasCountingAnswers } from './copy-blocks.js';
import type { Layout } from './layout.js';
import { code, dotted, folded, type Inline, item, link, paragraph, strong, table } from './nodes.js';

function chosenCopyCell(layout: Layout, review: ReviewReport): Inline {
  if (review.allCount) return [`all ${review.copies.length} copies`, chosenBy(review)];
  const copy = review.copies.length === 1 ? review.copies[0] : review.copies.find(({ chosen }) => chosen);
  if (copy) return [fileLink(layout, copy), copy.dropped && ', removed here', chosenBy(review)];
  if (review.copies.length) return `none chosen of ${figure(review.copies.length)} copies`;
  return review.state === 'invalid' ? 'not valid' : 'no answers here';
}

export function earlierRoundBlocks(layout: Layout, rounds: readonly ReviewReport[]): BlockContent[] {
  if (rounds.length === 0) return [];
  const { shown, left } = layout.first(rounds, Math.max(1, layout.detail.minorRows));
  const cells = shown.map((review): Inline[] => {
    const counts = [
      countAnswered(review).map(figure).join(' of '),
      figure(countQuestions(review, review.gaps)),
      figure(review.overruled.length),
    ];
    return [
      String(review.round),
      ...counts.map((count) => (hasCountingAnswers(review) ? count : '–')),
      chosenCopyCell(layout, review),
    ];
  });
  const changeable = rounds.filter(({ copies }) => copies.length > 1).slice(0, layout.detail.minorRows);
  return folded(
    `Earlier rounds (${rounds.length})`,
    table([['Round', 'Answered', 'Gaps', 'Overruled', 'Chosen copy'], ...cells]),
    left > 0 && paragraph(`${plural(left, 'older round')} left out.`),
    changeable.flatMap((review) => chooseAgainBlocks(new Rows(layout, review))),
  );
}

function historyRoundRow(layout: Layout, round: HistoryRound): ListItem {
  const { id, answered, total, respondent, path, commit, gaps, overruled, open, requests, added, marks } = round;
  const line = dotted(
    strong(`Round ${round.round}`),
    code(id),
    `${figure(answered)} of ${figure(total)} answered${respondent ? ` by ${shorten(respondent, 100)}` : ''}`,
    plural(gaps.length, 'gap'),
    overruled.length > 0 && plural(overruled.length, 'overruled recommendation'),
    link(layout.view.urlOf({ path, commit }), path),
  );
  const leftOpen = [...gaps, ...open, ...requests, ...added, ...marks];
  const row = (answer: Entry): ListItem =>
    item(
      paragraph(answerIcon(answer), ' ', dotted(shorten(answer.title, 300), verdictText(answer))),
      layout.quoted(answer.body, answer.note),
    );
  return item(paragraph(line), leftOpen.length ? layout.rows(leftOpen, layout.detail.minorRows, row) : undefined);
}

/** The rounds that only a page holds, each with what it left open at the time. */
export function pageHistoryBlocks(layout: Layout, rounds: readonly HistoryRound[] = []): BlockContent[] {
  if (rounds.length === 0) return [];
  return folded(
    `Earlier rounds, only in a page (${rounds.length})`,
    paragraph('These answers are not committed as files. They are unsigned, and decide nothing here.'),
    layout.rows(rounds, layout.detail.minorRows, (round) => historyRoundRow(layout, round)),
  );
}
