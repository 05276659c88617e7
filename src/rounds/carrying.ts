import { LONGEST } from '../protocol/limits.js';
import type { Item, Review } from '../protocol/schemas/review.js';
import { groupBy, indexById, lazy, memoise, memoiseWeakly } from '../support/collections.js';
import { normalise, sameText, shorten } from '../support/text.js';
import type { AddedSubject, AnswerToCarry } from './answers-to-carry.js';
import type { Round } from './chain.js';
import { copiedWords, ownBody } from './item-text.js';

/** The ids of the comments and proposals that an item lists in `answers`. */
export function listedMarks({ answers = [] }: Item): string[] {
  return answers.map((answer) => (typeof answer === 'string' ? answer : answer.id));
}

function wording(item: Item | undefined): string {
  return item ? `${normalise(item.summary)} ${normalise(ownBody(item))}`.replace(/\s+/g, ' ').trim() : '';
}

function searchable(...texts: (string | null | undefined)[]): string {
  return copiedWords(normalise(texts.join(' ')))
    .replace(/\s+/g, ' ')
    .toLowerCase();
}

export function searchableTextOf({ title, summary, body, reply }: Item): string {
  return searchable(title, summary, body, reply);
}

/** A title as a draft would give it, so that one with a masked secret is still known. */
export function titleKey(title: string): string {
  return shorten(copiedWords(normalise(title)), LONGEST.title);
}

/** What an item must repeat of a comment or proposal. A few words could be anywhere, so they need the name of their box too. */
export function wordsToRepeat({ title, body, note }: AnswerToCarry): string[] {
  const texts = searchable(body, note).length < 20 ? [title, body, note] : [body, note];
  return texts.map((text) => searchable(text).slice(0, 200));
}

export interface Carrying {
  /** The items of the review that carry this answer. */
  carriersOf: (answer: AnswerToCarry) => Item[];
  /** Whether it is carried and, for a request, answered. */
  isCarried: (answer: AnswerToCarry) => boolean;
}

/** The ids of a round's added items and marks. */
const raisedIds = memoiseWeakly((round: Round): Set<string> => {
  const { answers } = round.comparison();
  return new Set(answers.filter(({ kind, diagram }) => kind === 'added' || diagram !== undefined).map(({ id }) => id));
});

/** For each such id, the highest number of a round that has it. */
const lastRoundByRaisedId = memoiseWeakly(
  (chain: Round[]) =>
    new Map(chain.flatMap((round) => Array.from(raisedIds(round), (id) => [id, round.number] as const))),
);

/** Whether a later round, on any branch of its chain, has given its id to something else. */
export function mayIdBeReused({ round, subject }: AnswerToCarry): boolean {
  return (lastRoundByRaisedId(round.chain).get(subject.id) ?? 0) > round.number;
}

/** Whether a round after its own, up to `latest`, has given its id to something else. Ids are unique only within a round. */
export function isIdReused(answer: AnswerToCarry, latest: Round): boolean {
  if (answer.round === latest || !mayIdBeReused(answer)) return false;
  for (let round: Round | undefined = latest; round && round.number > answer.round.number; round = round.earlier)
    if (raisedIds(round).has(answer.subject.id)) return true;
  return false;
}

/** How `review`, which continues `earlier`, carries what that round and those before it left open. */
export function findCarriers(review: Review, earlier: Round): Carrying {
  const byId = groupBy(review.items, (item) => item.id);
  const bySection = lazy(() => groupBy(review.items, (item) => item.sectionId));
  const byTitle = lazy(() => groupBy(review.items, (item) => titleKey(item.title)));
  const quotes = review.items.flatMap((item) => (item.affects ?? []).map(({ decision }) => ({ item, decision })));
  const quotesOf = groupBy(quotes, ({ decision }) => `${decision.review} ${decision.itemId}`);
  const listings = review.items.flatMap((item) => listedMarks(item).map((id) => ({ item, id })));
  const listingsOf = groupBy(listings, ({ id }) => id);
  const itemsIn = memoise((round: Round) => indexById(round.questions?.review.items));

  const quoting = (round: Round, id: string): typeof quotes => quotesOf.get(`${round.id} ${id}`) ?? [];
  const titled = (title: string): Item[] => byTitle().get(titleKey(title)) ?? [];

  function carriersOfAdded(answer: AnswerToCarry, { id, ownsId, otherTitles }: AddedSubject): Item[] {
    const { round, title, code } = answer;
    const goesByTitle = code === 'differences-asked-again' || round !== earlier || otherTitles.length > 0;
    const withId = ownsId && !isIdReused(answer, earlier) ? (byId.get(id) ?? []) : [];
    // Two copies may each have an `added-1`: a quote carries the one whose title it has.
    const quoted = [...quoting(round, id), ...quoting(round, answer.id)].filter(({ decision }) =>
      sameText(decision.title, title),
    );
    return [
      ...withId.filter((item) => !otherTitles.map(titleKey).includes(titleKey(item.title))),
      ...quoted.map(({ item }) => item),
      ...(goesByTitle ? titled(title) : []),
    ];
  }

  const texts = lazy(() => review.items.map((item) => ({ item, text: searchableTextOf(item) })));
  const repeating = memoise((answer: AnswerToCarry): Item[] => {
    const words = wordsToRepeat(answer);
    return texts().flatMap(({ item, text }) => (words.every((part) => text.includes(part)) ? [item] : []));
  });

  /** `answers` is meant for the round before, so an older round's mark may go by its words instead. */
  function carriersOfMark(answer: AnswerToCarry): Item[] {
    const listing = (listingsOf.get(answer.subject.id) ?? []).map(({ item }) => item);
    if (answer.round === earlier) return listing;
    const named = isIdReused(answer, earlier) ? titled(answer.title) : listing;
    return named.length ? named : repeating(answer);
  }

  function carriersOf(answer: AnswerToCarry): Item[] {
    const { round, subject, title } = answer;
    const quotingItems = (id: string): Item[] => quoting(round, id).map(({ item }) => item);
    const asking = (id: string): Item[] => [...(byId.get(id) ?? []), ...quotingItems(id)];
    switch (subject.type) {
      case 'item':
        return isIdReused(answer, earlier) ? [...quotingItems(subject.id), ...titled(title)] : asking(subject.id);
      case 'pick':
        return [...subject.options.flatMap(asking), ...(bySection().get(subject.id) ?? [])];
      case 'mark':
        return carriersOfMark(answer);
      case 'words':
        return repeating(answer);
      case 'added':
        return carriersOfAdded(answer, subject);
    }
  }

  function isCarried(answer: AnswerToCarry): boolean {
    const carriers = carriersOf(answer);
    if (answer.request === 'example') return carriers.some((item) => item.examples?.length);
    if (answer.request === 'explain')
      return carriers.some((item) => ![wording(itemsIn(answer.round).get(answer.id)), ''].includes(wording(item)));
    return (
      carriers.length > 0 ||
      (answer.subject.type === 'pick' && (review.sections ?? []).some(({ id }) => id === answer.id))
    );
  }

  return { carriersOf, isCarried };
}
