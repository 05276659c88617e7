import { describe, expect, test } from 'vitest';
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
import { codesOf, idsOf, reportOn } from '../support/harness.js';

const first = { '1.review.json': fullReview(), '1.feedback.json': fullFeedback() };
const quoting = (itemId, title, verdict, from = 'refunds') => ({
  affects: [{ decision: { review: from, itemId, title, verdict }, effect: 'reopens', why: 'It changed.' }],
});

function second(change = (_) => {}) {
  const items = [
    item('voucher', { summary: 'The rest is paid out.', reply: 'Changed.' }),
    item('limit'),
    item('invoice'),
    item('pay', { examples: [{ name: 'A gift card', what: 'Keeps its rest.' }] }),
    item('fraud'),
    item('added-1'),
    item('marks', { answers: ['comment-1', 'proposal-1'] }),
  ];
  return edited(nextRound(fullReview(), items, { diagrams: fullReview().diagrams }), change);
}
const without = (id) => (r) => Object.assign(r, { items: r.items.filter((each) => each.id !== id) });
const outcome =
  (name, more = {}) =>
  (r) =>
    Object.assign(r.items[6], {
      answers: ['comment-1', { review: 'refunds', id: 'proposal-1', outcome: name, why: 'Because.', ...more }],
    });
const redrawn = (change) => (r) => [change(r), Object.assign(r.diagrams[0].nodes[1], { label: 'Support checks' })];

describe('a next round that loses something', () => {
  const cases = [
    [['gaps-carried'], without('voucher')],
    [['gaps-carried'], without('limit')],
    [['gaps-carried'], without('fraud')],
    [['open-answers-carried'], without('invoice')],
    [['added-items-carried'], without('added-1')],
    [['gaps-carried', 'requests-answered'], without('pay')],
    [['requests-answered'], (r) => Object.assign(r.items[3], { examples: [] })],
    [['comments-answered'], (r) => r.items[6].answers.shift()],
    [['proposals-answered'], (r) => r.items[6].answers.pop()],
    [['proposal-outcomes-true'], outcome('drawn')],
    [['proposal-outcomes-true'], redrawn(outcome('not-drawn'))],
    [['proposal-outcomes-true'], outcome('question', { review: 'other' })],
    [['proposal-outcomes-true'], (r) => [outcome('question')(r), r.items[6].answers.push(r.items[6].answers[1])]],
    [
      ['proposal-outcomes-true'],
      (r) => r.items[6].answers.push({ review: 'refunds', id: 'proposal-7', outcome: 'drawn' }),
    ],
    [['replies-answer-something'], (r) => r.items.push(item('novel', { reply: 'Done.' }))],
    [
      ['earlier-decisions-quoted-truthfully'],
      (r) => Object.assign(r.items[0], quoting('voucher', 'About voucher', 'agree')),
    ],
  ];

  test.each(cases)('%s is an error while it is unanswered (%#)', (codes, change) => {
    const report = reportOn({ ...first, '2.review.json': second(change) });
    expect(codesOf(report)).toEqual(codes);
    expect(report.findings[0].path).toBe('2.review.json');
  });

  test.each(cases)('%s is a warning once it has answers (%#)', (codes, change) => {
    const report = reportOn({ ...first, '2.review.json': second(change), '2.feedback.json': feedback(second(change)) });
    expect([report.gate, codesOf(report)]).toEqual(['pass', codes.map((code) => `warning ${code}`)]);
  });
});

describe('an honest next round', () => {
  test.each([
    ['carries by id', () => {}],
    [
      'carries by a quote',
      (r) => Object.assign(r.items[0], { id: 'renamed' }, quoting('voucher', 'About voucher', 'disagree')),
    ],
    ['draws a proposal', redrawn(outcome('drawn', { why: undefined }))],
    ['declines a proposal', outcome('not-drawn')],
    ['replies on a settled item', (r) => r.items.push(item('purge', { reply: 'Done.' }))],
  ])('%s', (_, change) => {
    expect(reportOn({ ...first, '2.review.json': second(change) }).findings).toEqual([]);
  });
});

