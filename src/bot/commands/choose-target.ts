import type { BlockContent } from 'mdast';
import { fileLink } from '../../render/copy-blocks.js';
import { copyNamesOf } from '../../render/copy-names.js';
import type { Layout } from '../../render/layout.js';
import { code, command, type Inline, joined, paragraph, strong } from '../../render/nodes.js';
import type { CopyReport, Report, ReviewReport } from '../../report/schema.js';
import { ALL } from '../../rounds/competing-copies.js';
import { nameKey } from '../../rounds/copies.js';
import { sha256 } from '../../support/canonical.js';
import { shorten } from '../../support/text.js';
import type { ChooseLine } from './choose-lines.js';
import type { CommandContext, CommandResult } from './command.js';

// Which copy of which review a line of `/rounds choose` means.

export interface Target {
  line: ChooseLine;
  review: ReviewReport;
  /** Missing for all copies. */
  copy?: CopyReport;
}

export type NoTarget = Exclude<CommandResult, { blocks: unknown }>;

const MOST_HINTS = 20;
const NOT_CHOOSABLE: NoTarget = {
  refusal: 'That copy cannot be chosen now. The report says why, and what can be done.',
};

export function reviewsOnOffer({ reviews }: Report): ReviewReport[] {
  return reviews.filter(({ copies }) => copies.length > 1);
}

/** Stands for a review's copies and their names. A name is no part of a code, and can change without it. */
export function offerKey({ copies }: ReviewReport): string {
  const shown = copies.map(({ code, letter, name, respondent, people }) => [code, letter, name, respondent, people]);
  return sha256(JSON.stringify(shown)).slice(0, 16);
}

/** The rest of the line, so that only its first word has to be put right. */
function restOf({ questions }: ChooseLine): string {
  return questions ? ` on ${shorten(questions.join(', '), 200)}: your reason` : '';
}

function codeHints(layout: Layout, line: ChooseLine, copies: readonly CopyReport[]): BlockContent[] {
  return copies
    .filter(({ choosable }) => choosable)
    .slice(0, MOST_HINTS)
    .flatMap((copy) => [
      paragraph(
        'For ',
        strong(copy.letter),
        ', ',
        copy.respondent && [shorten(copy.respondent, 100), ', '],
        fileLink(layout, copy),
        ':',
      ),
      command(`/rounds choose ${copy.code}${restOf(line)}`),
    ]);
}

function refuseWithCodes(why: Inline, line: ChooseLine, reviews: readonly ReviewReport[], layout: Layout): NoTarget {
  const forAll = reviews
    .filter(({ allCode }) => allCode && !line.questions)
    .slice(0, MOST_HINTS)
    .flatMap(({ title, allCode }) => [
      paragraph('For all copies of ', strong(title.trim()), ':'),
      command(`/rounds choose ${allCode}`),
    ]);
  const copies = reviews.flatMap((review) => review.copies);
  return { refusal: [why, ' Post a new comment:'], hints: [...forAll, ...codeHints(layout, line, copies)] };
}

function findByCode(
  line: ChooseLine,
  reviews: readonly ReviewReport[],
  { conversation }: CommandContext,
): Target | NoTarget {
  const review = reviews.find(
    ({ copies, allCode }) => allCode === line.who || copies.some((copy) => copy.code === line.who),
  );
  const copy = review?.copies.find((each) => each.code === line.who);
  if (review && copy?.choosable !== false) return { line, review, copy };
  if (conversation.otherSetUps.codes.has(line.who)) return 'for-another-set-up';
  if (review) return NOT_CHOOSABLE;
  const cause =
    ' is not on offer: it is mistyped, or the copies have changed since. Read the report again, and use a code from it.';
  return { refusal: ['The code ', code(line.who), cause] };
}

