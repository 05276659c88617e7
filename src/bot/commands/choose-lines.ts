import { splitCode } from './command.js';

// The grammar of `/rounds choose`: <who> [in <review id>] [on <questions>] [: <reason>]. It knows no names, so no name
// in a file can change how a command is read.

export interface ChooseLine {
  /** A code in lower case, `all`, or whatever else was typed for a name. */
  who: string;
  isCode: boolean;
  review?: string;
  /** Numbers, ranges and ids, as they were typed. */
  questions?: string[];
  reason: string;
  /** What follows a name on later lines, with no colon to make it a reason. */
  hasOtherWords?: boolean;
}

/** A mistyped code is a code too, and never a name. */
const CODE = /^[0-9a-f]{12,}$/i;
const COMMAND = /^\/rounds\s+choose\b[.,:;!]?/i;
/** People leave the command off the second line. */
const BARE_LINE = /^[^:]{1,80} on #?\d[^:]{0,200}:/i;

type IsQuestionId = (word: string) => boolean;

function withoutQuotes(word: string): string {
  return word.replace(/^[`"'<\u201c]+/, '').replace(/(?<![`"'>\u201d.,;!])[`"'>\u201d.,;!]+$/, '');
}

/** The words before the colon. */
function parseHead(head: string): Pick<ChooseLine, 'who' | 'review' | 'questions'> {
  const words = head.trim().split(/\s+/);
  const find = (keyword: string): number => words.findIndex((word, n) => n > 0 && word.toLowerCase() === keyword);
  const inAt = find('in');
  const review = inAt === -1 || !words[inAt + 1] ? undefined : words.splice(inAt, 2)[1];
  const onAt = find('on');
  const listed = onAt === -1 ? undefined : words.splice(onAt).slice(1).join(',').split(',');
  return {
    who: withoutQuotes(words.join(' ')),
    review: review && withoutQuotes(review),
    questions: listed?.map(withoutQuotes).filter((word) => !/^(and|&|questions?|)$/i.test(word)),
  };
}

/** After a code, words have always been its reason. Only those that read as a list of questions are not. */
function listsQuestions(afterCode: string, isQuestionId: IsQuestionId): boolean {
  const [line = ''] = afterCode.split('\n', 1);
  const [, list] = /^(?:in \S+ )?on(?: |:|$)(.*)/i.exec(line.replace(/\s+/g, ' ').trim()) ?? [];
  if (list === undefined) return false;
  const [first = '', second] = list.replace(/^questions? /i, '').split(/[ ,]+/);
  return line.includes(':') || !second || /^#?\d/.test(first) || isQuestionId(withoutQuotes(first).toLowerCase());
}

function parseLine(text: string, isQuestionId: IsQuestionId): ChooseLine {
  const { given, rest } = splitCode(text);
  const isCode = CODE.test(given);
  const endsAtColon = /^\S*:(\s|$)/.test(text);
  if (isCode && (endsAtColon || !listsQuestions(rest, isQuestionId)))
    return { who: given.toLowerCase(), isCode, reason: rest };

  const [first = '', ...later] = text.split('\n');
  const [head = '', ...afterColon] = first.split(':');
  const { who, ...parts } = parseHead(head);
  const following = later.filter((line) => !/^(`{3,}|~{3,})?$/.test(line.trim()));
  return {
    who: isCode ? given.toLowerCase() : who,
    isCode,
    ...parts,
    reason: afterColon.length ? [afterColon.join(':'), ...later].join('\n').trim() : '',
    hasOtherWords: afterColon.length === 0 && following.length > 0,
  };
}

/** One for each choice in a command. A line that starts no choice goes on with the reason above it. */
export function parseChooseLines(argument: string, isQuestionId: IsQuestionId): ChooseLine[] {
  const [first = '', ...later] = argument.split(/\r\n?|\n/);
  const isByQuestion = parseLine(first, isQuestionId).questions !== undefined;
  const texts = [first];
  for (const line of later) {
    if (COMMAND.test(line) || (isByQuestion && BARE_LINE.test(line))) texts.push(line.replace(COMMAND, ''));
    else texts[texts.length - 1] += `\n${line}`;
  }
  return texts.map((text) => parseLine(text.trim(), isQuestionId));
}
