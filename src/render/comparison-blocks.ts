import type { BlockContent, ListItem } from 'mdast';
import { REQUEST_LABELS } from '../protocol/answers.js';
import type { DifferenceReport, Gap, Overruled, Place, ReviewReport, SideReport } from '../report/schema.js';
import { groupBy, indexBy, memoiseWeakly, uniqueBy } from '../support/collections.js';
import { figure, normalise, sameText, shorten } from '../support/text.js';
import { ICONS, notAnswered, openSince, titled } from './answer-rows.js';
import { type CopyNames, copyNamesOf } from './copy-names.js';
import type { Layout } from './layout.js';
import { BREAK, blocks, dotted, folded, heading, type Inline, item, paragraph, strong } from './nodes.js';

/** An item, a section or a mark, with what each copy says of it. */
interface Point extends Place {
  id?: string;
  title: string;
  about: DifferenceReport['about'];
  sides: SideReport[];
  since?: number;
}

/** What undecided copies say, sorted by how much it matters to the one who chooses. Each note is in one point only. */
interface Comparison {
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

function sortPoints(review: ReviewReport): Comparison {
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

const ABOUT: Partial<Record<Point['about'], string>> = {
  added: 'added item',
  comment: 'on a diagram',
  proposal: 'on a diagram',
};

/** A note stays on its writer's line, and only names are bold, so no part of it can pass for another line. */
function noteText(layout: Layout, { body, note }: SideReport): string {
  const texts = [body, note].flatMap((text) => text?.trim() || []);
  return texts.map((text) => layout.shorten(text).replace(/[\r\n]+/g, ' ↵ ')).join(' ↵ ');
}

function sideLine(layout: Layout, names: CopyNames, side: SideReport): Inline {
  const who = names.ofAll(side.copies).replace(/^(both|all \d+)$/, (all) => all.charAt(0).toUpperCase() + all.slice(1));
  const note = noteText(layout, side);
  return [
    side.kind && [ICONS[side.kind], ' '],
    strong(who),
    ' · ',
    shorten(side.label.trim(), 1200),
    note && `: ${note}`,
  ];
}

function pointRow(layout: Layout, names: CopyNames, review: string, point: Point): ListItem {
  const { id = '', title, about, since } = point;
  // That a copy lacks an item of the review is news. That it lacks another's remark is not.
  const sides = point.sides.filter(({ absent }) => !absent || about === 'response' || about === 'choice');
  const { shown, left } = layout.first(sides, Math.max(layout.detail.majorRows, 2));
  return item(
    paragraph(
      dotted(titled(layout, point), ABOUT[about], openSince(since)),
      shown.map((side) => [
        { ...BREAK, data: { answer: { review, id, title, copies: side.copies } } },
        sideLine(layout, names, side),
      ]),
      left > 0 && [BREAK, `${figure(left)} more left out`],
    ),
  );
}

/** Undecided copies: their conflicts, then every other gap, then the differences that change nothing, folded. */
export function comparisonBlocks(layout: Layout, review: ReviewReport): BlockContent[] {
  const { conflicts, gaps, unanswered, rest } = sortPoints(review);
  const { folds, majorRows, minorRows } = layout.detail;
  const names = copyNamesOf(review.copies);
  const row = (point: Point): ListItem => pointRow(layout, names, review.id, point);
  const gapCount = gaps.length + unanswered.length;
  return blocks(
    layout.section('Conflicts', 'majorRows', conflicts, row),
    gapCount > 0 && heading(4, `${conflicts.length ? 'Other gaps' : 'Gaps'} (${figure(gapCount)})`),
    gaps.length > 0 && layout.rows(gaps, majorRows, row),
    unanswered.length > 0 && notAnswered(layout, unanswered, ({ copies }) => ` (${names.ofAll(copies)})`),
    folded(`Other differences (${rest.length})`, rest.length > 0 && layout.rows(rest, folds ? minorRows : 0, row)),
  );
}
