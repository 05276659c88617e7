import type { Question } from '../../protocol/questions.js';
import { itemsOf } from '../../protocol/questions.js';
import type { Review } from '../../protocol/schemas/review.js';
import { memoise } from '../../support/collections.js';
import { figure } from '../../support/text.js';
import type { AnswerLine } from './lines.js';
import { answerLinesIn } from './lines.js';
import type { QuestionIndex } from './targets.js';
import { indexOf, readTargets } from './targets.js';
import type { Act } from './words.js';
import { readWords } from './words.js';

export interface LineFault {
  /** The line as it was written. Missing for a fault of the whole. */
  text?: string;
  message: string;
}

export interface Said {
  act: Act;
  note: string;
}

export interface Added {
  title: string;
  body?: string;
}

export interface ReadLines {
  said: Map<Question, Said[]>;
  added: Added[];
  faults: LineFault[];
  hasOtherTalk: boolean;
}

const LONGEST = { note: 4000, title: 300 };
/** These two keep the time linear, however many lines give a long range. */
const MOST_LINES_ON_A_QUESTION = 20;
const MOST_FAULTS = 100;

function overLimit(text: string, what: keyof typeof LONGEST): string | undefined {
  const length = text.length > LONGEST[what] ? [...text].length : 0;
  return length > LONGEST[what]
    ? `The ${what} has ${figure(length)} characters, and may have ${figure(LONGEST[what])}. Shorten it.`
    : undefined;
}

function readAdded({ content, below }: AnswerLine, into: ReadLines): string | undefined {
  // The colon of an address or a time does not end the title.
  const colon = content.search(/:(?!\/\/|\d)|：/);
  const title = content.slice(1, colon < 0 ? undefined : colon).trim();
  if (title === '' || /^\+\d/.test(content)) return 'An added item is written "+ A title: what you want to say".';
  const body = [colon < 0 ? '' : content.slice(colon + 1), ...below].join('\n').trim();
  into.added.push({ title, body: body || undefined });
  return overLimit(title, 'title') ?? overLimit(body, 'note');
}

/** Whether two acts are two verdicts, or two picks, for one question. */
function contradicts(a: Act, b: Act): boolean {
  if (a.kind === 'verdict' && b.kind === 'verdict') return a.item === b.item && a.verdict !== b.verdict;
  if (a.kind === 'pick' && b.kind === 'pick') return a.item !== b.item;
  const kinds = [a.kind, b.kind];
  return kinds.includes('unset') && (kinds.includes('verdict') || kinds.includes('pick'));
}

function record(question: Question, said: Said, into: ReadLines): string | undefined {
  const before = into.said.get(question) ?? [];
  if (before.some(({ act }) => contradicts(act, said.act)))
    return `An earlier line answers question ${question.number} differently. Keep one of the two.`;
  if (before.length >= MOST_LINES_ON_A_QUESTION * itemsOf(question).length)
    return `Too many lines speak of question ${question.number}. Put them together.`;
  if (said.act.kind === 'unset' && said.note && question.kind === 'choice')
    return 'A note on a choice goes with the letter of an option.';
  before.push(said);
  into.said.set(question, before);
  return undefined;
}

function readAnswer(
  { content, below }: AnswerLine,
  review: Review,
  index: QuestionIndex,
  into: ReadLines,
): string | undefined {
  const read = readTargets(content, index);
  if ('fault' in read) return read.fault;
  const more = below.join('\n').trimEnd();
  if (/^:?$/.test(read.rest) && more === '')
    return read.targets.some(({ option }) => option)
      ? "To pick an option, give the question's number and the option's letter."
      : undefined;

  const noteFrom = memoise((start: string) => `${start}\n${more}`.trim());
  const faultIn = memoise((note: string) => overLimit(note, 'note'));
  for (const target of read.targets) {
    const words = read.rest === '' ? readWords(review, target, `:${more}`) : readWords(review, target, read.rest);
    if ('fault' in words) return words.fault;
    const note = read.rest === '' ? words.note : noteFrom(words.note);
    const fault = faultIn(note) ?? record(target.question, { act: words.act, note }, into);
    if (fault) return fault;
  }
  return undefined;
}

/** Reads answers written as lines. It never throws and never guesses: a line is read in exactly one way, or is a fault. */
export function readLines(review: Review, text: string): ReadLines {
  const index = indexOf(review);
  const { lines, hasOtherTalk } = answerLinesIn(text, review, index);
  const read: ReadLines = { said: new Map(), added: [], faults: [], hasOtherTalk };
  for (const line of lines) {
    const message = line.content.startsWith('+') ? readAdded(line, read) : readAnswer(line, review, index, read);
    if (message) read.faults.push({ text: line.text, message });
    if (read.faults.length === MOST_FAULTS) break;
  }
  return read;
}
