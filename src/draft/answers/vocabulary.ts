// The words that each question takes, and which of them open a text.
import { UNSET } from '../../protocol/answers.js';
import type { Question } from '../../protocol/questions.js';
import { verdictsFor } from '../../protocol/questions.js';
import type { Request } from '../../protocol/schemas/feedback.js';
import type { Item, Review } from '../../protocol/schemas/review.js';
import { groupBy, memoiseWeakly } from '../../support/collections.js';
import { isNearMiss } from '../../support/spelling.js';

/** What a line speaks of: a question, or one option of a choice. */
export interface Target {
  question: Question;
  option?: Item;
}

export type Meaning =
  | { kind: 'verdict'; verdict: string }
  | { kind: 'pick'; item: Item }
  | { kind: 'request'; request: Request['kind'] }
  | { kind: 'unset' };

export interface Term {
  meaning: Meaning;
  /** Whether it closes the question, so that it must be unmistakable. */
  settles: boolean;
  /** The ways to write it, the most readable first. The last is no other term's, whatever a review calls those. */
  spellings: [string, ...string[]];
}

export interface Vocabulary {
  terms: Term[];
  bySpelling: ReadonlyMap<string, Term[]>;
  /** What "Yes" and "No" stand for, where they count. */
  stock?: { agree: Term; disagree: Term };
  /** On a choice, the pick that the author recommends. */
  recommended?: Term;
}

/** No option's title is longer, however it is spaced. */
const LONGEST_TERM = 320;
const TAKE_BACK: Term = { meaning: { kind: 'unset' }, settles: false, spellings: [UNSET] };
const REQUESTS = (['explain', 'example'] as const).map(
  (request): Term => ({
    meaning: { kind: 'request', request },
    settles: false,
    spellings: [request, `request ${request}`],
  }),
);

/** Phones add capitals, curly apostrophes and full stops, and people add emphasis. */
function plain(words: string): string {
  const text = words.normalize('NFKC').toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim();
  return text.replace(/^[*_`]{1,3}|[*_`]{0,3}(?:(?<![.!])(?:\.|!{1,5}))?[*_`]{0,3}$/g, '') || text;
}

function vocabularyFrom(terms: Term[]): Vocabulary {
  const spelled = terms.flatMap((term) => [...new Set(term.spellings.map(plain))].map((key) => ({ key, term })));
  const groups = [...groupBy(spelled, ({ key }) => key)];
  return { terms, bySpelling: new Map(groups.map(([key, same]) => [key, same.map(({ term }) => term)])) };
}

function itemVocabulary(review: Review, item: Item, isDoubt: boolean): Vocabulary {
  const toneOf = (value: string): string | undefined =>
    review.verdictSet.options.find((option) => option.value === value)?.tone;
  const verdicts = verdictsFor(review, item).map(
    ({ value, label }): Term => ({
      meaning: { kind: 'verdict', verdict: value },
      settles: item.approval ? value === 'approve' : toneOf(value) === (isDoubt ? 'negative' : 'positive'),
      spellings: item.approval ? [value, label] : [label.trim(), value, `verdict ${value}`],
    }),
  );
  const vocabulary = vocabularyFrom([...verdicts, ...REQUESTS, TAKE_BACK]);
  // A review may call a verdict "Explain".
  const bySpelling = preferring(
    vocabulary,
    (term) => term === TAKE_BACK,
    (term) => verdicts.includes(term),
  );
  const [agree, disagree] = ['agree', 'disagree'].map((word) => bySpelling.get(word)?.[0]);
  return { ...vocabulary, bySpelling, stock: agree && disagree && !isDoubt ? { agree, disagree } : undefined };
}

/** Where terms share a spelling, those that pass the earliest test keep it. */
function preferring(
  { bySpelling }: Vocabulary,
  ...tests: ((term: Term, key: string) => boolean)[]
): Map<string, Term[]> {
  const best = (key: string, terms: Term[]): Term[] =>
    tests.map((test) => terms.filter((term) => test(term, key))).find((passed) => passed.length) ?? terms;
  return new Map([...bySpelling].map(([key, terms]) => [key, best(key, terms)]));
}

function choiceVocabulary(question: Question): Vocabulary {
  const options = question.kind === 'choice' ? question.options : [];
  const picks = options.map(
    ({ letter, item }): Term => ({
      meaning: { kind: 'pick', item },
      settles: true,
      spellings: [letter, item.id, `${letter})`, `(${letter})`, `option ${letter}`, item.title],
    }),
  );
  const vocabulary = vocabularyFrom([...picks, TAKE_BACK]);
  const spelled = (n: number) => (term: Term, key: string) => term.spellings[n] === key;
  const recommended = picks[options.findIndex(({ item }) => item.id === question.section?.recommended?.itemId)];
  return { ...vocabulary, bySpelling: preferring(vocabulary, spelled(0), spelled(1)), recommended };
}

export function itemOf({ question, option }: Target): Item | undefined {
  return question.kind === 'item' ? question.item : option;
}

const knownIn = memoiseWeakly((_: Review) => new Map<string, Vocabulary>());

/** Targets that take the same words share one object. */
export function vocabularyOf(review: Review, target: Target): Vocabulary {
  const { question } = target;
  const item = itemOf(target);
  const isDoubt = question.section?.kind === 'challenge';
  const key = item ? `${item.approval !== undefined} ${isDoubt}` : `${question.number}`;
  const known = knownIn(review);
  const vocabulary = known.get(key) ?? (item ? itemVocabulary(review, item, isDoubt) : choiceVocabulary(question));
  known.set(key, vocabulary);
  return vocabulary;
}

/** The words that any of these take. */
export function unite(vocabularies: Iterable<Vocabulary>): Vocabulary {
  return vocabularyFrom([...new Set([...new Set(vocabularies)].flatMap(({ terms }) => terms))]);
}

export interface Opening {
  term: Term;
  /** The term as it was written, and the rest of the line. */
  written: string;
  rest: string;
}

/** Whether nothing follows the term but a colon and a note. */
export function standsAlone({ rest }: Opening): boolean {
  return /^\s*(?:[:：]|$)/.test(rest);
}

/** The terms that open a line, each once, the longest first. */
export function openingsOf({ bySpelling }: Vocabulary, line: string): Opening[] {
  const ends = [...line.slice(0, LONGEST_TERM + 1).matchAll(/(?<=\S)(?![\p{L}\p{N}]|['’-]\p{L})/gu)];
  const found = new Map<Term, Opening>();
  for (const { index } of ends.reverse())
    for (const term of bySpelling.get(plain(line.slice(0, index))) ?? [])
      if (!found.has(term)) found.set(term, { term, written: line.slice(0, index), rest: line.slice(index) });
  return [...found.values()];
}

/** The term that a line's only word, or its only word before a colon, is a misspelling of. */
export function misspeltTerm({ terms }: Vocabulary, line: string): Term | undefined {
  const word = /^(\p{L}{4,30})[.!]?\s*(?:[:：]|$)/u.exec(line)?.[1];
  if (!word) return undefined;
  return terms.find(
    ({ meaning, spellings }) =>
      meaning.kind === 'verdict' && spellings.some((spelling) => spelling.length > 3 && isNearMiss(word, spelling)),
  );
}
