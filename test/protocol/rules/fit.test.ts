import { describe, expect, test } from 'vitest';
import {
  APPROVAL,
  edited,
  feedback,
  fullFeedback,
  fullReview,
  item,
  nextRound,
  review,
} from '../../support/builders.js';
import { codesOf, reportOn } from '../../support/harness.js';

const pairAfter = (change) => {
  const [asked, answers] = [fullReview(), fullFeedback()];
  change(asked, answers);
  return reportOn({ 'review.json': asked, 'feedback.json': answers });
};
const propose =
  (...changes) =>
  (_, f) =>
    Object.assign(f, {
      proposals: changes.map((change, n) => ({
        id: `proposal-${n + 1}`,
        diagram: 'path',
        label: 'x',
        text: 'y',
        ...change,
      })),
    });
const commentOn = (target) => (_, f) => Object.assign(f.comments[0], { node: undefined }, target);

describe('a review on its own', () => {
  test.each([
    ['review-is-well-formed', /"voucher" is used twice/, (r) => r.items.push(r.items[0])],
    ['review-is-well-formed', /"doubts" is used twice/, (r) => r.sections.push(r.sections[1])],
    ['review-is-well-formed', /does not exist/, (r) => Object.assign(r.items[0], { sectionId: 'nowhere' })],
    [
      'review-is-well-formed',
      /not one of its options/,
      (r) => Object.assign(r.sections[0].recommended, { itemId: 'voucher' }),
    ],
    [
      'review-is-well-formed',
      /cannot be an option or a doubt/,
      (r) => Object.assign(r.items[6], { approval: APPROVAL }),
    ],
    ['matches-the-schema', /title is too long/, (r) => Object.assign(r, { title: 'x'.repeat(201) })],
    ['matches-the-schema', /"comment-1" or "proposal-1"/, (r) => Object.assign(r.items[0], { answers: ['remark-1'] })],
    [
      'matches-the-schema',
      /Add "why"/,
      (r) => Object.assign(r.items[0], { answers: [{ review: 'a', id: 'proposal-1', outcome: 'not-drawn' }] }),
    ],
  ])('%s: %s', (code, message, change) => {
    expect(reportOn({ 'review.json': edited(fullReview(), change) }).findings).toMatchObject([
      { code, message: expect.stringMatching(message) },
    ]);
  });

  test('may have fields that we do not know', () => {
    const grown = edited(fullReview(), (r) =>
      [r, r.items[0], r.sections[0], r.diagrams[0].nodes[0], r.flow].map((part) =>
        Object.assign(part, { novelty: [1] }),
      ),
    );
    expect(reportOn({ 'review.json': grown })).toMatchObject({
      findings: [],
      reviews: [{ state: 'awaiting', total: 8 }],
    });
  });

  test('may be there twice, but two different ones may not share an id', () => {
    expect(codesOf(reportOn({ 'a.review.json': review(), 'b.review.json': JSON.stringify(review()) }))).toEqual([]);
    expect(
      codesOf(
        reportOn({
          'a.review.json': review(),
          'b.review.json': review('refunds', ['other'], { continues: 'refunds' }),
        }),
      ),
    ).toEqual(['each-round-has-its-own-id']);
  });
});

