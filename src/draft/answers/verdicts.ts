// What the words after a question's name say of it. A verdict that settles the question is never guessed.
import type { Item } from '../../protocol/schemas/review.js';
import { quote, quoteAll } from '../../support/text.js';
import { findOptionSpokenOf, isWordNotLetter, onlyAsksFor, repeatsTitle } from './options.js';
import { hasReservation, isOnlyThanks, isStockAgreement, noteAfterNo, opensWithStockWord } from './stock-words.js';
import type { Meaning, Opening, Term, Vocabulary } from './vocabulary.js';
import { misspeltTerm, openingsOf, standsAlone } from './vocabulary.js';

export interface Words {
  /** A choice has no note of its own, so words on one go to the option that they speak of. */
  meaning: Meaning | { kind: 'note'; item?: Item };
  note: string;
  /**
   * `exact`: a term, alone or before a colon, or a note after a colon. `stock`: a set phrase, which was taken for a term.
   * `free`: any other words.
   */
  form: 'exact' | 'stock' | 'free';
  /** All the words, as they were written. */
  written: string;
  /** It is a verdict or a pick that would settle the question. */
  settles?: boolean;
  /** A colon follows it, which says that it is meant in spite of any other words. */
  hasColon?: boolean;
  /** The verdict or pick that these words seem to mean, which was not recorded since it is not unmistakable. */
  proposed?: Term;
}

type Read = Words | { fault: string };

const SEPARATOR = /^(?:[:：,=–—]|-(?!1\b))[*_]{0,2}\s*/;
const PUNCTUATION = /^(?:[\s.,;:!–—]|-\s)+/;

/** The line without the colon, comma or dash after the name, unless that belongs to a term. */
function withoutSeparator(vocabulary: Vocabulary, rest: string): string {
  const line = rest.replace(SEPARATOR, '');
  return line !== rest && openingsOf(vocabulary, rest).some(standsAlone) ? rest : line;
}

