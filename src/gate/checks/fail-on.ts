import type { Finding } from '../../protocol/finding.js';
import type { BlockingAnswer, Place, ReviewWithoutTurn, Saying } from '../../report/schema.js';
import { hasAnswers, type Round } from '../../rounds/chain.js';
import type { FailOn } from '../../settings/parsers.js';
import { canonical, sha256 } from '../../support/canonical.js';
import { plural, quote } from '../../support/text.js';

/** What the lists of a report have in common. */
interface Offender extends Place {
  id?: string;
  sectionId?: string;
  title: string;
  label?: string;
  picked?: string;
  note?: string | null;
  body?: string;
  said?: Saying[];
}

interface Condition {
  offenders: (review: ReviewWithoutTurn, file: Place) => Offender[];
  what: (count: number, review: ReviewWithoutTurn) => string;
  remedy: string | ((review: ReviewWithoutTurn) => string);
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
    offenders: ({ dropped }) => dropped.filter(({ optional }) => !optional),
    what: (count) => `drops ${plural(count, 'entry', 'entries')} of earlier rounds`,
    remedy: NEXT_ROUND,
  },
  dissent: {
    offenders: ({ dissent, allCount, conflicts = [] }) => (allCount ? conflicts : dissent),
    what: (count, { allCount }) =>
      allCount ? `has ${plural(count, 'conflict')} that nobody chose on` : `has ${plural(count, 'dissenting answer')}`,
    remedy: NEXT_ROUND,
  },
  awaiting: {
    offenders: ({ state, id, title }, file) => (state === 'awaiting' ? [{ ...file, id, title }] : []),
    what: (_, review) => `awaits ${review.copies.length ? describeWait(review) : 'its answers'}`,
    remedy: ({ copies, waitingFor }) =>
      waitingFor && copies.length
        ? 'Have them answer, have a maintainer end the wait with "/rounds defer"'
        : 'Commit the answers',
  },
};

/** Whom a round waits for, to follow "awaits". */
export function describeWait({
  waitingFor = [],
  peopleMissing = 0,
}: Pick<ReviewWithoutTurn, 'waitingFor' | 'peopleMissing'>): string {
  if (peopleMissing === 0) return 'its answers';
  if (waitingFor.length === 0) return `the answers of ${plural(peopleMissing, 'more person', 'more people')}`;
  return `the answers of ${peopleMissing < waitingFor.length ? `${peopleMissing} of ` : ''}${waitingFor.join(', ')}`;
}

/** Deferral receipts store this key, so its recipe must not change. It depends on what was said, and not on where. */
function keyOf(review: string, failOn: FailOn, offender: Offender): string {
  const { id, sectionId, title, label, picked, note, body, said } = offender;
  const byAll = said?.map((each) => canonical([each.label, each.note, each.body])).sort() ?? [];
  const identity = [review, failOn, id ?? sectionId, title, label ?? picked, note, body, ...byAll];
  return sha256(canonical(identity)).slice(0, 12);
}

/** A round without answers has nothing unset or open yet. */
export function conditionsFor(round: Round, failOn: readonly FailOn[]): readonly FailOn[] {
  return hasAnswers(round) ? failOn : failOn.filter((name) => name === 'awaiting' || name === 'dropped');
}

/** What `fail-on` names in the newest round of a chain. `file` is one of the round's files. */
export function answersNamedBy(failOn: readonly FailOn[], review: ReviewWithoutTurn, file: Place): BlockingAnswer[] {
  return failOn.flatMap((name) =>
    (name === 'uncommitted' ? [] : CONDITIONS[name].offenders(review, file)).map((offender) => {
      const { id, sectionId = '', title, path, line, commit } = offender;
      return { failOn: name, id: id ?? sectionId, title, key: keyOf(review.id, name, offender), path, line, commit };
    }),
  );
}

export function failOnFindings(review: ReviewWithoutTurn): Finding[] {
  const { title, blocking = [] } = review;
  return Object.entries(CONDITIONS).flatMap(([name, { what, remedy }]): Finding[] => {
    const found = blocking.filter(({ failOn }) => failOn === name);
    if (!found[0]) return [];
    const { path, line, commit } = found[0];
    const message = `${quote(title)} ${what(found.length, review)}, and fail-on has "${name}". ${typeof remedy === 'string' ? remedy : remedy(review)}, or take "${name}" out of fail-on.`;
    return [{ code: 'fail-on', severity: 'error', path, line, column: 1, commit, message }];
  });
}
