import type { Finding } from '../protocol/finding.js';
import { plural, quote } from '../support/text.js';
import type { Place, ReviewReport } from './report-schema.js';
import type { FailOn } from './settings.js';

interface Condition {
  offenders: (review: ReviewReport, file: Place) => Place[];
  what: (count: number) => string;
  remedy: string;
}

const NEXT_ROUND = 'Commit a next round that takes this up: a review that names this one in "continues"';

/** `uncommitted` is not among them: it turns the warning `choice-is-committed` into an error. */
const CONDITIONS: Record<Exclude<FailOn, 'uncommitted'>, Condition> = {
  negative: {
    offenders: ({ gaps }) => gaps.filter(({ kind }) => kind !== 'unset'),
    what: (count) => `has ${plural(count, 'negative answer or real concern', 'negative answers or real concerns')}`,
    remedy: NEXT_ROUND,
  },
  unset: {
    offenders: ({ gaps }) => gaps.filter(({ kind }) => kind === 'unset'),
    what: (count) => `has ${plural(count, 'item')} without a verdict`,
    remedy: 'Have the reviewer finish the answers, or commit a next round that asks again',
  },
  open: { offenders: ({ open }) => open, what: (count) => `has ${plural(count, 'open answer')}`, remedy: NEXT_ROUND },
  overruled: {
    offenders: ({ overruled }) => overruled,
    what: (count) => `overrules ${plural(count, 'recommendation')}`,
    remedy: NEXT_ROUND,
  },
  dropped: {
    offenders: ({ dropped }) => dropped,
    what: (count) => `drops ${plural(count, 'entry', 'entries')} of earlier rounds`,
    remedy: NEXT_ROUND,
  },
  dissent: {
    offenders: ({ dissent }) => dissent,
    what: (count) => `has ${plural(count, 'dissenting answer')}`,
    remedy: NEXT_ROUND,
  },
  awaiting: {
    offenders: ({ state }, file) => (state === 'awaiting' ? [file] : []),
    what: () => 'awaits its answers',
    remedy: 'Commit the answers',
  },
};

/** What `fail-on` adds for the newest round of a chain. `file` is one of the round's files. */
export function failOnFindings(review: ReviewReport, file: Place, failOn: readonly FailOn[]): Finding[] {
  return failOn.flatMap((name): Finding[] => {
    if (name === 'uncommitted') return [];
    const { offenders, what, remedy } = CONDITIONS[name];
    const found = offenders(review, file);
    if (!found[0]) return [];
    const { path, line, commit } = found[0];
    const message = `${quote(review.title)} ${what(found.length)}, and fail-on has "${name}". ${remedy}, or take "${name}" out of fail-on.`;
    return [{ code: 'fail-on', severity: 'error', path, line, column: 1, commit, message }];
  });
}