/** People say "I approve" and "I'm not sure" as well. */
function openingsIn(vocabulary: Vocabulary, line: string): Opening[] {
  const openings = openingsOf(vocabulary, line);
  const [subject] = /^i(?:['’]?m| am)? /i.exec(line) ?? [];
  if (openings.length || !subject) return openings;
  return openingsOf(vocabulary, line.slice(subject.length)).filter(({ term }) => term.meaning.kind === 'verdict');
}

/** `whole`: a term or a set phrase with nothing after it but a note that is set off. `start`: more follows either. */
export function verdictAtStart(vocabulary: Vocabulary, rest: string): 'whole' | 'start' | undefined {
  const line = withoutSeparator(vocabulary, rest);
  const openings = openingsIn(vocabulary, line);
  if (openings.some(standsAlone) || isStockAgreement(line) || noteAfterNo(line) !== undefined) return 'whole';
  return openings.length || opensWithStockWord(line) ? 'start' : undefined;
}

/** Stricter, for text that may be no answer at all: not "No changes are needed", or "A test fails" on a choice. */
export function givesVerdict(vocabulary: Vocabulary, rest: string): boolean {
  const line = withoutSeparator(vocabulary, rest);
  const isVerdict = openingsIn(vocabulary, line).some(
    ({ term: { meaning }, rest: more }) =>
      meaning.kind === 'verdict' || (meaning.kind === 'pick' && (/^[,.;!)]/.test(more) || isOnlyThanks(more))),
  );
  const isSetOff = opensWithStockWord(line) && /^(?:\S+ )?\S+(?:[,.!:]| but\b| -)/.test(line.slice(0, 40));
  return isVerdict || isSetOff || verdictAtStart(vocabulary, rest) === 'whole';
}

/** The words that a question takes, for a message. */
export function whatWouldDo({ terms }: Vocabulary, number: number): string {
  const picks = terms.filter(({ meaning }) => meaning.kind === 'pick');
  if (picks.length === 0) return `Its verdicts are ${quoteAll(verdictNames(terms))}.`;
  return `Question ${number} is a choice: give one letter from a to ${picks.at(-1)?.spellings[0]}, and any words after a colon, as in "${number} a: your note".`;
}

function verdictNames(terms: readonly Term[]): string[] {
  return terms.flatMap(({ meaning, spellings }) => (meaning.kind === 'verdict' ? spellings[0] : []));
}

/** The most readable way to write a term that fits no other. */
export function clearSpelling(vocabulary: Vocabulary, term: Term): string {
  const isClear = (spelling: string): boolean => {
    const [only, other] = openingsOf(vocabulary, `${spelling}:`).filter(standsAlone);
    return only?.term === term && !other;
  };
  return term.spellings.find(isClear) ?? term.spellings[0];
}

/** Whether a term that more words follow on its line is still meant as one, unlike "3 days" or "Example of this". */
function leadsWords({ term: { meaning }, written, rest }: Opening, followsColon: boolean): boolean {
  if (rest.startsWith('?') || !/\p{L}/u.test(written)) return false;
  return meaning.kind === 'request' ? meaning.request === 'explain' && !followsColon : meaning.kind !== 'unset';
}

interface Text {
  line: string;
  below: string;
  whole: string;
  followsColon: boolean;
}

function readTerm(opening: Opening, { below, whole: written }: Text): Words | undefined {
  const { term, rest } = opening;
  const { meaning, settles } = term;
  const more = `${rest.trimStart()}\n${below}`.trim();
  if (/^\s*[:：]/.test(rest)) {
    const note = more.slice(1).trim();
    return { meaning, note, form: 'exact', written, settles, hasColon: true };
  }
  if (more === '') return { meaning, note: '', form: 'exact', written, settles };
  if (!settles) return { meaning, note: rest ? more.replace(PUNCTUATION, '') : more, form: 'exact', written };
  const addsNothing = isOnlyThanks(more) || (!isWordNotLetter(opening.written, rest) && repeatsTitle(term, more));
  return addsNothing ? { meaning, note: '', form: 'stock', written, settles } : undefined;
}

function readStock({ stock }: Vocabulary, { whole: written }: Text): Words | undefined {
  if (!stock) return undefined;
  const { agree, disagree } = stock;
  if (isStockAgreement(written)) return { meaning: agree.meaning, note: '', form: 'stock', written, settles: true };
  const note = noteAfterNo(written);
  return note === undefined ? undefined : { meaning: disagree.meaning, note, form: 'stock', written };
}

function readNoteOnChoice(vocabulary: Vocabulary, number: number, { whole }: Text, opening: Opening | undefined): Read {
  const opensWithPick = opening?.term.meaning.kind === 'pick' && !isWordNotLetter(opening.written, opening.rest);
  const term = opensWithPick ? opening.term : findOptionSpokenOf(vocabulary, whole);
  if (term?.meaning.kind !== 'pick') return { fault: whatWouldDo(vocabulary, number) };
  const isWanted = opensWithPick || onlyAsksFor(term, whole);
  const proposed = isWanted && !hasReservation(whole) ? term : undefined;
  const { item } = term.meaning;
  return { meaning: { kind: 'note', item }, note: whole, form: 'free', written: whole, proposed };
}

function readNote(vocabulary: Vocabulary, number: number, text: Text, opening: Opening | undefined): Read {
  if (vocabulary.terms.some(({ meaning }) => meaning.kind === 'pick'))
    return readNoteOnChoice(vocabulary, number, text, opening);
  const proposed = opening?.term;
  const { line, whole, followsColon } = text;
  const meant = proposed || opensWithStockWord(line) ? undefined : misspeltTerm(vocabulary, line);
  if (meant)
    return {
      fault: `Did you mean ${quote(clearSpelling(vocabulary, meant))}? If that word is your note, write "unset:" before it.`,
    };
  return { meaning: { kind: 'note' }, note: whole, form: followsColon ? 'exact' : 'free', written: whole, proposed };
}

/** Where the name's line has no words, the first line below stands in for it. */
function textOf(vocabulary: Vocabulary, rest: string, lines: string): Text {
  const own = withoutSeparator(vocabulary, rest);
  const whole = `${own}\n${lines}`.trim();
  const followsColon = /^[:：]/.test(rest);
  if (own) return { line: own, below: lines, whole, followsColon };
  const [line = '', ...below] = whole.split('\n');
  return { line: line.trimEnd(), below: below.join('\n'), whole, followsColon };
}

/** Reads the rest of an answer's line, and the lines below it. */
export function readWords(vocabulary: Vocabulary, number: number, rest: string, below: string): Read {
  const text = textOf(vocabulary, rest, below);
  const openings = openingsIn(vocabulary, text.line);
  const alone = openings.filter(standsAlone);
  const [longest] = openings;
  const rivals = alone.length ? alone : openings.filter(({ written }) => written === longest?.written);
  if (rivals.length > 1) {
    const names = rivals
      .map(({ term }) => term)
      .sort((a, b) => vocabulary.terms.indexOf(a) - vocabulary.terms.indexOf(b));
    const clear = names.map((term) => clearSpelling(vocabulary, term));
    return { fault: `That can mean more than one answer. Write the one that you mean as ${quoteAll(clear)}.` };
  }
  const opening = rivals.find((each) => standsAlone(each) || leadsWords(each, text.followsColon));
  return (
    (opening && readTerm(opening, text)) ?? readStock(vocabulary, text) ?? readNote(vocabulary, number, text, opening)
  );
}
