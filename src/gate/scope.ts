import { type Round, roundsBefore } from '../rounds/chain.js';
import { roundsIn } from './decisions.js';
import { replacedFilesOf, type Snapshot } from './snapshot.js';

/** What a change answers for. Faults elsewhere in the repository never block it. */
export interface Scope {
  all: Round[];
  /** The rounds whose files it adds, changes or removes. */
  touched: Set<Round>;
  /** The rounds whose step from the round before is checked. */
  steps: Set<Round>;
  /** The rounds that need a chosen copy: those touched, and those that a checked step starts from. */
  decisive: Set<Round>;
  /** The touched rounds with all before and after them, earlier ones first. */
  shown: Round[];
}

export function scopeOf(snapshot: Snapshot): Scope {
  const all = roundsIn(snapshot);
  const changed = snapshot.documents.filter(({ origin }) => snapshot.changed.has(origin.path));
  const ids = new Set(
    [...changed, ...snapshot.replaced, ...replacedFilesOf(snapshot), ...snapshot.seen].map(({ reviewId }) => reviewId),
  );
  const touched = new Set(all.filter(({ id }) => ids.has(id)));

  const reviewChanged = new Set(changed.flatMap((document) => (document.kind === 'review' ? [document.reviewId] : [])));
  const isStep = ({ id, questions }: Round): boolean =>
    questions !== undefined &&
    (reviewChanged.has(id) ||
      snapshot.changed.has(questions.origin.path) ||
      (questions.review.continues !== undefined && ids.has(questions.review.continues)));
  const steps = new Set(all.filter(isStep));

  const reached = new Set([...touched, ...steps]);
  for (const round of all) if (round.earlier && reached.has(round.earlier)) reached.add(round);
  for (const round of all.toReversed()) if (round.earlier && reached.has(round)) reached.add(round.earlier);
  // Whichever file closes a loop, the loop is reported where it was cut.
  for (const round of all.filter(({ closesLoop }) => closesLoop)) {
    const last = all.find(({ id }) => id === round.questions?.review.continues);
    if (last && [last, ...roundsBefore(last)].some(({ id }) => reviewChanged.has(id))) steps.add(round);
  }

  const decisive = new Set([...touched, ...[...steps].flatMap(({ earlier }) => earlier ?? [])]);
  return { all, touched, steps, decisive, shown: all.filter((round) => reached.has(round)) };
}
