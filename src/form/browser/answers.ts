import * as v from 'valibot';
import { hasExpired } from '../../protocol/questions.js';
import { indexById } from '../../support/collections.js';
import type { FormItem, FormReview } from '../contents.js';
import type { FormQuestion } from './questions.js';

// What the reviewer has done on the form. The browser keeps it, so it is a stored format.

export const ANSWERS_VERSION = 1;

const text = v.optional(v.string(), '');

const itemAnswer = v.object({
  id: v.string(),
  /** The item's, so that a note can still be shown once the item has left the review. */
  title: v.string(),
  /** That of its question when the verdict or pick was given. */
  wording: v.string(),
  verdict: v.optional(v.string()),
  isPicked: v.optional(v.boolean()),
  note: text,
  /** A note that was deleted here may have been sent before, and is then taken back too. */
  hadNote: v.optional(v.boolean()),
  requests: v.optional(v.array(v.picklist(['explain', 'example'])), []),
  requestNote: text,
});

const addedItem = v.object({ key: v.number(), title: text, body: text });

export const answersSchema = v.object({
  version: v.literal(ANSWERS_VERSION),
  /** An item is here once it has been answered, even if all was taken back since. */
  items: v.array(itemAnswer),
  added: v.array(addedItem),
  /** The titles of the added items that were ever copied, and so may have been posted. */
  copiedTitles: v.optional(v.array(v.string()), []),
  name: text,
});

export type Answers = v.InferOutput<typeof answersSchema>;
export type ItemAnswer = v.InferOutput<typeof itemAnswer>;
export type AddedItem = v.InferOutput<typeof addedItem>;
export type Words = Pick<ItemAnswer, 'note' | 'requests' | 'requestNote'>;
export type Decision = Pick<ItemAnswer, 'verdict' | 'isPicked'>;
export type Update = (change: (answers: Answers) => Answers) => void;

export const NO_ANSWERS: Answers = { version: ANSWERS_VERSION, items: [], added: [], copiedTitles: [], name: '' };
export const NO_WORDS: Words = { note: '', requests: [], requestNote: '' };

function withItem(answers: Answers, question: FormQuestion, item: FormItem, change: Partial<ItemAnswer>): Answers {
  const { id, title } = item;
  const before = answers.items.find((each) => each.id === id) ?? { id, wording: question.wording(), ...NO_WORDS };
  return { ...answers, items: [...answers.items.filter((each) => each !== before), { ...before, title, ...change }] };
}

export function withWords(answers: Answers, question: FormQuestion, item: FormItem, words: Partial<Words>): Answers {
  return withItem(answers, question, item, words.note ? { ...words, hadNote: true } : words);
}

/** It replaces any other verdict or pick on the question, and an empty decision takes that back. Words stay. */
export function withDecision(answers: Answers, question: FormQuestion, item: FormItem, decision: Decision): Answers {
  const undecided = { wording: question.wording(), verdict: undefined, isPicked: undefined };
  const ids = new Set(question.items.map(({ id }) => id));
  const items = answers.items.map((each) => (ids.has(each.id) ? { ...each, ...undecided } : each));
  return withItem({ ...answers, items }, question, item, decision);
}

/** What stands on a question as it is worded now. */
export interface QuestionAnswer {
  /** By item id. */
  items: ReadonlyMap<string, ItemAnswer>;
  /** The answer that holds its verdict or pick. */
  decided?: ItemAnswer;
  /** Why a verdict or pick that was given no longer counts. */
  lapsed?: 'changed' | 'expired';
  /** It was answered on this form in these words, whether or not that was taken back. */
  isTouched: boolean;
}

function answerTo(question: FormQuestion, own: readonly ItemAnswer[], now: number): QuestionAnswer {
  const items = new Map(own.map((answer) => [answer.id, answer]));
  const isCurrent = ({ wording }: ItemAnswer): boolean => wording === question.wording();
  const answer = { items, isTouched: own.some(isCurrent) };
  const decided = own.find(({ verdict, isPicked }) => verdict !== undefined || isPicked);
  if (decided && !isCurrent(decided)) return { ...answer, lapsed: 'changed' };
  if (decided?.verdict === 'approve' && question.items.some((item) => hasExpired(item, now)))
    return { ...answer, lapsed: 'expired' };
  return { ...answer, decided };
}

export interface AnsweredQuestion {
  question: FormQuestion;
  answer: QuestionAnswer;
}

export function withAnswers(questions: readonly FormQuestion[], answers: Answers, now: number): AnsweredQuestion[] {
  const byId = indexById(answers.items);
  return questions.map((question) => {
    const own = question.items.flatMap(({ id }) => byId.get(id) ?? []);
    return { question, answer: answerTo(question, own, now) };
  });
}

/** The reviewer's words that an edit to the review has left without a place. They are never thrown away. */
export function leftOver({ items, added }: Answers, review: FormReview): { title: string; body: string }[] {
  const asked = new Set(review.items.map(({ id }) => id));
  const notes = items
    .filter(({ id }) => !asked.has(id))
    .map(({ title, note, requestNote }) => ({ title, body: `${note}\n${requestNote}`.trim() }));
  return [...notes.filter(({ body }) => body), ...(review.allowAddedItems === false ? added : [])];
}
