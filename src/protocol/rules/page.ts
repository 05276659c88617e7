import { normalise, quoteAll } from '../../support/text.js';
import type { Problem } from '../finding.js';
import { warning } from '../finding.js';
import type { Review } from '../schemas/review.js';

/** What the reviewer read of each item, by its id. */
function wordingOf({ items }: Review): Map<string, string> {
  return new Map(
    items.map(({ id, title, summary, body }) => [
      id,
      JSON.stringify([title, summary, body].map((text) => normalise(text ?? ''))),
    ]),
  );
}

/** Answers repeat only the titles, so a page alone can show that the rest of a question has changed since. */
export function pageProblems(embedded: Review, committed: Review): Problem[] {
  const [shown, asked] = [wordingOf(embedded), wordingOf(committed)];
  const differing = [...new Set([...shown.keys(), ...asked.keys()])].filter((id) => shown.get(id) !== asked.get(id));
  if (differing.length === 0) return [];
  const message = `The questions in this page differ from the committed review's, in ${quoteAll(differing)}: the reviewer answered another version. Restore the review as it was answered, and make the change in a next round.`;
  return [warning('page-shows-the-review', [], message)];
}
