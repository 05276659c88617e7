import type { BlockContent, ListItem } from 'mdast';
import type { Answer, Standing } from '../protocol/answers.js';
import { answersOf, isOverruled, UNSET } from '../protocol/answers.js';
import { answerCodeOf, itemsOf, questionsOf } from '../protocol/questions.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Review } from '../protocol/schemas/review.js';
import { shorten } from '../support/text.js';
import { ICONS, SPEECH } from './answer-rows.js';
import { EVERYTHING, Layout } from './layout.js';
import { markdownOfBlocks } from './markdown.js';
import type { Inline } from './nodes.js';
import { code, item, paragraph, strong } from './nodes.js';
import { TERMINAL_VIEW } from './views.js';

export interface ReadBack {
  review: Review;
  feedback: Feedback;
  by: string;
  /** The answers that these amend. */
  earlier?: Feedback;
  /** The comment went on after its answers. */
  hasOtherTalk: boolean;
}

/** About what is left of a comment beside the receipt's marker. */
const ROOM = 15_000;
const SIZES = [
  { noteLength: 4000, rows: 200 },
  { noteLength: 200, rows: 200 },
  { noteLength: 80, rows: 40 },
  { noteLength: 80, rows: 5 },
];
const STANDINGS: Standing[] = ['negative', 'concern', 'unset', 'open', 'approval', 'settled', 'nothing'];

function rankOf({ standing, pick, kind }: Answer): number {
  return STANDINGS.indexOf(kind === 'pick' && pick && isOverruled(pick) ? 'unset' : standing);
}

function labelText({ kind, label, pick, standing }: Answer): string {
  if (kind === 'added') return 'added';
  if (kind === 'pick' && pick && isOverruled(pick)) return `${label}, against the recommendation`;
  if (standing === 'concern') return `${label}: the concern is real`;
  return standing === 'approval' ? `${label}, which is not permission` : label;
}

/** A pick stands for its options, unless more was said of one. */
function isWorthALine({ kind, pick, verdict, note }: Answer): boolean {
  return kind !== 'response' || !pick || verdict !== UNSET || Boolean(note);
}

/** The number of each item's question, and of each choice, which is what an amendment starts with. */
function numberAnswers(review: Review): (answer: Answer) => number | undefined {
  const byItem = new Map(
    questionsOf(review).flatMap((question) => itemsOf(question).map(({ id }) => [id, question.number] as const)),
  );
  const bySection = new Map(review.items.map(({ id, sectionId }) => [sectionId, byItem.get(id)]));
  return ({ kind, id, itemId }) => {
    if (kind === 'added') return undefined;
    return kind === 'pick' ? bySection.get(id) : byItem.get(itemId ?? id);
  };
}

function iconFor(answer: Answer): Inline {
  if (answer.kind === 'added' || answer.kind === 'request' || answer.standing === 'nothing') return SPEECH;
  if (answer.kind === 'pick' && answer.pick && isOverruled(answer.pick)) return ICONS.open;
  return ICONS[answer.standing];
}

function answerRow(answer: Answer, number: number | undefined, layout: Layout): ListItem {
  const title = strong(number !== undefined && `${number}. `, shorten(answer.title.trim(), 200));
  const words = answer.kind === 'added' ? answer.body : undefined;
  return item(paragraph(iconFor(answer), ' ', title, ' · ', labelText(answer)), layout.quoted(words, answer.note));
}

/** There is no more to say of it than its number. */
function isLeftEmpty({ kind, standing, note, pick }: Answer): boolean {
  return kind === 'pick' ? pick?.itemId === null : kind === 'response' && standing === 'unset' && !note;
}

/** The questions that were left empty share one row, which stands where the first of them would. */
function answerList(
  answers: readonly Answer[],
  numberOf: ReturnType<typeof numberAnswers>,
  layout: Layout,
  most: number,
): BlockContent {
  const empty = answers.filter(isLeftEmpty);
  const numbers = empty.flatMap((answer) => numberOf(answer) ?? []).sort((a, b) => a - b);
  const shown = answers.filter((answer) => answer === empty[0] || !isLeftEmpty(answer));
  return layout.rows(shown, most, (answer) =>
    answer === empty[0]
      ? item(paragraph(ICONS.unset, ' Not answered: ', shorten(numbers.join(', '), 1000)))
      : answerRow(answer, numberOf(answer), layout),
  );
}

/** A later note or request replaces the verdict too, which its writer may not expect. */
function clearedVerdictsText(
  answers: readonly Answer[],
  earlier: Feedback | undefined,
  numberOf: ReturnType<typeof numberAnswers>,
): string | undefined {
  const judged = new Set(earlier?.responses.flatMap(({ itemId, verdict }) => (verdict === UNSET ? [] : itemId)));
  const cleared = answers.filter(({ kind, id, verdict }) => kind === 'response' && verdict === UNSET && judged.has(id));
  if (cleared.length === 0) return undefined;
  return `This cleared your earlier verdict on ${shorten(cleared.map(numberOf).join(', '), 1000)}. To keep a verdict, repeat it. `;
}

/** Reads a person's whole copy back to them, gaps first, so that they can see that they were understood. */
export function readBackBlocks({ review, feedback, by, earlier, hasOtherTalk }: ReadBack): BlockContent[] {
  const numberOf = numberAnswers(review);
  const answers = answersOf(feedback, review)
    .filter(isWorthALine)
    .sort((a, b) => rankOf(a) - rankOf(b) || (numberOf(a) ?? Infinity) - (numberOf(b) ?? Infinity));
  const lead = paragraph(
    code(by),
    earlier ? ' amended their answers to ' : ' answered ',
    strong(review.title.trim()),
    '. This is recorded:',
  );
  const closing = paragraph(
    clearedVerdictsText(answers, earlier, numberOf),
    hasOtherTalk && 'The text after the answers was not recorded. ',
    'To change any, post ',
    code(`/rounds answer ${answerCodeOf(review)}`),
    ' again, with only those lines below it.',
  );
  const view = { ...TERMINAL_VIEW, urlOf: () => undefined };
  for (const { noteLength, rows } of SIZES) {
    const layout = new Layout(view, { ...EVERYTHING, noteLength });
    const blocks = [lead, answerList(answers, numberOf, layout, rows), closing];
    if (markdownOfBlocks(blocks).length <= ROOM) return blocks;
  }
  return [lead, closing];
}
