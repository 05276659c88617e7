import { REQUEST_LABELS } from '../protocol/answers.js';
import type { DifferenceReport, Gap, Overruled, Place, ReviewReport, SideReport } from '../report/schema.js';
import { groupBy, indexBy, memoiseWeakly, uniqueBy } from '../support/collections.js';
import { normalise, sameText } from '../support/text.js';

/** An item, a section or a mark, with what each copy says of it. */
export interface Point extends Place {
  id?: string;
  title: string;
  about: DifferenceReport['about'];
  sides: SideReport[];
  since?: number;
}

/** What undecided copies say, sorted by how much it matters to the one who chooses. Each note is in one point only. */
export interface Comparison {
  conflicts: Point[];
  /** The other gaps and overruled recommendations, the worst first. */
  gaps: Point[];
  /** Items and sections that some copies leave unanswered, without a word on them. */
  unanswered: (Place & { title: string; copies: string[] })[];
  rest: Point[];
}

const WORST_FIRST = ['negative', 'concern', 'unset'];

/** The index of its worst gap in that order. An overruled recommendation comes after them all. */
function rankOf({ sides }: Point): number {
  const kinds = new Set<string | undefined>(sides.map(({ kind }) => kind));
  const rank = WORST_FIRST.findIndex((kind) => kinds.has(kind));
  return rank === -1 ? WORST_FIRST.length : rank;
}

function keyOf(about: Point['about'], { id, title }: { id: string; title: string }): string {
  return `${about} ${about === 'added' ? normalise(title) : id}`;
}

const sidesByLetter = memoiseWeakly(
  (sides: SideReport[]) => new Map(sides.flatMap((side) => side.copies.map((letter) => [letter, side] as const))),
);

/** Whether the difference says all that the gap does. A gap has no note where the copies' notes differ. */
function tells({ sides }: DifferenceReport, { copies = [], kind, note, body }: Gap): boolean {
  const isSame = (side: SideReport): boolean =>
    side.kind === kind && (!note || sameText(side.note, note)) && (!body || sameText(side.body, body));
  return copies.every((letter) => {
    const side = sidesByLetter(sides).get(letter);
    return side !== undefined && isSame(side);
  });
}

/** The requests on each item, as further sides of it. Those that all copies make are known from the gaps alone. */
function requestsByItem({ differences, gaps }: ReviewReport): Map<string, SideReport[]> {
  const differing = differences
    .filter(({ about }) => about === 'request')
    .flatMap(({ id, sides }) => sides.filter(({ absent }) => !absent).map((side) => ({ id, side })));
  const known = new Set(differing.map(({ id, side }) => `${id} ${normalise(side.note)}`));
  const shared = gaps.flatMap(({ id, copies = [], requests = [] }) =>
    requests
      .filter(({ note }) => !known.has(`${id} ${normalise(note)}`))
      .map(({ kind, note }) => ({ id, side: { copies, label: REQUEST_LABELS[kind], note } })),
  );
  const byItem = groupBy([...differing, ...shared], ({ id }) => id);
  return new Map([...byItem].map(([id, all]) => [id, all.map(({ side }) => side)]));
}

function pointOfGap(gap: Gap): Point & { id: string } {
  const { source, copies = [], kind, label, note, body } = gap;
  const said = source === 'added' && kind === 'unset' ? 'raised this' : label;
  return { ...gap, about: source, sides: [{ copies, kind, label: said, note, body }] };
}

function pointOfOverruled(pick: Overruled): Point {
  const side = { copies: pick.copies ?? [], label: `${pick.picked}, against the recommendation`, note: null };
  return { ...pick, about: 'choice', sides: [side] };
}

export function comparisonOf(review: ReviewReport): Comparison {
  const { differences, gaps, overruled } = review;
  const byKey = groupBy(differences, (difference) => keyOf(difference.about, difference));
  const requests = requestsByItem(review);
  const differenceOf = (gap: Gap): DifferenceReport | undefined =>
    byKey.get(keyOf(gap.source, gap))?.find((difference) => tells(difference, gap));
  const isBare = (gap: Gap): boolean =>
    gap.kind === 'unset' &&
    gap.source !== 'added' &&
    !gap.note &&
    !requests.has(gap.id) &&
    !differenceOf(gap)?.sides.some(({ kind, note }) => kind === 'unset' && note);

  const overruledIds = new Set(overruled.map(({ sectionId }) => sectionId));
  const withGap = new Set(gaps.filter((gap) => !isBare(gap)).map((gap) => keyOf(gap.source, gap)));
  const matters = (difference: DifferenceReport): boolean =>
    difference.conflict ||
    withGap.has(keyOf(difference.about, difference)) ||
    (difference.about === 'choice' && overruledIds.has(difference.id));
  const unfolded = new Set(differences.filter(matters));
  const untold = gaps.filter((gap) => {
    const difference = differenceOf(gap);
    return !difference || !unfolded.has(difference);
  });

  const since = indexBy(
    gaps.filter((gap) => gap.since),
    ({ id }) => id,
  );
  const placedRequests = new Set<string>();
  const inFull = (point: Point & { id: string }): Point => {
    if (point.about !== 'response' || placedRequests.has(point.id)) return point;
    placedRequests.add(point.id);
    return { ...point, since: since.get(point.id)?.since, sides: [...point.sides, ...(requests.get(point.id) ?? [])] };
  };
  const conflicts = differences.filter(({ conflict }) => conflict).map(inFull);
  const otherGaps = [
    ...[...unfolded].filter(({ conflict }) => !conflict).map(inFull),
    ...untold
      .filter((gap) => !isBare(gap))
      .map(pointOfGap)
      .map(inFull),
    ...overruled.filter(({ sectionId }) => !byKey.has(`choice ${sectionId}`)).map(pointOfOverruled),
  ];
  const bare = uniqueBy(untold.filter(isBare), (gap) => (gap.choice ? `${gap.choice.sectionId} ${gap.copies}` : gap));
  return {
    conflicts: conflicts.sort((a, b) => rankOf(a) - rankOf(b)),
    gaps: otherGaps.sort((a, b) => rankOf(a) - rankOf(b)),
    unanswered: bare.map((gap) => ({ ...gap, title: gap.choice?.title ?? gap.title, copies: gap.copies ?? [] })),
    rest: differences.filter(
      (difference) =>
        !unfolded.has(difference) && !(difference.about === 'request' && placedRequests.has(difference.id)),
    ),
  };
}
