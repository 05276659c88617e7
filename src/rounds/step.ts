import { findingsIn } from '../protocol/document.js';
import { asWarning, error, type Finding, type Problem, warning } from '../protocol/finding.js';
import type { Review } from '../protocol/schemas/review.js';
import { quote, quoteAll } from '../support/text.js';
import { type Carrying, carryingOf } from './carrying.js';
import { hasAnswers, isFinal, type Round } from './chain.js';
import { isReplaced } from './copies.js';
import type { Debt } from './debts.js';
import type { History } from './history.js';
import { proposalOutcomesTrue } from './outcomes.js';
import { type QuoteCheck, quotesAreTrue, repliesAnswerSomething } from './quotes.js';

function* continuesTheOneBefore({ earlier, closesLoop }: Round, { continues }: Review): Iterable<Problem> {
  if (continues === undefined) return;
  const [code, at, before] = ['each-round-continues-the-one-before', ['continues'], quote(continues)] as const;
  if (closesLoop) {
    yield error(
      code,
      at,
      `Continuing ${before} leads back to this round. Remove "continues" from the first round, and give each round an id of its own.`,
    );
  } else if (!earlier?.questions || !hasAnswers(earlier)) {
    const missing = earlier?.questions
      ? `The answers to ${before} are`
      : earlier?.allCopies().length
        ? `The review file of ${before} is`
        : `The round ${before} is`;
    yield warning(
      code,
      at,
      `${missing} not in the repository, so this step cannot be checked in full. Keep every round's review and answers.`,
    );
  }
  if (earlier && earlier.later.length > 1) {
    yield warning(
      code,
      at,
      `${quoteAll(earlier.later.map(({ id }) => id))} each continue ${before}. Let the later of them continue the other.`,
    );
  }
}

function remedyFor(debt: Debt, carrying: Carrying): string {
  const { subject, request } = debt;
  if (request) {
    const carry = carrying.carriersOf(debt).length
      ? 'Give the item'
      : `Add an item with the id ${quote(subject.id)}, and give it`;
    return `${carry} ${request === 'example' ? '"examples"' : 'a summary or body in other words'}.`;
  }
  if (subject.type === 'mark') return `List ${quote(subject.id)} in some item's "answers".`;
  if (subject.type === 'choice') return `Ask again in a section with the id ${quote(subject.id)}.`;
  return subject.type === 'added' && (!subject.ownsId || subject.namesakes.length > 0)
    ? 'Add an item with that title.'
    : `Add an item with the id ${quote(subject.id)}.`;
}

function notCarried(debt: Debt, review: Review, carrying: Carrying): Problem {
  const [carrier] = carrying.carriersOf(debt);
  const source =
    debt.code === 'differences-asked-again'
      ? `the other copy, ${quote(debt.file.origin.path)}`
      : `round ${debt.round.number}`;
  const cause = `${quote(debt.title)} (${quote(debt.id)}: ${quote(debt.label).slice(1, -1)}) from ${source} is not ${debt.request || debt.subject.type === 'mark' ? 'answered' : 'carried'}.`;
  return error(
    debt.code,
    carrier ? ['items', review.items.indexOf(carrier)] : ['items'],
    `${cause} ${remedyFor(debt, carrying)}`,
  );
}

export interface StepContext {
  histories: ReadonlyMap<Round, History>;
  /** The debts that no later round has made good. */
  stillDropped: ReadonlySet<Debt>;
  checkQuote: QuoteCheck;
}

function* carryProblems(
  round: Round,
  review: Review,
  earlier: Round,
  { histories, stillDropped }: StepContext,
): Iterable<Problem> {
  const { chosen: record } = earlier.competing();
  const history = histories.get(round);
  if (!record?.document || !history?.carrying) return;
  const siblings = earlier.later.flatMap((other) =>
    other !== round && other.questions ? [carryingOf(other.questions.review, earlier)] : [],
  );
  // Answers that leave the repository get a warning of their own, and may be leaving for good reason.
  const soften = (problem: Problem): Problem => (isReplaced(record) ? asWarning(problem) : problem);
  for (const debt of history.dropped) {
    if (debt.round !== earlier || !stillDropped.has(debt)) continue;
    const problem = soften(notCarried(debt, review, history.carrying));
    yield siblings.some((sibling) => sibling.isMet(debt)) ? asWarning(problem) : problem;
  }
  for (const problem of repliesAnswerSomething(review, earlier, (id) => history.carried.has(id))) yield soften(problem);
}

/**
 * Holds a round's review to what came before it. Faults are errors while the review can still be mended, and warnings
 * once somebody has answered it.
 */
export function stepFindings(round: Round, context: StepContext): Finding[] {
  const { questions, earlier } = round;
  if (!questions) return [];
  const { review } = questions;
  const problems = [
    ...continuesTheOneBefore(round, review),
    ...(earlier ? carryProblems(round, review, earlier, context) : []),
    ...proposalOutcomesTrue(review, earlier),
    ...quotesAreTrue(review, context.checkQuote),
  ];
  const mendable = problems.length > 0 && !isFinal(round);
  // `continues` is not echoed in any answers, so a loop can be mended at any time.
  const isLoop = ({ code }: Problem): boolean => code === 'each-round-continues-the-one-before';
  return findingsIn(
    questions,
    problems.map((problem) => (mendable || isLoop(problem) ? problem : asWarning(problem))),
  );
}
