import { describe, expect, test } from 'vitest';
import { edited, feedback, fullFeedback, fullReview, fullSeed, page, review } from '../../support/builders.js';
import { codesOf, idsOf, reportOn } from '../../support/harness.js';

const answered = page(fullReview(), fullSeed());

test.each([
  ['as downloaded', answered],
  ['with CRLF and a byte order mark', `\ufeff${answered.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\ufeff${answered}`, 'utf16le')],
])('a page %s and the JSON exported beside it are one copy', (_, html) => {
  const report = reportOn({ 'feedback.html': html, 'feedback.json': fullFeedback() });
  expect(report).toMatchObject({
    findings: [],
    reviews: [{ copies: [{ paths: ['feedback.html', 'feedback.json'] }] }],
  });
});

test('a page with other answers competes like any copy', () => {
  const other = page(
    fullReview(),
    edited(fullSeed(), (seed) => Object.assign(seed.verdicts, { limit: 'agree' })),
  );
  expect(reportOn({ 'feedback.html': other, 'feedback.json': fullFeedback() }).reviews[0]).toMatchObject({
    state: 'undecided',
    differences: [{ id: 'limit' }],
  });
});

test('an unanswered page is no feedback', () => {
  expect(reportOn({ 'review.html': page(fullReview(), null) })).toMatchObject({ findings: [], reviews: [] });
});

test('every key of the answers is optional', () => {
  expect(reportOn({ 'feedback.html': page(review('r', ['a', 'constructor']), {}) }).reviews[0].gaps).toMatchObject([
    { id: 'a' },
    { id: 'constructor', kind: 'unset' },
  ]);
});

test('entries whose target is gone are left out', () => {
  const seed = edited(fullSeed(), (s) => {
    Object.assign(s.verdicts, { gone: 'disagree' });
    Object.assign(s.requests, { gone: { explain: true } });
    Object.assign(s.layerVerdicts, { 'pay/gone': { verdict: 'disagree' } });
    s.comments.push({ id: 'comment-3', diagram: 'path', node: 'gone', label: 'x', note: 'y' });
    s.proposals.push({ id: 'proposal-2', diagram: 'gone', op: 'rename', node: 'ask', label: 'x' });
    s.pictures.push({ ...s.pictures[0], id: 'picture-2', on: 'comment-3' });
  });
  expect(
    reportOn({ 'feedback.html': page(fullReview(), seed), 'feedback.json': fullFeedback() }).reviews[0].copies,
  ).toHaveLength(1);
});

test('an added item without an id or title gets them, and avoids the id of a carried item', () => {
  const { gaps } = reportOn({
    'feedback.html': page(review('r', ['added-1']), { verdicts: { 'added-1': 'agree' }, added: [{ title: ' ' }, {}] }),
  }).reviews[0];
  expect([idsOf(gaps), gaps[0].title]).toEqual([['added-2', 'added-3'], '(untitled)']);
});

test('a page is held to the committed review, and serves as the review where there is none', () => {
  const html = page(review(), { verdicts: { limit: 'agree' } });
  expect(codesOf(reportOn({ 'feedback.html': html, 'review.json': review('refunds', ['voucher', 'limit']) }))).toEqual([
    'no-unknown-responses',
    'warning page-shows-the-review',
  ]);
  expect(
    codesOf(reportOn({ 'feedback.html': html, 'feedback.json': feedback(review('refunds', ['voucher'])) })),
  ).toContain('every-item-answered');
});

describe('a damaged page names the cause', () => {
  test.each([
    ['no SEED line', answered.replace(/^const SEED.*\n/m, ''), /no line "const SEED/],
    [
      'no REVIEW line',
      `${answered.replace(/^const REVIEW.*\n/m, '')}<!-- letmeshowyousomething/review -->`,
      /no line "const REVIEW/,
    ],
    ['two SEED lines', answered.replace('const HISTORY', 'const SEED = null;\nconst HISTORY'), /more than one/],
    ['cut short', answered.slice(0, answered.indexOf('"notes"')), /cut short/],
    ['minified', answered.replaceAll('\n', ''), /was reformatted/],
    ['reformatted', answered.replace('const SEED = {', 'const SEED = {\n'), /was reformatted/],
    ['code in place of data', answered.replace(/^const SEED.*/m, 'const SEED = process.exit(0);'), /damaged SEED line/],
    [
      'conflict markers',
      answered.replace(/^const SEED.*/m, '<<<<<<< ours\n$&\n=======\n$&\n>>>>>>> theirs'),
      /conflict markers/,
    ],
    ['answers of the wrong type', page(review(), { verdicts: [] }), /SEED line: verdicts is a list/],
    ['an unknown verdict', page(review(), { verdicts: { limit: 'perhaps' } }), /"perhaps" is not a verdict/],
    ['a broken review', page({ ...review(), items: [] }, {}), /REVIEW line: items is too short/],
  ])('%s', (_, html, cause) => {
    expect(reportOn({ 'feedback.html': html })).toMatchObject({
      gate: 'blocked',
      findings: [{ message: expect.stringMatching(cause) }],
    });
  });
});

test("a page under the export's name, and the export under a page's, are read for what they are", () => {
  expect(reportOn({ 'a.feedback.json': answered, 'b.feedback.html': fullFeedback() }).reviews[0].copies).toMatchObject([
    { paths: ['a.feedback.json', 'b.feedback.html'] },
  ]);
});
