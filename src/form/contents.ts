import * as v from 'valibot';
import { isDateTime } from '../support/date-time.js';

// What a form is given, in a link's fragment or inside a file. This is a stored format: links outlive releases.
// Parsing drops every key that is not named here, so screens, diagrams and pictures never travel.

export const FRAGMENT_VERSION = 1;

/** A review that has an odd value in a field for display is valid, so such a value is passed over. */
function display<Schema extends v.GenericSchema>(schema: Schema) {
  return v.fallback(v.optional(schema), undefined);
}

const text = v.string();
const words = display(text);
const examples = display(v.array(display(v.object({ name: words, what: words, shows: words, source: words }))));

const item = v.object({
  id: text,
  title: text,
  sectionId: v.optional(text),
  summary: words,
  body: words,
  ref: words,
  reply: words,
  fields: display(v.record(text, words)),
  examples,
  step: display(
    v.object({
      goal: words,
      outcomes: display(v.array(v.object({ label: words, effect: words, because: words, canNow: words }))),
    }),
  ),
  approval: v.optional(
    v.object({
      action: text,
      scope: text,
      risk: v.picklist(['low', 'medium', 'high']),
      expiresAt: v.pipe(text, v.check(isDateTime)),
      preview: v.optional(text),
    }),
  ),
  affects: v.optional(
    v.array(
      v.object({
        decision: v.object({ review: text, itemId: text, title: text, verdict: text }),
        effect: v.picklist(['reopens', 'extends', 'contradicts', 'depends-on']),
        why: text,
      }),
    ),
  ),
});

const section = v.object({
  id: text,
  label: text,
  description: words,
  kind: v.optional(v.literal('challenge')),
  mode: v.optional(v.picklist(['judge-each', 'choose-one'])),
  recommended: v.optional(v.object({ itemId: text, why: words })),
});

const verdict = v.object({
  value: text,
  label: text,
  tone: v.picklist(['positive', 'caution', 'negative', 'neutral']),
  hint: words,
});

const review = v.object({
  protocol: v.literal('letmeshowyousomething/review'),
  schemaVersion: v.literal(1),
  id: text,
  title: text,
  subtitle: words,
  ask: words,
  intro: words,
  afterwards: words,
  brief: display(
    v.object({ question: words, explains: words, recommendation: words, examples, risks: display(v.array(words)) }),
  ),
  allowAddedItems: v.optional(v.boolean()),
  verdictSet: v.object({ id: text, options: v.array(verdict) }),
  fields: display(v.array(display(v.object({ key: text, label: words })))),
  sections: v.optional(v.array(section)),
  items: v.pipe(v.array(item), v.nonEmpty()),
});

const earlierAnswer = v.object({
  itemId: text,
  round: v.number(),
  by: v.optional(text),
  label: text,
  note: v.optional(text),
});

/** The repository's address, and then `/pull/7`. Gitea says `pulls`. */
export const PULL_REQUEST_URL = /^(https?:\/\/[^/\\?#@\s]+\/[^\\?#\s]+)\/pulls?\/\d+$/;

const pull = v.object({
  url: v.pipe(text, v.regex(PULL_REQUEST_URL), v.url()),
  head: v.pipe(text, v.regex(/^[0-9a-f]+$/)),
});

export const contentsSchema = v.object({
  review,
  /** Of the whole review, which the form does not have. */
  code: v.pipe(text, v.regex(/^[0-9a-f]{16}$/)),
  earlier: v.array(earlierAnswer),
  /** With any other address the form links to nothing. */
  pull: display(pull),
  hasDrawings: v.boolean(),
  /** A secret is masked in words that a feedback file repeats, so a file from the form would not match the review. */
  hasMaskedEcho: v.boolean(),
});

export type Contents = v.InferOutput<typeof contentsSchema>;
export type FormReview = Contents['review'];
export type FormItem = v.InferOutput<typeof item>;
export type FormSection = v.InferOutput<typeof section>;
export type Examples = v.InferOutput<typeof examples>;
export type EarlierAnswer = v.InferOutput<typeof earlierAnswer>;
export type Pull = v.InferOutput<typeof pull>;
