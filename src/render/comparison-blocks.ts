import type { BlockContent } from 'mdast';
import { REQUEST_LABELS } from '../protocol/answers.js';
import type { DifferenceReport, Gap, Overruled, ReviewReport, SideReport } from '../report/schema.js';
import { asQuestion, type Subject } from '../report/subjects.js';
import { worstFirst } from '../rounds/combine.js';
import { groupBy, indexById, memoiseWeakly, uniqueBy } from '../support/collections.js';
import { figure, normalise, sameText } from '../support/text.js';
import type { Row, Rows } from './answer-rows.js';
import { openSince } from './answer-words.js';
import { blocks, dotted, heading, item, paragraph } from './nodes.js';

/** An item, a section or a mark, with what each copy says of it. */
interface Point extends Subject {
  sides: SideReport[];
  since?: number;
}

/** What undecided copies say, sorted by how much it matters to the one who chooses. Each note is in one point only. */
interface Comparison {
  conflicts: Point[];
  /** The other gaps and overruled recommendations, the worst first. */
  gaps: Point[];
  /** Items and sections that some copies leave unanswered, without a word on them. */
  unanswered: Gap[];
  rest: Point[];
}

/** A pick has no standing, so an overruled recommendation comes last. */
function worstPointFirst(a: Point, b: Point): number {
  const worst = ({ sides }: Point): SideReport['kind'] => sides.map(({ kind }) => kind).sort(worstFirst)[0];
  return worstFirst(worst(a), worst(b));
}

function keyOf(about: Subject['source'], { id, title }: { id: string; title: string }): string {
  return `${about} ${about === 'added' ? normalise(title) : id}`;
}

const sidesByLetter = memoiseWeakly(
  (sides: SideReport[]) => new Map(sides.flatMap((side) => side.copies.map((letter) => [letter, side] as const))),
);

