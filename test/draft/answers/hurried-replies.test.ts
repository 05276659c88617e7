import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findNearMiss } from '../../../src/bot/commands/near-misses.js';
import { findCommand } from '../../../src/bot/commands/parse.js';
import { saysNothing } from '../../../src/draft/answers/answers.js';
import { looksLikeAnswers, readAnswers } from '../../../src/draft/answers/read.js';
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

const toComment = json(new URL('replies-to-the-comment.json', import.meta.url));
const ORDERS = review(
  'orders',
  [
    ...toComment.questions.slice(0, 5).map((line, n) => item(`rule-${n}`, { title: line.slice(3) })),
    item('purge', { title: 'Delete the old test orders', approval: APPROVAL }),
    ...['At the counter', 'From lockers', 'At the kerb'].map((title, n) =>
      item(`way-${n}`, { title, sectionId: 'where' }),
    ),
    item('staff', { title: 'Staff may have no time at peak hours', sectionId: 'doubts' }),
  ],
  {
    sections: [
      { id: 'where', label: 'Where orders are picked up', mode: 'choose-one' },
      { id: 'doubts', label: 'Doubts', kind: 'challenge' },
    ],
  },
);

/** Each question's verdict or letter, and its note, by number. Undefined if the reply is refused. */
function recorded(asked, text) {
  const reading = readAnswers(asked, text, 0, 'maria');
  if (reading.faults.length || saysNothing(reading, false)) return undefined;
  const [verdicts, notes] = [{}, {}];
  for (const [{ number, options }, [{ act, note }]] of reading.said) {
    if (act.kind === 'verdict') verdicts[number] = act.verdict;
    if (act.kind === 'pick') verdicts[number] = options.find((each) => each.item === act.item).letter.toUpperCase();
    notes[number] = note;
  }
  return { verdicts, notes };
}

function outcomeOf(asked, { text, meant }) {
  const { verdicts, notes } = recorded(asked, text) ?? {};
  if (!verdicts) return 'refused';
  const differing = Object.keys({ ...meant, ...notes }).filter(
    (number) => !(number in notes) || !(number in meant) || (verdicts[number] ?? null) !== meant[number],
  );
  if (differing.length === 0) return 'as meant';
  return differing.every((number) => number in meant && notes[number] && !verdicts[number]) ? 'asked about' : 'wrong';
}

function outcomeOfComment({ text, meant }) {
  const command = findCommand(text);
  if (command) return outcomeOf(ORDERS, { text: command.written.text, meant });
  return findNearMiss(text, []) || looksLikeAnswers(ORDERS, text) ? 'hint' : 'no reply';
}

function count(outcomes) {
  const counts = {};
  for (const outcome of outcomes) counts[outcome] = (counts[outcome] ?? 0) + 1;
  return counts;
}

test('fifty hurried replies are recorded as meant, asked about or refused, and none wrongly', () => {
  expect(count(replies.map((reply) => outcomeOf(BIKES, reply)))).toEqual({
    'as meant': 31,
    'asked about': 13,
    refused: 6,
  });
});

test('fifty whole comments, with bare numbers, give their recorded counts', () => {
  expect(count(toComment.replies.map(outcomeOfComment))).toEqual({
    'as meant': 16,
    'asked about': 8,
    hint: 3,
    refused: 20,
    'no reply': 2,
    wrong: 1,
  });
});

test.skipIf(!hasShared)('each shared example gives its result', () => {
  const asked = json(`${SHARED}/cases/two-reviewers/refunds.review.json`);
  for (const { text, verdicts, notes = {}, refused } of json(`${SHARED}/cases/replies.json`).replies) {
    const result = recorded(asked, text);
    expect.soft(result?.verdicts, text).toEqual(refused ? undefined : verdicts);
    for (const [number, part] of Object.entries(notes)) expect.soft(result?.notes[number], text).toContain(part);
  }
});
