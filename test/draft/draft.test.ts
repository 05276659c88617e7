import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonText } from '../../src/cli/output.js';
import {
  COPY_A,
  COPY_B,
  edited,
  feedback,
  fullFeedback,
  fullReview,
  item,
  nextRound,
  review,
} from '../support/builders.js';
import { answeredRound } from '../support/generators.js';
import { idsOf, reportOn } from '../support/harness.js';
import { ROOT } from '../support/process.js';
import { draftOf } from './draft-of.js';

const errorsOf = (files, next, chosen = []) =>
  reportOn({ ...files, 'next.review.json': next }, { chosen }).findings.filter(({ severity }) => severity === 'error');
const written = (draft) =>
  edited(draft, ({ items }) =>
    items.map((each) =>
      Object.assign(each, { summary: 'In other words.', examples: [{ name: 'One', what: 'Shows it.' }] }),
    ),
  );

test('for generated answers, the draft drops nothing and removing any carried item is caught', () => {
  const holds = ({ asked, copies: [a, b] }, withReview) => {
    const files = {
      ...(withReview && { 'review.json': asked }),
      'a.feedback.json': a,
      ...(b && { 'b.feedback.json': b }),
    };
    const chosen = ['a.feedback.json'];
    const draft = draftOf(files, { chosen });
    if (!draft) return expect(reportOn(files, { chosen }).reviews[0].gaps).toEqual([]);

    expect(errorsOf(files, draft.review, chosen).map(({ code }) => code)).toEqual(
      draft.required.map(() => 'requests-answered'),
    );
    const finished = written(draft.review);
    expect(errorsOf(files, finished, chosen)).toEqual([]);
    expect(reportOn({ ...files, 'next.review.json': finished }, { chosen }).reviews[0].dropped).toEqual([]);
    // Worked out from the file itself, not by the product.
    const open = a.responses
      .filter(({ verdict }) => ['partly', 'unsure'].includes(verdict))
      .map(({ itemId }) => itemId);
    expect(idsOf(finished.items)).toEqual(
      expect.arrayContaining([...a.gaps.map((id) => id.split('/')[0]), ...open, ...idsOf(a.addedItems)]),
    );

    const isOption = ({ sectionId }) =>
      finished.sections?.some(({ id, mode }) => id === sectionId && mode === 'choose-one');
    const isOptional = ({ body }) => body?.startsWith('From a copy of the earlier answers that was not chosen');
    for (const removed of finished.items.filter((each) => !isOptional(each))) {
      // The options of a choose-one section are carried together, so they go together.
      const items = finished.items.filter((each) => (isOption(removed) ? !isOption(each) : each !== removed));
      const sections = finished.sections?.filter(({ id }) => items.some(({ sectionId }) => sectionId === id));
      const caught = errorsOf(files, { ...finished, sections, items: [...items, item('novel')] }, chosen);
      expect(caught.map(({ code }) => code).join()).toMatch(/carried|answered|asked-again/);
    }
  };
  fc.assert(fc.property(answeredRound, fc.boolean(), holds), { seed: 4, numRuns: 120 });
});

test('it brings the sections, flow and diagrams that its items need, and invents nothing', () => {
  const { review: draft, required } = draftOf({
    'review.json': { ...fullReview(), intro: 'Round one.' },
    'feedback.json': fullFeedback(),
  });
  expect(draft).toMatchObject({
    id: 'refunds-r2',
    continues: 'refunds',
    title: 'Refund rules · round 2',
    flow: fullReview().flow,
    sections: [{ id: 'doubts' }],
    diagrams: [{ id: 'path' }],
  });
  expect(idsOf(draft.items)).toEqual([
    'voucher',
    'limit',
    'invoice',
    'pay',
    'fraud',
    'added-1',
    'on-comment-1',
    'on-proposal-1',
  ]);
  expect(Object.keys(draft)).not.toContain('intro');
  expect([...new Set(draft.items.flatMap(Object.keys))].sort()).toEqual([
    'answers',
    'body',
    'id',
    'ref',
    'sectionId',
    'step',
    'summary',
    'title',
  ]);
  expect(required).toEqual([expect.stringMatching(/^pay: "examples".*With a gift card/)]);
});

test('a difference says what each copy answered, which does not pass for an explanation', () => {
  const asking = { ...COPY_B, requests: [{ itemId: 'voucher', title: 'About voucher', kind: 'explain' }] };
  const files = { 'review.json': review(), 'a.feedback.json': COPY_A, 'b.feedback.json': asking };
  const { review: draft, required } = draftOf(files, { chosen: ['b.feedback.json'] });
  expect(draft.items[0].body).toContain(
    'a.feedback.json: Disagree, "Customers lose the rest.". b.feedback.json (chosen): Agree.',
  );
  expect(required).toHaveLength(1);
  expect(errorsOf(files, draft, ['b.feedback.json'])).toMatchObject([{ code: 'requests-answered' }]);
  draft.items[0].body += ' In other words: no.';
  expect(errorsOf(files, draft, ['b.feedback.json'])).toEqual([]);
});

