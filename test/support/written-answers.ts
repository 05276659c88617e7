import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { edited, fullReview } from './builders.js';
import { hostileText } from './generators.js';
import { SHARED } from './shared.js';

/** Questions 1 to 4 are plain, 5 is a choice, 6 a doubt and 7 an approval that does not expire. */
export const ASKED = edited(fullReview(), ({ items, sections }) => {
  items.at(-1).approval.expiresAt = '2999-01-01T00:00:00Z';
  items.at(-1).sectionId = 'steps';
  sections.push({ id: 'steps', label: 'Steps' });
});

const REPLY_PIECES = [
  ...[
    '1',
    '2',
    '5',
    '7',
    '2-4',
    '99',
    '02:00',
    '1.',
    'Q2',
    'Re ',
    'For ',
    ',',
    ':',
    '. ',
    ' ',
    '  ',
    '\n',
    '\n\n',
    '\r\n',
  ],
  ...['agree', 'disagre', 'unset', 'explain', 'Yes', 'No', '+1', '-1', 'b', 'card', 'payout', '__proto__', '&#58;'],
  ...['+ ', '- ', '> ', '```', '```diff', '<!--', '<blockquote>', '\n-- \n', '\nThanks', '\nSam', '\ud800'],
  ...[
    '\n1 agree',
    '\n2 disagree ',
    '\n3: ',
    '\n4. ',
    '\n5 a',
    '\n7 approve',
    '\n+ Tax',
    '\n2 example',
    'zebra ',
    ' quince',
  ],
  ...[
    '\nFrom: Ann\nTo: us',
    '\nSent from my phone',
    '\nOn 1 May, Ann wrote:\n',
    '\n/rounds choose a',
    '\n/rounds answer',
  ],
];

/** Text that the reader of answers would act on, and any other. */
export const anyText = fc
  .array(
    fc.oneof({ weight: 8, arbitrary: fc.constantFrom(...REPLY_PIECES) }, hostileText, fc.string({ unit: 'binary' })),
    {
      minLength: 1,
      maxLength: 8,
    },
  )
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '');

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
