import type { BlockContent, ListItem, Paragraph } from 'mdast';
import type {
  CarriedEntry,
  OptionReport,
  Questionnaire,
  QuestionReport,
  ReviewReport,
  Wording,
} from '../report/schema.js';
import { indexBy, indexById } from '../support/collections.js';
import { sameText, shorten } from '../support/text.js';
import type { Rows } from './answer-rows.js';
import { FATES, ICONS } from './answer-words.js';
import { documentLink, quotedBodies } from './document-blocks.js';
import { doubtsExplained, howToAnswer } from './how-to-answer.js';
import { inertLines } from './inert.js';
import type { Detail, Layout } from './layout.js';
import type { Inline } from './nodes.js';
import {
  BREAK,
  blocks,
  code,
  dotted,
  folded,
  heading,
  inline,
  item,
  link,
  list,
  paragraph,
  sentences,
  strong,
} from './nodes.js';

const LONGEST_INTRO = 4000;
const LONGEST_UNFOLDED = 240;

/** The items that take up something from an earlier round, by id. Empty once the round has answers. */
type Earlier = ReadonlyMap<string, CarriedEntry>;

/** Whether nobody has answered the round yet. */
export function awaitsAnswers({ state, copies }: ReviewReport): boolean {
  return state === 'awaiting' && copies.length === 0;
}

/** The items behind these questions. A choose-one section has one for each option. */
export function listWordings(questions: readonly QuestionReport[]): Wording[] {
  return questions.flatMap((question): Wording[] => question.options ?? [question]);
}

/** How many of a round's questions are shown, from the first on. */
function questionsShown(review: ReviewReport, { majorRows, folds }: Detail): number {
  const count = review.questionnaire?.questions.length ?? 0;
  if (awaitsAnswers(review)) return Math.min(count, majorRows);
  return folds ? count : 0;
}

/** A title such as "Parking" asks nothing by itself, so one short line of details stands in for a missing summary. */
export function shortDetail(
  { view, detail }: Layout,
  { summary, details = [], approval }: Wording,
): string | undefined {
  if (!view.asksQuestions || summary?.trim() || approval?.preview || details.length !== 1) return undefined;
  const [text = ''] = details;
  return text.length <= Math.min(LONGEST_UNFOLDED, detail.bodyLength) && !/[\r\n]/.test(text) ? text.trim() : undefined;
}

/** The number is inside the bold text, where Markdown cannot take it for a list and renumber it. */
function titleLine(layout: Layout, mark: string, wording: Wording, earlier: Earlier, tag?: Inline): Inline {
  const { id, title, ref } = wording;
  const summary = shortDetail(layout, wording) ?? wording.summary;
  const reply = earlier.get(id)?.reply?.trim();
  return [
    dotted(strong(`${mark} ${shorten(title.trim(), 600)}`.trim()), tag, documentLink(layout, ref)),
    summary?.trim() && [BREAK, shorten(summary.trim(), 600)],
    reply && [BREAK, { type: 'emphasis', children: inline('Reply:') }, ' ', inertLines(layout.shorten(reply))],
  ];
}

/** In a later round, most questions are simply asked again, which needs no word. */
function fateTag(id: string, earlier: Earlier): Inline {
  const fate = earlier.get(id)?.fate;
  if (!fate) return earlier.size > 0 && 'new';
  return fate !== 'asked-again' && FATES[fate];
}

function approvalTerms(layout: Layout, { approval }: Wording): BlockContent | undefined {
  if (!approval) return undefined;
  const { action, scope, risk, expiresAt } = approval;
  return list([
    item(paragraph('What would be done: ', action), layout.quoted(scope)),
    item(
      paragraph(
        `The risk is ${risk}. An approval expires on ${expiresAt.slice(0, 10)} at ${expiresAt.slice(11, 16)} UTC, and is not yet permission to act.`,
      ),
    ),
    item(paragraph('Answer ', strong('approve'), ' or ', strong('decline'), '.')),
  ]);
}

/** A question's details, shown only in a view whose readers can answer. */
export function quoteDetails(layout: Layout, wording: Wording): BlockContent | undefined {
  const { details = [], approval } = wording;
  const texts = approval?.preview ? [...details, `Preview:\n${approval.preview}`] : details;
  if (!layout.view.asksQuestions || shortDetail(layout, wording)) return undefined;
  if (layout.detail.bodyLength > 0) return quotedBodies(layout, layout.detail.bodyLength, texts);
  layout.isCut ||= texts.length > 0;
  return undefined;
}

function optionRow(layout: Layout, option: OptionReport, earlier: Earlier): ListItem {
  const { id, letter, recommended } = option;
  const tags = dotted(recommended && 'recommended', fateTag(id, earlier));
  return item(
    paragraph(titleLine(layout, `${letter})`, option, earlier, tags)),
    layout.quoted(recommended?.why),
    approvalTerms(layout, option),
  );
}

function showQuestion(layout: Layout, question: QuestionReport, earlier: Earlier): BlockContent[] {
  const { id, number, options } = question;
  // In a later round, the icon shows that earlier answers do not answer this question.
  const icon = earlier.size > 0 && [ICONS.unset, ' '];
  const ownDetails = (wording: Wording): BlockContent | undefined =>
    earlier.has(wording.id) ? undefined : quoteDetails(layout, wording);
  if (!options)
    return blocks(
      paragraph(icon, titleLine(layout, `${number}.`, question, earlier, fateTag(id, earlier))),
      approvalTerms(layout, question),
      folded('Details', ownDetails(question)),
    );
  const most = Math.max(26, layout.detail.majorRows);
  const details = options.slice(0, most).flatMap((option) => {
    const quoted = ownDetails(option);
    return quoted ? [paragraph(strong(`${option.letter})`)), quoted] : [];
  });
  return [
    paragraph(icon, titleLine(layout, `${number}.`, question, new Map(), 'pick one')),
    layout.rows(options, most, (option) => optionRow(layout, option, earlier)),
    ...folded('Details', details),
  ];
}