/** Whether the difference already shows all that the gap says. A gap has no note where the copies' notes differ. */
function covers({ sides }: DifferenceReport, { copies = [], kind, note, body }: Gap): boolean {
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

function pointOfDifference(difference: DifferenceReport): Point {
  return { ...difference, source: difference.about };
}

function pointOfGap(gap: Gap): Point {
  const { source, copies = [], kind, label, note, body } = gap;
  const said = source === 'added' && kind === 'unset' ? 'raised this' : label;
  return { ...gap, sides: [{ copies, kind, label: said, note, body }] };
}

function pointOfOverruled(pick: Overruled): Point {
  const side = { copies: pick.copies ?? [], label: `${pick.picked}, against the recommendation`, note: null };
  return { ...pick, source: 'choice', id: pick.sectionId, sides: [side] };
}

/** The differences to show unfolded: conflicts, their reasons, overruled recommendations, and those on these gaps. */
function findImportant({ review, position }: Rows, gaps: readonly Gap[]): Set<DifferenceReport> {
  const { differences, overruled } = review;
  const overruledIds = new Set(overruled.map(({ sectionId }) => sectionId));
  const withGap = new Set(gaps.map((gap) => keyOf(gap.source, gap)));
  const questionOf = (difference: DifferenceReport): string => position(pointOfDifference(difference)).question;
  const inConflict = new Set(differences.filter(({ conflict }) => conflict).map(questionOf));
  const isImportant = (difference: DifferenceReport): boolean => {
    const { about, id, conflict, sides } = difference;
    if (conflict || withGap.has(keyOf(about, difference))) return true;
    if (about === 'choice') return overruledIds.has(id);
    // The reason for a pick is a note on its option.
    return about === 'response' && inConflict.has(questionOf(difference)) && sides.some(({ note }) => note);
  };
  return new Set(differences.filter(isImportant));
}

function sortPoints(rows: Rows): Comparison {
  const { review } = rows;
  const { differences, overruled, copies, allCode } = review;
  const byKey = groupBy(differences, (difference) => keyOf(difference.about, difference));
  const requests = requestsByItem(review);
  const findCovering = (gap: Gap): DifferenceReport | undefined =>
    byKey.get(keyOf(gap.source, gap))?.find((difference) => covers(difference, gap));
  const isBare = (gap: Gap): boolean =>
    gap.kind === 'unset' &&
    gap.source !== 'added' &&
    !gap.note &&
    !requests.has(gap.id) &&
    !findCovering(gap)?.sides.some(({ kind, note }) => kind === 'unset' && note);
  // Where all copies can count, one person's silence is no gap if another has answered.
  const gaps = review.gaps.filter((gap) => !(allCode && isBare(gap) && gap.copies?.length !== copies.length));
  const important = findImportant(
    rows,
    gaps.filter((gap) => !isBare(gap)),
  );
  const uncovered = gaps.filter((gap) => {
    const difference = findCovering(gap);
    return !difference || !important.has(difference);
  });

  const openBefore = indexById(gaps.filter(({ since }) => since));
  const shownItems = new Set<string>();
  // Only an item's first point gets its requests, and the round since which it is open.
  const complete = (point: Point): Point => {
    const { source, id, sides } = point;
    if (source !== 'response' || shownItems.has(id)) return point;
    shownItems.add(id);
    return { ...point, since: openBefore.get(id)?.since, sides: [...sides, ...(requests.get(id) ?? [])] };
  };
  const conflicts = differences
    .filter(({ conflict }) => conflict)
    .map(pointOfDifference)
    .map(complete);
  const otherGaps = [
    ...[...important].filter(({ conflict }) => !conflict).map(pointOfDifference),
    ...uncovered.filter((gap) => !isBare(gap)).map(pointOfGap),
    ...overruled.filter(({ sectionId }) => !byKey.has(`choice ${sectionId}`)).map(pointOfOverruled),
  ].map(complete);
  const bare = uniqueBy(uncovered.filter(isBare), (gap) =>
    gap.choice ? `${gap.choice.sectionId} ${gap.copies}` : gap,
  );
  const isShown = (difference: DifferenceReport): boolean =>
    important.has(difference) || (difference.about === 'request' && shownItems.has(difference.id));
  return {
    conflicts: conflicts.sort(worstPointFirst),
    gaps: otherGaps.sort(worstPointFirst),
    unanswered: bare.map(asQuestion),
    rest: differences.filter((difference) => !isShown(difference)).map(pointOfDifference),
  };
}

const ABOUT: Partial<Record<Subject['source'], string>> = {
  added: 'added item',
  comment: 'on a diagram',
  proposal: 'on a diagram',
};

function pointRow(rows: Rows, point: Point): Row {
  const { source, since } = point;
  // It matters that a copy lacks a question of the review, but not that it lacks another reviewer's remark.
  const given = point.sides.filter(({ absent }) => !absent || source === 'response' || source === 'choice');
  const isSilent = ({ kind = 'unset', note }: SideReport): boolean =>
    source === 'response' && kind === 'unset' && !note;
  const spoken = given.filter((side) => !isSilent(side));
  const sides = rows.review.allCode && spoken.length ? spoken : given;
  return {
    subject: point,
    build: (title) =>
      item(paragraph(dotted(title || 'Also', ABOUT[source], openSince(since)), rows.sides(point, sides))),
  };
}

/** Undecided copies: their conflicts, then every other gap, then the differences that change nothing, folded. */
export function comparisonBlocks(rows: Rows): BlockContent[] {
  const { layout, names } = rows;
  const { folds, majorRows, minorRows } = layout.detail;
  const points = sortPoints(rows);
  const toRow = (point: Point): Row => pointRow(rows, point);
  const choices = rows.questionChoices();
  const [conflictRows, gapRows] = [points.conflicts.map(toRow), points.gaps.map(toRow)];
  const isChosen = rows.sameQuestionAs(choices);
  const [conflicts, chosen, gaps] = rows.arrange(
    conflictRows.filter((row) => !isChosen(row)),
    [...conflictRows.filter(isChosen), ...gapRows.filter(isChosen), ...choices],
    gapRows.filter((row) => !isChosen(row)),
  );
  const hasRow = rows.sameQuestionAs([...conflictRows, ...gapRows, ...choices]);
  const unanswered = points.unanswered.filter((subject) => !hasRow({ subject }));
  const gapCount = gaps.length + unanswered.length;
  return blocks(
    layout.section('Conflicts', 'majorRows', conflicts, rows.group),
    gapCount > 0 && heading(4, `${conflicts.length ? 'Other gaps' : 'Gaps'} (${figure(gapCount)})`),
    gaps.length > 0 && layout.rows(gaps, majorRows, rows.group),
    unanswered.length > 0 && rows.notAnswered(unanswered, ({ copies = [] }) => ` (${names.ofAll(copies)})`),
    layout.section('Chosen by a maintainer', 'majorRows', chosen, rows.group),
    layout.foldedSection('Other differences', folds ? minorRows : 0, points.rest.map(toRow), rows.alone),
  );
}
