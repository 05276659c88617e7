import type { BlockContent } from 'mdast';
import type { CopyReport, ReviewReport } from '../report/schema.js';
import { figure, plural, shorten } from '../support/text.js';
import type { Rows } from './answer-rows.js';
import { comparisonBlocks } from './comparison-blocks.js';
import type { Layout } from './layout.js';
import type { Inline } from './nodes.js';
import {
  alert,
  blocks,
  code,
  codeBlock,
  command,
  dotted,
  folded,
  heading,
  joined,
  link,
  paragraph,
  sentences,
  strong,
} from './nodes.js';

/** Up to this many conflicts, the report suggests choosing on each. With more, it suggests letting all copies count. */
const FEW_CONFLICTS = 3;
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export function fileLink(layout: Layout, { paths: [path = ''], commit }: CopyReport): Inline {
  return link(layout.view.urlOf({ path, commit }), shorten(path, 300));
}

/** Who answered, and when. The path is spelt out where the name does not lead to the file or tell it from the others. */
function introduceCopy({ layout, names }: Rows, copy: CopyReport): Inline {
  const { letter, respondent = '', name = '', respondedAt, paths, commit, dropped, people } = copy;
  const url = names.isPerson(letter) ? layout.view.urlOf({ path: paths[0] ?? '', commit }) : undefined;
  const role = names.of(letter) !== respondent && shorten(respondent.slice(`${name}, `.length).trim(), 60);
  const day = respondedAt && `${Number(respondedAt.slice(8, 10))} ${MONTHS[Number(respondedAt.slice(5, 7)) - 1]}`;
  const twins = paths.length > 1 && !people && `same as ${plural(paths.length - 1, 'other file')}`;
  return joined([
    strong(link(url, names.list([letter]))),
    !people && role,
    !url && fileLink(layout, copy),
    day,
    twins,
    dropped && 'overwritten or removed here',
  ]);
}

/** The tally counts each option of a skipped pick as unanswered. Here that is one question. */
function tallyText({ tally = [], unansweredQuestions }: CopyReport): string {
  const counts = tally.map((each, n) =>
    unansweredQuestions && n === tally.length - 1 ? { ...each, count: unansweredQuestions } : each,
  );
  return counts.map(({ label, count }) => `${figure(count)} ${shorten(label.trim(), 60)}`).join(', ');
}

/** A copy, and the command that chooses it. */
function offerCopy(rows: Rows, copy: CopyReport): BlockContent[] {
  const { layout, names } = rows;
  const { choose } = layout.view;
  if (layout.detail.terse) {
    const path = shorten(copy.paths[0] ?? '', 60);
    return copy.choosable ? [paragraph(strong(names.of(copy.letter)), ` ${path} `, code(choose.command(copy)))] : [];
  }
  const named = introduceCopy(rows, copy);
  if (!copy.choosable) return [paragraph(named, ', still competes, but cannot be chosen: its content is gone.')];
  return blocks(
    paragraph(dotted(named, tallyText(copy))),
    command(choose.command(copy)),
    copy.restore && [
      paragraph('Another copy stays in its place, so choosing this one also needs its file restored and pushed:'),
      command(copy.restore),
    ],
  );
}

function offerCopies(rows: Rows): BlockContent[] {
  const { layout, review } = rows;
  // Replaced copies have no limit on their number. Those that stay are always on offer.
  const replaced = review.copies.filter((copy) => copy.dropped);
  const hidden = new Set(layout.detail.terse ? replaced.slice(20) : []);
  layout.isCut ||= layout.detail.terse;
  return review.copies.flatMap((copy) => (hidden.has(copy) ? [] : offerCopy(rows, copy)));
}

