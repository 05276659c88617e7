import type { Item, Review, Section } from '../protocol/schemas/review.js';
import { carryingOf, ownBody } from '../rounds/carrying.js';
import { type Round, roundsBefore } from '../rounds/chain.js';
import type { Debt } from '../rounds/debts.js';
import { groupBy, indexBy, memoise } from '../support/collections.js';
import { normalise, shorten } from '../support/text.js';
import { reviewEchoedBy } from './source.js';

/** An item of the draft, with where it comes from and what it carries. */
export interface Drafted {
  item: Item;
  source: Review;
  section?: Section;
  debts: Debt[];
}

/** Every id in use in the chain. A new item that took one would seem to carry what it does not. */
function idsIn(round: Round): Set<string> {
  const rounds = [round, ...roundsBefore(round)];
  const feedbacks = rounds.flatMap((each) => each.allCopies().flatMap(({ document }) => document?.feedback ?? []));
  return new Set([
    ...rounds.flatMap(({ questions }) => questions?.review.items.map(({ id }) => id) ?? []),
    ...feedbacks.flatMap(({ responses, addedItems = [] }) => [
      ...responses.map(({ itemId }) => itemId),
      ...addedItems.map(({ id }) => id),
    ]),
  ]);
}

export function freeId(base: string, taken: ReadonlySet<string>): string {
  for (let n = 1; ; n++) {
    const ending = n === 1 ? '' : `-${n}`;
    const id = base.slice(0, 64 - ending.length) + ending;
    if (!taken.has(id)) return id;
  }
}

/** The same question again. What was said in reply to an older round stays with that round. */
function askedAgain(item: Item, id: string): Item {
  return { ...item, id, body: ownBody(item) || undefined, reply: undefined, answers: undefined };
}

/** One item for everything that `debts` leave open after `round`, in the order in which they were asked. */
export function draftItems(round: Round, debts: readonly Debt[]): Drafted[] {
  const { isShadowed } = carryingOf({ items: [] }, round);
  const taken = idsIn(round);
  const drafted = new Map<string, Drafted & { position: number }>();
  const used = new Set<string>();
  const sourceOf = memoise((file: Debt['file']) => {
    const source = debts.find((debt) => debt.file === file)?.round.questions?.review ?? reviewEchoedBy(file.feedback);
    const positions = new Map(source.items.map((item, n) => [item, n]));
    return {
      source,
      positions,
      items: indexBy(source.items, ({ id }) => id),
      options: groupBy(source.items, ({ sectionId }) => sectionId),
      sections: indexBy(source.sections, ({ id }): string | undefined => id),
    };
  });

  function add(
    key: string,
    debt: Debt,
    wanted: string | undefined,
    fallback: string,
    make: (id: string) => Item,
    original?: Item,
  ): Drafted {
    const { source, sections, positions } = sourceOf(debt.file);
    const known = drafted.get(key);
    if (known) return known;
    const id = wanted !== undefined && !used.has(wanted) ? wanted : freeId(fallback, taken);
    used.add(id);
    taken.add(id);
    const entry = {
      item: make(id),
      source,
      section: sections.get(original?.sectionId),
      debts: [],
      position: (original && positions.get(original)) ?? Number.MAX_SAFE_INTEGER,
    };
    drafted.set(key, entry);
    return entry;
  }

  function carriersFor(debt: Debt): Drafted[] {
    const { subject, title, round: from } = debt;
    const { items, options } = sourceOf(debt.file);
    const shadowed = isShadowed(debt);
    const again = (item: Item): Drafted =>
      add(
        `item ${shadowed ? from.id : ''} ${item.id}`,
        debt,
        shadowed ? undefined : item.id,
        `earlier-${item.id}`,
        (id) => askedAgain(item, id),
        item,
      );
    switch (subject.type) {
      case 'item':
        return [again(items.get(subject.id) ?? { id: subject.id, title: shorten(title, 300) })];
      case 'choice':
        return (options.get(subject.id) ?? []).map(again);
      case 'added': {
        const key = `added ${from.id} ${subject.ownsId ? subject.id : ''} ${normalise(title)}`;
        return [
          add(key, debt, subject.ownsId && !shadowed ? subject.id : undefined, 'raised', (id) => ({
            id,
            title,
            body: debt.body || undefined,
          })),
        ];
      }
      case 'mark': {
        const body = shorten(
          [debt.code === 'proposals-answered' && `The reviewer's ${debt.label}.`, debt.note]
            .filter(Boolean)
            .join('\n\n'),
          4000,
        );
        return [
          add(`mark ${from.id} ${subject.id}`, debt, undefined, `on-${subject.id}`, (id) => ({
            id,
            title: shorten(title, 300),
            body,
            answers: shadowed ? undefined : [subject.id],
          })),
        ];
      }
    }
  }

  for (const debt of debts) for (const carrier of carriersFor(debt)) carrier.debts.push(debt);
  return [...drafted.values()].sort((a, b) => a.position - b.position);
}
