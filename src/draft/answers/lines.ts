import type { Review } from '../../protocol/schemas/review.js';
import type { OwnLine } from '../../support/own-lines.js';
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
const NUMBERED = /^[*_`([#]{0,4}(?:(?:q|question|no\.?) ?)?\p{Nd}/iu;
/** Direction marks and the like, which a phone or a paste may put before a line. */
const UNSEEN_START = /^[\s\p{Cf}]+/u;
const HTML_QUOTE = /^\s*<(!--|blockquote\b)/i;
const WORD_AND_VERDICT = /^([a-z0-9._-]{4,64})\s+([^:]{1,60})(?::|$)/i;

/** A verdict on what is no id, but is shaped like one. */
function hasMistypedId(content: string, verdicts: ReadonlySet<string>): boolean {
  const [, word = '', words = ''] = WORD_AND_VERDICT.exec(content) ?? [];
  return /\w[-_]\w/.test(word) && verdicts.has(words.trim().toLowerCase());
}

/** Without HTML's comments and quotations, which are no more the person's answers than a line after ">". */
function withoutHtmlQuotes(lines: readonly OwnLine[]): OwnLine[] {
  let closing: string | undefined;
  return lines.filter(({ text, kind }) => {
    const [, tag] = (kind === 'shown' && HTML_QUOTE.exec(text)) || [];
    if (tag) closing ??= tag === '!--' ? '-->' : '</blockquote>';
    if (closing === undefined) return true;
    if (text.toLowerCase().includes(closing)) closing = undefined;
    return false;
  });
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
    idAt(content.replace(/[*`]/g, ''), index) !== undefined ||
    hasMistypedId(content, verdicts);

  const lines: AnswerLine[] = [];
  let open: AnswerLine | undefined;
  const own = ownLinesOf(text);
  const spoken = withoutHtmlQuotes(own);
  let hasOtherTalk = spoken.length < own.length;
  for (const { text: line, kind } of spoken) {
    const content = line.replace(UNSEEN_START, '').trimEnd().replace(BULLET, '');
    if (kind === 'fence' || content === '') open = undefined;
    else if (startsLikeAnswer(content)) {
      open = { text: line.trim(), content, below: [] };
      lines.push(open);
    } else if (open) open.below.push(line.trimEnd());
    else hasOtherTalk = true;
  }
  return { lines, hasOtherTalk };
}
