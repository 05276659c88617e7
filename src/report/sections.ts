import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Review } from '../protocol/schemas/review.js';
import { groupBy, indexBy, indexById } from '../support/collections.js';
import { normalise } from '../support/text.js';

interface TitledItem {
  id: string;
  title: string;
  section: string | undefined;
  isOption: boolean;
}

/** A title such as "Limits" or "By email" says little without its section. */
const SHORT_TITLE = 16;

/** The section of each item whose title is unclear alone: an option, a short title, or one that another item has too. */
function sectionsOfUnclear(items: readonly TitledItem[]): Map<string, string> {
  const sections = new Map<string, string>();
  if (items.every(({ section }) => section === items[0]?.section)) return sections;
  for (const [title, sameTitle] of groupBy(items, ({ title }) => normalise(title).toLowerCase())) {
    const isUnclear = sameTitle.length > 1 || title.length <= SHORT_TITLE;
    for (const { id, section, isOption } of sameTitle) {
      if (section?.trim() && (isUnclear || isOption)) sections.set(id, section);
    }
  }
  return sections;
}

export function sectionsInReview({ sections, items }: Review): Map<string, string> {
  if (!sections?.length) return new Map();
  const byId = indexById(sections);
  return sectionsOfUnclear(
    items.map(({ id, title, sectionId }) => {
      const section = byId.get(sectionId);
      return { id, title, section: section?.label, isOption: section?.mode === 'choose-one' };
    }),
  );
}

/** The same from the answers alone, where the review is not there. */
export function sectionsInFeedback({ responses, choices }: Feedback): Map<string, string> {
  const picks = indexBy(choices, ({ sectionId }): string | undefined => sectionId);
  return sectionsOfUnclear(
    responses.map(({ itemId, title, sectionId, sectionLabel }) => {
      const pick = picks.get(sectionId);
      return { id: itemId, title, section: sectionLabel ?? pick?.sectionLabel, isOption: pick !== undefined };
    }),
  );
}
