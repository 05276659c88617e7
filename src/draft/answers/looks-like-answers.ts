// Tells answers that lack their command from ordinary talk.
import { answerCodeOf } from '../../protocol/questions.js';
import type { Review } from '../../protocol/schemas/review.js';
import { isBlank, splitLines } from '../../support/markdown-lines.js';
import { classifyLines } from '../../support/own-lines.js';
import { type Entry, isWordless, splitIntoEntries } from './entries.js';
import { findMentions } from './mentions.js';
import { indexOf, type QuestionIndex } from './names.js';
import { givesVerdict, verdictAtStart } from './verdicts.js';
import { vocabularyOf } from './vocabulary.js';

/** A number with the words after it, up to the next number or pause. */
const NUMBER_AND_WORDS = /(?<![\w.:/])(?<number>\d{1,9})[.):]? (?<words>[^\d,.;]{1,40})/g;
/** The word before "with 2" or "on 2". */
const BEFORE_NUMBER = /(?<!\S)(?<word>\S{1,30}) (?=(?<mention>(?:with|on|for) (?:q|question )?\d.{0,20}))/giu;
/** One line of "Yes" is talk. */
const FEWEST_BARE_VERDICTS = 3;

function isAnswer({ start, isQuotation, below }: Entry, { review }: QuestionIndex): boolean {
  if (!('naming' in start)) return false;
  const { first, rest } = start.naming;
  const words = isWordless(rest) ? (below.find(({ text }) => !isBlank(text))?.text.trim() ?? '') : rest;
  return isQuotation || givesVerdict(vocabularyOf(review, first), words);
}

/** "1 yes 2 no". One such pair may be a sentence, as in "only 2 agree". */
function hasSeveralAnswers(line: string, { questions, review }: QuestionIndex): boolean {
  const answers = [...line.matchAll(NUMBER_AND_WORDS)].filter(({ groups: { number, words = '' } = {} }) => {
    const question = questions[Number(number) - 1];
    return question && givesVerdict(vocabularyOf(review, { question }), words.trim());
  });
  return answers.length > 1;
}

/** "I agree with 1 and 3", and not "I agree with 2 of them". */
function hasVerdictBeforeNumber(line: string, index: QuestionIndex): boolean {
  return [...line.matchAll(BEFORE_NUMBER)].some(
    ({ groups: { word = '', mention = '' } = {} }) =>
      verdictAtStart(index.anyWords, word) === 'whole' && findMentions(mention, index).length > 0,
  );
}

/** The whole block to copy, or its code, with any words filled in and without its command. */
function isFilledBlock(
  entries: readonly Entry[],
  prose: readonly string[],
  { review, questions }: QuestionIndex,
): boolean {
  const numbered = entries.filter(({ line }) => /^\s*\d+:/.test(line));
  const hasWords = entries.some(({ start }) => 'naming' in start && !isWordless(start.naming.rest));
  return (
    hasWords && ((numbered.length > 1 && numbered.length === questions.length) || prose.includes(answerCodeOf(review)))
  );
}

/** Whether a text gives a question a verdict or a set phrase, has words below a quotation of one, or fills in the block. */
export function looksLikeAnswers(review: Review, text: string): boolean {
  const index = indexOf(review);
  const lines = splitLines(text);
  const kinds = classifyLines(lines);
  const prose = lines.filter((_, at) => kinds[at] === 'plain').map((line) => line.trim());
  const { entries } = splitIntoEntries(lines, index, '');
  return (
    entries.some((entry) => isAnswer(entry, index)) ||
    isFilledBlock(entries, prose, index) ||
    prose.some((line) => hasSeveralAnswers(line, index) || hasVerdictBeforeNumber(line, index)) ||
    prose.filter((line) => verdictAtStart(index.anyWords, line) === 'whole').length >= FEWEST_BARE_VERDICTS
  );
}
