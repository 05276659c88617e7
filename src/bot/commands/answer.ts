import type { BlockContent } from 'mdast';
import { answerByReading } from '../../draft/answers/answer-by-lines.js';
import { type Answers, saysNothing } from '../../draft/answers/answers.js';
import { readCommandLine } from '../../draft/answers/command-line.js';
import { looksLikeAnswers } from '../../draft/answers/looks-like-answers.js';
import { type Reading, readAnswers } from '../../draft/answers/read.js';
import type { CommentAnswers } from '../../gate/comment-answers.js';
import { type ChangedQuestion, isSamePerson } from '../../gate/conversation.js';
import { salvageNotes } from '../../gate/given-answers.js';
import { LIMITS } from '../../protocol/limits.js';
import { hashQuestions, listAnswered, questionId } from '../../protocol/restate.js';
import type { Feedback } from '../../protocol/schemas/feedback.js';
import { titlesOf } from '../../render/next-step.js';
import { code, paragraph } from '../../render/nodes.js';
import { readBackBlocks } from '../../render/read-back.js';
import { comparedAnswersOf, digestOf } from '../../rounds/digest.js';
import { fileText } from '../../support/json.js';
import { isIndentedFurther, splitLines } from '../../support/markdown-lines.js';
import { shorten } from '../../support/text.js';
import { type Receipt, replyMarker } from '../conversation/markers.js';
import { type Answerable, findByCode, findWithoutCode } from './answerable.js';
import type { CommandContext, CommandResult, CommandRow, Refused } from './command.js';
import { listFaults, withoutMail } from './hand-back.js';

type AnswerReceipt = Extract<Receipt, { kind: 'answer' }>;

/** A receipt's share of a comment. The rest is for reading the answers back. */
const LONGEST_RECEIPT = 45_000;

function refuseFaults({ faults, renumbered }: Pick<Reading, 'faults' | 'renumbered'>): Refused {
  return {
    refusal: 'Nothing was recorded. Put this right, and post the whole block again as a new comment:',
    hints: [listFaults(faults)],
    toPost: renumbered === undefined ? undefined : [{ text: withoutMail(renumbered) }],
  };
}

function refuseAnswersAbove(above: string, text: string): Refused {
  const [commandLine, ...below] = splitLines(withoutMail(text));
  return {
    refusal: 'Nothing was recorded, since answers count only below the command. Post this as a new comment:',
    toPost: [{ text: [commandLine, above, ...below].join('\n') }],
  };
}

/** The changed questions that a person had answered, and of which these answers say nothing. */
function passedOver(before: CommentAnswers | undefined, { said }: Answers): ChangedQuestion[] {
  const spokenOf = new Set([...said.keys()].map(questionId));
  return (before?.changed ?? [])
    .filter(({ id }) => !spokenOf.has(id))
    .map(({ id, title, at }) => ({ id, title: shorten(title, 100), at }));
}

function remindOfChanged(changed: readonly ChangedQuestion[]): BlockContent[] {
  if (changed.length === 0) return [];
  return [
    paragraph(
      'These have changed since you answered them, so your earlier answers to them do not count: ',
      titlesOf(changed, 10),
      '. Answer each again, or clear it with ',
      code('unset'),
      ' after its number.',
    ),
  ];
}

/** A receipt holds a whole file, which repeats every question's title. So the notes may not be the cause. */
function refuseTooLong(receipt: AnswerReceipt, feedback: Feedback): Refused | undefined {
  const fits = (file: string): boolean => replyMarker('', '', { ...receipt, file }).length <= LONGEST_RECEIPT;
  if (fits(receipt.file)) return undefined;
  const responses = feedback.responses.map((response) => ({ ...response, note: null }));
  const inTerminal = [
    'give this text to ',
    code('review-rounds answer <review file> --name <your login> --out <file>'),
    ' on standard input, and commit that file.',
  ];
  return {
    refusal: fits(fileText({ ...feedback, responses, requests: undefined, addedItems: undefined }))
      ? ['With these notes the answers are too long for a comment to hold. Shorten the notes, or ', inTerminal]
      : [
          'This review is too large to be answered by comment, however little you write: a receipt repeats all its questions. The author can split it into several. Or you or the author can ',
          inTerminal,
        ],
  };
}