const ASKS_AGAIN = {
  'review.json': review(),
  'a.feedback.json': COPY_A,
  'b.feedback.json': { ...COPY_B, requests: [{ itemId: 'voucher', title: 'About voucher', kind: 'explain' }] },
};

test.each(['v1', 'v2'])('the paragraph of a %s draft is neither an explanation nor a change to the item', (version) => {
  const draft = JSON.parse(readFileSync(`${ROOT}test/samples/${version}/draft.json`, 'utf8'));
  const { findings, reviews } = reportOn({ ...ASKS_AGAIN, 'next.review.json': draft }, { chosen: ['b.feedback.json'] });
  expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([{ code: 'requests-answered' }]);
  expect(reviews[0].carried[0]).toMatchObject({ id: 'voucher', fate: 'asked-again' });
});

test('the paragraph is known by its marks, whatever it says and whatever a note holds', () => {
  const chosen = ['b.feedback.json'];
  const files = { ...ASKS_AGAIN, 'a.feedback.json': feedback(review(), { voucher: ['disagree', 'No \u2063 way.'] }) };
  const { review: draft } = draftOf(files, { chosen });
  expect(jsonText(draft.items[0].body)).toMatch(/^"\\u2063The copies[^\\]*\\"No {2}way.*again\.\\u2063"\n$/);
  draft.items[0].body = draft.items[0].body.replace('The copies of the earlier answers', 'They');
  expect(errorsOf(files, draft, chosen)).toMatchObject([{ code: 'requests-answered' }]);
});

test("invisible separators in an author's formula are no marks", () => {
  const body = 'Is a(i\u2063j) equal to a(j\u2063i)?';
  const asked = review('refunds', [item('a', { body })]);
  const { review: draft } = draftOf({ 'review.json': asked, 'feedback.json': feedback(asked, { a: 'partly' }) });
  expect(draft.items[0].body).toBe(body);
});

test('it keeps within the limits of ids, titles and bodies', () => {
  const asked = review('x'.repeat(64), [item('a', { body: 'b'.repeat(3000) })], { title: 't'.repeat(200) });
  const files = {
    'review.json': asked,
    'a.feedback.json': feedback(asked, { a: ['agree', 'n'.repeat(4000)] }),
    'b.feedback.json': feedback(asked, { a: ['partly', 'm'.repeat(4000)] }),
  };
  const chosen = ['a.feedback.json'];
  expect(errorsOf(files, draftOf(files, { id: asked.id, chosen }).review, chosen)).toEqual([]);
});

test('it takes up what an earlier round dropped, and leaves old replies behind', () => {
  const raising = (asked, answers, title) =>
    feedback(asked, answers, { addedItems: [{ id: 'added-1', title, verdict: 'unset' }] });
  const r2 = nextRound(review(), [item('limit', { reply: 'Done.' })]);
  const files = {
    '1.review.json': review(),
    '1.feedback.json': raising(review(), { voucher: 'disagree', '*': 'agree' }, 'Tax'),
    '2.review.json': r2,
    '2.feedback.json': raising(r2, { limit: 'partly' }, 'Currency'),
  };
  const { review: draft } = draftOf(files, { id: r2.id });
  expect(draft.items.map(({ title, reply }) => [title, reply]).sort()).toEqual([
    ['About limit', undefined],
    ['About voucher', undefined],
    ['Currency', undefined],
    ['Tax', undefined],
  ]);
  expect(reportOn({ ...files, '3.review.json': draft })).toMatchObject({
    findings: [],
    reviews: [{ id: 'refunds-r3', dropped: [] }, {}, {}],
  });
});

test('a settled round needs no draft', () => {
  expect(draftOf({ 'feedback.json': COPY_B })).toBeUndefined();
});

test("a losing copy's comments and proposals become items that repeat their words", () => {
  const files = {
    'review.json': fullReview(),
    'a.feedback.json': { ...fullFeedback(), comments: undefined, proposals: undefined },
    'b.feedback.json': fullFeedback(),
  };
  const { items } = draftOf(files, { chosen: ['a.feedback.json'] }).review;
  expect(items.filter(({ id }) => id.startsWith('on-'))).toEqual([
    { id: 'on-comment-1', title: 'Checks', body: expect.stringContaining('Who checks?') },
    { id: 'on-proposal-1', title: 'Checks', body: expect.stringMatching(/Support checks.*Who checks\?/s) },
  ]);
});
