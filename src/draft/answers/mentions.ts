// The questions that a sentence speaks of in passing.
import type { Question } from '../../protocol/questions.js';
import { COUNTED, type QuestionIndex, readList, targetsOf } from './names.js';
import { givesVerdict } from './verdicts.js';
import { vocabularyOf } from './vocabulary.js';

const EXCEPTION =
  /(?:except|excluding|but|not|apart from|other than)(?: for| on| with)?|(?:no|disagree|unsure|not sure) (?:on|with|about|to)/
    .source;
const LEAD = `\\b(?:(?<exception>${EXCEPTION})|on|for|with|about|re|question) (?:questions? |number )?[q#]?|\\bq`;
const NUMBER = /(?<![\d.,:])(?<number>\d{1,9})(?![\p{L}\p{N}%]|[.,:]\d)/u.source;
const MENTION = new RegExp(`(?<lead>${LEAD})?${NUMBER}`, 'giu');
/** These two keep the time linear. */
const WINDOW = 100;
const LONGEST_RANGE = 100;

export interface Mention {
  question: Question;
  /** It is set apart from the rest, as in "except 3" or "no on 3". */
  isException: boolean;
}

/** As in "no on 4 and 5" and "Edit: 4 disagree", and not in "for 4 days". */
export function findMentions(line: string, index: QuestionIndex): Mention[] {
  return [...line.matchAll(MENTION)].flatMap(({ index: at, groups: { lead = '', exception } = {} }) => {
    const text = line.slice(at + lead.length, at + lead.length + WINDOW);
    const names = readList(exception ? text.replaceAll(' or ', ' and ') : text, index)
      .filter(({ target, fault, isId, isClosed, rest }) => {
        if (!target || fault || isId) return false;
        if (lead) return isClosed || !COUNTED.test(rest.trim());
        return givesVerdict(vocabularyOf(index.review, target), rest.trim());
      })
      .map((name) => ({ ...name, count: Math.min(name.count, LONGEST_RANGE) }));
    return targetsOf({ names }, index).map(({ question }) => ({ question, isException: exception !== undefined }));
  });
}