function explainLapse({ lapsed }: ReviewReport): Inline {
  if (!lapsed) return undefined;
  const who: Inline = lapsed.by ? code(lapsed.by) : 'a maintainer';
  const choice: Inline = [link(lapsed.url, 'The choice'), ' by ', who];
  const reasons: Record<typeof lapsed.why, Inline> = {
    'new-answers': [choice, ' has lapsed: different answers have arrived since.'],
    'chosen-copy-gone': [choice, ' has lapsed: a copy that it chose is no longer here.'],
    reopened: [who, ' ', link(lapsed.url, 'took back'), ' the earlier choice.'],
    edited: [link(lapsed.url, 'The latest receipt'), ' was edited or deleted, so no earlier choice counts.'],
  };
  return [' ', reasons[lapsed.why]];
}

function howToChoose({ view: { choose } }: Layout): string {
  return `A maintainer ${choose.verb} the command for the one that counts.`;
}

function afterChoosing({ view: { choose } }: Layout): Inline {
  return choose.afterwards && ['Then run ', code(choose.afterwards), '.'];
}

/** The commands that let all copies count. Where several reviews await a choice, they name this one. */
function offerAll({ layout, review }: Rows, lead: Inline, isOneOfSeveral: boolean): BlockContent[] {
  const { conflicts = [], differences, waitingFor } = review;
  const where = isOneOfSeveral ? ` in ${review.id}` : '';
  const all = `/rounds choose all${where}`;
  const maintainer = `${waitingFor ? 'once all have answered, ' : ''}a maintainer ${layout.view.choose.verb}`;
  const asked = new Set(differences.flatMap(({ about, id }) => (about === 'response' || about === 'choice' ? id : [])));
  const questions = conflicts.flatMap(({ number, id }) => number ?? (asked.has(id) ? id : []));
  const onQuestion = (question: string | number): string => `/rounds choose NAME${where} on ${question}: your reason`;
  const askedAgain = `${conflicts.length === 1 ? 'the conflict is' : 'the conflicts are'} asked again next round.`;
  const [first] = questions;
  if (first !== undefined && questions.length === conflicts.length && questions.length <= FEW_CONFLICTS)
    return [
      paragraph(lead, ` To say whose answer counts there, and count everyone on the rest, ${maintainer}:`),
      codeBlock(questions.map(onQuestion).join('\n')),
      paragraph(sentences(['With ', code(all), ' everyone counts, and ', askedAgain], afterChoosing(layout))),
    ];
  const after = sentences(
    conflicts.length > 0 && `With that, ${askedAgain}`,
    first !== undefined && ['To decide one now: ', code(onQuestion(first)), '.'],
    afterChoosing(layout),
  );
  return blocks(paragraph(lead, ` To count them all, ${maintainer}:`), command(all), after && paragraph(after));
}

/** What a maintainer needs in order to choose: the likeliest command, what the copies say, and each copy's own command. */
export function undecidedBlocks(rows: Rows, isOneOfSeveral: boolean): BlockContent[] {
  const { layout, review, names } = rows;
  const { copies, differences, conflicts = differences.filter(({ conflict }) => conflict), questionChoices } = review;
  const count = conflicts.length ? plural(conflicts.length, 'conflict') : 'no conflict';
  const fuller = copies.flatMap(({ letter, completes }) =>
    completes
      ? ` ${names.of(letter)} only completes ${names.ofAll(completes)}: choose the fuller copy, or remove the other file.`
      : [],
  );
  const lead: Inline = [
    `${copies.length === 2 ? 'Two' : figure(copies.length)} copies of the answers differ`,
    differences.length > 0 && `, with ${count}${questionChoices ? ' left' : ''}`,
    '.',
    fuller.slice(0, 3),
    explainLapse(review),
  ];
  const howTo = [howToChoose(layout), ' Dissent is asked again next round.'];
  if (review.allCode && !layout.detail.terse)
    return blocks(
      offerAll(rows, lead, isOneOfSeveral),
      comparisonBlocks(rows),
      heading(4, 'Or let one copy count'),
      paragraph(howTo),
      offerCopies(rows),
    );
  const remedy = copies.some(({ choosable }) => choosable)
    ? sentences(howTo, afterChoosing(layout))
    : 'None can be read any more, so commit the answers again and then choose them.';
  return blocks(paragraph(lead, ' ', remedy), offerCopies(rows), comparisonBlocks(rows));
}

