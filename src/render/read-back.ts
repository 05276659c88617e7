import type { BlockContent, ListItem } from 'mdast';
import { questionsWithoutVerdict } from '../draft/answers/answers.js';
import type { Remarks } from '../draft/answers/read.js';
import type { Answer, Standing } from '../protocol/answers.js';
import { answersOf, isOverruled, UNSET } from '../protocol/answers.js';
import { answerCodeOf, itemsOf, type Question, questionsOf, verdictsFor } from '../protocol/questions.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Review } from '../protocol/schemas/review.js';
import { worstFirst } from '../rounds/combine.js';
import { indexBy } from '../support/collections.js';
import { quoteAll, shorten } from '../support/text.js';
import { explainVerdict, ICONS, SPEECH } from './answer-words.js';
import { either } from './how-to-answer.js';
import { EVERYTHING, Layout } from './layout.js';
import { renderBlocks } from './markdown.js';
import type { Inline } from './nodes.js';
import { blocks, code, codeBlock, item, joined, paragraph, strong } from './nodes.js';
import { TERMINAL_VIEW } from './views.js';

export interface ReadBack {
  review: Review;
  feedback: Feedback;
  by: string;
  /** The answers that these amend. */
  earlier?: Feedback;
  remarks: Remarks;
}

/** About what is left of a comment beside the receipt's marker. */
const ROOM = 15_000;
const LONGEST_UNRECORDED = 4000;
const MOST_LINES_TO_COMPLETE = 200;
const SIZES = [
  { noteLength: 4000, rows: 200 },
  { noteLength: 200, rows: 200 },
  { noteLength: 80, rows: 40 },
  { noteLength: 80, rows: 5 },
];

/** An overruled recommendation ranks with what is unanswered. */
function weight({ standing, pick, kind }: Answer): Standing {
  return kind === 'pick' && pick && isOverruled(pick) ? 'unset' : standing;
}

function labelText({ kind, label, pick, standing, question }: Answer): string {
  if (kind === 'added') return 'added';
  if (kind === 'pick' && pick && isOverruled(pick)) return `${label}, against the recommendation`;
  if (standing === 'approval') return `${label}, which is not permission`;
  return explainVerdict(label, standing, question?.sectionKind === 'challenge');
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
  const withOwnRow = new Set(
    answers.filter((answer) => !isLeftEmpty(answer) && answer.standing === 'unset').map(numberOf),
  );
  const empty = answers.filter((answer) => isLeftEmpty(answer) && !withOwnRow.has(numberOf(answer)));
  const numbers = empty.flatMap((answer) => numberOf(answer) ?? []).sort((a, b) => a - b);
  const shown = answers.filter((answer) => answer === empty[0] || !isLeftEmpty(answer));
  return layout.rows(shown, most, (answer) =>
    answer === empty[0]
      ? item(paragraph(ICONS.unset, ' Not answered: ', shorten(numbers.join(', '), 1000)))
      : answerRow(answer, numberOf(answer), layout),
  );
}

/** A later line replaces all that was said of its question, which someone who only adds a sentence may not expect. */
function warnOfReplaced(
  answers: readonly Answer[],
  earlier: Feedback | undefined,
  numberOf: ReturnType<typeof numberAnswers>,
): Inline {
  const before = indexBy(earlier?.responses, ({ itemId }) => itemId);
  const warn = (what: string, isLost: (answer: Answer) => boolean): Inline => {
    const numbers = answers.filter((answer) => answer.kind === 'response' && isLost(answer)).map(numberOf);
    const where = shorten(numbers.join(', '), 1000);
    return numbers.length > 0 && `This cleared your earlier ${what} on ${where}. To keep a ${what}, repeat it. `;
  };
  return [
    warn('verdict', ({ id, verdict }) => verdict === UNSET && (before.get(id)?.verdict ?? UNSET) !== UNSET),
    warn('note', ({ id, note }) => !(note ?? '').includes(before.get(id)?.note ?? '')),
  ];
}

