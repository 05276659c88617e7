import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutMail } from '../../../src/bot/commands/hand-back.js';
import { findCommand } from '../../../src/bot/commands/parse.js';
import { amend, answersIn, toSeed } from '../../../src/draft/answers/answers.js';
import { readAnswers } from '../../../src/draft/answers/read.js';
import { writeBlock } from '../../../src/draft/answers/write.js';
import { itemsOf, questionsOf, verdictsFor } from '../../../src/protocol/questions.js';
import { feedbackFromPage } from '../../../src/protocol/reading/page-feedback.js';
import { comparedAnswersOf, digestOf } from '../../../src/rounds/digest.js';
import { edited } from '../../support/builders.js';
import { ASKED, anyText } from '../../support/written-answers.js';

const CODE = '3fa9c2d17be04a55';
const read = (asked, text) => readAnswers(asked, text, 0, 'sam');

/** Verdicts that are called as numbers, requests and one another, and options that are called as letters. */
const AWKWARD = edited(ASKED, (asked) => {
  const labels = { yes: 'No', no: 'Yes', explain: '2', later: 'Yes: later', unsure: '-1' };
  asked.verdictSet.options = Object.entries(labels).map(([value, label], n) => ({
    value,
    label,
    tone: ['positive', 'negative'][n] ?? 'neutral',
  }));
  asked.items[4].title = 'B';
  asked.items[5].title = 'Option A';
});

function answersTo(asked) {
  const note = fc.oneof(fc.constant(''), anyText);
  const maybe = (acts) => fc.option(fc.record({ act: fc.constantFrom(...acts), note }), { freq: 2 });
  const onItem = (item) => [
    maybe([
      { kind: 'note', item },
      ...verdictsFor(asked, item).map(({ value }) => ({ kind: 'verdict', item, verdict: value })),
    ]),
    ...['explain', 'example'].map((request) => maybe([{ kind: 'request', item, request }])),
  ];
  const onQuestion = (question) => {
    const picks = question.options?.map(({ item }) => ({ kind: 'pick', item }));
    const said = fc.tuple(...itemsOf(question).flatMap(onItem), picks ? maybe(picks) : fc.constant(null));
    const takenBack = fc.constant([{ act: { kind: 'unset' }, note: '' }]);
    return fc.oneof({ weight: 5, arbitrary: said }, takenBack).map((all) => [question, all.filter(Boolean)]);
  };
  return fc.record({
    said: fc.tuple(...questionsOf(asked).map(onQuestion)).map((entries) => new Map(entries)),
    added: fc.array(fc.record({ title: anyText, body: note }), { maxLength: 2 }),
  });
}

test.each([
  ['usual', ASKED],
  ['awkward', AWKWARD],
])('any answers to a review with %s verdicts are written as a block, and read back to the same digest', (_, asked) => {
  const fileOf = (answers) => feedbackFromPage(asked, toSeed(answers));
  const digest = (answers) => digestOf(comparedAnswersOf(fileOf(answers)));
  fc.assert(
    fc.property(answersTo(asked), (answers) => {
      for (const given of [answers, answersIn(asked, fileOf(answers))]) {
        const block = writeBlock(asked, CODE, given);
        expect(findCommand(block).written).toEqual({ above: '', text: block, others: [] });
        expect(withoutMail(block)).toBe(block);
        const reading = read(asked, block);
        expect(reading, block).toMatchObject({ faults: [], codes: [CODE], remarks: { unrecorded: '' } });
        expect(digest(reading), block).toBe(digest(answers));
      }
    }),
    { seed: 24, numRuns: 30 },
  );
});

test('a block is as plain as its text allows', () => {
  const lines = [
    '1 Agree',
    '2 Disagree: Too low.',
    '3: Ask Finance.',
    '4 unset: Yes',
    '5 b:\n  One.\n\n  2 agree',
    '5/a explain',
    '6 unset',
    '+ Tax: Missing.',
    '+ Note&#58; fees',
  ];
  const block = [`/rounds answer ${CODE}`, ...lines].join('\n');
  expect(writeBlock(ASKED, CODE, read(ASKED, block))).toBe(block);
});

test('a verdict that drops an earlier note is written so that it does', () => {
  const earlier = read(ASKED, '1: Why?');
  const notesAfter = (text) => {
    const later = read(ASKED, writeBlock(ASKED, CODE, read(ASKED, text)));
    return feedbackFromPage(ASKED, toSeed(amend(earlier, later))).responses[0].note;
  };
  expect(['1 agree', '1 agree:'].map(notesAfter)).toEqual(['Why?', null]);
});
