// How a line names its questions: by numbers, ranges and ids.
import type { Question } from '../../protocol/questions.js';
import { questionsOf } from '../../protocol/questions.js';
import type { Review } from '../../protocol/schemas/review.js';
import { groupBy, memoiseWeakly } from '../../support/collections.js';
import { isNearMiss } from '../../support/spelling.js';
import { quote } from '../../support/text.js';
import { repeatsTitle } from './options.js';
import { verdictAtStart, whatWouldDo } from './verdicts.js';
import type { Target, Vocabulary } from './vocabulary.js';
import { misspeltTerm, openingsOf, standsAlone, unite, vocabularyOf } from './vocabulary.js';

/** A review's questions, by all that a line may call them. */
export interface QuestionIndex {
  review: Review;
  questions: readonly Question[];
  /** An item and a section may have the same id. */
  byId: ReadonlyMap<string, { target: Target }[]>;
  /** The words that any question takes. */
  anyWords: Vocabulary;
}

export const indexOf = memoiseWeakly((review: Review): QuestionIndex => {
  const questions = questionsOf(review);
  const named = questions.flatMap((question): { id: string; target: Target }[] =>
    question.kind === 'item'
      ? [{ id: question.item.id, target: { question } }]
      : [
          { id: question.section.id, target: { question } },
          ...question.options.map(({ item }) => ({ id: item.id, target: { question, option: item } })),
        ],
  );
  const anyWords = unite(named.map(({ target }) => vocabularyOf(review, target)));
  return { review, questions, byId: groupBy(named, ({ id }) => id), anyWords };
});

/** One name in a list. A range is not written out until it is recorded, so that its length costs no time. */
interface Name {
  /** The first that it stands for. Missing if the review has none. */
  target?: Target;
  count: number;
  isId?: boolean;
  fault?: string;
  /** It is set off from the words after it, as in "2." or "(2)". */
  isClosed: boolean;
  rest: string;
}

export interface Naming {
  names: Name[];
  first: Target;
  /** The line after the names. */
  rest: string;
}

export type Named = Naming | { fault: string };

const LEAD = /^(?:#{1,6} )?[*_`]{0,3}(?:(?<word>re|for|on)\b[:.]? ?)?[*_`]{0,3}/i;
const LABEL = /(?<label>(?:questions?|q|no\.)\s?)?[#([]?/.source;
const RANGE = /(?:\s?[-–—]\s?|\s(?:to|through)\s)[q#]?(?<to>\d{1,9})/.source;
const NUMBER = new RegExp(`^${LABEL}(?<from>\\d{1,9})(?:/(?<letter>[a-z]{1,4})\\b)?(?!\\d)`, 'i');
const NUMBER_OR_RANGE = new RegExp(`${NUMBER.source}(?:(?! -1\\b)${RANGE}(?!\\d))?`, 'i');
const ID = /^[a-z0-9][a-z0-9._-]{0,64}(?=[\s,:：)*`]|$)/i;
const CLOSING = /^[*_`]{0,3}(?<mark>[)\]]\.?|\.\)?)?[*_`]{0,3}/;
const AND = /^\s*(?:,\s*(?:and\s)?|and\s|&)\s*/i;
const SET_OFF = /^(?:[:：]|[,=–—-](?:\s|$))/;
/** What follows a number that counts or measures something: "02:00", "2.5", "1,000", "2nd", "5%". */
const INSIDE_A_WORD = /^[#([]?\d+(?:[-–]\d+)*(?:[:./]\d|,\d{3}\b|-?\p{L}|[%°€$£])/u;
/** "For 3 days" and "On 2 May" open sentences, and so does "For 1 shop". */
export const COUNTED =
  /^(?:(?!(?:this|is|was|does|has|its|lets|perhaps|always|seems|looks|sounds|needs)\b)\p{L}+[^\P{L}s]s|people|of|or|out|more|am|pm|january|february|march|april|may|june|july|august|september|october|november|december)\b/iu;
const SUBJECT = /^(?:i|we|it|the|this|that|what|why|how|can|please)\b/i;

function closed(name: Omit<Name, 'isClosed' | 'rest'>, text: string, isLabelled = false): Name {
  const closing = CLOSING.exec(text);
  return { ...name, isClosed: isLabelled || Boolean(closing?.groups?.mark), rest: text.slice(closing?.[0].length) };
}

/** An id that looks like a number is left to be a number: those are what the reviewer sees. */
function readId(text: string, { byId }: QuestionIndex): Name | undefined {
  const word = ID.exec(text)?.[0].toLowerCase() ?? '';
  const id = /^\d+(-\d+)?\.?$/.test(word) ? undefined : [word, word.replace(/\.$/, '')].find((each) => byId.has(each));
  if (id === undefined) return undefined;
  const [{ target } = {}, other] = byId.get(id) ?? [];
  const fault = other && `${quote(id)} is the id of both an item and a section. Use the question's number.`;
  // An id that is no ordinary word cannot be the start of a sentence.
  return closed({ target, count: 1, isId: true, fault }, text.slice(id.length), /[\d._-]/.test(id));
}