test('an explanation must be other words than before', () => {
  const asked = review('r', [item('a', { summary: 'One.', body: 'Two.' })]);
  const answers = feedback(asked, { a: 'agree' }, { requests: [{ itemId: 'a', title: 'About a', kind: 'explain' }] });
  const after = (words) =>
    codesOf(
      reportOn({
        '1.review.json': asked,
        '1.feedback.json': answers,
        '2.review.json': nextRound(asked, [item('a', words)]),
      }),
    );
  expect([after({ body: 'One. Two.' }), after({}), after({ summary: 'One.', body: 'Three.' })]).toEqual([
    ['requests-answered'],
    ['requests-answered'],
    [],
  ]);
});

test('a section without a pick is carried by any one option, or by its section', () => {
  const answers = feedback(fullReview(), {
    card: 'unset',
    credit: 'unset',
    fraud: 'disagree',
    purge: 'decline',
    '*': 'agree',
  });
  const after = (items, more = {}) =>
    codesOf(
      reportOn({
        '1.review.json': fullReview(),
        '1.feedback.json': answers,
        '2.review.json': nextRound(fullReview(), items, more),
      }),
    );
  expect([after(['credit']), after(['cash'], { sections: [{ id: 'payout', label: 'x' }] }), after(['cash'])]).toEqual([
    [],
    [],
    ['gaps-carried'],
  ]);
});

test('a quote of a review whose answers are not here is a warning', () => {
  expect(
    codesOf(reportOn({ 'review.json': review('r', [item('a', quoting('b', 'B', 'agree', 'elsewhere'))]) })),
  ).toEqual(['warning decision-not-verified']);
});

describe('differences are asked again', () => {
  const added = (title, id = 'added-1') => ({ addedItems: [{ id, title, verdict: 'unset' }] });
  const after = (kept, other, items) =>
    codesOf(
      reportOn(
        {
          '1.review.json': review(),
          'a.feedback.json': kept,
          'b.feedback.json': other,
          '2.review.json': nextRound(review(), items),
        },
        { chosen: ['a.feedback.json'] },
      ),
    );
  const agreeing = (more) => feedback(review(), { '*': 'agree' }, more);

  test.each([
    ['a verdict', COPY_B, COPY_A, ['voucher']],
    ['a note', COPY_B, feedback(review(), { limit: ['agree', 'But.'] }), ['limit']],
    [
      'a request',
      COPY_B,
      agreeing({ requests: [{ itemId: 'limit', title: 'About limit', kind: 'explain' }] }),
      ['limit'],
    ],
    ['an added item, by its id', COPY_B, agreeing(added('Tax')), ['added-1']],
    ['an added item, by its title', COPY_B, agreeing(added('Tax')), [item('tax', { title: 'Tax' })]],
    ['an added item, by a quote', COPY_B, agreeing(added('Tax')), [item('tax', quoting('added-1', 'Tax', 'unset'))]],
  ])('%s', (_, kept, other, items) => {
    expect([after(kept, other, ['novel']), after(kept, other, items)]).toEqual([['differences-asked-again'], []]);
  });

  test("an id that the chosen copy uses does not carry the other copy's item", () => {
    expect(after(agreeing(added('Currency')), agreeing(added('Tax')), ['added-1'])).toEqual([
      'differences-asked-again',
    ]);
  });

  test('what the other copy left unset needs nothing', () => {
    expect(after(COPY_B, feedback(review(), { limit: 'agree' }), ['novel'])).toEqual([]);
  });

  test('a pick', () => {
    const picking = (pick) =>
      feedback(
        fullReview(),
        { card: 'unset', credit: 'unset', fraud: 'disagree', purge: 'decline', '*': 'agree' },
        { picks: { payout: pick } },
      );
    const files = (items) => ({
      'a.feedback.json': picking('card'),
      'b.feedback.json': picking('credit'),
      '1.review.json': fullReview(),
      '2.review.json': nextRound(fullReview(), items),
    });
    expect(['novel', 'card'].map((id) => codesOf(reportOn(files([id]), { chosen: ['a.feedback.json'] })))).toEqual([
      ['differences-asked-again'],
      [],
    ]);
  });

  test('the rules wait while no copy is chosen', () => {
    expect(
      codesOf(
        reportOn({
          '1.review.json': review(),
          'a.feedback.json': COPY_A,
          'b.feedback.json': COPY_B,
          '2.review.json': nextRound(review(), ['novel']),
        }),
      ),
    ).toEqual(['copies-agree']);
  });
});

