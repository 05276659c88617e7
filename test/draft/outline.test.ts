import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reviewFromOutline } from '../../src/draft/outline/review-from-outline.js';
import { readDocument } from '../../src/protocol/read.js';
import { writeFiles } from '../support/checkout.js';
import { cli } from '../support/process.js';
import { hasShared, SHARED } from '../support/shared.js';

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

const reviewOf = (markdown) => JSON.parse(JSON.stringify(reviewFromOutline(markdown, 'refunds').review));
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

test.each([
  ['', 1, 'no title'],
  ['Hello\n# T\n- a', 1, 'above the title'],
  ['# T', 1, 'no items'],
  ['# T\n- a\n# U\n- b', 3, 'one title'],
  ['# T\n### U\n- b', 2, 'nested'],
  ['# T\n- a\n\nLoose', 4, 'belongs to no item'],
  ['# T\n- a\n-', 3, 'does not open with text'],
  ['# T\n- a\n- a', 3, 'repeats line 2'],
  ['# T\n- a\n## S', 3, 'no items'],
  ['# T\n## S (choose one)\n- a', 2, 'only one option'],
  ['# T\n## S (choose one)\n- a (recommended)\n- b', 3, 'no reason'],
  ['# T\n## S (choose one)\n- a (recommended: x)\n- b (recommended: y)', 4, 'already'],
  ['# T\n- a (recommended: x)', 2, 'Only an option'],
  [`# T\n- ${'a'.repeat(301)}`, 2, 'limit of 300'],
  [`# T\n- a\n\n  b\n  ghp\\_${'a'.repeat(36)}`, 5, 'like a GitHub token. Take it out'],
  ['# T\n- [[fill in: what]]', 2, 'marker'],
])('%j is refused at line %i: %s', (markdown, line, words) => {
  expect(reviewFromOutline(markdown, 'r')).toEqual({
    problems: [{ line, severity: 'error', message: expect.stringContaining(words) }],
  });
});

const pieces = [
  '## §',
  '## § (choose one)\n- § (recommended: §)\n- §',
  '## § (doubts)\n- §',
  '- §',
  '- § 退款\n\n  §\n  - §',
  '1. *§* [§](§) ![§](§ "§")',
  '- §\n  > §',
  '§',
  '<!-- § -->',
  '[§]: §',
  '---',
  '```§\n§\n```',
];
const outlines = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((blocks) => {
  let count = 0;
  return ['# §', ...blocks, '- §'].join('\n\n').replaceAll('§', () => `w${count++}x`);
});

function eachReview(check) {
  const made = fc
    .sample(outlines, { seed: 4, numRuns: 300 })
    .map((markdown) => ({ markdown, ...reviewFromOutline(markdown, 'r') }))
    .filter(({ review }) => review);
  expect(made.length).toBeGreaterThan(100);
  for (const each of made) check({ ...each, json: JSON.stringify(each.review) });
}

test('every word is in the review or on a line with a warning, and the review has no findings', () => {
  eachReview(({ markdown, problems, json }) => {
    const kept = markdown.split('\n').filter((_, n) => !problems.some(({ line }) => line === n + 1));
    for (const word of kept.join().match(/w\d+x/g)) expect(json).toContain(word);
    expect(readDocument({ path: 'r.review.json', content: Buffer.from(json) }, 0)).toMatchObject({
      kind: 'review',
      findings: [],
    });
  });
});

test.skipIf(!hasShared)('every review fits the published schema', () => {
  const schema = JSON.parse(readFileSync(`${SHARED}/spec/review.v1.schema.json`, 'utf8'));
  const fits = addFormats(new Ajv2020({ strict: false })).compile(schema);
  eachReview(({ json }) => expect(fits(JSON.parse(json)), json).toBe(true));
});

describe('review-rounds new', () => {
  const folder = (files) => writeFiles(mkdtempSync(join(tmpdir(), 'outline-')), files);

  test('writes the review, and overwrites neither it nor the outline', async () => {
    const cwd = folder({ 'o.md': OUTLINE });
    const run = (...args) => cli(['new', 'o.md', '--id', 'refunds', '--out', ...args], { cwd });
    expect((await run('r.json')).code).toBe(0);
    expect(JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8'))).toEqual(reviewOf(OUTLINE));
    expect(await run('r.json')).toMatchObject({ code: 2, stderr: expect.stringContaining('already exists') });
    expect(await run('o.md', '--force')).toMatchObject({ code: 2, stderr: expect.stringContaining('outline itself') });
  });

  test('names the line that it refuses, and writes nothing', async () => {
    const cwd = folder({ 'o.md': '# T\n- a\n- a\n' });
    const { code, stderr } = await cli(['new', 'o.md', '--id', 'r', '--out', 'r.json'], { cwd });
    expect([code, existsSync(join(cwd, 'r.json'))]).toEqual([1, false]);
    expect(stderr).toContain('o.md:3 error');
  });
});