/** Past the limit nobody can choose. An amendment takes its earlier copy's place, unless someone else shares that. */
function refuseCopyOverLimit(
  { review, digest }: AnswerReceipt,
  before: CommentAnswers | undefined,
  { report }: CommandContext,
): Refused | undefined {
  const copies = report.reviews.find(({ id }) => id === review)?.copies.filter(({ dropped }) => !dropped) ?? [];
  const takesItsPlace = copies.some(
    (copy) =>
      copy.digest === digest || (!before?.isWithdrawn && copy.digest === before?.digest && copy.paths.length === 1),
  );
  if (takesItsPlace || copies.length < LIMITS.copies) return undefined;
  return {
    refusal: [
      `This review has ${copies.length} different copies of its answers, and can have no more than ${LIMITS.copies}. To make room, a maintainer can comment `,
      code('/rounds withdraw <login>'),
      ", or remove a copy's files from the branch. Then post this again, or keep it for the next round.",
    ],
  };
}

function record({ review, code }: Answerable, text: string, context: CommandContext): CommandResult {
  const { at, person, posted, scope } = context;
  const by = context.by.toLowerCase();
  const before = scope.commentAnswers.find((each) => each.review === review.id && isSamePerson(each, person));
  const earlier = before && !before.isWithdrawn ? (before.feedback ?? salvageNotes(before, review)) : undefined;
  const above = posted.command.written?.above ?? '';
  const reading = readAnswers(review, text, Date.parse(at), by, above);
  if (reading.codes.some((other) => other !== code))
    return { refusal: 'It has blocks with different codes. Post each in a comment of its own.' };
  if (reading.faults.length === 0 && saysNothing(reading, true) && looksLikeAnswers(review, above))
    return refuseAnswersAbove(above, text);
  const answered = answerByReading(review, reading, { name: by, at, earlier });
  if ('faults' in answered) return refuseFaults(answered);

  const { feedback, remarks } = answered;
  const changed = passedOver(before, answered.answers);
  const hashes = hashQuestions(review);
  const receipt: AnswerReceipt = {
    kind: 'answer',
    review: review.id,
    by,
    code,
    digest: digestOf(comparedAnswersOf(feedback)),
    at,
    account: person.account,
    file: fileText(feedback),
    asked: listAnswered(feedback).flatMap(({ id }) => hashes.get(id) ?? []),
    ...(changed.length > 0 && { changed, hasChanged: true }),
  };
  return (
    refuseTooLong(receipt, feedback) ??
    refuseCopyOverLimit(receipt, before, context) ?? {
      receipt,
      blocks: [...readBackBlocks({ review, feedback, by: context.by, earlier, remarks }), ...remindOfChanged(changed)],
    }
  );
}

/** The code on the command's line, or on a block's that was pasted right below it, or alone on the next line. */
function codeIn(text: string): string | undefined {
  const [first = '', next = ''] = splitLines(text);
  const own = readCommandLine(first);
  if (own?.code || own?.rest.trim() || isIndentedFurther(next, first)) return own?.code;
  return readCommandLine(next)?.code ?? /^[0-9a-f]{16}$/.exec(next.trim().toLowerCase())?.[0];
}

function decide(argument: string, context: CommandContext): CommandResult {
  const text = context.posted.command.written?.text ?? `/rounds answer ${argument}`;
  const code = codeIn(text);
  const found = code === undefined ? findWithoutCode(text, context) : findByCode(code, context);
  return typeof found === 'object' && 'review' in found ? record(found, text, context) : found;
}

export const answer: CommandRow = {
  verb: 'answer',
  who: 'reviewers',
  usage: '[code]',
  help: 'gives your answers, one on each line below it, or changes them. The report has a block to copy.',
  tooLate:
    'Your answers were not recorded. Give them on an open pull request that has this review, or ask the author for a next round.',
  isHandedBack: true,
  run: decide,
};