describe('answers that do not fit their review', () => {
  test.each([
    ['every-item-answered', /"more"/, (r) => r.items.push(item('more'))],
    ['no-unknown-responses', /"limit"/, (r) => r.items.splice(1, 1)],
    ['answers-echo-the-review', /words "limit" as "Other"/, (r) => Object.assign(r.items[1], { title: 'Other' })],
    ['answers-echo-the-review', /tones differ/, (r) => Object.assign(r.verdictSet.options[1], { tone: 'negative' })],
    ['answers-echo-the-review', /is a doubt in the review/, (r) => Object.assign(r.items[3], { sectionId: 'doubts' })],
    [
      'answers-echo-the-review',
      /review recommends "card"/,
      (_, f) => Object.assign(f.choices[0], { recommended: undefined }),
    ],
    [
      'every-choice-recorded',
      /"second" is not recorded/,
      (r) => r.sections.push({ id: 'second', label: 'x', mode: 'choose-one' }),
    ],
    ['every-choice-recorded', /not an option/, (_, f) => Object.assign(f.choices[0], { itemId: 'voucher' })],
    [
      'every-choice-recorded',
      /words the picked option/,
      (_, f) => Object.assign(f.choices[0], { title: 'About card' }),
    ],
    ['approvals-echo-the-review', /differs/, (r) => Object.assign(r.items[7].approval, { scope: 'Production' })],
    ['approvals-echo-the-review', /only in the review/, (r) => Object.assign(r.items[1], { approval: APPROVAL })],
    ['requests-resolve', /"gone"/, (_, f) => Object.assign(f.requests[0], { itemId: 'gone' })],
    ['comments-resolve', /no box "gone"/, commentOn({ node: 'gone' })],
    ['comments-resolve', /no diagram "other"/, commentOn({ diagram: 'other', node: 'ask' })],
    ['comments-resolve', /at position 0/, commentOn({ edge: { from: 'check', to: 'paid', nth: 0 } })],
    ['comments-resolve', /no box "step:gone"/, commentOn({ diagram: 'user-flow', node: 'step:gone' })],
    ['comments-resolve', /screen "gone"/, (_, f) => Object.assign(f.pictures[0], { screen: 'gone' })],
    [
      'proposals-fit-the-diagram',
      /no box "check"/,
      propose({ op: 'remove-node', node: 'check' }, { op: 'rename', node: 'check' }),
    ],
    ['proposals-fit-the-diagram', /already there/, propose({ op: 'add-edge', from: 'ask', to: 'check' })],
    [
      'proposals-fit-the-diagram',
      /no box "added-2"/,
      propose({ op: 'add-node', from: 'ask' }, { op: 'add-edge', from: 'added-2', to: 'paid' }),
    ],
    [
      'proposals-fit-the-diagram',
      /no arrow/,
      propose({ op: 'remove-edge', from: 'ask', to: 'check' }, { op: 'relabel-edge', from: 'ask', to: 'check' }),
    ],
    [
      'layer-verdicts-echo-the-review',
      /the entry of "pay\/row"/,
      (_, f) => Object.assign(f.layerVerdicts[0], { entry: 'refunds insert' }),
    ],
    ['layer-verdicts-echo-the-review', /no layer entry/, (r) => r.items[3].step.outcomes[0].data.pop()],
    ['added-items-permitted', /does not allow/, (r) => Object.assign(r, { allowAddedItems: false })],
  ])('%s: %s', (code, message, change) => {
    const severity = code === 'added-items-permitted' ? 'warning' : 'error';
    // A change to the review may also earn it a warning of its own.
    const findings = pairAfter(change).findings.filter(
      (each) => each.path !== 'review.json' || each.severity === 'error',
    );
    expect(findings).toMatchObject([
      { code, severity, path: 'feedback.json', message: expect.stringMatching(message) },
    ]);
  });
});

describe('answers that fit', () => {
  test.each([
    ['every part', () => {}],
    ['another label for a verdict', (r) => Object.assign(r.verdictSet.options[0], { label: 'Yes' })],
    ['a comment on an arrow', commentOn({ edge: { from: 'check', to: 'paid', nth: 1 } })],
    [
      'a comment on an arrow of the flow',
      commentOn({ diagram: 'user-flow', edge: { from: 'screen:order', to: 'step:pay' } }),
    ],
    ['a comment on a box that a proposal removes', propose({ op: 'remove-node', node: 'check' })],
    [
      'proposals that build on each other',
      propose(
        { op: 'add-node', from: 'ask' },
        { op: 'add-edge', from: 'added-1', to: 'paid' },
        { op: 'remove-edge', from: 'ask', to: 'check' },
        { op: 'relabel-edge', from: 'check', to: 'paid', nth: 1 },
      ),
    ],
    [
      'a verdict on a system entry',
      (_, f) =>
        f.layerVerdicts.push({
          ...f.layerVerdicts[0],
          id: 'pay/ledger',
          entryId: 'ledger',
          layer: 'system',
          entry: 'service Ledger · exists · src/ledger.ts:4',
          verdict: 'agree',
        }),
    ],
  ])('%s', (_, change) => {
    expect(pairAfter(change).findings).toEqual([]);
  });

  test("a comment on an earlier round's step of the flow", () => {
    const second = nextRound(review(), ['more'], { flow: { screens: [] } });
    const commenting = (node) =>
      feedback(
        second,
        { '*': 'agree' },
        { comments: [{ id: 'comment-1', diagram: 'user-flow', node, label: 'x', note: 'y' }] },
      );
    const chain = { '1.review.json': review(), '1.feedback.json': feedback(), '2.review.json': second };
    expect(codesOf(reportOn({ ...chain, '2.feedback.json': commenting('step:limit') }))).toEqual([]);
    expect(codesOf(reportOn({ ...chain, '2.feedback.json': commenting('step:never') }))).toEqual(['comments-resolve']);
  });
});