function readNumber(text: string, { questions }: QuestionIndex, pattern: RegExp): Name | undefined {
  const match = pattern.exec(text);
  if (!match) return undefined;
  const { label, from, to = from, letter } = match.groups ?? {};
  const [first, last] = [Number(from), Number(to)];
  const question = questions[first - 1];
  const options = question?.kind === 'choice' ? question.options : [];
  const option = letter === undefined ? undefined : options.find((each) => each.letter === letter.toLowerCase())?.item;
  const missing = [first, last].find((number) => !questions[number - 1]);
  let fault: string | undefined;
  if (missing !== undefined) fault = `There is no question ${missing}. They go from 1 to ${questions.length}.`;
  else if (first > last) fault = `A range goes from the lower number to the higher: "${last}-${first}".`;
  else if (letter && (!option || first < last)) fault = `Question ${first} has no option ${quote(letter)}.`;
  const name = { target: question && { question, option }, count: last - first + 1, fault };
  return closed(name, text.slice(match[0].length), label !== undefined);
}

export function readList(text: string, index: QuestionIndex): Name[] {
  const names: Name[] = [];
  for (let rest: string | undefined = text; rest !== undefined; ) {
    const name: Name | undefined = readId(rest, index) ?? readNumber(rest, index, NUMBER_OR_RANGE);
    if (!name) break;
    names.push(name);
    rest = AND.test(name.rest) ? name.rest.replace(AND, '') : undefined;
  }
  return names;
}

function vocabularyFor([first]: readonly Name[], { review, anyWords }: QuestionIndex): Vocabulary {
  return first?.target ? vocabularyOf(review, first.target) : anyWords;
}

function naming(names: Name[], { byId }: QuestionIndex): Named | undefined {
  const fault = names.find((name) => name.fault)?.fault;
  if (fault) return { fault };
  if (names.reduce((sum, { count }) => sum + count, 0) > byId.size)
    return { fault: 'It names the same question more than once.' };
  const first = names[0]?.target;
  return first && { names, first, rest: names.at(-1)?.rest.trim() ?? '' };
}

/** Whether names are names even before words that are no verdict. */
function areSetOff(names: readonly Name[], word: string | undefined): boolean {
  const [first, last] = [names[0], names.at(-1)];
  if (!last || names.some(({ fault, isId }) => fault && !isId)) return false;
  const rest = last.rest.trim();
  // "Email, phone and chat" is a sentence.
  if (last.isId && rest.startsWith(',')) return false;
  if (rest === '' || last.isClosed || SET_OFF.test(rest) || word === 're') return true;
  if (word === undefined || last.isId) return names.length > 1 && first?.isClosed === true;
  return first?.target?.question.number === 1 && names.length === 1 ? SUBJECT.test(rest) : !COUNTED.test(rest);
}

