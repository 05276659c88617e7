// Reads answers as people write them. It runs in a browser too.
import type { Review } from '../../protocol/schemas/review.js';
import { indentationOf, isBlank, isIndentedFurther, isQuoted, splitLines } from '../../support/markdown-lines.js';
import { findAmbiguity, renumber } from './ambiguities.js';
import type { Act, Added, Answers, LineFault } from './answers.js';
import { faultInText } from './answers.js';
import type { Entry } from './entries.js';
import { isWordless, proseBelow, splitIntoEntries } from './entries.js';
import { findMentions, type Mention } from './mentions.js';
import type { Naming, QuestionIndex } from './names.js';
import { indexOf, namesSeveral, readNames, targetsOf, verdictAfter } from './names.js';
import { conclude, optionIn, record, recordAfterthought, type Statements } from './statements.js';
import type { Words } from './verdicts.js';
import { readWords } from './verdicts.js';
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

/** Keeps the time linear, however many lines give a long range. */
const MOST_FAULTS = 100;

interface Draft extends Statements {
  index: QuestionIndex;
  added: Added[];
  unrecorded: string[];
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
  if (!alone || 'fault' in alone || !alone.settles || alone.hasColon) return readWords(vocabulary, number, rest, below);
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

/** Lines of prose may speak of other questions than the one that they stand below. */
function readAfterthoughts(
  lines: readonly string[],
  counts: (mention: Mention) => boolean,
  draft: Draft,
): LineFault | undefined {
  for (const text of lines)
    for (const { question } of findMentions(text, draft.index).filter(counts)) {
      const message = recordAfterthought(question, text, draft);
      if (message) return { text, message };
    }
  return undefined;
}

/** The words that several questions share, as in "1-4 agree: except 3". */
function sharedWords({ start }: Entry): string[] {
  return 'naming' in start && namesSeveral(start.naming) ? [start.naming.rest] : [];
}

/** Any mention of a question counts below its answer. Elsewhere only an exception does, as in "Except for 3:". */
function* readEntries(
  entries: readonly Entry[],
  introduction: string[],
  draft: Draft,
): Generator<LineFault | undefined> {
  for (const entry of entries) yield readEntry(entry, draft) ?? readAfterthoughts(proseBelow(entry), () => true, draft);
  const lines = [...introduction, ...entries.flatMap(sharedWords), ...entries.flatMap(proseBelow)];
  yield readAfterthoughts(lines, ({ isException }) => isException, draft);
}

/**
 * Reads a block of answers, with or without its `/rounds answer` line. It never throws. What can be read in two ways is
 * a fault. `writer` is the name or login that the text may be signed with, and `above` is what they wrote above it.
 */
export function readAnswers(review: Review, text: string, now: number, writer = '', above = ''): Reading {
  const index = indexOf(review);
  const lines = splitLines(text);
  const { entries, introduction, unrecorded, codes, hasMailText } = splitIntoEntries(lines, index, writer);
  const draft: Draft = { index, now, statements: new Map(), added: [], unrecorded, lengthOfNotes: 0 };
  const renumbered = renumber(lines, entries)?.join('\n');
  const faults: LineFault[] = [];
  if (renumbered)
    faults.push({
      text: entries[0]?.line.trim(),
      message:
        'Every line has the number 1, which Markdown shows as 1, 2, 3. Check that each has the number of its question.',
    });
  const ownAbove = splitLines(above).filter((line) => !isQuoted(line));
  for (const fault of readEntries(renumbered ? [] : entries, [...ownAbove, ...introduction], draft))
    if (fault && faults.push(fault) === MOST_FAULTS) break;
  const { said, ...remarks } = conclude(draft);
  const leftOver = [above, '', ...unrecorded]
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
