import fc from 'fast-check';
import { feedback, fullFeedback, fullReview, item } from './builders.js';

const verdict = fc.constantFrom('agree', 'agree', 'partly', 'disagree', 'unsure', 'unset');
const note = fc.constantFrom(null, null, 'A note.', 'Another note.\nOn two lines.');
const some = (values) => fc.subarray(values);

export function answersTo(asked) {
  const { layerVerdicts, comments, proposals } = fullFeedback();
  const answerTo = ({ approval }) =>
    fc.tuple(approval ? fc.constantFrom('approve', 'decline', 'unset') : verdict, note);
  const requests = asked.items.flatMap(({ id, title }) =>
    ['example', 'explain'].map((kind) => ({ itemId: id, title, kind })),
  );
  return fc
    .record({
      answers: fc.record(Object.fromEntries(asked.items.map((each) => [each.id, answerTo(each)]))),
      pick: fc.constantFrom(undefined, 'card', 'credit'),
      added: fc.uniqueArray(fc.tuple(fc.constantFrom('Currency', 'Tax', 'Gift cards'), verdict, note), {
        maxLength: 2,
        selector: ([title]) => title,
      }),
      requests: fc.subarray(requests, { maxLength: 2 }),
      layers: fc.tuple(some(layerVerdicts), fc.constantFrom('agree', 'partly', 'disagree')),
      comments: some(comments),
      proposals: some(proposals),
    })
    .map(({ answers, pick, added, layers: [judged, layerVerdict], ...marks }) =>
      feedback(asked, answers, {
        picks: { payout: pick },
        addedItems: added.map(([title, given, text], n) => ({
          id: `added-${n + 1}`,
          title,
          verdict: given,
          note: text,
        })),
        layerVerdicts: judged.map((entry) => ({ ...entry, verdict: layerVerdict })),
        ...marks,
      }),
    );
}

/** A review with every part of the format and some more items, and one or two honest sets of answers to it. */
export const answeredRound = fc
  .array(
    fc.record({
      body: fc.constantFrom(undefined, 'Some detail.'),
      sectionId: fc.constantFrom(undefined, 'payout', 'doubts'),
    }),
    { maxLength: 4 },
  )
  .chain((extras) => {
    const asked = fullReview();
    asked.items.push(...extras.map((extra, n) => item(`extra-${n}`, extra)));
    return fc.record({ asked: fc.constant(asked), copies: fc.array(answersTo(asked), { minLength: 1, maxLength: 2 }) });
  });

const PIECES = [
  '@maya',
  '@acme/team',
  '#12',
  'GH-12',
  'acme/shop#12',
  'https://x.example/a_b',
  'www.x.example',
  'a@b.example',
  ':tada:',
  '$x$',
  '$$',
  '[!NOTE]',
  '[a](b)',
  '![a](b)',
  '[^1]',
  '[x] ',
  '<b>',
  '</details>',
  '<!--',
  '-->',
  '&amp;',
  '&#64;x',
  '|',
  '\\|',
  '\\',
  '`',
  '```',
  '~~~',
  '~~a~~',
  '*',
  '**',
  '_',
  '# ',
  '> ',
  '- ',
  '1. ',
  '---',
  '===',
  '\n',
  '\n\n',
  '\r\n',
  '    ',
  '\t',
  ' ',
  '\u00a0',
  '\u001b[31m',
  '\u202e',
  '\0',
  '::error::',
  '##[group]',
  '(',
  ')',
  '!',
  '"',
  'a',
  'é',
  '🎉',
  'deadbeef1',
];

/** Text that Markdown, GitHub, a log or a terminal would act on. */
export const hostileText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '' && text.length <= 40);
