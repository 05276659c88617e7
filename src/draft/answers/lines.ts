import type { Review } from '../../protocol/schemas/review.js';
import { ownLinesOf } from '../../support/own-lines.js';
import type { QuestionIndex } from './targets.js';
import { idAt } from './targets.js';

/** A line that starts like an answer, and the lines right below it that do not. */
export interface AnswerLine {
  /** As it was written. */
  text: string;
  /** Without its bullet. */
  content: string;
  below: string[];
}

const BULLET = /^[-*•]\s*(?=\S)/;
/** More than can be read, so that "**2** agree" is refused and does not become a note on question 1. */
const NUMBERED = /^[*_`([#]{0,4}(?:(?:q|question|no\.?) ?)?\d/i;
const WORD_AND_VERDICT = /^([a-z0-9._-]{4,64})\s+([^:]{1,60})(?::|$)/i;

/** A verdict on what is no id, but is shaped like one. */
function hasMistypedId(content: string, verdicts: ReadonlySet<string>): boolean {
  const [, word = '', words = ''] = WORD_AND_VERDICT.exec(content) ?? [];
  return /\w[-_]\w/.test(word) && verdicts.has(words.trim().toLowerCase());
}

/** Sorts a text into answers and other talk. Quoted lines and a mail's signature are passed over. */
export function answerLinesIn(
  text: string,
  review: Review,
  index: QuestionIndex,
): { lines: AnswerLine[]; hasOtherTalk: boolean } {
  const verdicts = new Set(review.verdictSet.options.flatMap(({ value, label }) => [value, label.toLowerCase()]));
  const startsLikeAnswer = (content: string): boolean =>
    content.startsWith('+') ||
    NUMBERED.test(content) ||
    idAt(content, index) !== undefined ||
    hasMistypedId(content, verdicts);

  const lines: AnswerLine[] = [];
  let open: AnswerLine | undefined;
  let hasOtherTalk = false;
  for (const { text: line, kind } of ownLinesOf(text)) {
    const content = line.trim().replace(BULLET, '');
    if (kind === 'fence' || content === '') open = undefined;
    else if (startsLikeAnswer(content)) {
      open = { text: line.trim(), content, below: [] };
      lines.push(open);
    } else if (open) open.below.push(line.trimEnd());
    else hasOtherTalk = true;
  }
  return { lines, hasOtherTalk };
}
