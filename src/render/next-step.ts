import type { BlockContent } from 'mdast';
import { listDeferrable } from '../gate/deferrals.js';
import { turnOfReport, waitsForMore } from '../gate/turn.js';
import type { BlockingAnswer, Report, ReviewReport } from '../report/schema.js';
import { findQuestion } from '../report/subjects.js';
import { figure, plural, quoteAll, shorten } from '../support/text.js';
import {
  alert,
  BREAK,
  blocks,
  code,
  command,
  firstFew,
  type Inline,
  joined,
  paragraph,
  sentences,
  strong,
} from './nodes.js';
import { listInWords } from './words.js';

const MOST_NAMES = 5;

function listLogins(logins: readonly string[]): Inline {
  // In a code span, a login notifies nobody.
  return firstFew(logins, MOST_NAMES, (login) => code(shorten(login, 40)));
}

function needsChoice({ findings }: Report): boolean {
  return findings.some(({ code }) => code === 'copies-agree');
}

/** A blocked report needs none: each of its errors has its own remedy. */
function authorsTask({ gate, findings }: Report): Inline {
  if (gate !== 'pass') return undefined;
  if (findings.some(({ code }) => code === 'choice-is-committed'))
    return [' Commit the choice: ', code('review-rounds sync'), ' writes its file.'];
  return [' Take up what is open in a next round: ', code('review-rounds next'), ' drafts it.'];
}

function whoAnswered({ answeredBy, copies }: ReviewReport): Inline {
  const given = answeredBy ?? copies.flatMap(({ dropped, name }) => (dropped || !name ? [] : name));
  const names = given.slice(0, MOST_NAMES).map((name) => shorten(name.trim(), 40));
  if (given.length > MOST_NAMES) names.push(`${figure(given.length - MOST_NAMES)} more`);
  return names.length > 0 && `Answered by ${listInWords(names)}.`;
}

function whoIsAwaited({ waitingFor, peopleMissing = 0, copies }: ReviewReport): Inline {
  if (!waitingFor) return undefined;
  if (peopleMissing === waitingFor.length) return ['Answers are awaited from ', listLogins(waitingFor), '.'];
  const more = copies.length ? 'more ' : '';
  const people = plural(peopleMissing, `${more}person`, `${more}people`);
  return [`Answers are awaited from ${people}`, waitingFor.length > 0 && [' among ', listLogins(waitingFor)], '.'];
}

/** A reviewer's file may have their full name, which is not their login. */
function howFilesCount({ id, filesByOthers: [path] = [] }: ReviewReport): Inline {
  return (
    path && ['If ', code(shorten(path, 300)), ' is by one of them, rename it ', code(`${id}.LOGIN.feedback.json`), '.']
  );
}

/** Who has answered a round, and who is awaited. */
export function attendance(review: ReviewReport): Inline {
  return sentences(whoAnswered(review), whoIsAwaited(review), howFilesCount(review));
}

/** Whose turn it is. A round that needs a choice says so itself, just below, with the command. */
function turnSentence(report: Report, asksQuestions: boolean): Inline {
  const awaited = report.reviews.filter(({ turn }) => turn === 'reviewer');
  const areSeveral = awaited.some(({ waitingFor = [], answeredBy = [] }) => waitingFor.length + answeredBy.length > 1);
  const isFolded = awaited.every(({ copies }) => copies.length > 0);
  switch (turnOfReport(report)) {
    case 'author':
      return [strong("The author's turn."), authorsTask(report)];
    case 'maintainer':
      return !needsChoice(report) && strong("A maintainer's turn.");
    case 'reviewer':
      return [
        strong(areSeveral ? "The reviewers' turn." : "The reviewer's turn."),
        asksQuestions && (isFolded ? ' To answer, open the questions below.' : ' Answer the questions below.'),
      ];
    case 'nobody':
      return undefined;
  }
}

/** Who has answered and who is awaited, then the one thing to do next. Of several reviews, each names its own people. */
export function openingLines(report: Report, asksQuestions = false): BlockContent[] {
  const [only, ...others] = report.reviews.filter(({ newest }) => newest);
  const people = only && others.length === 0 && attendance(only);
  const lines = joined([people, turnSentence(report, asksQuestions)], BREAK);
  return blocks(lines && paragraph(lines));
}

