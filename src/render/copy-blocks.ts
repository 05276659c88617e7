import type { BlockContent, ListItem } from 'mdast';
import { isGap, UNSET } from '../protocol/answers.js';
import type { CopyReport, DissentEntry, Entry, ReviewReport } from '../report/schema.js';
import { groupBy } from '../support/collections.js';
import { figure, plural, shorten } from '../support/text.js';
import { answerIcon, titled, verdictText } from './answer-rows.js';
import { comparisonBlocks } from './comparison-blocks.js';
import { type CopyNames, copyNamesOf } from './copy-names.js';
import type { Layout } from './layout.js';
import type { Inline } from './nodes.js';
import {
  alert,
  blocks,
  code,
  command,
  dotted,
  folded,
  heading,
  item,
  joined,
  link,
  paragraph,
  strong,
} from './nodes.js';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export function fileLink(layout: Layout, { paths: [path = ''], commit }: CopyReport): Inline {
  return link(layout.view.urlOf({ path, commit }), shorten(path, 300));
}

/** Who answered, and when. The path is spelt out where the name does not lead to the file or tell it from the others. */
function introduction(layout: Layout, names: CopyNames, copy: CopyReport): Inline {
  const { letter, respondent = '', name = '', respondedAt, paths, commit, dropped } = copy;
  const url = names.isPerson(letter) ? layout.view.urlOf({ path: paths[0] ?? '', commit }) : undefined;
  const role = names.of(letter) !== respondent && shorten(respondent.slice(`${name}, `.length).trim(), 60);
  const day = respondedAt && `${Number(respondedAt.slice(8, 10))} ${MONTHS[Number(respondedAt.slice(5, 7)) - 1]}`;
  const twins = paths.length > 1 && `same as ${plural(paths.length - 1, 'other file')}`;
  const parts = [
    strong(link(url, names.of(letter))),
    role,
    !url && fileLink(layout, copy),
    day,
    twins,
    dropped && 'overwritten or removed here',
  ];
  return joined(parts.filter(Boolean));
}

function tallyText({ tally = [] }: CopyReport): string {
  return tally.map(({ label, count }) => `${figure(count)} ${shorten(label.trim(), 60)}`).join(', ');
}

function offer(layout: Layout, names: CopyNames, copy: CopyReport): BlockContent[] {
  const { choose } = layout.view;
  if (layout.detail.terse) {
    const path = shorten(copy.paths[0] ?? '', 60);
    return copy.choosable ? [paragraph(strong(names.of(copy.letter)), ` ${path} `, code(choose.command(copy)))] : [];
  }
  const named = introduction(layout, names, copy);
  if (!copy.choosable) return [paragraph(named, ', still competes, but cannot be chosen: its content is gone.')];
  const restoring = copy.restore
    ? [
        paragraph('Another copy stays in its place, so choosing this one also needs its file restored and pushed:'),
        command(copy.restore),
      ]
    : [];
  return [paragraph(dotted(named, tallyText(copy))), command(choose.command(copy)), ...restoring];
}

function offers(layout: Layout, copies: CopyReport[]): BlockContent[] {
  // Replaced copies have no limit on their number. Those that stay are always on offer.
  const replaced = copies.filter((copy) => copy.dropped);
  const hidden = new Set(layout.detail.terse ? replaced.slice(20) : []);
  layout.isCut ||= layout.detail.terse;
  const names = copyNamesOf(copies);
  return copies.flatMap((copy) => (hidden.has(copy) ? [] : offer(layout, names, copy)));
}

