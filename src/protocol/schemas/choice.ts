import { type Static, Type } from '@sinclair/typebox';
import { closed, dateTime, filled, id, list, optional, patterned, text } from './parts.js';

// Stored formats: published as schemas/choice.v1.schema.json and choice.v2.schema.json, with samples in test/samples.

const $schema = 'http://json-schema.org/draft-07/schema#';
const protocol = Type.Literal('review-rounds/choice');
const digest = patterned('[0-9a-f]{64}', 'a digest of 64 hex digits');

const receipted = {
  seen: list(digest, { minItems: 2, description: 'The digests of all the copies that were chosen among.' }),
  by: filled(100),
  at: dateTime,
  reason: optional(text(4000)),
  receipt: Type.String({
    pattern: '^https?://[^\\s]+$',
    maxLength: 2000,
    description: "the address of the bot's receipt",
  }),
};

/** One copy counts. */
export const schema = closed(
  { protocol, schemaVersion: Type.Literal(1), review: id, chosen: digest, ...receipted },
  { $schema, title: 'review-rounds choice, version 1' },
);

const question = closed({
  id,
  isSection: optional(Type.Boolean({ description: 'The id is that of a choose-one section, not of an item.' })),
  chosen: digest,
  by: filled(100),
  reason: filled(4000),
});

/** All copies count. */
export const schemaV2 = closed(
  {
    protocol,
    schemaVersion: Type.Literal(2),
    review: id,
    chosen: Type.Literal('all'),
    questions: list(question, { description: 'The questions on which one copy alone counts.' }),
    ...receipted,
  },
  { $schema, title: 'review-rounds choice, version 2' },
);

export type ChoiceFileV1 = Static<typeof schema>;
export type ChoiceFileV2 = Static<typeof schemaV2>;
export type ChoiceFile = ChoiceFileV1 | ChoiceFileV2;
