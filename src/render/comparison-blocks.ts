import type { BlockContent, ListItem } from 'mdast';
import type { ReviewReport, SideReport } from '../report/schema.js';
import { figure, shorten } from '../support/text.js';
import { ICONS, titled } from './answer-rows.js';
import type { Comparison, Point } from './comparison.js';
import { comparisonOf } from './comparison.js';
import type { CopyNames } from './copy-names.js';
import { copyNamesOf } from './copy-names.js';
import type { Layout } from './layout.js';
import type { Inline } from './nodes.js';
import { dotted, folded, heading, inline, item, link, paragraph, separator, strong } from './nodes.js';
import { sideBreak } from './page/hints.js';

const ABOUT: Partial<Record<Point['about'], string>> = {
  added: 'added item',
  comment: 'on a diagram',
  proposal: 'on a diagram',
};
const LINE_BREAK: Inline = { type: 'break' };

/** A note stays on its writer's line, and only names are bold, so no part of it can pass for another line. */
function noteText(layout: Layout, { body, note }: SideReport): string {
  const texts = [body, note].flatMap((text) => text?.trim() || []);
  const { noteLength } = layout.detail;
  layout.isCut ||= texts.some((text) => text.length > noteLength);
  return texts.map((text) => shorten(text, noteLength).replace(/[\r\n]+/g, ' ↵ ')).join(' ↵ ');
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
  const shown = sides.slice(0, Math.max(layout.detail.majorRows, 2));
  const left = sides.length - shown.length;
  layout.isCut ||= left > 0;
  return item(
    paragraph(
      dotted(titled(layout, point, title), ABOUT[about], since !== undefined && `open since round ${since}`),
      shown.map((side) => [sideBreak({ review, id, title, copies: side.copies }), sideLine(layout, names, side)]),
      left > 0 && [LINE_BREAK, `${figure(left)} more left out`],
    ),
  );
}

function unansweredBlocks(layout: Layout, names: CopyNames, { unanswered }: Comparison): BlockContent[] {
  if (unanswered.length === 0) return [];
  const { nodes, left } = layout.take(unanswered, layout.detail.majorRows, (gap) =>
    inline(
      separator(gap === unanswered[0] ? ' ' : ' · '),
      link(layout.view.urlOf(gap), shorten(gap.title.trim(), 600) || '(untitled)'),
      ` (${names.ofAll(gap.copies)})`,
    ),
  );
  const more = left > 0 && `${nodes.length ? ', and' : ''} ${figure(left)} left out`;
  return [paragraph(ICONS.unset, ' Not answered:', nodes, more)];
}

/** Undecided copies: their conflicts, then every other gap, then the differences that change nothing, folded. */
export function comparisonBlocks(layout: Layout, review: ReviewReport): BlockContent[] {
  const comparison = comparisonOf(review);
  const { conflicts, gaps, unanswered, rest } = comparison;
  const { settled, majorRows, minorRows } = layout.detail;
  const names = copyNamesOf(review.copies);
  const row = (point: Point): ListItem => pointRow(layout, names, review.id, point);
  const gapCount = gaps.length + unanswered.length;
  return [
    ...layout.section('Conflicts', 'majorRows', conflicts, row),
    ...(gapCount ? [heading(4, `${conflicts.length ? 'Other gaps' : 'Gaps'} (${figure(gapCount)})`)] : []),
    ...(gaps.length ? [layout.rows(gaps, majorRows, row)] : []),
    ...unansweredBlocks(layout, names, comparison),
    ...(rest.length ? folded('Other differences', rest.length, [layout.rows(rest, settled ? minorRows : 0, row)]) : []),
  ];
}
