import { type Static, Type } from '@sinclair/typebox';
import { closed, dateTime, filled, id, list, optional, patterned, text } from './parts.js';

const digest = patterned('[0-9a-f]{64}', 'a digest of 64 hex digits');

/** A stored format: published as schemas/choice.v1.schema.json, with a sample in test/samples. */
export const schema = closed(
  {
    protocol: Type.Literal('review-rounds/choice'),
    schemaVersion: Type.Literal(1),
    review: id,
    chosen: digest,
    seen: list(digest, { minItems: 2, description: 'The digests of all the copies that were chosen among.' }),
    by: filled(100),
    at: dateTime,
    reason: optional(text(4000)),
    receipt: Type.String({
      pattern: '^https?://[^\\s]+$',
      maxLength: 2000,
      description: "the address of the bot's receipt",
    }),
  },
  { $schema: 'http://json-schema.org/draft-07/schema#', title: 'review-rounds choice, version 1' },
);

export type ChoiceFile = Static<typeof schema>;
