import type { BlockContent } from 'mdast';
import { isGap } from '../protocol/answers.js';
import type { DissentEntry, Entry, ReviewReport } from '../report/schema.js';
import { countAnswered } from '../report/subjects.js';
import { groupBy } from '../support/collections.js';
import { figure, plural, shorten } from '../support/text.js';
import { type Group, type Row, Rows } from './answer-rows.js';
import { openSince } from './answer-words.js';
import {
  chooseAgainBlocks,
  chosenCopyBlocks,
  hasCountingAnswers,
  lacksChoice,
  lostDissentBlocks,
  undecidedBlocks,
} from './copy-blocks.js';
import type { Layout } from './layout.js';
import { markBlocks } from './mark-blocks.js';
import { attendance, nameAnswers } from './next-step.js';
import { blocks, code, dotted, heading, type Inline, item, link, paragraph, strong } from './nodes.js';
import { awaitsAnswers, briefBlocks, formLinkLine, questionBlocks, waitsForReviewer } from './question-blocks.js';
import { saidBeforeBlocks } from './said-before.js';
import { shortTitle } from './words.js';

function roundHeading(review: ReviewReport): BlockContent {
  const { title, round, state, copies } = review;
  const named = new RegExp(`\\bround ${round}$`, 'i').test(title.trim());
  const removed = copies.length > 0 && copies.every(({ dropped }) => dropped);
  const [answered, total] = countAnswered(review);
  const progress = hasCountingAnswers(review)
    ? `${figure(answered)} of ${figure(total)} answered`
    : state === 'awaiting' && !removed && plural(total, 'question');
  return heading(
    3,
    dotted(shorten(title.trim(), 200), !named && `round ${round}`, progress, removed && 'answers removed'),
  );
}

/** The questions of which nothing at all was said share the last row. */
function gapBlocks(rows: Rows, groups: Group[]): BlockContent[] {
  const isBare = (group: Group): boolean => group.length === 1 && group[0].isBare === true;
  const bare = groups.filter(isBare).map(([{ subject }]) => subject);
  const since = new Map(rows.review.gaps.map((gap) => [gap.id, gap.since]));
  const remark = ({ id }: { id: string }): Inline =>
    since.get(id) !== undefined && [' (', openSince(since.get(id)), ')'];
  const shown = [...groups.filter((group) => !isBare(group)), ...(bare.length ? (['bare'] as const) : [])];
  return rows.layout.section(
    'Gaps',
    'majorRows',
    shown,
    (group) => (group === 'bare' ? item(rows.notAnswered(bare, remark)) : rows.group(group)),
    groups.length,
  );
}

/** Who has let which answers through, and why. */
function deferralBlocks({ layout, review }: Rows): BlockContent[] {
  const { deferred = [] } = review;
  return layout.section(
    'Deferred',
    'majorRows',
    deferred,
    ({ by, url, reason, answers }) =>
      item(paragraph(code(by), ' ', link(url, 'deferred'), ' ', nameAnswers(review, answers)), layout.quoted(reason)),
    deferred.flatMap(({ answers }) => answers).length,
  );
}

/** What earlier rounds left open and no later one asks. These have no numbers in this round. */
function droppedBlocks({ layout, review }: Rows): BlockContent[] {
  return layout.section('Dropped from earlier rounds', 'majorRows', review.dropped, (dropped) => {
    const title = link(layout.view.urlOf(dropped), shortTitle(dropped.title, 600));
    const source = dropped.code === 'differences-asked-again' ? ', in a copy that was not chosen' : '';
    const line = dotted(strong(title), `round ${dropped.round}${source}: ${dropped.label}`);
    return item(paragraph(line), layout.quoted(dropped.note));
  });
}

/** The gaps, picks and added items of copies that were not chosen are never folded. */
function needsToBeSeen({ kind, source }: DissentEntry): boolean {
  return source === 'added' || source === 'choice' || isGap(kind);
}

function dissentBlocks(rows: Rows, groups: Group[]): BlockContent[] {
  const { layout, review } = rows;
  const [rest] = rows.arrange(review.dissent.filter((entry) => !needsToBeSeen(entry)).map(rows.dissent));
  const title = review.dissent.some(needsToBeSeen) ? 'Other dissent' : 'Dissent from the chosen copy';
  return blocks(
    layout.section('Dissent from the chosen copy', 'majorRows', groups, rows.group),
    layout.foldedSection(title, layout.detail.minorRows, rest, rows.group),
    lostDissentBlocks(rows),
  );
}

