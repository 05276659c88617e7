import { indexById } from '../../support/collections.js';
import { quote } from '../../support/text.js';
import { error, type Problem } from '../finding.js';
import type { Rule } from '../reading/conform.js';
import type { Review } from '../schemas/review.js';
import { repeatedIds, textsAt, verdictValuesAreDistinct, wholeFile } from './parts.js';

const CODE = 'review-is-well-formed';

function idsAreUnique(review: Review): Problem[] {
  return ['items.*.id', 'sections.*.id'].flatMap((path) => [...repeatedIds(CODE, textsAt(wholeFile(review), path))]);
}

function* itemsFitTheirSections({ items, sections }: Review): Iterable<Problem> {
  const byId = indexById(sections);
  for (const [n, { id, sectionId, approval }] of items.entries()) {
    if (sectionId === undefined) continue;
    const section = byId.get(sectionId);
    const at = ['items', n, 'sectionId'];
    if (!section)
      yield error(
        CODE,
        at,
        `Item ${quote(id)} is in section ${quote(sectionId)}, which does not exist. Add the section, or correct the id.`,
      );
    else if (approval && (section.mode === 'choose-one' || section.kind === 'challenge')) {
      yield error(
        CODE,
        at,
        `Item ${quote(id)} asks for an approval, so it cannot be an option or a doubt. Move it to an ordinary section.`,
      );
    }
  }
}

function* recommendationsAreOptions({ items, sections = [] }: Review): Iterable<Problem> {
  const byId = indexById(items);
  for (const [n, { id, recommended }] of sections.entries()) {
    if (recommended && byId.get(recommended.itemId)?.sectionId !== id) {
      yield error(
        CODE,
        ['sections', n, 'recommended', 'itemId'],
        `Section ${quote(id)} recommends ${quote(recommended.itemId)}, which is not one of its options. Recommend one of its items.`,
      );
    }
  }
}

function* outcomesSayWhy({ items }: Review): Iterable<Problem> {
  for (const [n, { answers = [] }] of items.entries()) {
    for (const [m, answer] of answers.entries()) {
      if (typeof answer !== 'string' && answer.outcome !== 'drawn' && !answer.why?.trim()) {
        yield error(
          'matches-the-schema',
          ['items', n, 'answers', m],
          `The outcome ${quote(answer.outcome)} of ${quote(answer.id)} gives no reason. Add "why".`,
        );
      }
    }
  }
}

/** What a review file must hold to on its own. */
export const REVIEW_RULES: Rule<Review>[] = [
  { check: verdictValuesAreDistinct },
  { check: idsAreUnique },
  { check: itemsFitTheirSections, needs: ['sections.*.id', 'sections.*.kind'] },
  { check: recommendationsAreOptions, needs: ['sections.*.id', 'items.*.id', 'items.*.sectionId'] },
  { check: outcomesSayWhy },
];
