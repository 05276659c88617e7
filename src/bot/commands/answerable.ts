// Which review a block of answers is for.
import type { Scope } from '../../gate/scope.js';
import { answerCodeOf } from '../../protocol/questions.js';
import type { Review } from '../../protocol/schemas/review.js';
import { howToAnswer } from '../../render/how-to-answer.js';
import { blocks, paragraph } from '../../render/nodes.js';
import type { Round } from '../../rounds/chain.js';
import { wasShownBefore } from '../conversation/conversation.js';
import type { CommandContext, CommandResult } from './command.js';
import { withoutMail } from './hand-back.js';

export interface Answerable {
  review: Review;
  code: string;
}

const MOST_LINES_OFFERED = 500;
const NOTHING_TO_ANSWER =
  'This pull request has no review that can be answered now. The report says if anything else is needed.';

/** The reviews of the pull request that no later round continues. */
export function listAnswerable({ shown }: Scope): Answerable[] {
  return shown.flatMap(({ later, questions }) =>
    questions && later.length === 0 ? { review: questions.review, code: answerCodeOf(questions.review) } : [],
  );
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
    isOutdated: true,
  };
}

export function findByCode(code: string, context: CommandContext): Answerable | CommandResult {
  const { scope, conversation } = context;
  const round = scope.shown.find(({ questions }) => questions && answerCodeOf(questions.review) === code);
  if (round?.questions)
    return round.later.length ? refuseLateAnswer(round, context) : { review: round.questions.review, code };
  if (conversation.otherSetUps.codes.has(code)) return 'for-another-set-up';
  if (listAnswerable(scope).length === 0) return { refusal: NOTHING_TO_ANSWER, isOutdated: true };
  return {
    refusal:
      'Its code is not that of the questions as they are now: it is mistyped, or the review has changed since. Read the questions in the report again, since their numbers may differ, and copy the first line from there.',
    isOutdated: true,
  };
}

/** No code is needed where one review can be answered, and its writer can have seen the questions as they are. */
export function findWithoutCode(
  text: string,
  { scope, conversation, posted }: CommandContext,
): Answerable | CommandResult {
  const answerable = listAnswerable(scope);
  const { asksQuestions } = conversation.otherSetUps;
  const [only, other] = answerable;
  if (!only) return asksQuestions ? 'for-another-set-up' : { refusal: NOTHING_TO_ANSWER };
  const isOneOfSeveral = other !== undefined || asksQuestions;
  if (!isOneOfSeveral && wasShownBefore(conversation, only.code, posted)) return only;
  const answers = withoutMail(text).replace(/^\s*\S+\s+\S+ *\n?/, '');
  return {
    refusal: isOneOfSeveral
      ? 'Several reviews can be answered here, so it needs a code. Post the block for the one that you mean.'
      : 'It has no code, and the report did not yet show the questions as they are now. Read them there, check your numbers, and post this:',
    toPost: answerable.map(({ code, review }) => ({
      text: `/rounds answer ${code}\n${answers}`,
      title: isOneOfSeveral ? review.title : undefined,
    })),
    isOutdated: true,
  };
}
