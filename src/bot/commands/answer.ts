import type { BlockContent, ListItem } from 'mdast';
import { answerByLines } from '../../draft/answers/answer-by-lines.js';
import type { Answers, LineFault } from '../../draft/answers/answers.js';
import type { CommentAnswers } from '../../gate/comment-answers.js';
import { type ChangedQuestion, isSamePerson } from '../../gate/conversation.js';
import { answerCodeOf } from '../../protocol/questions.js';
import { ADDED_ITEMS, hashQuestions, listAnswered, questionId } from '../../protocol/restate.js';
import { howToAnswer } from '../../render/how-to-answer.js';
import { titlesOf } from '../../render/next-step.js';
import { blocks, code, codeBlock, item, joined, list, paragraph } from '../../render/nodes.js';
import { readBackBlocks } from '../../render/read-back.js';
import type { Round } from '../../rounds/chain.js';
import { comparedAnswersOf, digestOf } from '../../rounds/digest.js';
import { groupBy } from '../../support/collections.js';
import { fileText } from '../../support/json.js';
import { figure, shorten } from '../../support/text.js';
import { type Receipt, replyMarker } from '../conversation/markers.js';
import { type CommandContext, type CommandResult, type CommandRow, splitCode } from './command.js';

/** A receipt's share of a comment. The rest is for reading the answers back. */
const LONGEST_RECEIPT = 45_000;
const MOST_LINES_OFFERED = 500;
const MOST_FAULTS = 50;
const LONGEST_GIVEN_BACK = 50_000;

function roundWithCode(code: string, { report, scope }: CommandContext): Round | undefined {
  const shown = new Set(report.reviews.map(({ id }) => id));
  return scope.all.find(({ id, questions }) => shown.has(id) && questions && answerCodeOf(questions.review) === code);
}

function unknownCode({ report }: CommandContext): CommandResult {
  if (!report.reviews.some(({ answerCode }) => answerCode))
    return {
      refusal: 'This pull request has no review that can be answered now. The report says if anything else is needed.',
    };
  return {
    refusal:
      'Its code is not that of the questions as they are now: it is missing or mistyped, or the review has changed since. Read the questions in the report again, since their numbers may differ, and copy the block from there.',
  };
}

/** Lines that need the same correction share a row. */
function faultRows(faults: readonly LineFault[]): ListItem[] {
  const alike = groupBy(faults, ({ message }) => message);
  return [...alike].map(([message, same]) => {
    const lines = same.flatMap(({ text }) => (text === undefined ? [] : code(shorten(text, 120))));
    return item(paragraph(joined(lines), lines.length > 0 && ' ', shorten(message, 500)));
  });
}

function faultyLines(faults: readonly LineFault[]): CommandResult {
  const rows = faultRows(faults.slice(0, MOST_FAULTS));
  const more = faults.length > MOST_FAULTS ? [item(paragraph(`And ${figure(faults.length - MOST_FAULTS)} more.`))] : [];
  return {
    refusal: 'Nothing was recorded. Put this right, and post the whole block again as a new comment:',
    hints: [list([...rows, ...more])],
  };
}

/** The changed questions that a person had answered, and of which these answers say nothing. */
function passedOver(before: CommentAnswers | undefined, { said, added }: Answers): ChangedQuestion[] {
  const spokenOf = new Set([...[...said.keys()].map(questionId), added.length > 0 && ADDED_ITEMS]);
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

function refuseLateAnswer(round: Round, { report, layout }: CommandContext): CommandResult {
  let newest = round;
  while (newest.later[0]) newest = newest.later[0];
  const { questionnaire, answerCode } = report.reviews.find(({ id }) => id === newest.id) ?? {};
  const count = Math.min(questionnaire?.questions.length ?? 0, MOST_LINES_OFFERED);
  return {
    refusal:
      'A later round continues that review, so its answers can no longer change. Answer the newest round, whose questions are in the report. Their numbers may differ.',
    hints: blocks(
      questionnaire && answerCode ? howToAnswer(layout, questionnaire, answerCode, count) : undefined,
      paragraph('This is what you wrote for the earlier round:'),
    ),
  };
}

function decide(argument: string, context: CommandContext): CommandResult {
  const { given } = splitCode(argument);
  const [code, by] = [given.toLowerCase(), context.by.toLowerCase()];
  const round = roundWithCode(code, context);
  if (!round?.questions)
    return context.conversation.otherSetUps.codes.has(code) ? 'for-another-set-up' : unknownCode(context);
  if (round.later.length) return refuseLateAnswer(round, context);

  const { review } = round.questions;
  const before = context.scope.commentAnswers.find(
    (each) => each.review === round.id && isSamePerson(each, context.person),
  );
  const earlier = before?.feedback;
  const answered = answerByLines(review, linesOf(argument), { name: by, at: context.at, earlier });
  if ('faults' in answered) return faultyLines(answered.faults);

  const { feedback, remarks } = answered;
  const digest = digestOf(comparedAnswersOf(feedback));
  const changed = passedOver(before, answered.answers);
  const hashes = hashQuestions(review);
  const receipt: Receipt = {
    kind: 'answer',
    review: round.id,
    by,
    code,
    digest,
    at: context.at,
    account: context.person.account,
    file: fileText(feedback),
    asked: listAnswered(feedback).flatMap(({ id }) => hashes.get(id) ?? []),
    ...(changed.length > 0 && { changed, hasChanged: true }),
  };
  if (replyMarker('', '', receipt).length > LONGEST_RECEIPT)
    return {
      refusal:
        'With these notes the answers are too long for a comment to hold. Shorten the notes, or use "review-rounds answer" in a terminal.',
    };
  return {
    receipt,
    blocks: [...readBackBlocks({ review, feedback, by: context.by, earlier, remarks }), ...remindOfChanged(changed)],
  };
}

/** What follows the code. */
function linesOf(argument: string): string {
  return argument.replace(/^\S*[^\S\n]*\n?/, '');
}

function giveBack(argument: string): BlockContent[] {
  const own = argument.replace(/^(`{3,}|~{3,})\s*$[\s\S]*/m, '').trimEnd();
  return [codeBlock(shorten(`/rounds answer ${own}`, LONGEST_GIVEN_BACK))];
}

export const answer: CommandRow = {
  verb: 'answer',
  who: 'reviewers',
  usage: '<code>',
  help: 'gives your answers, one on each line below it, or changes them. The report has a block to copy.',
  tooLate:
    'Your answers were not recorded. Give them on an open pull request that has this review, or ask the author for a next round.',
  giveBack,
  run: decide,
};