/** Several copies compete, and no choice stands. */
export function lacksChoice({ copies, choice, allCount }: ReviewReport): boolean {
  return copies.length > 1 && !choice && !allCount;
}

export function hasCountingAnswers(review: ReviewReport): boolean {
  return review.copies.length === 1
    ? review.copies.some(({ choosable }) => choosable)
    : review.copies.length > 1 && !lacksChoice(review);
}

export function chosenBy({ choice }: ReviewReport): Inline {
  return choice && [', ', choice.by ? [link(choice.url, 'chosen'), ' by ', code(choice.by)] : 'chosen'];
}

/** The chosen copy in a sentence, with the way to bring it back if it is replaced. */
export function chosenCopyBlocks(rows: Rows): BlockContent[] {
  const { layout, review } = rows;
  if (review.allCount) {
    const why = review.choice ? chosenBy(review) : ', since they have no conflict';
    return blocks(paragraph('All copies count', why, '.'), layout.quoted(review.choice?.reason));
  }
  const chosen = review.copies.find((copy) => copy.chosen);
  if (!chosen) return [];
  const words = paragraph('Chosen copy: ', introduceCopy(rows, chosen), review.choice?.by && chosenBy(review), '.');
  const sentence = blocks(words, layout.quoted(review.choice?.reason));
  if (!chosen.dropped || review.copies.every((copy) => copy.dropped)) return sentence;
  const lead = 'The chosen copy is overwritten or removed, and another stays in its place.';
  const remedy = chosen.restore
    ? 'Restore it, then commit and push. Or choose another copy.'
    : 'Its content is gone: commit it again, or choose another copy.';
  return blocks(sentence, alert('CAUTION', `${lead} ${remedy}`), chosen.restore && command(chosen.restore));
}

/** A fold with the commands that change a choice. */
export function chooseAgainBlocks(rows: Rows): BlockContent[] {
  const { layout, review } = rows;
  const { copies, allCount, allCode } = review;
  if (layout.view.isForAuthor) return [];
  if (copies.length < 2 || !copies.some(({ chosen, choosable }) => choosable && (allCount || !chosen))) return [];
  const orAll = allCode && !allCount && ['With ', code(`/rounds choose all in ${review.id}`), ' all of them count.'];
  return folded(
    `Copies, and how to choose another (${copies.length})`,
    !review.newest && paragraph(`For round ${review.round}:`),
    lacksChoice(review)
      ? undecidedBlocks(rows, true)
      : [paragraph(sentences(howToChoose(layout), orAll, afterChoosing(layout))), ...offerCopies(rows)],
  );
}

function warnOfLoss({ layout, names }: Rows, copy: CopyReport): BlockContent[] {
  const whose = names.of(copy.letter);
  const warning = alert(
    'WARNING',
    ['This pull request overwrites or removes the answers of ', whose, ', ', fileLink(layout, copy), '. '],
    'Their dissent goes with them: after the merge, no next round asks it again. ',
    copy.keep ? 'To keep them, run this, then commit and push:' : 'To keep them, commit them under another name.',
  );
  return blocks(warning, copy.keep && command(copy.keep));
}

/** A warning for each replaced copy whose dissent the merge would lose. */
export function lostDissentBlocks(rows: Rows): BlockContent[] {
  const { layout, review } = rows;
  const dissenting = new Set(review.dissent.map(({ copy }) => copy));
  const leaving = review.copies.filter(({ letter, dropped }) => dropped && dissenting.has(letter));
  return layout.first(leaving, layout.detail.majorRows).shown.flatMap((copy) => warnOfLoss(rows, copy));
}