/** Without `in`, it is the only review that waits for a choice, or else the only newest one. */
function findReview(line: ChooseLine, reviews: readonly ReviewReport[], layout: Layout): ReviewReport | NoTarget {
  const waiting = reviews.filter(({ choice, allCount }) => !choice && !allCount);
  const named = reviews.filter(({ id }) => id === line.review?.toLowerCase());
  const likeliest = [waiting, reviews.filter(({ newest }) => newest), reviews].find((some) => some.length > 0) ?? [];
  const [review, another] = line.review === undefined ? likeliest : named;
  if (review && !another) return review;
  const ids = joined(reviews.slice(0, MOST_HINTS).map(({ id }) => code(id)));
  const cause = review
    ? 'Several reviews have differing copies.'
    : ['No review ', code(shorten(line.review ?? '', 80)), ' has differing copies here.'];
  return refuseWithCodes(
    [cause, ' After the name, write ', code('in'), ' and one of ', ids, '. Or use a code.'],
    line,
    reviews,
    layout,
  );
}

/** Whether the words are its letter, or start with its file. Those choose nothing, but no name may capture them. */
function pointsAt(typed: string, { letter, paths }: CopyReport): boolean {
  const spellings = paths.flatMap((path) => [path, path.slice(path.lastIndexOf('/') + 1)]);
  const [word = ''] = typed.split(' ');
  return letter === word.toUpperCase() || spellings.some((name) => typed.replace(/^\.\//, '').startsWith(name));
}

function findByName(line: ChooseLine, review: ReviewReport, layout: Layout): Target | NoTarget {
  const { copies } = review;
  const [typed, shown] = [nameKey(line.who), copyNamesOf(copies)];
  if (typed === ALL) return { line, review };
  const isCalled = ({ letter, name, respondent, people = [] }: CopyReport): boolean =>
    [shown.of(letter), name, respondent, ...people].some((each) => each && withoutStop(nameKey(each)) === typed);
  const [called, pointedAt] = [copies.filter(isCalled), copies.filter((copy) => pointsAt(line.who, copy))];
  const meant = [...new Set([...called, ...pointedAt])];
  const [copy] = called;
  if (copy?.choosable && meant.length === 1) return { line, review, copy };
  if (copy && meant.length === 1) return NOT_CHOOSABLE;
  const name = code(shorten(line.who, 80));
  if (meant.length > 0) {
    const why = copy
      ? [name, ' fits more than one copy, so use a code.']
      : "A choice takes the copy's name or code, not its letter or file.";
    return { refusal: [why, ' Post a new comment:'], hints: codeHints(layout, line, meant) };
  }
  const unknown = line.who && ['No copy is called ', name, '. '];
  return refuseWithCodes(
    [
      unknown,
      'A choice takes a name as the report shows it, ',
      code(ALL),
      ' or a code, and a reason needs a colon before it.',
    ],
    line,
    [review],
    layout,
  );
}

/** A command loses its closing punctuation, so a name such as "Sam B." does too. */
function withoutStop(name: string): string {
  return name.replace(/[.!]$/, '');
}

export function findTarget(line: ChooseLine, context: CommandContext): Target | NoTarget {
  const { report, conversation, layout, offersSeen } = context;
  const { codes, offersChoice } = conversation.otherSetUps;
  const reviews = reviewsOnOffer(report);
  if (!reviews.some(({ copies }) => copies.some(({ choosable }) => choosable))) {
    if (line.isCode ? codes.has(line.who) : offersChoice) return 'for-another-set-up';
    return { refusal: 'There is nothing to choose here now. The report says if anything else is needed.' };
  }
  if (line.isCode) return findByCode(line, reviews, context);
  if (offersChoice)
    return refuseWithCodes('Another set-up offers a choice here too, so only a code will do.', line, reviews, layout);
  const review = findReview(line, reviews, layout);
  if (typeof review === 'string' || 'refusal' in review) return review;
  const target = findByName(line, review, layout);
  if (typeof target === 'string' || 'refusal' in target) return target;
  if (line.hasOtherWords)
    return {
      refusal: 'It has more words on a later line. If they are your reason, post it again with a colon before them.',
    };
  if (offersSeen.includes(offerKey(review))) return target;
  const stale =
    'The report did not show the copies as they are now when it was posted. Read the report again, then post it once more, or use a code.';
  return refuseWithCodes(stale, line, [review], layout);
}
