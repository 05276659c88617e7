// Writes answers as a block that the reader reads back as the same answers, whatever their text.
import { UNSET } from '../../protocol/answers.js';
import type { Question } from '../../protocol/questions.js';
import type { Review } from '../../protocol/schemas/review.js';
import { splitLines } from '../../support/markdown-lines.js';
import type { Act, Added, Answers, Said } from './answers.js';
import { readAnswers } from './read.js';
import type { Meaning } from './vocabulary.js';
import { vocabularyOf } from './vocabulary.js';

/** Lines that are indented further than their answer are its note, and are never looked into. */
function indented(note: string): string {
  return splitLines(note)
    .map((line) => (line === '' ? '\n' : `\n  ${line}`))
    .join('');
}

function meaningKey(meaning: Act | Meaning): string {
  if (meaning.kind === 'verdict') return `verdict ${meaning.verdict}`;
  if (meaning.kind === 'pick') return `pick ${meaning.item.id}`;
  return meaning.kind === 'request' ? meaning.request : UNSET;
}

/** The ways to write it, the most readable first. */
function waysToSay(review: Review, question: Question, { act, note, dropsNote }: Said): string[] {
  const isOnOption = question.kind === 'choice' && act.kind !== 'pick' && act.kind !== 'unset';
  const option = isOnOption ? question.options.find(({ item }) => item.id === act.item.id) : undefined;
  const name = option ? `${question.number}/${option.letter}` : `${question.number}`;
  const { terms } = vocabularyOf(review, { question, option: option?.item });
  const spellings = terms.find(({ meaning }) => meaningKey(meaning) === meaningKey(act))?.spellings ?? [];
  const starts = spellings.map((spelling) => `${name} ${spelling}`);
  if (note === '') return starts.map((start) => (dropsNote ? `${start}:` : start));
  if (act.kind === 'note') starts.unshift(name);
  return starts.flatMap((start) => [
    ...(/[\r\n]/.test(note) ? [] : [`${start}: ${note}`]),
    `${start}:${indented(note)}`,
  ]);
}

/** The first way that reads back as it should. If none does, the text itself is at fault, as when it is too long. */
function firstThatReadsBack(review: Review, ways: readonly string[], isSame: (read: Answers) => boolean): string {
  const readsBack = (way: string): boolean => {
    const { faults, remarks, ...read } = readAnswers(review, way, Number.NEGATIVE_INFINITY);
    return faults.length === 0 && !remarks.hasMailText && isSame(read);
  };
  return ways.find(readsBack) ?? ways.at(-1) ?? '';
}

function cleaned(text: string): string {
  return splitLines(text.trim()).join('\n');
}

function writeSaid(review: Review, question: Question, given: Said): string[] {
  const said = { ...given, note: cleaned(given.note) };
  if (said.act.kind === 'note' && said.note === '') return [];
  const isSame = (read: Answers): boolean => {
    const [[{ number }, [first, second] = []] = [{ number: 0 }], other] = read.said;
    const isOnlyOne = number === question.number && !second && !other;
    return isOnlyOne && first?.note === said.note && meaningKey(first.act) === meaningKey(said.act);
  };
  return [firstThatReadsBack(review, waysToSay(review, question, said), isSame)];
}

/** Markdown shows these references as the characters that they stand for. */
function encoded(title: string, characters: RegExp): string {
  return title.replace(characters, (character) => `&#${character.charCodeAt(0)};`);
}

function writeAdded(review: Review, added: Added): string {
  const [title, body] = [cleaned(added.title), cleaned(added.body ?? '')];
  const endings = body === '' ? [''] : [...(body.includes('\n') ? [] : [`: ${body}`]), `:${indented(body)}`];
  // A title that opens like an answer has its first character encoded too.
  const titles = [title, encoded(title, /&(?=#)|[:：\n]/g), encoded(title, /^.|&(?=#)|[:：\n]/g)];
  const ways = titles
    .filter((each) => !each.includes('\n'))
    .flatMap((each) => endings.map((ending) => `+ ${each}${ending}`));
  return firstThatReadsBack(review, ways, ({ added: [read] }) => read?.title === title && (read.body ?? '') === body);
}

/** The whole comment, from `/rounds answer` on. It speaks only of the questions in `said`. */
export function writeBlock(review: Review, code: string, { said, added }: Answers): string {
  const inOrder = [...said].sort(([a], [b]) => a.number - b.number);
  return [
    `/rounds answer ${code}`,
    ...inOrder.flatMap(([question, all]) => all.flatMap((each) => writeSaid(review, question, each))),
    ...added.map((each) => writeAdded(review, each)),
  ].join('\n');
}
