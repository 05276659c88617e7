import { isVerdict } from '../protocol/answers.js';
import { locateProblems } from '../protocol/document.js';
import { asWarning, error, type Finding, type Problem, warning } from '../protocol/finding.js';
import type { Review } from '../protocol/schemas/review.js';
import { memoiseWeakly } from '../support/collections.js';
import { normalise, quote, quoteAll } from '../support/text.js';
import type { AnswerToCarry } from './answers-to-carry.js';
import { type Carrying, findCarriers, listedMarks } from './carrying.js';
import { answersInAllCopies, hasAnswers, type Round } from './chain.js';
import { isReplaced } from './copies.js';
import type { History } from './history.js';
import { proposalOutcomesTrue } from './outcomes.js';
import { type QuoteCheck, quotesAreTrue } from './quotes.js';

const namesOfLater = memoiseWeakly(({ later }: Round) => quoteAll(later.map(({ id }) => id)));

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
      `${missing} not in the repository, so this round cannot be fully checked against it. Keep every round's review and answers.`,
    );
  }
  if (earlier && earlier.later.length > 1) {
    yield warning(
      code,
      at,
      `${namesOfLater(earlier)} each continue ${before}. Let the later of them continue the other.`,
    );
  }
}

function remedyFor(answer: AnswerToCarry, carrying: Carrying): string {
  const { subject, request } = answer;
  if (request) {
    const carry = carrying.carriersOf(answer).length
      ? 'Give the item'
      : `Add an item with the id ${quote(subject.id)}, and give it`;
    return `${carry} ${request === 'example' ? '"examples", each with "name" and "what"' : 'a summary or body in other words'}.`;
  }
  if (subject.type === 'mark') return `List ${quote(subject.id)} in some item's "answers".`;
  if (subject.type === 'words') return 'Add an item that names its box or arrow and repeats its words.';
  if (subject.type === 'pick')
    return `Ask again in a section with the id ${quote(subject.id)}, with the options ${quoteAll([...new Set(subject.options)])}.`;
  return subject.type === 'added' && (!subject.ownsId || subject.otherTitles.length > 0)
    ? 'Add an item with that title.'
    : `Add an item with the id ${quote(subject.id)}.`;
}

function notCarried(answer: AnswerToCarry, review: Review, carrying: Carrying): Problem {
  const [carrier] = carrying.carriersOf(answer);
  const source =
    answer.code === 'differences-asked-again'
      ? `the other copy, ${quote(answer.file.origin.path)}`
      : `round ${answer.round.number}`;
  const cause = `${quote(answer.title)} (${quote(answer.id)}: ${quote(answer.label).slice(1, -1)}) from ${source} is not ${answer.request || answer.subject.type === 'mark' ? 'answered' : 'carried'}.`;
  return error(
    answer.code,
    carrier ? ['items', review.items.indexOf(carrier)] : ['items'],
    `${cause} ${remedyFor(answer, carrying)}`,
  );
}

function* repliesAnswerSomething({ items }: Review, earlier: Round, history: History): Iterable<Problem> {
  const answers = answersInAllCopies(earlier);
  const ids = new Set(answers.filter(isVerdict).map(({ id }) => id));
  const titles = new Set(answers.filter(({ kind }) => kind === 'added').map(({ title }) => normalise(title)));
  const picks = new Set<string | undefined>(answers.filter(({ kind }) => kind === 'pick').map(({ id }) => id));
  const marks = new Set(answers.filter(({ diagram }) => diagram !== undefined).map(({ id }) => id));
  for (const [n, item] of items.entries()) {
    const { id, title, sectionId, reply, affects = [] } = item;
    const carries =
      ids.has(id) ||
      titles.has(normalise(title)) ||
      picks.has(sectionId) ||
      affects.some(({ decision }) => decision.review === earlier.id && ids.has(decision.itemId)) ||
      listedMarks(item).some((mark) => marks.has(mark)) ||
      history.carried.has(id);
    if (reply?.trim() && !carries) {
      yield error(
        'replies-answer-something',
        ['items', n, 'reply'],
        `Item ${quote(id)} has a reply, but carries nothing from ${quote(earlier.id)}. Give it the earlier item's id, or move the words to its "summary" or "body".`,
      );
    }
  }
}

interface StepContext {
  histories: ReadonlyMap<Round, History>;
  /** The dropped answers that no later round has taken up. */
  stillDropped: ReadonlySet<AnswerToCarry>;
  checkQuote: QuoteCheck;
}

const carryingsAfter = memoiseWeakly((earlier: Round) =>
  earlier.later.flatMap(({ questions }) => (questions ? [findCarriers(questions.review, earlier)] : [])),
);

const isCarriedOnAnyBranch = memoiseWeakly((answer: AnswerToCarry) =>
  carryingsAfter(answer.round).some(({ isCarried }) => isCarried(answer)),
);

function* carryProblems(
  round: Round,
  review: Review,
  earlier: Round,
  { histories, stillDropped }: StepContext,
): Iterable<Problem> {
  const { chosen } = earlier.competing();
  const history = histories.get(round);
  if (earlier.comparison().files.length === 0 || !history?.carrying) return;
  // Answers that leave the repository get a warning of their own, and may be leaving for good reason.
  const warnIfReplaced = (problem: Problem): Problem => (chosen && isReplaced(chosen) ? asWarning(problem) : problem);
  for (const answer of history.justDropped) {
    if (!stillDropped.has(answer)) continue;
    const problem = warnIfReplaced(notCarried(answer, review, history.carrying));
    const isExcused = answer.isOptional || (answer.round.later.length > 1 && isCarriedOnAnyBranch(answer));
    yield isExcused ? asWarning(problem) : problem;
  }
  for (const problem of repliesAnswerSomething(review, earlier, history)) yield warnIfReplaced(problem);
}

/**
 * Checks a round's review against the rounds before it. Faults are errors while the review can still be fixed, and warnings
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
  // `continues` is not echoed in any answers, so a loop can be fixed at any time.
  const canBeFixed = ({ code }: Problem): boolean => !round.isFinal || code === 'each-round-continues-the-one-before';
  return locateProblems(
    questions,
    problems.map((problem) => (canBeFixed(problem) ? problem : asWarning(problem))),
  );
}
