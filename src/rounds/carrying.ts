import type { Item, Review } from '../protocol/schemas/review.js';
import { groupBy, indexBy, lazy, memoise } from '../support/collections.js';
import { normalise } from '../support/text.js';
import { type Round, roundsBefore } from './chain.js';
import type { Debt } from './debts.js';
import { withoutFirstReleaseParagraph } from './first-release.js';

/** INVISIBLE SEPARATOR. A pair encloses the paragraph in which a draft says what each copy answered: a stored format. */
export const PARAGRAPH_MARK = '\u2063';
// In an author's own text, the character stands inside a formula, and so never after a space.
const MARKED_PARAGRAPH = new RegExp(`(?<!\\S)${PARAGRAPH_MARK}[^${PARAGRAPH_MARK}]*${PARAGRAPH_MARK}`);

/** An item's body without that paragraph, which is neither a change to the item nor an explanation of it. */
export function ownBody({ body = '' }: Item): string {
  return MARKED_PARAGRAPH.test(body) ? body.replace(MARKED_PARAGRAPH, '').trim() : withoutFirstReleaseParagraph(body);
}

function wording(item: Item | undefined): string {
  return item ? `${normalise(item.summary)} ${normalise(ownBody(item))}`.replace(/\s+/g, ' ').trim() : '';
}

export interface Carrying {
  /** The items of the review that carry this debt. */
  carriersOf: (debt: Debt) => Item[];
  /** Whether it is carried and, for a request, answered. */
  isMet: (debt: Debt) => boolean;
  /** Whether a round since the debt's has given its id to something else. Ids are unique only within a round. */
  isShadowed: (debt: Debt) => boolean;
}

function ownIdsOf(round: Round): Set<string> {
  const { addedItems = [], comments = [], proposals = [] } = round.competing().chosen?.document?.feedback ?? {};
  return new Set([...addedItems, ...comments, ...proposals].map(({ id }) => id));
}

/** How `review`, which continues `earlier`, carries the debts of that round and of those before it. */
export function carryingOf(review: Pick<Review, 'items' | 'sections'>, earlier: Round): Carrying {
  const byId = groupBy(review.items, (item) => item.id);
  const bySection = lazy(() => groupBy(review.items, (item) => item.sectionId));
  const byTitle = lazy(() => groupBy(review.items, (item) => normalise(item.title)));
  const quotes = review.items.flatMap((item) => (item.affects ?? []).map(({ decision }) => ({ item, decision })));
  const quotesOf = groupBy(quotes, ({ decision }) => `${decision.review} ${decision.itemId}`);
  const listings = review.items.flatMap((item) =>
    (item.answers ?? []).map((answer) => ({ item, id: typeof answer === 'string' ? answer : answer.id })),
  );
  const listingsOf = groupBy(listings, ({ id }) => id);
  const itemsIn = memoise((round: Round) => indexBy(round.questions?.review.items, (item) => item.id));

  const lastUsedIn = lazy(() => {
    const numbers = new Map<string, number>();
    for (const round of [earlier, ...roundsBefore(earlier)].reverse())
      for (const id of ownIdsOf(round)) numbers.set(id, round.number);
    return numbers;
  });
  const isShadowed = ({ round, subject }: Debt): boolean =>
    round !== earlier && (lastUsedIn().get(subject.id) ?? 0) > round.number;

  function carriersOf(debt: Debt): Item[] {
    const { round, subject, title } = debt;
    const quoting = (id: string): typeof quotes => quotesOf.get(`${round.id} ${id}`) ?? [];
    const asking = (id: string): Item[] => [...(byId.get(id) ?? []), ...quoting(id).map(({ item }) => item)];
    const titled = (): Item[] => byTitle().get(normalise(title)) ?? [];
    switch (subject.type) {
      case 'item':
        return isShadowed(debt) ? [...quoting(subject.id).map(({ item }) => item), ...titled()] : asking(subject.id);
      case 'choice':
        return [...subject.options.flatMap(asking), ...(bySection().get(subject.id) ?? [])];
      case 'mark':
        return isShadowed(debt) ? titled() : (listingsOf.get(subject.id) ?? []).map(({ item }) => item);
      case 'added':
        return [
          ...(subject.ownsId && !isShadowed(debt)
            ? (byId.get(subject.id) ?? []).filter((item) => !subject.namesakes.includes(normalise(item.title)))
            : []),
          // Two copies may each have an `added-1`: a quote carries the one whose title it has.
          ...[...quoting(subject.id), ...quoting(debt.id)].flatMap(({ item, decision }) =>
            normalise(decision.title) === normalise(title) ? [item] : [],
          ),
          ...(subject.byTitle || round !== earlier ? titled() : []),
        ];
    }
  }

  function isMet(debt: Debt): boolean {
    const carriers = carriersOf(debt);
    if (debt.request === 'example') return carriers.some((item) => item.examples?.length);
    if (debt.request === 'explain')
      return carriers.some((item) => ![wording(itemsIn(debt.round).get(debt.id)), ''].includes(wording(item)));
    return (
      carriers.length > 0 ||
      (debt.subject.type === 'choice' && (review.sections ?? []).some(({ id }) => id === debt.id))
    );
  }

  return { carriersOf, isMet, isShadowed };
}
