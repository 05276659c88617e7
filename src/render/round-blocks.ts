import type { BlockContent, ListItem } from 'mdast';
import type { CarriedEntry, Entry, Gap, HistoryRound, ReviewReport } from '../report/schema.js';
import { groupBy } from '../support/collections.js';
import { figure, plural, shorten } from '../support/text.js';
import { answerIcon, Rows, verdictText } from './answer-rows.js';
import {
  chosenBy,
  chosenCopyBlocks,
  dissentBlocks,
  fileLink,
  lacksChoice,
  otherChoices,
  settledWithDissent,
  undecidedBlocks,
} from './copy-blocks.js';
import type { Layout } from './layout.js';
import { markBlocks } from './mark-blocks.js';
import { titlesOf } from './next-step.js';
import { blocks, code, dotted, folded, heading, type Inline, item, link, paragraph, strong, table } from './nodes.js';
import {
  askBlocks,
  awaitsAnswers,
  formLinkLine,
  questionBlocks,
  questionNumbers,
  waitsForReviewer,
} from './question-blocks.js';

function hasChosenCopy({ copies, choice }: ReviewReport): boolean {
  return copies.length === 1 ? copies.some(({ choosable }) => choosable) : choice !== undefined;
}

function progressText({ view }: Layout, review: ReviewReport): string {
  const { questionnaire, answered, total } = review;
  // A choice is one question but several items, so a count of items would not match the numbers below.
  if (view.asksQuestions && questionnaire && awaitsAnswers(review))
    return plural(questionnaire.questions.length, 'question');
  return `${figure(answered)} of ${figure(total)} answered`;
}

function roundHeading(layout: Layout, review: ReviewReport): BlockContent {
  const { title, round, state, copies } = review;
  const named = new RegExp(`\\bround ${round}$`, 'i').test(title.trim());
  const removed = copies.length > 0 && copies.every(({ dropped }) => dropped);
  const progress = (hasChosenCopy(review) || (state === 'awaiting' && !removed)) && progressText(layout, review);
  return heading(
    3,
    dotted(shorten(title.trim(), 200), !named && `round ${round}`, progress, removed && 'answers removed'),
  );
}

/** The options of a section without a pick share a row. So do all the items that are unanswered and no more. */
function gapBlocks(layout: Layout, { gaps }: ReviewReport, rows: Rows): BlockContent[] {
  const rowKey = (gap: Gap): Gap | string => gap.choice?.sectionId ?? gap;
  const bare = gaps.filter(rows.isBare);
  const groups: Gap[][] = [
    ...groupBy(
      gaps.filter((gap) => !rows.isBare(gap)),
      rowKey,
    ).values(),
  ];
  const row = (group: Gap[]): ListItem => {
    const [first, ...others] = group;
    if (!first || group === bare) return rows.unanswered(group);
    return first.choice ? rows.unpicked([first, ...others]) : rows.answer(first);
  };
  return layout.section('Gaps', 'majorRows', bare.length ? [...groups, bare] : groups, row, gaps.length);
}

/** Who has let which answers through, and why. */
function deferralBlocks(layout: Layout, { deferred = [] }: ReviewReport): BlockContent[] {
  return layout.section(
    'Deferred',
    'majorRows',
    deferred,
    ({ by, url, reason, answers }) =>
      item(paragraph(code(by), ' ', link(url, 'deferred'), ' ', titlesOf(answers, 10)), layout.quoted(reason)),
    deferred.flatMap(({ answers }) => answers).length,
  );
}

function worstFirst(carried: readonly CarriedEntry[]): CarriedEntry[] {
  const rank = ({ kind }: CarriedEntry): number => ['negative', 'concern', 'unset', 'open', undefined].indexOf(kind);
  return carried.toSorted((a, b) => rank(a) - rank(b));
}

/** One round in full, gap-first. `asksForChoice` says whether its copies hold up this change. */
export function roundBlocks(layout: Layout, review: ReviewReport, asksForChoice: boolean): BlockContent[] {
  const rows = new Rows(layout, review);
  const dropped = layout.section('Dropped from earlier rounds', 'majorRows', review.dropped, rows.dropped);
  const formLink = waitsForReviewer(review) && formLinkLine(layout, review);
  if (asksForChoice || lacksChoice(review))
    return blocks(
      roundHeading(layout, review),
      formLink,
      undecidedBlocks(layout, review),
      deferralBlocks(layout, review),
      dropped,
      questionBlocks(layout, review),
    );
  const { copies, state, settled } = review;
  const numbers = questionNumbers(layout, review);
  const waiting = copies.length === 0 ? worstFirst(review.carried) : [];
  const stillOpen = waiting.filter(({ since }) => since);
  const askedAgain = waiting.filter(({ id, since }) => !since && !numbers.has(id));
  const settledRows = layout.detail.folds ? layout.detail.minorRows : 0;
  return blocks(
    roundHeading(layout, review),
    formLink,
    awaitsAnswers(review) && askBlocks(layout, review),
    chosenCopyBlocks(layout, review),
    copies.length === 0 && state === 'invalid' && paragraph('Its answers are shown once its files are valid.'),
    gapBlocks(layout, review, rows),
    layout.section('Overruled recommendations', 'majorRows', review.overruled, rows.overruled),
    deferralBlocks(layout, review),
    dissentBlocks(layout, review),
    layout.section('Still open from before', 'majorRows', stillOpen, (each) =>
      rows.carried(each, numbers.get(each.id)),
    ),
    dropped,
    layout.section('Settled before, asked again', 'minorRows', askedAgain, rows.carried),
    layout.section('Open answers', 'minorRows', review.open, rows.answer),
    layout.section('Requests', 'minorRows', review.requests, rows.answer),
    layout.section('Added by the reviewer', 'minorRows', review.added, rows.answer),
    markBlocks(layout, review, rows.answer),
    layout.section('Approvals, which are not permission', 'minorRows', review.approvals, rows.answer),
    settled.length > 0 &&
      folded(`Settled (${settled.length})`, layout.rows(settledWithDissent(review), settledRows, rows.answer)),
    questionBlocks(layout, review),
    otherChoices(layout, review),
  );
}

function chosenCopyCell(layout: Layout, review: ReviewReport): Inline {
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
      `${figure(review.answered)} of ${figure(review.total)}`,
      figure(review.gaps.length),
      figure(review.overruled.length),
    ];
    return [
      String(review.round),
      ...counts.map((count) => (hasChosenCopy(review) ? count : '–')),
      chosenCopyCell(layout, review),
    ];
  });
  return folded(
    `Earlier rounds (${rounds.length})`,
    table([['Round', 'Answered', 'Gaps', 'Overruled', 'Chosen copy'], ...cells]),
    left > 0 && paragraph(`${plural(left, 'older round')} left out.`),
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
