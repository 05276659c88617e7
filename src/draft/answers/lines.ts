import { UNSET } from '../../protocol/answers.js';
import { verdictsFor } from '../../protocol/questions.js';
import type { Review } from '../../protocol/schemas/review.js';
import type { OwnLine } from '../../support/own-lines.js';
import { ownLinesOf } from '../../support/own-lines.js';
import { isNearMiss } from '../../support/spelling.js';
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
const WORD = /^[\p{L}\p{Nd}._-]{3,64}(?=[\s,:)])/u;
const STRAY_MARKS_AND_NUMBER = /^(?:\[[ x]\]|[^\p{L}\p{Nd}]){1,4}\d{1,9}/u;
const OTHER_TARGETS = /^(?:\s?[,–—-]\s?[\w.-]{1,64}(?=[\s,]))*[.)]?\s*[:=–—-]?\s*/;

/** All that may follow a question's number or id, in lower case. */
function wordsOf(review: Review, { questions }: QuestionIndex): Set<string> {
  const verdicts = review.items.flatMap((item) => verdictsFor(review, item));
  const options = questions.flatMap((question) => (question.kind === 'choice' ? question.options : []));
  return new Set([
    ...verdicts.flatMap(({ value, label }) => [value, label.toLowerCase()]),
    ...options.flatMap(({ letter, item }) => [letter, item.id]),
    ...['explain', 'example', UNSET],
  ]);
}

/** An answer but for its start, which is nearly an id, is shaped like one, or is a number after a stray mark. */
function hasMistypedStart(content: string, words: ReadonlySet<string>, { byId }: QuestionIndex): boolean {
  const [number] = STRAY_MARKS_AND_NUMBER.exec(content) ?? [];
  const start = number ?? WORD.exec(content)?.[0];
  if (!start) return false;
  const [said = ''] = content.slice(start.length, 400).replace(OTHER_TARGETS, '').split(':', 1);
  if (!words.has(said.trim().toLowerCase().replace(/[.!]$/, ''))) return false;
  return number !== undefined || /\w[-_]\w/.test(start) || [...byId.keys()].some((id) => isNearMiss(start, id));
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
  const words = wordsOf(review, index);
  const startsLikeAnswer = (content: string): boolean =>
    content.startsWith('+') ||
    NUMBERED.test(content) ||
    idAt(content.replace(/[*`]/g, ''), index) !== undefined ||
    hasMistypedStart(content, words, index);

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
