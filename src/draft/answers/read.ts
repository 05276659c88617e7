// Reads answers as people write them. It runs in a browser too.
import { hasExpired, type Question } from '../../protocol/questions.js';
import type { Item, Review } from '../../protocol/schemas/review.js';
import { indentationOf, isBlank, isIndentedFurther, splitLines } from '../../support/markdown-lines.js';
import { figure } from '../../support/text.js';
import { findAmbiguity, renumber } from './ambiguities.js';
import type { Act, Added, Answers, LineFault, Said } from './answers.js';
import { faultInText, isLateApproval, joinedNotes, overLimit, secretFault } from './answers.js';
import type { Entry } from './entries.js';
import { isWordless, splitIntoEntries } from './entries.js';
import type { Naming, QuestionIndex } from './names.js';
import { indexOf, namesSeveral, questionsMentioned, readNames, targetsOf, verdictAfter } from './names.js';
import type { Words } from './verdicts.js';
import { clearSpelling, readWords } from './verdicts.js';
import type { Target, Vocabulary } from './vocabulary.js';
import { itemOf, vocabularyOf } from './vocabulary.js';

/** What the writer should be told, beside their answers. */
export interface Remarks {
  /** By question number, the verdict or pick that a note seems to mean, as it would be written to record it. */
  proposed: Map<number, string>;
  /** The set phrases, such as "Sounds good", that were recorded as just a verdict. */
  takenAsVerdicts: string[];
  /** The text that belongs to no question. */
  unrecorded: string;
  /** A mail's signature or quoted message was left out. */
  hasMailText: boolean;
}

export interface Reading extends Answers {
  /** Where there are any, nothing may be recorded. */
  faults: LineFault[];
  /** The text with its numbers as Markdown showed them, where that is its fault. */
  renumbered?: string;
  /** The codes after `/rounds answer`, in lower case. */
  codes: string[];
  remarks: Remarks;
}

/** A range gives its note to each question in it, so a short text could otherwise make a file too large to check. */
const LONGEST_NOTES_TOGETHER = 1_000_000;
/** These two keep the time linear, however many lines give a long range. */
const MOST_LINES_ON_A_QUESTION = 20;
const MOST_FAULTS = 100;

/** What one entry says of one target. */
interface Statement extends Said {
  words: Words;
  vocabulary: Vocabulary;
  isOfSeveral: boolean;
}

interface Draft {
  index: QuestionIndex;
  now: number;
  statements: Map<Question, Statement[]>;
  added: Added[];
  unrecorded: string[];
  lengthOfNotes: number;
}

/** The lines below an entry. A note that is all indented and starts on a line of its own is kept to the last space. */
function textBelow({ line, below }: Entry, startsBelow: boolean): string {
  const texts = below.map(({ text }) => text);
  const filled = texts.filter((text) => !isBlank(text));
  if (!startsBelow || !filled.every((text) => isIndentedFurther(text, line)))
    return texts.map((text) => text.trimEnd()).join('\n');
  const indentation = indentationOf(filled[0] ?? '');
  return texts.map((text) => (text.startsWith(indentation) ? text.slice(indentation.length) : text)).join('\n');
}

