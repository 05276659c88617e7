import type { BlockContent, ListItem } from 'mdast';
import { isGap, UNSET } from '../protocol/answers.js';
import type { CopyReport, DissentEntry, Entry, ReviewReport } from '../report/schema.js';
import { groupBy } from '../support/collections.js';
import { figure } from '../support/text.js';
import { iconOf, saidIn, titled } from './answer-rows.js';
import { fileLink } from './copy-blocks.js';
import type { CopyNames } from './copy-names.js';
import { copyNamesOf } from './copy-names.js';
import type { Layout } from './layout.js';
import { alert, command, dotted, folded, heading, item, paragraph } from './nodes.js';
import { withPictures } from './page/hints.js';

function needsToBeSeen({ kind, source }: DissentEntry): boolean {
  return source === 'added' || source === 'choice' || isGap(kind);
}

function dissentRow(layout: Layout, names: CopyNames, entry: DissentEntry): ListItem {
  const name = names.of(entry.copy);
  const said =
    entry.source === 'added'
      ? dotted(entry.verdict !== UNSET && entry.label, `raised by ${name}`)
      : [name, ': ', saidIn(entry)];
  const line = dotted(titled(layout, entry, entry.title), said);
  return item(paragraph(iconOf(entry), ' ', line), layout.quoted(entry.body, entry.note));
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
  const row = (entry: DissentEntry): ListItem =>
    withPictures(dissentRow(layout, names, entry), { review, id: entry.id, title: entry.title, copies: [entry.copy] });
  const unfolded = dissent.filter(needsToBeSeen);
  const rest = dissent.filter((entry) => !needsToBeSeen(entry));
  const dissenting = new Set(dissent.map(({ copy }) => copy));
  const leaving = copies.filter(({ letter, dropped }) => dropped && dissenting.has(letter));
  return [
    heading(4, `Dissent from the chosen copy (${figure(dissent.length)})`),
    ...(unfolded.length ? [layout.rows(unfolded, majorRows, row)] : []),
    ...(rest.length
      ? folded(unfolded.length ? 'Other dissent' : 'Dissenting answers', rest.length, [
          layout.rows(rest, minorRows, row),
        ])
      : []),
    ...layout.take(leaving, majorRows, (copy) => leavingBlocks(layout, names, copy)).nodes,
  ];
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
