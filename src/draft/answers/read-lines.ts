import type { Question } from '../../protocol/questions.js';
import { itemsOf } from '../../protocol/questions.js';
import type { Review } from '../../protocol/schemas/review.js';
import { figure } from '../../support/text.js';
import type { AnswerLine } from './lines.js';
import { answerLinesIn } from './lines.js';
import type { QuestionIndex, Target } from './targets.js';
import { indexOf, readTargets } from './targets.js';
import type { Act } from './words.js';
import { isLateApproval, readWords } from './words.js';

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
/** A range gives its note to each question in it, so a short text could otherwise make a file too large to check. */
const LONGEST_NOTES_TOGETHER = 1_000_000;
/** These two keep the time linear, however many lines give a long range. */
const MOST_LINES_ON_A_QUESTION = 20;
const MOST_FAULTS = 100;

/** A text in the middle of being read. */
interface Reading extends ReadLines {
  review: Review;
  index: QuestionIndex;
  now: number;
  lengthOfNotes: number;
}

export function overLimit(text: string, what: keyof typeof LONGEST): string | undefined {
  const length = text.length > LONGEST[what] ? [...text].length : 0;
  return length > LONGEST[what]
    ? `The ${what} has ${figure(length)} characters, and may have ${figure(LONGEST[what])}. Shorten it.`
    : undefined;
}

/** Whether it is a question's number or id, and words that the question takes. */
function isAnswer(text: string, { review, index }: Reading): boolean {
  // A range is cut to its first number, so that the time does not depend on its length.
  const read = readTargets(text.replace(/^#?(\d+)\s?[-–—]\s?\d+/, '$1').replace(/,.*/s, ''), index);
  const [target] = 'fault' in read ? [] : read.targets;
  return 'rest' in read && target !== undefined && 'act' in readWords(review, target, read.rest);
}

function readAdded({ content, below }: AnswerLine, into: Reading): string | undefined {
  // The colon of an address or a time does not end the title.
  const colon = content.search(/:(?!\/\/|\d)|：/);
  const title = content.slice(1, colon < 0 ? undefined : colon).trim();
  if (title === '' || /^\+\d/.test(content)) return 'An added item is written "+ A title: what you want to say".';
  if (isAnswer(title, into))
    return 'A "+" adds an item, and this reads like an answer. For an answer, leave the "+" out.';
  if (into.review.allowAddedItems === false) return 'This review takes no added items. Say it in a note on a question.';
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

/** The notes that end up in one field: an item has one for its verdict, and one for its requests. */
export function joinedNotes(all: readonly Said[]): string {
  return [...new Set(all.map(({ note }) => note))].filter(Boolean).join('\n');
}

function shareANote(a: Act, b: Act): boolean {
  const isSameItem = a.kind === 'unset' || b.kind === 'unset' || a.item === b.item;
  return isSameItem && (a.kind === 'request') === (b.kind === 'request');
}

function faultInNote(said: Said, before: readonly Said[], into: Reading): string | undefined {
  if (said.note === '') return undefined;
  const fault = overLimit(joinedNotes([...before.filter(({ act }) => shareANote(act, said.act)), said]), 'note');
  if (fault) return fault;
  into.lengthOfNotes += said.note.length;
  if (into.lengthOfNotes <= LONGEST_NOTES_TOGETHER) return undefined;
  return `All notes together may have ${figure(LONGEST_NOTES_TOGETHER)} characters, and a note counts once for each of its questions. Shorten it.`;
}

function record(question: Question, said: Said, into: Reading): string | undefined {
  const before = into.said.get(question) ?? [];
  if (before.some(({ act }) => contradicts(act, said.act)))
    return `An earlier line answers question ${question.number} differently. Keep one of the two.`;
  if (before.length >= MOST_LINES_ON_A_QUESTION * itemsOf(question).length)
    return `Too many lines speak of question ${question.number}. Put them together.`;
  if (said.act.kind === 'unset' && said.note && question.kind === 'choice')
    return 'A note on a choice goes with the letter of an option.';
  if (isLateApproval(said.act, into.now))
    return `Question ${question.number} has expired, and can no longer be approved. Leave it out, and ask the author to ask again.`;
  const fault = faultInNote(said, before, into);
  if (fault) return fault;
  before.push(said);
  into.said.set(question, before);
  return undefined;
}

/** A number alone is a line of the block that was left as it was. More than that is an answer that lacks its words. */
function faultInWordless(targets: readonly Target[]): string | undefined {
  if (targets.length > 1)
    return 'It names several questions and says nothing of them. Add a verdict, or remove the line.';
  return targets[0]?.option && "To pick an option, give the question's number and the option's letter.";
}

/** Where verdicts are numbers, "1 - 3: Why." may be a note on three questions or the verdict 3 on one. */
function faultInRange(content: string, reading: Reading): string | undefined {
  const [, first, last] = /^#?(\d+)\s?[-–—]\s?(\d+)\s*[:：]/.exec(content) ?? [];
  if (!first || !isAnswer(`${first} ${last}`, reading)) return undefined;
  return `That can be a range or a verdict. Write "${first} ${last}" for the verdict, or list the questions with commas.`;
}

function readAnswer({ content, below }: AnswerLine, into: Reading): string | undefined {
  const read = readTargets(content, into.index);
  if ('fault' in read) return read.fault;
  const isWordless = /^[:：]?$/.test(read.rest);
  if (isWordless && below.length === 0) return faultInWordless(read.targets);
  const rangeFault = faultInRange(content, into);
  if (rangeFault) return rangeFault;

  // Words on the line below a bare number are read as if they followed a colon.
  const [rest = '', ...more] = isWordless ? [`:${below[0]}`, ...below.slice(1)] : [read.rest, ...below];
  const continued = more.join('\n');
  // Far too long a text is refused here, once, before it is read again for each question.
  const lengthFault = rest.length + continued.length > 3 * LONGEST.note && overLimit(`${rest}${continued}`, 'note');
  if (lengthFault) return lengthFault;
  for (const target of read.targets) {
    const words = readWords(into.review, target, rest);
    if ('fault' in words) return words.fault;
    const fault = record(target.question, { act: words.act, note: `${words.note}\n${continued}`.trim() }, into);
    if (fault) return fault;
  }
  return undefined;
}

/** Reads answers written as lines. It never throws and never guesses: a line is read in exactly one way, or is a fault. */
export function readLines(review: Review, text: string, now: number): ReadLines {
  const index = indexOf(review);
  const { lines, hasOtherTalk } = answerLinesIn(text, review, index);
  const read: ReadLines = { said: new Map(), added: [], faults: [], hasOtherTalk };
  const reading: Reading = { ...read, review, index, now, lengthOfNotes: 0 };
  for (const line of lines) {
    const message = line.content.startsWith('+') ? readAdded(line, reading) : readAnswer(line, reading);
    if (message) read.faults.push({ text: line.text, message });
    if (read.faults.length === MOST_FAULTS) break;
  }
  return read;
}