export function titlesOf(answers: readonly { title: string }[], most: number): Inline {
  const titles = [...new Set(answers.map(({ title }) => shorten(title.trim(), 100)))];
  return firstFew(titles, most, (title) => strong(title));
}

/** Names answers by their questions' numbers, or by their titles if any has no number in this round. */
function nameQuestions(review: ReviewReport, answers: readonly BlockingAnswer[]): Inline {
  const numbers = answers.map(({ failOn, ...answer }) =>
    failOn === 'dropped' ? undefined : findQuestion(review, answer)?.number,
  );
  if (numbers.includes(undefined)) return titlesOf(answers, 5);
  const sorted = [...new Set(numbers.map((number) => Number.parseInt(number ?? '', 10)))].sort((a, b) => a - b);
  return strong(sorted.length > 1 ? 'questions ' : 'question ', shorten(listInWords(sorted.map(String)), 200));
}

/** Names the answers that block a round, or that were deferred in it. */
export function nameAnswers(review: ReviewReport, answers: readonly BlockingAnswer[]): Inline {
  const given = answers.filter(({ failOn }) => failOn !== 'awaiting');
  const parts = [
    given.length > 0 && nameQuestions(review, given),
    given.length < answers.length && 'the wait for answers',
  ];
  return joined(parts, ', and ');
}

function onlyTheWaitCanBeDeferred({ reviews }: Report): boolean {
  return reviews.every((review) =>
    listDeferrable([review]).every(({ failOn }) => failOn === 'awaiting' && waitsForMore(review)),
  );
}

function deferBlocks(purpose: string, { deferCode }: Report): BlockContent[] {
  if (!deferCode) return [];
  return [
    paragraph(`${purpose}, a maintainer comments, with a reason after the code:`),
    command(`/rounds defer ${deferCode}`),
  ];
}

/** For when an awaited reviewer is away. That is the exception, so the report shows it last. */
export function stopWaitingBlocks(report: Report): BlockContent[] {
  return onlyTheWaitCanBeDeferred(report) ? deferBlocks('To stop waiting', report) : [];
}

/** Which answers `fail-on` blocks on, and what to do. Their rows follow with their rounds. */
export function failOnBlocks(report: Report): BlockContent[] {
  // The opening lines say who is awaited.
  if (onlyTheWaitCanBeDeferred(report)) return [];
  const { reviews } = report;
  const answers = reviews.flatMap(({ blocking = [] }) => blocking);
  const andWait = reviews.some(waitsForMore) ? ' and stop waiting' : '';
  const deferring = deferBlocks(`To merge with these still open${andWait}`, report);
  if (answers.length === 0) return deferring;
  const names = quoteAll([...new Set(answers.map(({ failOn }) => failOn))]);
  const isAwaited = answers.every(({ failOn }) => failOn === 'awaiting');
  const awaitedRemedy = reviews.some(({ waitingFor }) => waitingFor) ? 'Wait for the answers' : 'Commit the answers';
  const remedy = isAwaited ? awaitedRemedy : 'Commit a next round that takes this up';
  const [only, ...others] = reviews.filter(({ newest, blocking }) => newest || blocking?.length);
  const what = only && others.length === 0 ? nameAnswers(only, answers) : titlesOf(answers, 5);
  const blocked = alert('CAUTION', 'Blocked by ', what, `. ${remedy}, or take ${names} out of fail-on.`);
  return [blocked, ...deferring];
}

export function answersToSync({ uncommitted = [] }: Report): NonNullable<Report['uncommitted']> {
  return uncommitted.filter(({ state }) => state === 'uncommitted');
}

/** What must come before a `sync`, as the start of a sentence. Undefined if it can run now. */
export function whenToSync(report: Report): string | undefined {
  if (needsChoice(report)) return 'After the choice';
  return report.reviews.some(({ waitingFor }) => waitingFor) ? 'Once all have answered' : undefined;
}

/** Answers that wait to be committed are the next step, and no fault. */
export function syncBlocks(report: Report): BlockContent[] {
  const logins = [...new Set(answersToSync(report).map(({ by }) => by))];
  if (logins.length === 0) return [];
  const when = whenToSync(report);
  return [
    paragraph(
      ['The answers of ', listLogins(logins), ' are only in comments, and a merge would lose them. '],
      when ? `${when}, the author runs ` : 'Run ',
      code('review-rounds sync'),
      when ? ', commits and pushes.' : ', then commit and push.',
    ),
  ];
}
