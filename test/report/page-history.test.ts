import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { feedback, nextRound, page, review } from '../support/builders.js';
import { codesOf, folderWith, idsOf, reportOn } from '../support/harness.js';
import { cli } from '../support/process.js';
import { hasShared, SHARED } from '../support/shared.js';

const first = review();
const second = nextRound(first, ['limit']);
const third = nextRound(second, ['other']);
const ROUNDS = [
  {
    review: first,
    feedback: feedback(
      first,
      { voucher: ['disagree', 'Customers <b>lose</b>.'], '*': 'agree' },
      { respondent: { name: 'Sam' } },
    ),
  },
  { review: second, feedback: feedback(second, { limit: 'disagree' }) },
];
const historyOf = (rounds) => ({ protocol: 'letmeshowyousomething/history', schemaVersion: 1, rounds });
const pageWith = (history) =>
  page(third, { exportedAt: '2026-12-05T09:30:00Z', verdicts: { other: 'agree' } }, history);
const PAGE = pageWith(historyOf(ROUNDS));
const numbers = (rounds = []) => rounds.map(({ id, round }) => `${round} ${id}`);
const shown = (files) =>
  numbers(reportOn({ 'r3.html': PAGE, ...files }).reviews.flatMap(({ history = [] }) => history));

test('a page alone shows its earlier rounds, and gives every round its number', () => {
  const { reviews } = reportOn({ 'r3.html': PAGE });
  expect(numbers(reviews)).toEqual(['3 refunds-r3']);
  expect(numbers(reviews[0].history)).toEqual(['2 refunds-r2', '1 refunds']);
  expect(reviews[0].history[1]).toMatchObject({
    respondent: 'Sam',
    answered: 3,
    path: 'r3.html',
    line: 5,
    gaps: [{ id: 'voucher' }],
  });
});

test.each([
  ['the first round', { 'a.json': first, 'b.json': feedback(first) }, ['2 refunds-r2']],
  ['the second round', { 'a.json': second, 'b.json': feedback(second) }, ['1 refunds']],
  ["the second round's answers", { 'b.json': feedback(second) }, ['1 refunds']],
  ['the reviews alone', { 'a.json': first, 'b.json': second }, ['2 refunds-r2', '1 refunds']],
  ['a review that continues nothing', { 'a.json': { ...third, continues: undefined } }, []],
])('with %s committed, the page adds only what is missing', (_, files, expected) => {
  expect(shown(files)).toEqual(expected);
});

test('no mix of committed files is judged differently for a history', () => {
  const files = Object.entries({
    'r1.json': first,
    'r1a.json': ROUNDS[0].feedback,
    'r1b.json': feedback(first),
    'r2.json': second,
    'r2a.json': feedback(second),
    'r4.json': nextRound(third, ['more']),
  });
  const gates = new Set();
  for (let mix = 0; mix < 2 ** files.length; mix++) {
    const committed = Object.fromEntries(files.filter((_, n) => mix & (1 << n)));
    const [withIt, without] = [PAGE, pageWith(null)].map((html) => {
      const report = reportOn({ ...committed, 'r3.html': html }, { failOn: ['negative', 'dropped'] });
      gates.add(report.gate);
      return [
        report.gate,
        codesOf(report),
        report.reviews.map(({ state, turn, choice, copies, dropped }) => [state, turn, choice, copies, idsOf(dropped)]),
      ];
    });
    expect(withIt).toEqual(without);
  }
  expect(gates.size).toBe(2);
});

test.each([
  ['cut short', PAGE.replace(/(const HISTORY = .{99}).*/, '$1'), 'is damaged'],
  ['not UTF-8', Buffer.from(PAGE.replace('Sam', 'Søren'), 'latin1'), 'is damaged'],
  ['there twice', `${PAGE}const HISTORY = null;\n`, 'is damaged'],
  ['of another shape', pageWith([1]), 'is damaged'],
  ['of a later version', pageWith({ schemaVersion: 2 }), 'later version'],
  ['too large', pageWith('x'.repeat(2 ** 24)), '16 MiB'],
  ['too long', pageWith(historyOf(Array(21).fill(ROUNDS[0]))), '20 rounds'],
  ['empty inside', pageWith(historyOf([null])), 'entry 1'],
  ['mismatched', pageWith(historyOf([{ ...ROUNDS[1], feedback: ROUNDS[0].feedback }])), 'entry 1'],
  ['out of order', pageWith(historyOf(ROUNDS.toReversed())), 'do not lead'],
])('a HISTORY line that is %s costs the page nothing', (_, html, words) => {
  const { gate, findings, reviews } = reportOn({ 'r3.html': html });
  expect([gate, reviews[0].state, reviews[0].history]).toEqual(['pass', 'settled', undefined]);
  expect(findings).toContainEqual(
    expect.objectContaining({ code: 'page-history-is-readable', line: 5, message: expect.stringContaining(words) }),
  );
});

test.each([
  [['check'], /Round 1.*by Sam.*1 gap.*Customers <b>lose/s],
  [['check', '--format', 'markdown'], /only in a page.*Round 2.*Round 1.*Customers (?!<b>)/s],
  [['log'], /Round 1.*by Sam.*Round 2.*Round 3/s],
])('%j shows them', async (args, expected) => {
  expect((await cli(args, { cwd: folderWith({ 'r3.feedback.html': PAGE }) })).stdout).toMatch(expected);
});

test('a secret in a history is masked', async () => {
  const cwd = folderWith({ 'r3.feedback.html': PAGE.replace('Customers', `ghp_${'a'.repeat(36)}`) });
  for (const args of [['check'], ['check', '--format', 'json'], ['log', '--format', 'json']])
    expect((await cli(args, { cwd })).stdout).toContain('[masked] <b>');
});

test.skipIf(!hasShared)("a page that the protocol's tools made shows its first round", () => {
  const { reviews } = reportOn({ 'p.html': readFileSync(`${SHARED}/cases/reviews/signup-r2.feedback.html`) });
  expect(numbers(reviews[0].history)).toEqual(['1 signup']);
});
