import { questionsOf } from '../protocol/questions.js';
import type { Item } from '../protocol/schemas/review.js';
import { askedQuestions } from '../report/choices.js';
import { answersToCarry } from '../rounds/answers-to-carry.js';
import type { Round } from '../rounds/chain.js';
import { type CountedAnswer, isGiven } from '../rounds/combine.js';
import { namesIn } from '../rounds/copies.js';
import { ownBody } from '../rounds/item-text.js';
import { type CopyAnswer, keyOfQuestion, questionAbout, questionInRow, questionKey } from '../rounds/table.js';
import { groupBy, indexById } from '../support/collections.js';
import { byText } from '../support/text.js';

/** A maintainer's choice on one question, whether or not that settled it. */
export interface LoggedQuestionChoice {
  id: string;
  title: string;
  /** The digest of the copy whose answer counts. */
  chosen: string;
  by: string;
  reason: string;
  /** What the others had said instead. */
  overruled: { by: string[]; label: string; note: string | null }[];
}

/** A question that is settled, as it was last worded. */
export interface LoggedDecision {
  /** For a pick, the section's. */
  id: string;
  title: string;
  /** The summary and body of the item, or of the picked option: the words that were agreed to. */
  text?: string;
  /** The verdict, or the title of the picked option. */
  label: string;
  /** The question is a doubt, so settled means that it is no problem. */
  isDoubt?: boolean;
  round: number;
  /** The names of those who said so. A copy without a name adds none. */
  by: string[];
  choice?: { by: string; reason: string | null; overruled: LoggedQuestionChoice['overruled'] };
}

function describeAnswer({ kind, label, body, pick, title }: CopyAnswer): string {
  if (kind === 'pick') return body || label;
  return pick || kind === 'layer' ? `${label}, on ${title}` : label;
}

/** By the key of the question. */
export function listQuestionChoices(round: Round): Map<string, LoggedQuestionChoice> {
  const choices = round.comparison().answers.flatMap(({ choice }) => choice ?? []);
  return new Map(
    Array.from(groupBy(choices, questionKey), ([key, rows]) => {
      const [{ id, chosen, by, reason }] = rows;
      const overruled = rows
        .flatMap((row) => row.overruled)
        .map((other) => ({ by: namesIn(other.copy), label: describeAnswer(other), note: other.note || null }));
      return [key, { id, title: askedQuestions(round).get(key)?.title ?? id, chosen, by, reason, overruled }];
    }),
  );
}

/** The choice of a whole copy is shown on each question where the copies differ. It overrules nobody, since dissent is asked again. */
function choicesByQuestion(round: Round): Map<string, LoggedDecision['choice']> {
  const { chosen, choice } = round.competing();
  if (!chosen || !choice?.by)
    return new Map(
      Array.from(listQuestionChoices(round), ([key, { by, reason, overruled }]) => [key, { by, reason, overruled }]),
    );
  const whole = { by: choice.by, reason: choice.reason || null, overruled: [] };
  const differing = round.comparison().differences.flatMap(({ row }) => questionInRow(row) ?? []);
  return new Map(differing.map((question) => [questionKey(question), whole]));
}

function agreedText(item: Item | undefined): string | undefined {
  return (item && `${item.summary ?? ''}\n\n${ownBody(item)}`.trim()) || undefined;
}

function findSettled(round: Round): Map<string, LoggedDecision> {
  const askedAgain = new Set(
    answersToCarry(round).flatMap(({ subject: { type, id } }) =>
      type === 'item' || type === 'pick' ? questionKey({ id, isSection: type === 'pick' }) : [],
    ),
  );
  const choices = choicesByQuestion(round);
  const isSettled = ({ kind, pick, standing }: CountedAnswer): boolean =>
    (kind === 'pick' || (kind === 'response' && !pick)) && (standing === 'settled' || standing === 'approval');
  const items = indexById(round.questions?.review.items);
  const settled = new Map<string, LoggedDecision>();
  for (const answer of round.comparison().answers.filter(isSettled)) {
    const key = questionKey(questionAbout(answer));
    if (askedAgain.has(key)) continue;
    const { id, title, question, said = [answer] } = answer;
    const by = said.filter(isGiven).flatMap(({ copy }) => namesIn(copy));
    const isDoubt = question?.sectionKind === 'challenge' || undefined;
    settled.set(key, {
      id,
      title,
      text: agreedText(items.get(answer.kind === 'pick' ? answer.verdict : id)),
      label: describeAnswer(answer),
      isDoubt,
      round: round.number,
      by: [...new Set(by)].sort(byText),
      choice: choices.get(key),
    });
  }
  return settled;
}

/** In the order in which they were asked. Without the review, that is the order of the answers. */
function listQuestionKeys(round: Round): string[] {
  return round.questions ? questionsOf(round.questions.review).map(keyOfQuestion) : [...askedQuestions(round).keys()];
}

/** What a chain has decided, earliest round first. A question that is asked again stands as the later round leaves it. */
export function listDecisions(rounds: readonly { round: Round; isFaulty: boolean }[]): LoggedDecision[] {
  const decided = new Set<LoggedDecision>();
  const latest = new Map<string, LoggedDecision | undefined>();
  for (const { round, isFaulty } of rounds) {
    const settled = isFaulty ? undefined : findSettled(round);
    for (const key of listQuestionKeys(round)) {
      const [before, now] = [latest.get(key), settled?.get(key)];
      if (before) decided.delete(before);
      if (now) decided.add(now);
      latest.set(key, now);
    }
    // A reviewer's added item takes over its id, so the next round's item of that id is another question.
    const added = round.comparison().answers.filter(({ kind }) => kind === 'added');
    for (const { id } of added) latest.delete(questionKey({ id }));
  }
  return [...decided];
}
