// What is left of a person's answers by comment once their review has been edited.
import { canonical, sha256 } from '../support/canonical.js';
import { groupBy, indexBy, memoiseWeakly, uniqueBy } from '../support/collections.js';
import { UNSET } from './answers.js';
import { type Question, questionsOf, verdictsFor } from './questions.js';
import { feedbackFromPage } from './reading/page-feedback.js';
import type { Feedback } from './schemas/feedback.js';
import type { Review } from './schemas/review.js';

/** In place of a question's id, for the items that a person has added. */
export const ADDED_ITEMS = '+';

export interface NamedQuestion {
  /** An item's id, `choice:` and a section's id, or `ADDED_ITEMS`. */
  id: string;
  title: string;
}

export function questionId(question: Question): string {
  return question.kind === 'item' ? question.item.id : `choice:${question.section.id}`;
}

function questionContent(review: Review, question: Question): unknown {
  if (question.kind === 'choice')
    return [question.section, question.options.map(({ item }) => item), review.verdictSet.options];
  const { item, section } = question;
  // "Agree" under "In scope" does not mean what it does under "Out of scope".
  const heading = section ? [section.label] : [];
  return [{ ...item, sectionId: undefined }, section?.kind, verdictsFor(review, item), ...heading];
}

/** By id, a hash of each question's words and verdicts, whatever its number. Receipts store these. */
export const hashQuestions = memoiseWeakly(
  (review: Review): ReadonlyMap<string, string> =>
    new Map(
      questionsOf(review).map((each) => [
        questionId(each),
        sha256(canonical(questionContent(review, each))).slice(0, 12),
      ]),
    ),
);

/** One thing that a person said, without any of the review's words. */
interface Statement {
  question: NamedQuestion;
  itemId?: string;
  said: (string | null | undefined)[];
}

function listStatements({ responses, choices = [], requests = [], addedItems = [] }: Feedback): Statement[] {
  const picks = indexBy(choices, ({ sectionId }): string | undefined => sectionId);
  const asked = groupBy(requests, ({ itemId }) => itemId);
  const onItems = responses.flatMap(({ itemId, title, sectionId, verdict, note }) => {
    const pick = picks.get(sectionId);
    const question = pick ? { id: `choice:${sectionId}`, title: pick.sectionLabel } : { id: itemId, title };
    const all = [
      (verdict !== UNSET || note) && [verdict, note],
      pick?.itemId === itemId && ['picked'],
      ...(asked.get(itemId) ?? []).map((request) => [request.kind, request.note]),
    ];
    return all.flatMap((said) => (said ? { question, itemId, said } : []));
  });
  const question = { id: ADDED_ITEMS, title: 'Added items' };
  return [
    ...onItems,
    ...addedItems.map(({ title, body, verdict, note }) => ({
      question,
      said: [title, body, verdict === UNSET ? null : verdict, note],
    })),
  ];
}

export function listAnswered(feedback: Feedback): NamedQuestion[] {
  return uniqueBy(
    listStatements(feedback).map(({ question }) => question),
    ({ id }) => id,
  );
}

/** For a person to read: a line for each thing that was said of the wanted questions. */
export function describeAnswers(feedback: Feedback, isWanted: (id: string) => boolean): string[] {
  return listStatements(feedback)
    .filter(({ question }) => isWanted(question.id))
    .map(({ question, itemId, said }) =>
      [question.title, itemId !== question.id && itemId, ...said].filter(Boolean).join(': '),
    );
}

/** Whether `part` says nothing but what `wholes` say, whichever versions of the review they were written for. */
export function saysOnlyPartOf(part: Feedback, wholes: readonly Feedback[]): boolean {
  const keyOf = ({ itemId, said }: Statement): string => canonical([itemId, said]);
  // Nobody can give these by comment.
  if ([part.layerVerdicts, part.comments, part.proposals, part.pictures].some((list) => list?.length)) return false;
  const all = new Set([...wholes, ...wholes.map(withoutVerdicts)].flatMap(listStatements).map(keyOf));
  return listStatements(part).every((statement) => all.has(keyOf(statement)));
}

/** Only the notes and the requests, which settle nothing. */
export function withoutVerdicts(feedback: Feedback): Feedback {
  return {
    ...feedback,
    responses: feedback.responses.map((response) => ({ ...response, verdict: UNSET })),
    choices: feedback.choices?.map((choice) => ({ ...choice, itemId: null })),
  };
}

/** A file's answers to the questions with these ids. */
export interface SomeAnswers {
  feedback: Feedback;
  ids: ReadonlySet<string>;
}

function select({ feedback, ids }: SomeAnswers): Required<Pick<Feedback, 'responses' | 'choices' | 'requests'>> {
  const choices = (feedback.choices ?? []).filter(({ sectionId }) => ids.has(`choice:${sectionId}`));
  const picked = new Set<string | undefined>(choices.map(({ sectionId }) => sectionId));
  const responses = feedback.responses.filter(({ itemId, sectionId }) => ids.has(itemId) || picked.has(sectionId));
  const items = new Set(responses.map(({ itemId }) => itemId));
  return { responses, choices, requests: (feedback.requests ?? []).filter(({ itemId }) => items.has(itemId)) };
}

/** The same person's file for another version of the review, with their added items and the answers that are `kept`. */
export function restate(feedback: Feedback, review: Review, kept: readonly SomeAnswers[]): Feedback {
  const parts = kept.map(select);
  const responses = parts.flatMap((part) => part.responses);
  const choices = parts.flatMap((part) => part.choices);
  const asked = groupBy(
    parts.flatMap((part) => part.requests),
    ({ itemId }) => itemId,
  );
  const requests = [...asked].map(([itemId, own]) => {
    const asks = (kind: string): boolean => own.some((request) => request.kind === kind);
    return [itemId, { example: asks('example'), explain: asks('explain'), note: own[0].note }] as const;
  });
  const restated = feedbackFromPage(review, {
    respondent: feedback.respondent,
    exportedAt: feedback.respondedAt,
    verdicts: Object.fromEntries(responses.map(({ itemId, verdict }) => [itemId, verdict])),
    notes: Object.fromEntries(responses.map(({ itemId, note }) => [itemId, note ?? null])),
    choices: Object.fromEntries(choices.map(({ sectionId, itemId }) => [sectionId, itemId])),
    requests: Object.fromEntries(requests),
    added: feedback.addedItems?.map(({ title, body }) => ({ title, body })),
  });
  return { ...restated, via: feedback.via };
}