/** A title holds a colon or a line end as Markdown does, as "&#58;" or "&#10;". */
function decodeTitle(title: string): string {
  return title.replace(/&#(\d{1,5});/g, (_, number: string) => String.fromCodePoint(Number(number)));
}

function readAdded(entry: Entry, text: string, { index, added }: Draft): string | undefined {
  // The colon of an address or a time does not end the title.
  const colon = text.search(/:(?!\/\/|\d)|：/);
  const [written, after] = colon < 0 ? [text.trim(), ''] : [text.slice(0, colon).trim(), text.slice(colon + 1)];
  const title = decodeTitle(written).trim();
  if (title === '') return 'An added item is written "+ A title: what you want to say".';
  const named = readNames(written, index);
  if (named && 'rest' in named && verdictAfter(named, index) === 'whole')
    return 'A "+" adds an item, and this reads like an answer. For an answer, leave the "+" out.';
  if (index.review.allowAddedItems === false)
    return 'This review takes no added items. Say it in a note on a question.';
  const body = `${after}\n${textBelow(entry, after === '')}`.trim();
  added.push({ title, body: body || undefined });
  return faultInText(title, 'title') ?? faultInText(body, 'note');
}

/** The option that words on a whole choice pick or speak of. */
function optionIn({ meaning }: Words): Item | undefined {
  return 'item' in meaning ? meaning.item : undefined;
}

/** Whether they give one question two verdicts, or two options. */
function contradicts({ act: a, words }: Statement, { act: b, words: other }: Statement): boolean {
  if (a.kind === 'verdict' && b.kind === 'verdict') return a.item === b.item && a.verdict !== b.verdict;
  if (optionIn(words) && optionIn(other)) return optionIn(words) !== optionIn(other);
  const kinds = [a.kind, b.kind];
  return kinds.includes('unset') && (kinds.includes('verdict') || kinds.includes('pick'));
}

function isOnSameItem(a: Act, b: Act): boolean {
  return a.kind === 'unset' || b.kind === 'unset' || a.item === b.item;
}

function faultInNote(said: Said, before: readonly Said[], draft: Draft): string | undefined {
  if (said.note === '') return undefined;
  const sharesNote = ({ act }: Said): boolean =>
    isOnSameItem(act, said.act) && (act.kind === 'request') === (said.act.kind === 'request');
  const fault = overLimit(joinedNotes([...before.filter(sharesNote), said]), 'note') ?? secretFault(said.note);
  if (fault) return fault;
  draft.lengthOfNotes += said.note.length;
  if (draft.lengthOfNotes <= LONGEST_NOTES_TOGETHER) return undefined;
  return `All notes together may have ${figure(LONGEST_NOTES_TOGETHER)} characters, and a note counts once for each of its questions. Shorten it.`;
}

function record(question: Question, statement: Statement, draft: Draft): string | undefined {
  const { act, note } = statement;
  const before = draft.statements.get(question) ?? [];
  if (before.some((other) => contradicts(other, statement)))
    return `An earlier line answers question ${question.number} differently. Keep one of the two.`;
  if (before.length >= MOST_LINES_ON_A_QUESTION * (question.kind === 'choice' ? question.options.length : 1))
    return `Too many lines speak of question ${question.number}. Put them together.`;
  if (act.kind === 'unset' && note && question.kind === 'choice')
    return 'A note on a choice goes with the letter of an option.';
  if (isLateApproval(act, draft.now))
    return `Question ${question.number} has expired, and can no longer be approved. Leave it out, and ask the author to ask again.`;
  const fault = faultInNote(statement, before, draft);
  if (fault) return fault;
  before.push(statement);
  draft.statements.set(question, before);
  return undefined;
}

function actOf(words: Words, target: Target): Act {
  const { meaning, note } = words;
  const item = itemOf(target) ?? optionIn(words);
  if (meaning.kind === 'pick') return meaning;
  if (meaning.kind === 'unset') return target.option && note ? { kind: 'note', item: target.option } : meaning;
  return item ? { ...meaning, item } : { kind: 'unset' };
}

/** A number alone is a line of the block that was left as it was. More than that is an answer that lacks its words. */
function readWordless({ line }: Entry, naming: Naming, { unrecorded }: Draft): string | undefined {
  if (namesSeveral(naming))
    return 'It names several questions and says nothing of them. Add a verdict, or remove the line.';
  if (naming.first.option) return "To pick an option, give the question's number and the option's letter.";
  if (/\p{L}{2}/u.test(line)) unrecorded.push(line.trim());
  return undefined;
}

/** Quotations are not the writer's words, so they alone do not keep a verdict above them from settling. */
function readEntryWords(
  entry: Entry,
  { first, rest }: Naming,
  vocabulary: Vocabulary,
  draft: Draft,
): ReturnType<typeof readWords> {
  const { number } = first.question;
  const below = textBelow(entry, isWordless(rest) || /[:：]$/.test(rest));
  const isOnlyQuoted = !isBlank(below) && entry.below.every(({ text, kind }) => kind === 'quoted' || isBlank(text));
  const alone = isOnlyQuoted && !isWordless(rest) && readWords(vocabulary, number, rest, '');
  if (!alone || 'fault' in alone || !alone.mayYield) return readWords(vocabulary, number, rest, below);
  draft.unrecorded.push(below);
  return alone;
}

function readAnswer(entry: Entry, naming: Naming, draft: Draft): string | undefined {
  if (isWordless(naming.rest) && entry.below.every(({ text }) => isBlank(text)))
    return readWordless(entry, naming, draft);
  const known = new Map<Vocabulary, ReturnType<typeof readWords>>();
  for (const target of targetsOf(naming, draft.index)) {
    const vocabulary = vocabularyOf(draft.index.review, target);
    const words = known.get(vocabulary) ?? readEntryWords(entry, { ...naming, first: target }, vocabulary, draft);
    known.set(vocabulary, words);
    if ('fault' in words) return words.fault;
    const said = { act: actOf(words, target), note: words.note };
    const fault = record(target.question, { ...said, words, vocabulary, isOfSeveral: namesSeveral(naming) }, draft);
    if (fault) return fault;
  }
  return undefined;
}

function readEntry(entry: Entry, draft: Draft): LineFault | undefined {
  const { start, line } = entry;
  const faultOnLine = (message: string | undefined): LineFault | undefined =>
    message === undefined ? undefined : { text: line.trim(), message };
  if ('fault' in start) return faultOnLine(start.fault);
  if ('added' in start) return faultOnLine(readAdded(entry, start.added, draft));
  return findAmbiguity(entry, start.naming, draft.index) ?? faultOnLine(readAnswer(entry, start.naming, draft));
}

/**
 * An afterthought, such as "actually no on 4", stands below another answer. It is a note on the question that it
 * mentions as well, if that would otherwise be settled.
 */
function recordAfterthought(question: Question, note: string, draft: Draft): string | undefined {
  const [only, other] = draft.statements.get(question) ?? [];
  if (other || !only?.words.mayYield || !('item' in only.act)) return undefined;
  const words: Words = { meaning: { kind: 'note' }, note, form: 'free', written: note };
  return record(question, { ...only, act: { kind: 'note', item: only.act.item }, note, words }, draft);
}

function readAfterthoughts({ below }: Entry, draft: Draft): LineFault | undefined {
  for (const { text } of below.filter(({ kind }) => kind === 'prose'))
    for (const question of questionsMentioned(text, draft.index)) {
      const message = recordAfterthought(question, text, draft);
      if (message) return { text, message };
    }
  return undefined;
}

/** A verdict or pick that settles gives way to other words on its question, as it does to those on its own line. */
function givesWay({ act, words }: Statement, all: readonly Statement[]): boolean {
  if (!words.mayYield) return false;
  const isReservation = (other: Statement): boolean =>
    other.words.form === 'free' || (words.form === 'stock' && (other.note !== '' || other.act.kind === 'request'));
  return all.some((other) => isOnSameItem(other.act, act) && isReservation(other));
}

/** "1-4 agree, except 3" proposes nothing for 3. */
function isExcepted(number: number, { isOfSeveral, words }: Statement): boolean {
  return isOfSeveral && (words.written.match(/\d+/g)?.includes(`${number}`) ?? false);
}

function conclude({ statements, now }: Draft): Pick<Reading, 'said'> & Pick<Remarks, 'proposed' | 'takenAsVerdicts'> {
  const proposed = new Map<number, string>();
  const taken = new Set<string>();
  const saidOf = (question: Question, statement: Statement, all: readonly Statement[]): Said => {
    const { act, note, words, vocabulary } = statement;
    if ('item' in act && givesWay(statement, all))
      return { act: { kind: 'note', item: act.item }, note: words.written };
    if (words.proposed && 'item' in act && !hasExpired(act.item, now) && !isExcepted(question.number, statement))
      proposed.set(question.number, clearSpelling(vocabulary, words.proposed));
    if (words.form === 'stock') taken.add(words.written.slice(0, words.written.length - note.length).trim());
    return words.dropsNote ? { act, note, dropsNote: true } : { act, note };
  };
  const said = new Map(
    [...statements].map(([question, all]) => [question, all.map((each) => saidOf(question, each, all))]),
  );
  return { said, proposed, takenAsVerdicts: [...taken] };
}

/**
 * Reads a block of answers, with or without its `/rounds answer` line. It never throws. What can be read in two ways is
 * a fault. `writer` is the name or login that the text may be signed with.
 */
export function readAnswers(review: Review, text: string, now: number, writer = ''): Reading {
  const index = indexOf(review);
  const lines = splitLines(text);
  const { entries, unrecorded, codes, hasMailText } = splitIntoEntries(lines, index, writer);
  const draft: Draft = { index, now, statements: new Map(), added: [], unrecorded, lengthOfNotes: 0 };
  const renumbered = renumber(lines, entries)?.join('\n');
  const faults: LineFault[] = [];
  if (renumbered)
    faults.push({
      text: entries[0]?.line.trim(),
      message:
        'Every line has the number 1, which Markdown shows as 1, 2, 3. Check that each has the number of its question.',
    });
  for (const entry of renumbered ? [] : entries) {
    const fault = readEntry(entry, draft) ?? readAfterthoughts(entry, draft);
    if (fault && faults.push(fault) === MOST_FAULTS) break;
  }
  const { said, ...remarks } = conclude(draft);
  const leftOver = unrecorded
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  return {
    said,
    added: draft.added,
    faults,
    renumbered,
    codes,
    remarks: { ...remarks, unrecorded: leftOver, hasMailText },
  };
}
