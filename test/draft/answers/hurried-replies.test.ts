import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { saysNothing } from '../../../src/draft/answers/answers.js';
import { readAnswers } from '../../../src/draft/answers/read.js';
import { APPROVAL, item, review } from '../../support/builders.js';
import { hasShared, SHARED } from '../../support/shared.js';

const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
const { questions, replies } = json(new URL('hurried-replies.json', import.meta.url));
const BIKES = review(
  'bikes',
  [
    ...questions.slice(0, 5).map((line, n) => item(`rule-${n}`, { title: line.slice(3) })),
    item('holds', { title: 'Card holds may expire before long rentals end', sectionId: 'doubts' }),
    ...['Code by text message', 'Scan in the app', 'Key from the desk'].map((title, n) =>
      item(`way-${n}`, { title, sectionId: 'unlock' }),
    ),
    item('drop', { title: 'Delete the old bookings table', sectionId: 'steps', approval: APPROVAL }),
  ],
  {
    sections: [
      { id: 'doubts', label: 'Doubts', kind: 'challenge' },
      { id: 'unlock', label: 'How customers unlock a bike', mode: 'choose-one' },
      { id: 'steps', label: 'Steps' },
    ],
  },
);

/** Each question's verdict or letter, and its note, by number. Undefined if the reply is refused. */
function recorded(asked, text) {
  const reading = readAnswers(asked, text, 0);
  if (reading.faults.length || saysNothing(reading, false)) return undefined;
  const [verdicts, notes] = [{}, {}];
  for (const [{ number, options }, [{ act, note }]] of reading.said) {
    if (act.kind === 'verdict') verdicts[number] = act.verdict;
    if (act.kind === 'pick') verdicts[number] = options.find((each) => each.item === act.item).letter.toUpperCase();
    notes[number] = note;
  }
  return { verdicts, notes };
}

function outcomeOf({ text, meant }) {
  const { verdicts, notes } = recorded(BIKES, text) ?? {};
  if (!verdicts) return 'refused';
  const differing = Object.keys({ ...meant, ...notes }).filter(
    (number) => !(number in notes) || !(number in meant) || (verdicts[number] ?? null) !== meant[number],
  );
  if (differing.length === 0) return 'as meant';
  return differing.every((number) => number in meant && notes[number] && !verdicts[number]) ? 'asked about' : 'wrong';
}

test('fifty hurried replies are recorded as meant, asked about or refused, and none wrongly', () => {
  const counts = { 'as meant': 0, 'asked about': 0, refused: 0, wrong: 0 };
  for (const reply of replies) counts[outcomeOf(reply)]++;
  expect(counts).toEqual({ 'as meant': 31, 'asked about': 13, refused: 6, wrong: 0 });
});

test.skipIf(!hasShared)('each shared example gives its result', () => {
  const asked = json(`${SHARED}/cases/two-reviewers/refunds.review.json`);
  for (const { text, verdicts, notes = {}, refused } of json(`${SHARED}/cases/replies.json`).replies) {
    const result = recorded(asked, text);
    expect.soft(result?.verdicts, text).toEqual(refused ? undefined : verdicts);
    for (const [number, part] of Object.entries(notes)) expect.soft(result?.notes[number], text).toContain(part);
  }
});