/** The settled answers, each saying who dissents from it. A pick comes before the notes on its options. */
function settledRows(rows: Rows): Row[] {
  const { settled, dissent } = rows.review;
  const byAnswer = groupBy(dissent, ({ source, id }) => `${source} ${id}`);
  const [groups] = rows.arrange(
    settled.map((entry: Entry) => {
      const letters = new Set(byAnswer.get(`${entry.source} ${entry.id}`)?.map(({ copy }) => copy));
      return rows.answer(entry, letters.size > 0 && `, with dissent from ${rows.names.list([...letters])}`);
    }),
  );
  const isPick = ({ subject }: Row): number => Number(subject.source === 'choice');
  return groups.flatMap((group) => group.toSorted((a, b) => isPick(b) - isPick(a)));
}

/** The answers that count, gap-first. Outside the folds, each question is in the first list that has something on it. */
function answerBlocks(rows: Rows): BlockContent[] {
  const { layout, review } = rows;
  const { folds, minorRows } = layout.detail;
  const toRows = (entries: Entry[]): Row[] => entries.map((entry) => rows.answer(entry));
  const choices = rows.questionChoices();
  const isChosen = rows.sameQuestionAs(choices);
  const allSettled = settledRows(rows);
  const [settled] = rows.arrange(allSettled.filter((row) => !isChosen(row)));
  const [gaps, overruled, dissent, open, requests, added, approvals, chosen] = rows.arrange(
    rows.gaps(),
    review.overruled.map(rows.overruled),
    review.dissent.filter(needsToBeSeen).map(rows.dissent),
    toRows(review.open),
    toRows(review.requests),
    toRows(review.added),
    toRows(review.approvals),
    [...allSettled.filter(isChosen), ...choices],
  );
  return blocks(
    gapBlocks(rows, gaps),
    layout.section('Overruled recommendations', 'majorRows', overruled, rows.group),
    deferralBlocks(rows),
    dissentBlocks(rows, dissent),
    droppedBlocks(rows),
    layout.section('Open answers', 'minorRows', open, rows.group),
    layout.section('Requests', 'minorRows', requests, rows.group),
    layout.section(`Added by ${review.allCount ? 'reviewers' : 'the reviewer'}`, 'minorRows', added, rows.group),
    markBlocks(layout, review, (mark) => rows.alone(rows.answer(mark))),
    layout.section('Approvals, which are not permission', 'minorRows', approvals, rows.group),
    layout.section('Closed by a maintainer, and not asked again', 'majorRows', chosen, rows.group),
    layout.foldedSection('Settled', folds ? minorRows : 0, settled, rows.group),
  );
}

/** What a round cannot tell from its own report. */
interface RoundContext {
  /** Its copies hold up this change. */
  asksForChoice: boolean;
  /** So do those of another round. */
  isOneOfSeveral: boolean;
  /** The top of the report does not say who has answered it. */
  listsPeople: boolean;
}

/** One round in full. */
export function roundBlocks(layout: Layout, review: ReviewReport, context: RoundContext): BlockContent[] {
  const rows = new Rows(layout, review);
  const people = context.listsPeople && attendance(review);
  const isUndecided = context.asksForChoice || lacksChoice(review);
  const answers = isUndecided
    ? blocks(undecidedBlocks(rows, context.isOneOfSeveral), deferralBlocks(rows), droppedBlocks(rows))
    : blocks(chosenCopyBlocks(rows), answerBlocks(rows));
  const saidBefore = saidBeforeBlocks(rows);
  const isAwaited = awaitsAnswers(review);
  const questions = questionBlocks(rows, isAwaited ? saidBefore : []);
  // For those who have yet to answer, the questions come before what the others said.
  const asksFirst = !isAwaited && waitsForReviewer(review);
  return blocks(
    roundHeading(review),
    people && paragraph(people),
    waitsForReviewer(review) && formLinkLine(layout, review),
    review.copies.length === 0 &&
      review.state === 'invalid' &&
      paragraph('Its answers are shown once its files are valid.'),
    asksFirst && questions,
    answers,
    !asksFirst && questions,
    !isAwaited && blocks(saidBefore, briefBlocks(layout, review)),
    !isUndecided && chooseAgainBlocks(rows),
  );
}
