import { expect, test } from 'vitest';
import { madeFrom, reviewOf } from '../../support/documents.js';

const OUTLINE = `# Refunds

Is this how **refunds** should work?

- Refund within
  30 days

  See [the policy][p] and __init__.py.

  - by card
    - or cash

## Payout (choose one)

How we pay.

1. Bank transfer
2. Store credit (recommended: It is cheaper (by far).)

## Risks (Doubts)

* Fraud may rise

[p]: https://shop.example/policy
`;

const idsOf = (...titles) => reviewOf(`# T\n- ${titles.join('\n- ')}`).items.map(({ id }) => id);

test('an outline becomes a review', () => {
  expect(reviewOf(OUTLINE)).toMatchObject({
    title: 'Refunds',
    ask: 'Is this how refunds should work?',
    sections: [
      {
        id: 'payout',
        label: 'Payout',
        description: 'How we pay.',
        mode: 'choose-one',
        recommended: { itemId: 'store-credit', why: 'It is cheaper (by far).' },
      },
      { id: 'risks', kind: 'challenge' },
    ],
    items: [
      {
        id: 'refund-within-30-days',
        body: 'See the policy (https://shop.example/policy) and __init__.py.\n\n- by card\n  - or cash',
      },
      { id: 'bank-transfer', sectionId: 'payout' },
      { title: 'Store credit' },
      { id: 'fraud-may-rise', sectionId: 'risks' },
    ],
  });
  expect(reviewOf(OUTLINE.replaceAll('\n', '\r\n'))).toEqual(reviewOf(OUTLINE));
});

test('no-break spaces after marks and in indentation count as spaces', () => {
  expect(reviewOf(OUTLINE.replace(/^[\d.#* -]+/gm, (marks) => marks.replaceAll(' ', '\u00a0')))).toEqual(
    reviewOf(OUTLINE),
  );
});

test('ids are readable in any script, and cannot be taken for a number, a letter or an added item', () => {
  expect(idsOf('Возврат денег', '退款', 'Größe', '3-5', 'B', 'Added 1', '???')).toEqual([
    'vozvrat-deneg',
    'tui-kuan',
    'grosse',
    'item-3-5',
    'item-b',
    'item-added-1',
    expect.stringMatching(/^item-\w{8}$/),
  ]);
});

test('titles that are spelt alike keep their own ids when they change places', () => {
  const ids = idsOf('C++', 'C#');
  expect(new Set(ids).size).toBe(2);
  expect(idsOf('C#', 'C++')).toEqual(ids.toReversed());
});

test('a plain outline gets no ref, and keeps the addresses in its titles', () => {
  expect(reviewOf('# T\n- See [it](https://shop.example/a)\n- FR-1 is done\n- FR-2 too').items).toEqual([
    { id: 'see-it-https-shop-example-a', title: 'See it (https://shop.example/a)' },
    { id: 'fr-1-is-done', title: 'FR-1 is done' },
    { id: 'fr-2-too', title: 'FR-2 too' },
  ]);
});

test('an entry that is repeated is asked twice', () => {
  expect(new Set(idsOf('Again', 'Again')).size).toBe(2);
});

test.each([
  ['# T\n## S (choose one)\n- a', 3],
  ['# T\n## S (choose one)\n- a (recommended: x)\n- b (recommended: y)', 4],
  ['# T\n- a (recommended: x)', 2],
])('%j has a mark without effect at line %i', (markdown, line) => {
  expect(madeFrom(markdown).problems).toEqual([
    { line, severity: 'warning', message: expect.stringContaining('no effect') },
  ]);
});

test('in an outline, what looks like a task box within a sentence is text', () => {
  expect(reviewOf('# T\n- Press [x] to close\n\n  Or [ ] this').items).toEqual([
    { id: 'press-x-to-close', title: 'Press [x] to close', body: 'Or [ ] this' },
  ]);
});
