import type { BlockContent } from 'mdast';
import type { CopyReport, DifferenceReport, ReviewReport } from '../gate/report-schema.js';
import { figure, plural, shorten } from '../support/text.js';
import { ICONS, lettersOf } from './answer-rows.js';
import type { Layout } from './layout.js';
import { alert, code, command, folded, type Inline, item, link, paragraph, strong } from './nodes.js';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

const ABOUT: Partial<Record<DifferenceReport['about'], string>> = {
  added: 'added item',
  request: 'request',
  comment: 'comment on a diagram',
  proposal: 'proposal on a diagram',
};

export function fileLink(layout: Layout, { paths: [path = ''], commit }: CopyReport): Inline {
  return link(layout.view.urlOf({ path, commit }), shorten(path, 300));
}

function copyDetails({ respondent, respondedAt, paths, dropped }: CopyReport): string {
  const day = respondedAt && `${Number(respondedAt.slice(8, 10))} ${MONTHS[Number(respondedAt.slice(5, 7)) - 1]}`;
  const twins = paths.length > 1 && `same as ${plural(paths.length - 1, 'other file')}`;
  const parts = [respondent, day, twins, dropped && 'overwritten or removed here'].filter(Boolean);
  return parts.length ? ` (${parts.join(', ')})` : '';
}

function offer(layout: Layout, copy: CopyReport): BlockContent[] {
  const { choose } = layout.view;
  if (layout.detail.terse)
    return copy.choosable
      ? [paragraph(strong(copy.letter), ' ', shorten(copy.paths[0] ?? '', 60), ' ', code(choose.command(copy)))]
      : [];
  const named: Inline = [strong(copy.letter), ', ', fileLink(layout, copy), copyDetails(copy)];
  if (!copy.choosable) return [paragraph(named, ', still competes, but cannot be chosen: its content is gone.')];
  const restoring = copy.restore
    ? [
        paragraph(
          'Another copy stays in its place, so choosing ',
          strong(copy.letter),
          ' also needs its file restored and pushed:',
        ),
        command(copy.restore),
      ]
    : [];
  return [paragraph('To choose ', named, `, ${choose.verb}:`), command(choose.command(copy)), ...restoring];
}

function offers(layout: Layout, copies: CopyReport[]): BlockContent[] {
  // Replaced copies have no limit on their number. Those that stay are always on offer.
  const replaced = copies.filter((copy) => copy.dropped);
  const hidden = new Set(layout.detail.terse ? replaced.slice(20) : []);
  layout.isCut ||= layout.detail.terse;
  return copies.flatMap((copy) => (hidden.has(copy) ? [] : offer(layout, copy)));
}

function differences(layout: Layout, review: ReviewReport, most: number): BlockContent[] {
  const { nodes, left } = layout.take(review.differences, most, ({ title, about, sides }): BlockContent[] => [
    paragraph(strong(shorten(title, 600) || '(untitled)'), ABOUT[about] && ` · ${ABOUT[about]}`),
    layout.rows(sides, Math.max(most, 2), ({ copies, kind, label, body, note }) =>
      item(
        paragraph(strong(lettersOf(copies)), ' ', kind && [ICONS[kind], ' '], shorten(label, 1200)),
        layout.quoted(body, note),
      ),
    ),
  ]);
  return left
    ? [...nodes, paragraph(`${plural(left, nodes.length ? 'more difference' : 'difference')} left out.`)]
    : nodes;
}

function lapseOf({ lapsed }: ReviewReport): Inline {
  if (!lapsed) return undefined;
  const who: Inline = lapsed.by ? code(lapsed.by) : 'a maintainer';
  const choice: Inline = [link(lapsed.url, 'The choice'), ' by ', who];
  const reasons: Record<typeof lapsed.why, Inline> = {
    'new-answers': [choice, ' has lapsed: different answers have arrived since.'],
    'chosen-copy-gone': [choice, ' has lapsed: the chosen copy is no longer here.'],
    reopened: [who, ' ', link(lapsed.url, 'took back'), ' the earlier choice.'],
    edited: [link(lapsed.url, 'The latest receipt'), ' was edited or deleted, so no earlier choice counts.'],
  };
  return [' ', reasons[lapsed.why]];
}

/** What a maintainer needs in order to choose: the differences, then a command for each copy. */
export function undecidedBlocks(layout: Layout, review: ReviewReport): BlockContent[] {
  const { copies } = review;
  const places = review.differences.length ? ` in ${plural(review.differences.length, 'place')}` : '';
  const fuller = copies.flatMap(({ letter, completes }) =>
    completes
      ? [` ${letter} only completes ${lettersOf(completes)}: choose ${letter}, or remove the less complete file.`]
      : [],
  );
  const remedy = copies.some(({ choosable }) => choosable)
    ? 'choose the one that counts.'
    : 'none can be read any more, so commit the answers again and then choose them.';
  const lead = `${copies.length === 2 ? 'Two' : figure(copies.length)} copies of the answers differ${places}. They are never merged: ${remedy}`;
  return [
    alert('CAUTION', lead, fuller.slice(0, 3), lapseOf(review)),
    ...differences(layout, review, layout.detail.majorRows),
    ...offers(layout, copies),
  ];
}

export function chosenBy({ choice }: ReviewReport): Inline {
  return choice && [', ', choice.by ? [link(choice.url, 'chosen'), ' by ', code(choice.by)] : 'chosen'];
}

/** The chosen copy in a sentence, with the way to bring it back if it is replaced. */
export function chosenCopyBlocks(layout: Layout, review: ReviewReport): BlockContent[] {
  const chosen = review.copies.find((copy) => copy.chosen);
  if (!chosen) return [];
  const words = paragraph('Chosen copy: ', fileLink(layout, chosen), copyDetails(chosen), chosenBy(review), '.');
  const reason = layout.quoted(review.choice?.reason);
  const sentence = reason ? [words, reason] : [words];
  if (!chosen.dropped || review.copies.every((copy) => copy.dropped)) return sentence;
  const lead = 'The chosen copy is overwritten or removed, and another stays in its place.';
  const remedy = chosen.restore
    ? 'Restore it, then commit and push. Or choose another copy.'
    : 'Its content is gone: commit it again, or choose another copy.';
  return [...sentence, alert('CAUTION', `${lead} ${remedy}`), ...(chosen.restore ? [command(chosen.restore)] : [])];
}

/** The codes stay on offer after a choice, so that it can be changed. */
export function otherChoices(layout: Layout, review: ReviewReport): BlockContent[] {
  const others = review.copies.filter(({ chosen }) => !chosen);
  if (review.copies.length < 2 || !others.some(({ choosable }) => choosable)) return [];
  const round = review.newest ? [] : [paragraph(`For round ${review.round}:`)];
  return folded('Copies, and how to choose another', review.copies.length, [
    ...round,
    ...differences(layout, review, layout.detail.minorRows),
    ...offers(layout, review.copies),
  ]);
}
