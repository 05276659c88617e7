import type { BlockContent, ListItem } from 'mdast';
import type { CarriedEntry, Gap, ReviewReport } from '../report/schema.js';
import { groupBy } from '../support/collections.js';
import { figure, plural, shorten } from '../support/text.js';
import type { Rows } from './answer-rows.js';
import { rowsOf } from './answer-rows.js';
import { chosenBy, chosenCopyBlocks, fileLink, lacksChoice, otherChoices, undecidedBlocks } from './copy-blocks.js';
import { dissentBlocks, settledWithDissent } from './dissent-blocks.js';
import type { Layout } from './layout.js';
import { markBlocks } from './mark-blocks.js';
import { deferralBlocks } from './next-step.js';
import { dotted, folded, heading, type Inline, paragraph, table } from './nodes.js';
import { askBlocks, awaitsAnswers, questionBlocks, questionNumbers } from './question-blocks.js';

function hasChosenCopy({ copies, choice }: ReviewReport): boolean {
  return copies.length === 1 ? copies.some(({ choosable }) => choosable) : choice !== undefined;
}

function progressOf({ view }: Layout, review: ReviewReport): string {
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
  const progress = (hasChosenCopy(review) || (state === 'awaiting' && !removed)) && progressOf(layout, review);
  return heading(
    3,
    dotted(shorten(title.trim(), 200), !named && `round ${round}`, progress, removed && 'answers removed'),
  );
}

function whyNoAnswers({ copies, state }: ReviewReport): BlockContent[] {
  return copies.length === 0 && state === 'invalid'
    ? [paragraph('Its answers are shown once its files are valid.')]
    : [];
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

function worstFirst(carried: readonly CarriedEntry[]): CarriedEntry[] {
  const rank = ({ kind }: CarriedEntry): number => ['negative', 'concern', 'unset', 'open', undefined].indexOf(kind);
  return carried.toSorted((a, b) => rank(a) - rank(b));
}

/** One round in full, gap-first. `asksForChoice` says whether its copies hold up this change. */
export function roundBlocks(layout: Layout, review: ReviewReport, asksForChoice: boolean): BlockContent[] {
  const rows = rowsOf(layout, review);
  if (asksForChoice || lacksChoice(review))
    return [
      roundHeading(layout, review),
      ...undecidedBlocks(layout, review),
      ...deferralBlocks(layout, review),
      ...layout.section('Dropped from earlier rounds', 'majorRows', review.dropped, rows.dropped),
      ...questionBlocks(layout, review),
    ];
  const waiting = review.copies.length === 0 ? worstFirst(review.carried) : [];
  const numbers = questionNumbers(layout, review);
  const { settled, minorRows } = layout.detail;
  return [
    roundHeading(layout, review),
    ...(awaitsAnswers(review) ? askBlocks(layout, review) : []),
    ...chosenCopyBlocks(layout, review),
    ...whyNoAnswers(review),
    ...gapBlocks(layout, review, rows),
    ...layout.section('Overruled recommendations', 'majorRows', review.overruled, rows.overruled),
    ...deferralBlocks(layout, review),
    ...dissentBlocks(layout, review),
    ...layout.section(
      'Still open from before',
      'majorRows',
      waiting.filter(({ since }) => since),
      (carried) => rows.carried(carried, numbers.get(carried.id)),
    ),
    ...layout.section('Dropped from earlier rounds', 'majorRows', review.dropped, rows.dropped),
    ...layout.section(
      'Settled before, asked again',
      'minorRows',
      waiting.filter(({ id, since }) => !since && !numbers.has(id)),
      (carried) => rows.carried(carried),
    ),
    ...layout.section('Open answers', 'minorRows', review.open, rows.answer),
    ...layout.section('Requests', 'minorRows', review.requests, rows.answer),
    ...layout.section('Added by the reviewer', 'minorRows', review.added, rows.answer),
    ...markBlocks(layout, review, rows.answer),
    ...layout.section('Approvals, which are not permission', 'minorRows', review.approvals, rows.answer),
    ...(review.settled.length
      ? folded('Settled', review.settled.length, [
          layout.rows(settledWithDissent(review), settled ? minorRows : 0, rows.answer),
        ])
      : []),
    ...questionBlocks(layout, review),
    ...otherChoices(layout, review),
  ];
}

function chosenCopyCell(layout: Layout, review: ReviewReport): Inline {
  const copy = review.copies.length === 1 ? review.copies[0] : review.copies.find(({ chosen }) => chosen);
  if (copy) return [fileLink(layout, copy), copy.dropped && ', removed here', chosenBy(review)];
  if (review.copies.length) return `none chosen of ${figure(review.copies.length)} copies`;
  return review.state === 'invalid' ? 'not valid' : 'no answers here';
}

export function earlierRounds(layout: Layout, rounds: readonly ReviewReport[]): BlockContent[] {
  if (rounds.length === 0 || layout.overflows) return [];
  const shown = rounds.slice(0, Math.max(1, layout.detail.minorRows));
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
  const left = rounds.length - shown.length;
  layout.isCut ||= left > 0;
  return folded('Earlier rounds', rounds.length, [
    table([['Round', 'Answered', 'Gaps', 'Overruled', 'Chosen copy'], ...cells]),
    ...(left ? [paragraph(`${plural(left, 'older round')} left out.`)] : []),
  ]);
}