function sectionLead(
  layout: Layout,
  questionnaire: Questionnaire,
  section?: Questionnaire['sections'][number],
): BlockContent[] {
  return blocks(
    heading(4, shorten(section?.label.trim() ?? '', 200) || 'Questions'),
    section?.doubts && paragraph(doubtsExplained(questionnaire)),
    layout.quotedWithin(Math.min(layout.detail.noteLength, 600), [section?.description]),
  );
}

function listQuestions(layout: Layout, questionnaire: Questionnaire, count: number, earlier: Earlier): BlockContent[] {
  const { questions } = questionnaire;
  const sections = indexById(questionnaire.sections);
  const needsHeading = ({ number, title, sectionId, options }: QuestionReport): boolean => {
    const { label, description, doubts } = sections.get(sectionId) ?? {};
    const isAlone = questions[number]?.sectionId !== sectionId;
    return Boolean(options || description || doubts) || !isAlone || !sameText(label, title);
  };
  // A heading that only repeats its one question is left out, unless the question would then seem to belong to another.
  const firstWithHeading = questions.find(needsHeading)?.number ?? Infinity;
  const lead = ({ number, sectionId, options }: QuestionReport): BlockContent[] => {
    if (number < firstWithHeading) return [];
    if (number > 1 && questions[number - 2]?.sectionId === sectionId) return [];
    if (number === 1 && !sections.has(sectionId)) return [];
    // A choice's own title is its section's label.
    return options ? [heading(4, 'A choice')] : sectionLead(layout, questionnaire, sections.get(sectionId));
  };
  const { shown } = layout.first(questions, count);
  return shown.flatMap((question) => [...lead(question), ...showQuestion(layout, question, earlier)]);
}

function pointToTheRest({ view, detail }: Layout, questionnaire: Questionnaire, count: number): BlockContent[] {
  const { questions, path, hasDrawings } = questionnaire;
  const file = link(view.urlOf(questionnaire), shorten(path, 200));
  const isShortened = listWordings(questions.slice(0, count)).some(({ details = [], approval }) =>
    [...details, approval?.preview ?? ''].some(({ length }) => length > detail.bodyLength),
  );
  const left = questions.length - count;
  const numbers = left === 1 ? `Question ${questions.length} does` : `Questions ${count + 1} to ${questions.length} do`;
  const words = sentences(
    left > 0 && `${numbers} not fit here, but can be answered with the same code.`,
    isShortened && 'Some details are shortened or left out.',
    (left > 0 || isShortened) && ['Read the rest in ', view.whole && [view.whole, ' or in '], file, '.'],
    left > 0 && [code('review-rounds answer'), ' asks them all in a terminal.'],
    hasDrawings && 'This review has screens or diagrams. To see and mark them, ask the author for its page.',
  );
  return blocks(words && paragraph(words));
}

export function waitsForReviewer(review: ReviewReport): boolean {
  return awaitsAnswers(review) || review.turn === 'reviewer';
}

export function formLinkLine({ view, detail }: Layout, { id, answerCode }: ReviewReport): Paragraph | undefined {
  if (!view.formLinks || !answerCode || detail.terse) return undefined;
  const url = view.formLinks.get(id);
  return url
    ? paragraph(strong(link(url, 'Answer by tapping')), ', or write your answers in a comment.')
    : paragraph('A link to the form does not fit here. ', code('review-rounds form'), ' makes the form as a file.');
}

export function briefBlocks(layout: Layout, { questionnaire }: ReviewReport): BlockContent[] {
  if (layout.detail.terse) return [];
  const length = Math.min(layout.detail.noteLength, LONGEST_INTRO);
  const { shown } = layout.first(questionnaire?.brief ?? [], Math.max(3, layout.detail.minorRows));
  return folded("The author's brief", layout.quotedWithin(length, shown));
}

/** What the author asks for. */
function askBlocks(layout: Layout, { ask, intro, afterwards }: Questionnaire): BlockContent[] {
  if (!layout.view.asksQuestions || layout.detail.terse) return [];
  const length = Math.min(layout.detail.noteLength, LONGEST_INTRO);
  return blocks(
    layout.quotedWithin(length, [ask, afterwards && `Afterwards: ${afterwards}`]),
    folded('Details', layout.quotedWithin(length, [intro])),
  );
}

/**
 * The numbered questions, then `below`, then the way to answer. Once the round has answers they are folded, or left out
 * where nobody can answer.
 */
export function questionBlocks({ layout, review }: Rows, below: BlockContent[]): BlockContent[] {
  const { questionnaire, answerCode, carried } = review;
  const { asksQuestions } = layout.view;
  const isAwaited = awaitsAnswers(review);
  if (!questionnaire || !answerCode || !(isAwaited || (asksQuestions && !layout.detail.terse))) return below;
  const count = questionsShown(review, layout.detail);
  const earlier = indexBy(isAwaited ? carried : [], ({ id }) => id);
  const asked = blocks(
    askBlocks(layout, questionnaire),
    isAwaited && briefBlocks(layout, review),
    listQuestions(layout, questionnaire, count, earlier),
    below,
    asksQuestions && [
      ...pointToTheRest(layout, questionnaire, count),
      ...howToAnswer(layout, questionnaire, answerCode, count),
    ],
  );
  if (isAwaited) return asked;
  const formLink = !waitsForReviewer(review) && formLinkLine(layout, review);
  return folded(`Questions, and how to answer (${questionnaire.questions.length})`, formLink, asked);
}
