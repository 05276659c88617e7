import type { Report } from '../gate/report-schema.js';
import type { Snapshot } from '../gate/snapshot.js';
import { copyOf, type SeenCopy, seenKeyOf } from '../rounds/copies.js';
import { uniqueBy } from '../support/collections.js';
import { byText } from '../support/text.js';
import { reportMarker, type State } from './markers.js';
import { type Entry, latestEntries } from './rulings.js';
import type { TaskOf } from './task.js';

/** The hidden state's share of a comment: about 400 copies. */
const LONGEST_MARKER = 40_000;

/** Every copy that this pull request has held. Those that are gone come first, since only this list knows of them. */
function seenAfter({ documents, changed }: Snapshot, before: readonly SeenCopy[]): SeenCopy[] {
  const held = documents.flatMap((document): SeenCopy[] => {
    const { path, blob, commit } = document.origin;
    return document.kind === 'feedback' && changed.has(path) && blob && commit
      ? [{ review: document.reviewId, path, blob, commit, digest: copyOf(document).digest }]
      : [];
  });
  const present = new Set(held.map(seenKeyOf));
  const gone = before.filter((copy) => !present.has(seenKeyOf(copy)));
  return [gone, uniqueBy(held, seenKeyOf)].flatMap((copies) =>
    copies.toSorted((a, b) => byText(seenKeyOf(a), seenKeyOf(b))),
  );
}

export interface Lessons {
  snapshot: Snapshot;
  report: Report;
  head: string;
  /** The receipts of merged pull requests that the run read. */
  earlier: readonly Entry[];
  queue?: TaskOf<'pull'>['queue'];
}

export function nextState(before: State, { snapshot, report, head, earlier, queue: news }: Lessons): State {
  const queue = news === undefined ? before.queue : news && { head, ...news };
  const ruled = new Set(report.reviews.filter(({ choice }) => choice).map(({ id }) => id));
  const shown = new Set(report.reviews.map(({ id }) => id));
  const inherits = [
    ...new Set([...latestEntries(earlier)].flatMap(([review, { pull }]) => (shown.has(review) ? [pull] : []))),
  ].sort((a, b) => a - b);
  // Once the rival copy is on the base branch, the report itself says more than the queue's note could.
  const isStale =
    queue?.head !== head ||
    report.reviews.some(({ id, copies }) => copies.length > 1 && queue.reviews.includes(id) && !ruled.has(id));
  return {
    seen: seenAfter(snapshot, before.seen),
    answered: before.answered,
    inherits: inherits.length ? inherits : undefined,
    queue: isStale ? undefined : queue,
  };
}

/** The marker with as many of the seen copies as fit, and how many do not. */
export function markerWithin(context: string, state: State): { marker: string; forgotten: number } {
  for (let kept = state.seen.length; ; kept = Math.floor(Math.min(kept, 2000) * 0.9)) {
    const marker = reportMarker(context, { ...state, seen: state.seen.slice(0, kept) });
    if (marker.length <= LONGEST_MARKER || kept === 0) return { marker, forgotten: state.seen.length - kept };
  }
}
