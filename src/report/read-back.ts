import type { BlockContent } from 'mdast';
import type { Answer, Standing } from '../protocol/answers.js';
import { answersOf, isOverruled, UNSET } from '../protocol/answers.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Review } from '../protocol/schemas/review.js';
import { shorten } from '../support/text.js';
import { ICONS } from './answer-rows.js';
import { EVERYTHING, Layout } from './layout.js';
import { markdownOfBlocks } from './markdown.js';
import { code, item, paragraph, strong } from './nodes.js';
import { TERMINAL_VIEW } from './views.js';

export interface ReadBack {
  review: Review;
  feedback: Feedback;
  by: string;
  isAmendment: boolean;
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

function labelOf({ kind, label, pick, standing }: Answer): string {
  if (kind === 'added') return 'added';
  if (kind === 'pick' && pick && isOverruled(pick)) return `${label}, against the recommendation`;
  return standing === 'approval' ? `${label}, which is not permission` : label;
}

/** A pick stands for its options, unless more was said of one. */
function isWorthALine({ kind, pick, verdict, note }: Answer): boolean {
  return kind !== 'response' || !pick || verdict !== UNSET || Boolean(note);
}

function rowsWithin(answers: readonly Answer[], layout: Layout, most: number): BlockContent {
  return layout.rows(answers, most, (answer) => {
    const icon = answer.kind === 'added' || answer.standing === 'nothing' ? ICONS.open : ICONS[answer.standing];
    const words = answer.kind === 'added' ? answer.body : undefined;
    return item(
      paragraph(icon, ' ', strong(shorten(answer.title.trim(), 200)), ' · ', labelOf(answer)),
      layout.quoted(words, answer.note),
    );
  });
}

/** Reads a person's whole copy back to them, gaps first, so that they can see that they were understood. */
export function readBackBlocks({ review, feedback, by, isAmendment, hasOtherTalk }: ReadBack): BlockContent[] {
  const answers = answersOf(feedback, review)
    .filter(isWorthALine)
    .sort((a, b) => rankOf(a) - rankOf(b));
  const lead = paragraph(
    code(by),
    isAmendment ? ' amended their answers to ' : ' answered ',
    strong(review.title.trim()),
    '. They now stand as:',
  );
  const closing = paragraph(
    hasOtherTalk && 'The text after the answers was not recorded. ',
    'To change any, post ',
    code('/rounds answer'),
    ' again with the code and only those lines.',
  );
  const view = { ...TERMINAL_VIEW, urlOf: () => undefined };
  for (const { noteLength, rows } of SIZES) {
    const blocks = [lead, rowsWithin(answers, new Layout(view, { ...EVERYTHING, noteLength }), rows), closing];
    if (markdownOfBlocks(blocks).length <= ROOM) return blocks;
  }
  return [lead, closing];
}