/** What closes these questions: a verdict, a letter, or the words of an approval. */
function wordsThatClose(review: Review, questions: readonly Question[]): Inline {
  const items = questions.flatMap((question) => (question.kind === 'item' ? question.item : []));
  const [plain, approval] = [items.find((each) => !each.approval), items.find((each) => each.approval)];
  const kinds: Inline[] = [
    plain && either(verdictsFor(review, plain).map(({ label }) => label)),
    approval && [plain && 'on an approval ', either(verdictsFor(review, approval).map(({ value }) => value))],
    items.length < questions.length && [items.length > 0 && 'on a choice ', "an option's letter"],
  ];
  return joined(kinds, ', or ');
}

/** Asks for the verdicts and picks that notes lack, with a block to post. */
function askForVerdicts({ review, feedback, remarks: { proposed } }: ReadBack): BlockContent[] {
  const questions = questionsWithoutVerdict(review, feedback).slice(0, MOST_LINES_TO_COMPLETE);
  if (questions.length === 0) return [];
  const numbers = questions.map(({ number }) => number);
  const lacking = questions.every(({ kind }) => kind === 'choice') ? 'pick' : 'verdict';
  const lines = numbers.map((number) => `${number} ${proposed.get(number) ?? ''}`.trim());
  return [
    paragraph(
      strong(`There is a note but no ${lacking} on `, numbers.join(', '), '.'),
      ' That leaves a gap. To close it, post this with ',
      wordsThatClose(review, questions),
      ' after each number. Your notes are kept.',
      numbers.some((number) => proposed.has(number)) &&
        ' What your words seem to mean is filled in: check that you do mean it.',
    ),
    codeBlock([`/rounds answer ${answerCodeOf(review)}`, ...lines].join('\n')),
  ];
}

/** What became of the words that are not in the file. */
function accountForWords({ takenAsVerdicts, unrecorded, hasMailText }: Remarks, layout: Layout): BlockContent[] {
  const sentences = [
    takenAsVerdicts.length > 0 && `Read as verdicts: ${quoteAll(takenAsVerdicts, 20)}.`,
    hasMailText && "A mail's signature or quoted message was left out.",
    unrecorded !== '' && 'This belongs to no question, and was not recorded:',
  ].filter(Boolean);
  return sentences.length
    ? blocks(paragraph(joined(sentences, ' ')), layout.quotedWithin(LONGEST_UNRECORDED, [unrecorded]))
    : [];
}

/** Reads a person's whole copy back to them, gaps first, so that they can see that they were understood. */
export function readBackBlocks(readBack: ReadBack): BlockContent[] {
  const { review, feedback, by, earlier, remarks } = readBack;
  const numberOf = numberAnswers(review);
  const answers = answersOf(feedback, review)
    .filter(isWorthALine)
    .sort((a, b) => worstFirst(weight(a), weight(b)) || (numberOf(a) ?? Infinity) - (numberOf(b) ?? Infinity));
  const lead = [
    ...askForVerdicts(readBack),
    paragraph(
      code(by),
      earlier ? ' amended their answers to ' : ' answered ',
      strong(review.title.trim()),
      '. This is recorded:',
    ),
  ];
  const closing = paragraph(
    warnOfReplaced(answers, earlier, numberOf),
    'To change any, post ',
    code(`/rounds answer ${answerCodeOf(review)}`),
    ' again, with only those lines below it.',
  );
  const view = { ...TERMINAL_VIEW, urlOf: () => undefined };
  for (const { noteLength, rows } of SIZES) {
    const layout = new Layout(view, { ...EVERYTHING, noteLength });
    const all = [...lead, answerList(answers, numberOf, layout, rows), ...accountForWords(remarks, layout), closing];
    if (renderBlocks(all).length <= ROOM) return all;
  }
  return blocks(
    lead,
    remarks.unrecorded !== '' && paragraph('Text that belongs to no question was not recorded.'),
    closing,
  );
}
