import type { BlockingAnswer, ReviewReport } from '../report/schema.js';
import { sha256 } from '../support/canonical.js';
import { groupBy, unlessEmpty } from '../support/collections.js';
import type { Deferral } from './conversation.js';

/** As many keys as one receipt has room for. Any more block until they are deferred in turn. */
const MOST_DEFERRED_AT_ONCE = 4000;

/** All that a maintainer may defer now. */
export function listDeferrable(reviews: readonly ReviewReport[]): BlockingAnswer[] {
  return reviews.flatMap(({ blocking = [], deferrable = [] }) => [...blocking, ...deferrable]);
}

export function keysToDefer(reviews: readonly ReviewReport[]): string[] {
  const keys = listDeferrable(reviews).map(({ key }) => key);
  return [...new Set(keys)].sort().slice(0, MOST_DEFERRED_AT_ONCE);
}

/** Ties a command to exactly the answers that its author saw. */
export function deferCodeOf(reviews: readonly ReviewReport[]): string | undefined {
  const keys = keysToDefer(reviews);
  return keys.length ? sha256(JSON.stringify(['defer', keys])).slice(0, 16) : undefined;
}

export function undeferred<T extends { key: string }>(all: readonly T[], deferrals: readonly Deferral[]): T[] {
  const lifted = new Set(deferrals.flatMap(({ answers }) => answers));
  return all.filter(({ key }) => !lifted.has(key));
}

/** Splits what `fail-on` names, and the `others` that may be deferred, into what still stands and what each deferral has lifted. */
export function applyDeferrals(
  answers: readonly BlockingAnswer[],
  deferrals: readonly Deferral[],
  others: readonly BlockingAnswer[],
): Pick<ReviewReport, 'blocking' | 'deferrable' | 'deferred'> {
  const byKey = new Map(deferrals.flatMap((deferral) => deferral.answers.map((key) => [key, deferral] as const)));
  const groups = groupBy([...answers, ...others], ({ key }) => byKey.get(key));
  const deferred = [...groups].flatMap(([deferral, lifted]) =>
    deferral ? [{ by: deferral.by, reason: deferral.reason, at: deferral.at, url: deferral.url, answers: lifted }] : [],
  );
  return {
    blocking: unlessEmpty(undeferred(answers, deferrals)),
    deferrable: unlessEmpty(undeferred(others, deferrals)),
    deferred: unlessEmpty(deferred),
  };
}