function explainLapse({ lapsed }: ReviewReport): Inline {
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

function howToChoose({ view: { choose } }: Layout): Inline {
  return [
    `A maintainer ${choose.verb} the command for the one that counts.`,
    choose.afterwards && [' Then run ', code(choose.afterwards), '.'],
  ];
}

/** What a maintainer needs in order to choose: each copy with its command, then what they say. */
export function undecidedBlocks(layout: Layout, review: ReviewReport): BlockContent[] {
  const { copies, differences } = review;
  const names = copyNamesOf(copies);
  const conflicts = differences.filter(({ conflict }) => conflict).length;
  const extent = differences.length > 0 && `, with ${conflicts ? plural(conflicts, 'conflict') : 'no conflict'}`;
  const fuller = copies.flatMap(({ letter, completes }) =>
    completes
      ? ` ${names.of(letter)} only completes ${names.ofAll(completes)}: choose the fuller copy, or remove the other file.`
      : [],
  );
  const remedy = copies.some(({ choosable }) => choosable)
    ? [howToChoose(layout), ' Dissent is asked again next round.']
    : 'None can be read any more, so commit the answers again and then choose them.';
  const lead = `${copies.length === 2 ? 'Two' : figure(copies.length)} copies of the answers differ`;
  return [
    paragraph(lead, extent, '. ', remedy, fuller.slice(0, 3), explainLapse(review)),
    ...offers(layout, copies),
    ...comparisonBlocks(layout, review),
  ];
}

/** Several copies compete, and no choice stands. */
export function lacksChoice({ copies, choice }: ReviewReport): boolean {
  return copies.length > 1 && !choice;
}

export function chosenBy({ choice }: ReviewReport): Inline {
  return choice && [', ', choice.by ? [link(choice.url, 'chosen'), ' by ', code(choice.by)] : 'chosen'];
}

/** The chosen copy in a sentence, with the way to bring it back if it is replaced. */
export function chosenCopyBlocks(layout: Layout, review: ReviewReport): BlockContent[] {
  const chosen = review.copies.find((copy) => copy.chosen);
  if (!chosen) return [];
  const words = paragraph(
    'Chosen copy: ',
    introduction(layout, copyNamesOf(review.copies), chosen),
    review.choice?.by && chosenBy(review),
    '.',
  );
  const sentence = blocks(words, layout.quoted(review.choice?.reason));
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
  return folded(
    `Copies, and how to choose another (${review.copies.length})`,
    !review.newest && paragraph(`For round ${review.round}:`),
    lacksChoice(review)
      ? undecidedBlocks(layout, review)
      : [paragraph(howToChoose(layout)), ...offers(layout, review.copies)],
  );
}

function needsToBeSeen({ kind, source }: DissentEntry): boolean {
  return source === 'added' || source === 'choice' || isGap(kind);
}

function dissentRow(layout: Layout, names: CopyNames, review: string, entry: DissentEntry): ListItem {
  const name = names.of(entry.copy);
  const said =
    entry.source === 'added'
      ? dotted(entry.verdict !== UNSET && entry.label, `raised by ${name}`)
      : [name, ': ', verdictText(entry)];
  const line = dotted(titled(layout, entry), said);
  const row = item(paragraph(answerIcon(entry), ' ', line), layout.quoted(entry.body, entry.note));
  return { ...row, data: { answer: { review, id: entry.id, title: entry.title, copies: [entry.copy] } } };
}

function leavingBlocks(layout: Layout, names: CopyNames, copy: CopyReport): BlockContent[] {
  const whose = names.of(copy.letter);
  const warning = alert(
    'WARNING',
    ['This pull request overwrites or removes the answers of ', whose, ', ', fileLink(layout, copy), '. '],
    'Their dissent goes with them: after the merge, no next round asks it again. ',
    copy.keep ? 'To keep them, run this, then commit and push:' : 'To keep them, commit them under another name.',
  );
  return copy.keep ? [warning, command(copy.keep)] : [warning];
}

/** What the copies that were not chosen say. Their gaps, picks and added items are never folded. */
export function dissentBlocks(layout: Layout, { id: review, dissent, copies }: ReviewReport): BlockContent[] {
  if (dissent.length === 0) return [];
  const { majorRows, minorRows } = layout.detail;
  const names = copyNamesOf(copies);
  const row = (entry: DissentEntry): ListItem => dissentRow(layout, names, review, entry);
  const unfolded = dissent.filter(needsToBeSeen);
  const rest = dissent.filter((entry) => !needsToBeSeen(entry));
  const dissenting = new Set(dissent.map(({ copy }) => copy));
  const leaving = copies.filter(({ letter, dropped }) => dropped && dissenting.has(letter));
  const label = `${unfolded.length ? 'Other dissent' : 'Dissenting answers'} (${rest.length})`;
  return blocks(
    heading(4, `Dissent from the chosen copy (${figure(dissent.length)})`),
    unfolded.length > 0 && layout.rows(unfolded, majorRows, row),
    folded(label, rest.length > 0 && layout.rows(rest, minorRows, row)),
    layout.first(leaving, majorRows).shown.flatMap((copy) => leavingBlocks(layout, names, copy)),
  );
}

/** The chosen copy's settled answers, each saying who dissents from it. */
export function settledWithDissent({ settled, dissent, copies }: ReviewReport): Entry[] {
  if (dissent.length === 0) return settled;
  const names = copyNamesOf(copies);
  const byAnswer = groupBy(dissent, ({ source, id }) => `${source} ${id}`);
  return settled.map((entry) => {
    const letters = new Set(byAnswer.get(`${entry.source} ${entry.id}`)?.map(({ copy }) => copy));
    return letters.size ? { ...entry, label: `${entry.label}, with dissent from ${names.ofAll([...letters])}` } : entry;
  });
}
