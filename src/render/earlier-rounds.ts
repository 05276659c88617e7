import type { BlockContent, ListItem } from 'mdast';
import type { CarriedEntry, EarlierAnswer, Entry, HistoryRound, ReviewReport, Wording } from '../report/schema.js';
import { countAnswered, countQuestions } from '../report/subjects.js';
import { indexBy } from '../support/collections.js';
import { figure, plural, sameText, shorten } from '../support/text.js';
import { Rows } from './answer-rows.js';
import { answerIcon, explainVerdict, openSince, verdictText } from './answer-words.js';
import { chosenBy, fileLink, hasCountingAnswers, otherChoices } from './copy-blocks.js';
import type { Layout } from './layout.js';
import { code, dotted, folded, type Inline, item, link, list, paragraph, strong, table } from './nodes.js';
import { awaitsAnswers, quoteDetails, shortDetail } from './question-blocks.js';

/** The letter is added only where the name does not tell the copies apart. */
function speakerName({ copy, respondent, round }: EarlierAnswer, all: readonly EarlierAnswer[]): string {
  if (!respondent) return `copy ${copy}`;
  const isShared = all.some(
    (other) => other.round === round && other.copy !== copy && sameText(other.respondent, respondent),
  );
  return `${shorten(respondent, 100)}${isShared ? ` (copy ${copy})` : ''}`;
}

/** Only the label of an earlier answer is known. This round's verdicts tell what it means on a doubt. */
function earlierVerdict(rows: Rows, id: string, label: string): string {
  if (!rows.isDoubt({ source: 'response', id })) return label;
  const tone = rows.review.questionnaire?.verdicts.find((verdict) => verdict.label === label)?.tone;
  if (tone === 'positive') return explainVerdict(label, 'concern', true);
  return tone === 'negative' ? explainVerdict(label, 'settled', true) : label;
}

function earlierAnswerRows(rows: Rows, { id, earlier, said = [] }: CarriedEntry, allCounted: boolean): ListItem[] {
  const row = (lead: string, { label, note }: CarriedEntry['earlier']): ListItem =>
    item(paragraph(`${lead}: ${earlierVerdict(rows, id, label)}`), rows.layout.quoted(note));
  const isAmongSaid = said.some(({ label, note }) => label === earlier.label && note === earlier.note);
  return [
    ...(isAmongSaid ? [] : [row(`Round ${earlier.round}`, earlier)]),
    ...said.map((each) =>
      row(`Round ${each.round}, ${speakerName(each, said)}${each.chosen && !allCounted ? ', chosen' : ''}`, each),
    ),
  ];
}

/**
 * What earlier rounds said of the items that this one takes up, in one fold. While it awaits answers, the author's
 * replies stand with the questions, and those items' details are here.
 */
export function saidBeforeBlocks(rows: Rows): BlockContent[] {
  const { layout, review } = rows;
  if (review.carried.length === 0) return [];
  const isAwaited = awaitsAnswers(review);
  const wordings = isAwaited
    ? review.questionnaire?.questions.flatMap((each): Wording[] => each.options ?? [each])
    : [];
  const byId = indexBy(wordings, ({ id }) => id);
  const allCounted = review.carried.every(({ said = [] }) => said.every(({ chosen }) => chosen));
  const row = (carried: CarriedEntry): ListItem => {
    const reply = !isAwaited && layout.quoted(carried.reply);
    const wording = byId.get(carried.id);
    return item(
      paragraph(dotted(rows.title({ ...carried, source: 'response' }), openSince(carried.since))),
      wording && quoteDetails(layout, wording),
      list([...earlierAnswerRows(rows, carried, allCounted), ...(reply ? [item(paragraph('Reply:'), reply)] : [])]),
    );
  };
  const hasDetails =
    layout.view.asksQuestions &&
    review.carried.some(({ id }) => {
      const wording = byId.get(id);
      return wording?.details && !shortDetail(layout, wording);
    });
  return folded(
    hasDetails ? 'Details, and what was said before' : 'What was said before',
    layout.rows(review.carried, layout.detail.majorRows, row),
  );
}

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
    changeable.flatMap((review) => otherChoices(new Rows(layout, review))),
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
