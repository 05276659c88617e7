// Which option of a choice some words speak of. It only says where a note goes, and never picks.
import { groupBy, memoiseWeakly } from '../../support/collections.js';
import { splitWords } from '../../support/text.js';
import { hasReservation, isStockAgreement, opensWithAgreement } from './stock-words.js';
import type { Term, Vocabulary } from './vocabulary.js';

/** Words that tell no options apart, even where only one title has them. */
const LITTLE_WORDS = new Set(
  `a all an and any are as at be but by can do for from i if in is it its no not of on one only or our so that the their
  them then they this to too use we when will with you your`.split(/\s+/),
);
/** "A" and "I" are words too, as in "A bit slow". They are letters before these, or before no word at all. */
const AFTER_A_LETTER =
  /^(?:\s*(?:$|[^\s\p{L}\p{N}])|\s+(?:and|as|because|but|for|if|is|or|please|since|though|would)\b)/iu;
/** "I'd", "e.g" and "n/a" hold no letter. */
const WORD = /[\p{L}\p{M}\p{N}]+(?:['’./][\p{L}\p{N}]+)*/gu;
const WISH = /^(?:agree|best|better|choose|d|go|like|option|pick|please|prefer|probably|rather|would)$/;
/** A question mark, a pause, an emoji or the marks that strike words out. */
const DOUBTING_SIGN = /\?|\.\.|…|\p{S}/gu;
/** Keeps the time linear. An option that is meant comes early. */
const LONGEST_SEARCHED = 400;

function singular(word: string): string {
  return word.replace(/(?<=\p{L}{3})s$/u, '');
}

/** Each option under its letter, and under the words that only its title has. */
const picksByWord = memoiseWeakly(({ terms }: Vocabulary): Map<string, Term> => {
  const picks = terms.flatMap((term) => (term.meaning.kind === 'pick' ? { term, title: term.meaning.item.title } : []));
  const uses = picks.flatMap(({ term, title }) => {
    const words = splitWords(title).filter((word) => !LITTLE_WORDS.has(word));
    return [...new Set(words.map(singular))].map((word) => ({ word, term }));
  });
  const own = [...groupBy(uses, ({ word }) => word).values()].filter(({ length }) => length === 1).flat();
  return new Map([
    ...own.map(({ word, term }) => [word, term] as const),
    ...picks.map(({ term }) => [term.spellings[0], term] as const),
  ]);
});

/** Whether what could be an option's letter is the first word of a sentence. */
export function isWordNotLetter(written: string, rest: string): boolean {
  return /^[ai]$/i.test(written) && !AFTER_A_LETTER.test(rest);
}

/** The first option that a text speaks of. Agreement alone speaks of the recommended one. */
export function findOptionSpokenOf(vocabulary: Vocabulary, text: string): Term | undefined {
  const start = text.slice(0, LONGEST_SEARCHED).normalize('NFKC').toLowerCase();
  for (const { 0: word, index } of start.matchAll(WORD)) {
    const term = picksByWord(vocabulary).get(singular(word));
    if (term && !isWordNotLetter(word, start.slice(index + word.length))) return term;
  }
  return opensWithAgreement(text) ? vocabulary.recommended : undefined;
}

/** Whether words do no more than name an option or wish for it. "The app is dear" may turn it down. */
export function onlyAsksFor({ meaning, spellings: [letter] }: Term, text: string): boolean {
  const own = new Set([letter, ...splitWords(meaning.kind === 'pick' ? meaning.item.title : '')].map(singular));
  const isNeutral = (word: string): boolean => own.has(singular(word)) || LITTLE_WORDS.has(word) || WISH.test(word);
  return isStockAgreement(text) || (text.length <= LONGEST_SEARCHED && splitWords(text).every(isNeutral));
}

/** Whether some words only repeat an option's title or part of it, as those after "b)" in "b) QR code" do. */
export function repeatsTitle({ meaning }: Term, words: string): boolean {
  if (meaning.kind !== 'pick' || words.length > LONGEST_SEARCHED) return false;
  const { title } = meaning.item;
  if (words.match(DOUBTING_SIGN)?.some((sign) => !title.includes(sign))) return false;
  const [own, all] = [splitWords(words), splitWords(title).join(' ')];
  const isPart = ` ${all} `.includes(` ${own.join(' ')} `) && !hasReservation(words);
  return own.some((word) => !LITTLE_WORDS.has(word)) && (isPart || own.join(' ') === all);
}
