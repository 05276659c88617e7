import type { Item, Section } from '../protocol/schemas/review.js';
import { indexBy, indexById } from '../support/collections.js';
import { type Questions, type Round, roundsBefore } from './chain.js';

/** An item as one round put it. */
export interface ItemWording {
  item: Item;
  section?: Section;
  /** Its place among the review's items. */
  index: number;
  round: Round;
  questions: Questions;
}

/** Every item of a round and of those before it, the latest round first. */
export function wordingsUpTo(latest: Round): ItemWording[] {
  return [latest, ...roundsBefore(latest)].flatMap((round) => {
    const { questions } = round;
    if (!questions) return [];
    const sections = indexById(questions.review.sections);
    return questions.review.items.map((item, index) => ({
      item,
      section: sections.get(item.sectionId),
      index,
      round,
      questions,
    }));
  });
}

/** Each question once, as it was last worded. An item that a later one reopens under another id is worded there. */
export function latestWordings(latest: Round): ItemWording[] {
  const all = wordingsUpTo(latest);
  const replaced = new Set(
    all.flatMap(({ item }) =>
      (item.affects ?? []).flatMap(({ decision, effect }) =>
        effect === 'reopens' || effect === 'contradicts' ? `${decision.review} ${decision.itemId}` : [],
      ),
    ),
  );
  return [...indexBy(all, ({ item }) => item.id).values()].filter(
    ({ round, item }) => !replaced.has(`${round.id} ${item.id}`),
  );
}
