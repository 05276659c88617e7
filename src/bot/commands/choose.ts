import { fileLink } from '../../render/copy-blocks.js';
import type { Layout } from '../../render/layout.js';
import { code, command, paragraph, strong } from '../../render/nodes.js';
import type { CopyReport, Report, ReviewReport } from '../../report/schema.js';
import {
  type CommandContext,
  type CommandResult,
  type CommandRow,
  quotedReason,
  reasonIn,
  splitCode,
} from './command.js';

interface Choose {
  /** The first word, which should be a copy's code. */
  given: string;
  firstLine: string;
  reason: string;
}

interface Offer {
  review: ReviewReport;
  copy: CopyReport;
}

export function offersIn({ reviews }: Report): Offer[] {
  return reviews.flatMap((review) => (review.copies.length > 1 ? review.copies.map((copy) => ({ review, copy })) : []));
}

function parse(argument: string): Choose {
  const [firstLine = ''] = argument.split(/[\r\n]/, 1);
  const { given, rest } = splitCode(argument);
  return { given, firstLine, reason: rest };
}

/** Whether the command gives the copy's letter or file in place of its code. */
function names({ given, firstLine }: Choose, { letter, paths }: CopyReport): boolean {
  const typed = firstLine.replace(/^[`"']|^\.\//, '');
  const spellings = paths.flatMap((path) => [path, path.slice(path.lastIndexOf('/') + 1)]);
  return letter === given.toUpperCase() || spellings.some((name) => typed.startsWith(name));
}

function notOnOffer(choose: Choose, offers: Offer[], layout: Layout): CommandResult {
  const copies = offers.map(({ copy }) => copy).filter(({ choosable }) => choosable);
  if (copies.length === 0)
    return { refusal: 'There is nothing to choose here now. The report says if anything else is needed.' };
  if (/^[0-9a-f]{16}$/i.test(choose.given)) {
    const cause =
      ' is not on offer: it is mistyped, or the copies have changed since. Read the report again, and use a code from it.';
    return { refusal: ['The code ', code(choose.given), cause] };
  }
  const meant = copies.filter((copy) => names(choose, copy));
  const hints = (meant.length ? meant : copies)
    .slice(0, 20)
    .flatMap((copy) => [
      paragraph('For ', strong(copy.letter), ', ', fileLink(layout, copy), ':'),
      command(`/rounds choose ${copy.code}`),
    ]);
  return {
    refusal: "A choice takes the copy's code, which ties it to the answers that you saw. Post a new comment:",
    hints,
  };
}

function accept({ review, copy }: Offer, reason: string, { by, at, layout }: CommandContext): CommandResult {
  const { digest: chosen, paths, blob, commit } = copy;
  if (!blob || !commit) throw new Error('A copy in a pull request has a blob and a commit.');
  const replaced = copy.dropped && ', as it was before it was overwritten or removed,';
  const words = paragraph(
    code(by),
    ' chose ',
    fileLink(layout, copy),
    replaced,
    ' as the copy that counts for ',
    strong(review.title.trim()),
    '.',
  );
  const restoring = copy.restore
    ? [
        paragraph('The pull request stays blocked until that file is restored, committed and pushed:'),
        command(copy.restore),
      ]
    : [];
  const seen = review.copies.map(({ digest }) => digest).sort();
  return {
    blocks: [words, ...quotedReason(layout, reason), ...restoring],
    receipt: {
      kind: 'choose',
      review: review.id,
      path: paths[0] ?? '',
      blob,
      commit,
      chosen,
      seen,
      by,
      at,
      reason: reasonIn(reason),
    },
  };
}

function decide(choose: Choose, context: CommandContext): CommandResult {
  const offers = offersIn(context.report);
  const offer = offers.find(({ copy }) => copy.code === choose.given.toLowerCase());
  if (offer?.copy.choosable) return accept(offer, choose.reason, context);
  if (context.conversation.otherSetUps.codes.has(choose.given.toLowerCase())) return 'for-another-set-up';
  if (offer) return { refusal: 'That copy cannot be chosen now. The report says why, and what can be done.' };
  return notOnOffer(choose, offers, context.layout);
}

export const choose: CommandRow = {
  verb: 'choose',
  who: 'choosers',
  usage: '<code> [reason]',
  help: 'makes one copy of the answers the one that counts. The report gives the codes.',
  run: (argument, context) => decide(parse(argument), context),
};
