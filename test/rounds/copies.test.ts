import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  COPY_A,
  COPY_B,
  edited,
  feedback,
  fullFeedback,
  PNG,
  review,
  TWO_COPIES,
  withDerived,
} from '../support/builders.js';
import { answeredRound } from '../support/generators.js';
import { codesOf, reportOn } from '../support/harness.js';

const both = (change, first = fullFeedback()) =>
  reportOn({ 'a.feedback.json': first, 'b.feedback.json': withDerived(edited(first, change)) });
const reversedKeys = (value) =>
  Array.isArray(value)
    ? value.map(reversedKeys)
    : value && typeof value === 'object'
      ? Object.fromEntries(
          Object.entries(value)
            .reverse()
            .map(([key, member]) => [key, reversedKeys(member)]),
        )
      : value;

test('the digest is the SHA-256 of the documented form', () => {
  const form = [
    'review-rounds copy 1',
    'response a ["About a","{}","disagree","Why?",""]',
    'response b ["About b","{}","","",""]',
    'verdicts verdictSet ["","[\\"agree (positive)\\",\\"disagree (negative)\\",\\"partly (caution)\\",\\"unsure (neutral)\\"]","","",""]',
  ].join('\n');
  const [copy] = reportOn({ 'feedback.json': feedback(review('r', ['b', 'a']), { a: ['disagree', 'Why?'] }) })
    .reviews[0].copies;
  expect(copy.digest).toBe(createHash('sha256').update(form).digest('hex'));
});

describe('one answer, counted once', () => {
  const accented = edited(fullFeedback(), (f) => Object.assign(f.responses[0], { note: 'Café\nbar' }));
  test.each([
    [
      'who, when and how',
      (f) => Object.assign(f, { respondent: { name: 'Kim' }, respondedAt: '2026-12-04T00:00:00Z', via: 'chat' }),
    ],
    [
      'optional echoes',
      (f) => Object.assign(f.responses[0], { ref: undefined, sectionLabel: 'Money', sectionId: 'money' }),
    ],
    ["the verdicts' labels", (f) => Object.assign(f.verdictSet.options[0], { label: 'Yes' })],
    ['key order', (f) => Object.assign(f, reversedKeys(f))],
    ['array order', (f) => [f.responses.reverse(), f.verdictSet.options.reverse()]],
    [
      'line ends, normal form and surrounding space',
      (f) => Object.assign(f.responses[0], { note: ' Cafe\u0301\r\nbar\n' }),
    ],
    [
      'null, absent and empty',
      (f) => [Object.assign(f.responses[1], { note: '' }), Object.assign(f.responses[3], { note: undefined })],
    ],
  ])('whatever differs in %s', (_, change) => {
    expect(both(change, accented)).toMatchObject({
      gate: 'pass',
      reviews: [{ copies: [{ paths: ['a.feedback.json', 'b.feedback.json'] }] }],
    });
  });
});

