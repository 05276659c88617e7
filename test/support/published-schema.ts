import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { affects, approval, verdictSet } from '../../src/protocol/schemas/parts.js';
import { SHARED } from './shared.js';

/** Validates feedback against the protocol's own schema, which is there only with the shared files. */
export function publishedValidator() {
  const published = JSON.parse(readFileSync(`${SHARED}/spec/feedback.v1.schema.json`, 'utf8'));
  // It refers to three shapes of the review schema, which is not published beside it. Ours stand in, so only the rest is compared.
  const referred = {
    $id: published.$id.replace('feedback', 'review'),
    properties: { verdictSet },
    $defs: { approval, affects },
  };
  return addFormats(new Ajv2020({ strict: false }))
    .addSchema(JSON.parse(JSON.stringify(referred)))
    .compile(published);
}
