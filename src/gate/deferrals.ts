import type { BlockingAnswer, ReviewReport } from '../report/schema.js';
import { sha256 } from '../support/canonical.js';
import { groupBy } from '../support/collections.js';
import type { Deferral } from './conversation.js';

/** As many keys as one receipt has room for. Any more block until they are deferred in turn. */
const MOST_DEFERRED_AT_ONCE = 4000;

/** The keys of the answers that `fail-on` blocks on now. */
export function keysToDefer(reviews: readonly ReviewReport[]): string[] {
  const keys = reviews.flatMap(({ blocking = [] }) => blocking.map(({ key }) => key));
  return [...new Set(keys)].sort().slice(0, MOST_DEFERRED_AT_ONCE);
}

/** Ties a command to exactly the answers that its author saw. */
export function deferCodeOf(reviews: readonly ReviewReport[]): string | undefined {
  const keys = keysToDefer(reviews);
  return keys.length ? sha256(JSON.stringify(['defer', keys])).slice(0, 16) : undefined;
}

/** Splits what `fail-on` names into what still blocks, and what each deferral has lifted. */
export function applyDeferrals(
  answers: readonly BlockingAnswer[],
  deferrals: readonly Deferral[],
): Pick<ReviewReport, 'blocking' | 'deferred'> {
  const byKey = new Map(deferrals.flatMap((deferral) => deferral.answers.map((key) => [key, deferral] as const)));
  const groups = groupBy(answers, ({ key }) => byKey.get(key));
  const deferred = [...groups].flatMap(([deferral, lifted]) =>
    deferral ? [{ by: deferral.by, reason: deferral.reason, at: deferral.at, url: deferral.url, answers: lifted }] : [],
  );
  return { blocking: groups.get(undefined), deferred: deferred.length ? deferred : undefined };
}
