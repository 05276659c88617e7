import { type Question, questionsOf } from '../protocol/questions.js';
import type { Item, Review } from '../protocol/schemas/review.js';
import type { Questions } from '../rounds/chain.js';
import { ownBody } from '../rounds/item-text.js';
import { unlessEmpty } from '../support/collections.js';
import { isRecord, listAt, valueAt } from '../support/json.js';
import { placeIn } from './entries.js';
import type { CarriedEntry, Questionnaire, QuestionReport, Wording } from './schema.js';

const MOST_FIELDS = 50;

// The fields that are only for display are not validated, so a value of the wrong type is skipped.
function textAt(parent: unknown, key: string): string | undefined {
  const value = isRecord(parent) && parent[key];
  return typeof value === 'string' && value.trim() ? value : undefined;
}

function fieldTexts(review: Review, { fields }: Item): string[] {
  const declared = listAt(review, ['fields']).slice(0, MOST_FIELDS);
  return declared.flatMap((field) => {
    const key = textAt(field, 'key');
    const value = key && textAt(fields, key);
    return value ? `${textAt(field, 'label') ?? key}: ${value}` : [];
  });
}

function exampleTexts(owner: unknown): string[] {
  return listAt(owner, ['examples']).flatMap((example) => {
    const lines = ['name', 'what', 'shows', 'source'].flatMap((key) => textAt(example, key) ?? []);
    return lines.length ? `Example: ${lines.join('\n')}` : [];
  });
}

function briefTexts(review: Review): string[] | undefined {
  const brief = valueAt(review, ['brief']);
  const recommendation = textAt(brief, 'recommendation');
  const texts = [
    textAt(brief, 'question') ?? [],
    textAt(brief, 'explains') ?? [],
    recommendation ? `Recommendation: ${recommendation}` : [],
    exampleTexts(brief),
    listAt(brief, ['risks']).flatMap((risk) => (typeof risk === 'string' && risk.trim() ? `Risk: ${risk}` : [])),
  ].flat();
  return unlessEmpty(texts);
}

function wordingOf(review: Review, item: Item): Wording {
  const { id, title, summary, body, ref, approval } = item;
  const details = [...(body?.trim() ? [body] : []), ...fieldTexts(review, item), ...exampleTexts(item)];
  return { id, title, summary, details: unlessEmpty(details), ref, approval };
}

function reportQuestion(review: Review, question: Question): QuestionReport {
  const { number } = question;
  if (question.kind === 'item') return { number, sectionId: question.section?.id, ...wordingOf(review, question.item) };
  const { id, label, recommended } = question.section;
  const options = question.options.map(({ letter, item }) => ({
    letter,
    ...wordingOf(review, item),
    recommended: recommended?.itemId === item.id ? { why: recommended.why } : undefined,
  }));
  return { number, id, title: label, summary: textAt(question.section, 'description'), sectionId: id, options };
}

/** Removes the paragraph that `next` adds to an item about the copies, where the report itself shows what each said. */
export function withoutRepeats(review: Review, carried: readonly CarriedEntry[]): Review {
  const told = new Set(carried.flatMap(({ id, said }) => (said ? id : [])));
  if (told.size === 0) return review;
  return {
    ...review,
    items: review.items.map((item) => (told.has(item.id) ? { ...item, body: ownBody(item) } : item)),
  };
}

export function hasDrawings({ diagrams, flow }: Review): boolean {
  return Boolean(diagrams?.length || flow?.screens?.length);
}

/** All that someone needs in order to answer a review without its page. */
export function buildQuestionnaire(file: Questions, carried: readonly CarriedEntry[]): Questionnaire {
  const review = withoutRepeats(file.review, carried);
  return {
    ...placeIn(file, ['items']),
    ask: textAt(review, 'ask'),
    intro: textAt(review, 'intro'),
    afterwards: textAt(review, 'afterwards'),
    brief: briefTexts(review),
    verdicts: review.verdictSet.options.map(({ value, label, tone }) => ({ value, label, tone })),
    allowAddedItems: review.allowAddedItems !== false,
    hasDrawings: hasDrawings(review),
    sections: (review.sections ?? []).map((section) => ({
      id: section.id,
      label: section.label,
      description: textAt(section, 'description'),
      doubts: section.kind === 'challenge',
    })),
    questions: questionsOf(review).map((question) => reportQuestion(review, question)),
  };
}