describe('each difference is named, with what each copy says', () => {
  test.each([
    ['response', 'voucher', ['Disagree', 'Agree'], (f) => Object.assign(f.responses[0], { verdict: 'agree' })],
    ['response', 'voucher', ['Disagree', 'Disagree'], (f) => Object.assign(f.responses[0], { note: 'Other.' })],
    [
      'response',
      'limit',
      ['not answered, worded "About limit"', 'not answered, worded "Other"'],
      (f) => Object.assign(f.responses[1], { title: 'Other' }),
    ],
    [
      'response',
      'fraud',
      ['Agree, as a doubt', 'Agree, as an ordinary item'],
      (f) => Object.assign(f.responses[6], { sectionKind: undefined }),
    ],
    [
      'response',
      'purge',
      [/Staging only/, /Production/],
      (f) => Object.assign(f.responses[7].approval, { scope: 'Production' }),
    ],
    [
      'verdicts',
      'verdictSet',
      [/unsure \(neutral/, /unsure \(caution/],
      (f) => Object.assign(f.verdictSet.options[3], { tone: 'caution' }),
    ],
    [
      'choice',
      'payout',
      ['About credit, against the recommendation', 'About card'],
      (f) => Object.assign(f.choices[0], { itemId: 'card', title: 'About card', followedRecommendation: true }),
    ],
    ['added', 'added-1', ['raised this', 'did not raise this'], (f) => f.addedItems.pop()],
    [
      'added',
      'added-1',
      [/with the id added-1/, /with the id added-9/],
      (f) => Object.assign(f.addedItems[0], { id: 'added-9' }),
    ],
    ['request', 'pay', ['asks for an example', 'no request'], (f) => f.requests.pop()],
    ['layer', 'pay/row', ['Disagree', 'not judged'], (f) => f.layerVerdicts.pop()],
    ['comment', 'comment-1', ['comment', 'no comment'], (f) => f.comments.pop()],
    [
      'proposal',
      'proposal-1',
      [/"Support checks"/, /"Other"/],
      (f) => Object.assign(f.proposals[0], { text: 'Other' }),
    ],
    [
      'picture',
      'picture-1',
      ['picture', 'no such picture'],
      (f) => Object.assign(f.pictures[0], { data: `${PNG.slice(0, 16)}AAAA` }),
    ],
  ])('%s %s: %s', (about, id, labels, change) => {
    const report = both(change);
    const [difference] = report.reviews[0].differences;
    expect(codesOf(report)).toEqual(['copies-agree']);
    expect(difference).toMatchObject({ about, id });
    expect(difference.sides.map(({ label }) => label)).toEqual(
      labels.map((label) => (typeof label === 'string' ? label : expect.stringMatching(label))),
    );
  });

  test('the order of proposals', () => {
    const first = edited(fullFeedback(), (f) => f.proposals.push({ ...f.proposals[0], id: 'proposal-2', node: 'ask' }));
    expect(both((f) => f.proposals.reverse(), first).reviews[0].differences[0].sides[1].label).toMatch(/as proposal 2/);
  });

  test('two items that are both called added-1 are two differences', () => {
    const { differences } = both((f) => Object.assign(f.addedItems[0], { title: 'Tax' })).reviews[0];
    expect(differences.map(({ title }) => title)).toEqual(['Refunds in another currency', 'Tax']);
  });

  test('generated copies have differences exactly when their digests differ', () => {
    const agree = ({ copies: [a, b = a] }) => {
      const [{ copies, differences }] = reportOn({ 'a.feedback.json': a, 'b.feedback.json': b }).reviews;
      expect(differences.length > 0).toBe(copies.length === 2);
    };
    fc.assert(fc.property(answeredRound, agree), { seed: 3, numRuns: 60 });
  });
});

test('while undecided, each gap says which copies have it', () => {
  const other = feedback(review(), { voucher: ['disagree', 'Other words.'], limit: 'agree' });
  const { gaps } = reportOn({ 'a.feedback.json': COPY_A, 'b.feedback.json': other }).reviews[0];
  expect(gaps).toMatchObject([
    { id: 'voucher', copies: ['A', 'B'], note: null },
    { id: 'invoice', copies: ['B'] },
  ]);
});

test('two files that both stay need a choice even where one only completes the other', () => {
  const report = reportOn({
    'half.feedback.json': feedback(review(), { limit: 'agree' }),
    'whole.feedback.json': COPY_B,
  });
  expect(report).toMatchObject({ gate: 'blocked', reviews: [{ copies: [{ letter: 'A' }, { completes: ['A'] }] }] });
});

test('the report lists the answers of the chosen copy', () => {
  expect(reportOn(TWO_COPIES, { chosen: ['b.feedback.json'] })).toMatchObject({
    gate: 'pass',
    reviews: [{ state: 'open', gaps: [], copies: [{ chosen: false }, { chosen: true }] }],
  });
  expect(() => reportOn(TWO_COPIES, { chosen: Object.keys(TWO_COPIES) })).toThrow(/Choose one for each review/);
});

test('more than twenty different copies are refused, with the way out', () => {
  const copies = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`${n}.feedback.json`, feedback(review(), { '*': ['agree', `${n}`] })]),
    );
  expect(codesOf(reportOn(copies(20)))).toEqual(['copies-agree']);
  expect(reportOn(copies(21), { chosen: ['0.feedback.json'] }).findings).toMatchObject([
    { code: 'copies-within-limit', message: expect.stringContaining('At least 1 must go') },
  ]);
});

test('two comments on one box in another order are no difference', () => {
  const first = edited(fullFeedback(), (f) =>
    f.comments.push({ ...f.comments[0], id: 'comment-2', note: 'And when?' }),
  );
  const { differences } = both(
    (f) => [f.comments.reverse(), Object.assign(f.responses[1], { verdict: 'agree' })],
    first,
  ).reviews[0];
  expect(differences).toMatchObject([{ id: 'limit' }]);
});
