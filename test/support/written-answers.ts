import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { edited, fullReview } from './builders.js';
import { SHARED } from './shared.js';

/** Questions 1 to 4 are plain, 5 is a choice, 6 a doubt and 7 an approval that does not expire. */
export const ASKED = edited(fullReview(), ({ items, sections }) => {
  items.at(-1).approval.expiresAt = '2999-01-01T00:00:00Z';
  items.at(-1).sectionId = 'steps';
  sections.push({ id: 'steps', label: 'Steps' });
});

/** What a file says, without what was left unanswered. */
export function saidIn({ responses, choices = [], requests = [], addedItems = [] }) {
  return [
    ...responses
      .filter(({ verdict, note }) => verdict !== 'unset' || note)
      .map(({ itemId, verdict, note }) => [`${itemId} ${verdict}`, note]),
    ...choices.filter(({ itemId }) => itemId).map(({ itemId }) => [`pick ${itemId}`]),
    ...requests.map(({ itemId, kind, note }) => [`${itemId} ${kind}`, note]),
    ...addedItems.map(({ title, body }) => [`+ ${title}`, body]),
  ].map((parts) => parts.filter(Boolean).join(' | '));
}

/** Gives the published schema's complaints about a feedback file. */
export function publishedFeedbackCheck() {
  const read = (name) => JSON.parse(readFileSync(`${SHARED}/spec/${name}.v1.schema.json`, 'utf8'));
  const validate = addFormats(new Ajv2020({ strict: false }))
    .addSchema(read('review'))
    .compile(read('feedback'));
  return (file) => (validate(file) ? [] : validate.errors);
}