/** A bare number before other words, as in "2 too slow" and "2 bookings failed". */
function eitherWay(names: Name[], index: QuestionIndex): Named | undefined {
  const number = names[0]?.target?.question.number;
  if (number === undefined || names.some(({ fault, isId }) => fault || isId)) return undefined;
  const vocabulary = vocabularyFor(names, index);
  const isChoice = index.questions[number - 1]?.kind === 'choice';
  const rest = names.at(-1)?.rest.trim() ?? '';
  // Neither "2 disagre" nor "7 front desk" is a sentence.
  if (misspeltTerm(vocabulary, rest) || vocabulary.terms.some((term) => repeatsTitle(term, rest)))
    return naming(names, index);
  const asAnswer = isChoice ? '' : 'For a note on that question, put a colon after the number. ';
  return {
    fault: `That can be an answer, or a sentence that starts with a number. ${asAnswer}${whatWouldDo(vocabulary, number)} To continue the note above, start the line with two spaces.`,
  };
}

function readAfterLead(text: string, word: string | undefined, index: QuestionIndex): Named | undefined {
  const names = readList(text, index);
  const rest = names.at(-1)?.rest.trim();
  if (rest === undefined) return undefined;
  const isSound = !names.some(({ fault }) => fault);
  const verdict = verdictAtStart(isSound ? vocabularyFor(names, index) : index.anyWords, rest);
  if (verdict === 'whole') return naming(names, index);
  if (INSIDE_A_WORD.test(text) && !names[0]?.isId) return undefined;
  if ((verdict && isSound) || areSetOff(names, word)) return naming(names, index);
  // In "2 - 20 would be better" and "2, email is better", only the first is a name.
  const alone = readNumber(text, index, NUMBER);
  if (alone && (!isSound || names.at(-1)?.isId) && areSetOff([alone], undefined)) return naming([alone], index);
  return word === undefined ? eitherWay(names, index) : undefined;
}

const STRAY_MARKS_AND_NUMBER = /^(?:\[[ x]\]|[^\p{L}\p{Nd}]){0,4}\p{Nd}{1,9}/u;
const WORD = /^[\p{L}\p{Nd}._-]{3,64}(?=[\s,:)])/u;
const OTHER_NAMES = /^(?:\s?[,–—-]\s?[\w.-]{1,64}(?=[\s,]))*[.)]?\s*[:=–—-]?\s*/;
/** Keeps the time linear. In a longer review, a mistyped id is read as more words of the note above it. */
const MOST_IDS_TO_COMPARE = 1000;

/** An answer but for its start, which is nearly an id, is shaped like one, or is a number after a stray mark. */
function hasMistypedName(line: string, { byId, anyWords }: QuestionIndex): boolean {
  const [number] = STRAY_MARKS_AND_NUMBER.exec(line) ?? [];
  const start = number ?? WORD.exec(line)?.[0];
  if (!start || !openingsOf(anyWords, line.slice(start.length, 400).replace(OTHER_NAMES, '')).some(standsAlone))
    return false;
  if (number !== undefined) return !/^\d+$/.test(number);
  return (
    /\w[-_]\w/.test(start) || (byId.size <= MOST_IDS_TO_COMPARE && [...byId.keys()].some((id) => isNearMiss(start, id)))
  );
}

/** The questions that a line opens with. Undefined if it names none, and is only text. */
export function readNames(line: string, index: QuestionIndex): Named | undefined {
  const lead = LEAD.exec(line);
  // An id may look like a lead, as "on-call" does.
  const named =
    (readId(line, index) && readAfterLead(line, undefined, index)) ??
    readAfterLead(line.slice(lead?.[0].length), lead?.groups?.word?.toLowerCase(), index);
  if (named || !hasMistypedName(line, index)) return named;
  return { fault: `Start with a question's number or exact id, as in "1" or "3-5, 7".` };
}

export function targetsOf({ names }: Pick<Naming, 'names'>, { questions }: QuestionIndex): Target[] {
  return names.flatMap(({ target, count }) => {
    if (!target || count === 1) return target ?? [];
    const start = target.question.number - 1;
    return questions.slice(start, start + count).map((question) => ({ question }));
  });
}

export function namesSeveral({ names }: Naming): boolean {
  return names.length > 1 || names[0]?.count !== 1;
}

/** Whether a verdict or a set phrase follows the names. */
export function verdictAfter({ first, rest }: Naming, { review }: QuestionIndex): 'whole' | 'start' | undefined {
  return verdictAtStart(vocabularyOf(review, first), rest);
}