test('each carried item says what became of it', () => {
  const [newest] = reportOn({ ...first, '2.review.json': second() }).reviews;
  expect(Object.fromEntries(newest.carried.map(({ id, fate }) => [id, fate]))).toEqual({
    voucher: 'changed',
    limit: 'still-open',
    invoice: 'asked-again',
    pay: 'changed',
    fraud: 'asked-again',
    'added-1': 'raised',
    marks: 'raised',
  });
  expect(newest.carried[0]).toMatchObject({
    since: 1,
    reply: 'Changed.',
    earlier: { round: 1, label: 'Disagree', note: 'Customers lose the rest.' },
  });
});

describe('a dropped entry', () => {
  const r2 = nextRound(review(), ['novel']);
  const two = {
    '1.review.json': review(),
    '1.feedback.json': COPY_A,
    '2.review.json': r2,
    '2.feedback.json': feedback(r2),
  };

  test('stays visible until a later round carries it', () => {
    expect(idsOf(reportOn({ ...two, '3.review.json': nextRound(r2, ['other']) }).reviews[0].dropped)).toEqual([
      'voucher',
    ]);
    const madeGood = reportOn({ ...two, '3.review.json': nextRound(r2, [item('voucher', { reply: 'At last.' })]) });
    expect(madeGood).toMatchObject({
      findings: [],
      reviews: [{ dropped: [], carried: [{ id: 'voucher', since: 1 }] }, {}, {}],
    });
  });

  test("is not carried by a later round's own added-1", () => {
    const raising = (asked, title) =>
      feedback(asked, { '*': 'agree' }, { addedItems: [{ id: 'added-1', title, verdict: 'unset' }] });
    const files = {
      ...two,
      '1.feedback.json': raising(review(), 'Tax'),
      '2.feedback.json': raising(r2, 'Currency'),
      '3.review.json': nextRound(r2, ['added-1']),
    };
    expect(reportOn(files).reviews[0].dropped).toMatchObject([{ title: 'Tax', round: 1 }]);
  });
});

test('a further unanswered round does not turn errors into warnings', () => {
  const r2 = nextRound(review(), ['novel']);
  expect(
    codesOf(
      reportOn({
        '1.review.json': review(),
        '1.feedback.json': COPY_A,
        '2.review.json': r2,
        '3.review.json': nextRound(r2, ['novel']),
      }),
    ),
  ).toContain('gaps-carried');
});

test('one item does not carry the added-1 of two copies that were not chosen', () => {
  const raising = (title) => ({
    ...feedback(review(), { '*': 'agree' }, { addedItems: [{ id: 'added-1', title, verdict: 'unset' }] }),
  });
  const files = {
    '1.review.json': review(),
    'a.feedback.json': COPY_B,
    'b.feedback.json': raising('Tax'),
    'c.feedback.json': raising('Currency'),
    '2.review.json': nextRound(review(), [item('added-1', { title: 'Tax' })]),
  };
  expect(reportOn(files, { chosen: ['a.feedback.json'] }).findings).toMatchObject([
    { code: 'differences-asked-again', message: expect.stringMatching(/"Currency".*Add an item with that title/) },
  ]);
});

test('an arrow from a proposed box that was then renamed can be drawn', () => {
  const changes = [
    { op: 'add-node', from: 'ask', text: 'Chek' },
    { op: 'rename', node: 'added-1', text: 'Check' },
    { op: 'add-edge', from: 'added-1', to: 'paid' },
  ];
  const proposals = changes.map((change, n) => ({ id: `proposal-${n + 1}`, diagram: 'path', label: 'x', ...change }));
  const asked = review('refunds', ['limit', 'pay'], { diagrams: fullReview().diagrams });
  const after = (edges) => {
    const diagram = edited(asked.diagrams[0], (drawn) => [
      drawn.nodes.push({ id: 'new', kind: 'process', label: 'Check' }),
      drawn.edges.push(...edges),
    ]);
    const next = nextRound(
      asked,
      [item('b', { answers: proposals.map(({ id }) => ({ review: 'refunds', id, outcome: 'drawn' })) })],
      { diagrams: [diagram] },
    );
    return codesOf(
      reportOn({
        '1.review.json': asked,
        '1.feedback.json': feedback(asked, { '*': 'agree' }, { proposals }),
        '2.review.json': next,
      }),
    );
  };
  expect([after([{ from: 'new', to: 'paid' }]), after([])]).toEqual([[], ['proposal-outcomes-true']]);
});
