import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { partsBelow } from '../../../src/documents/parts.js';
import { parseRef } from '../../../src/documents/ref.js';
import { parseSourceDocument } from '../../../src/documents/source-document.js';
import { readDocument } from '../../../src/protocol/read.js';
import { lazy } from '../../../src/support/collections.js';
import { madeFrom, reviewOf } from '../../support/documents.js';
import { hasShared, SHARED } from '../../support/shared.js';

const findingsOf = (review) =>
  readDocument({ path: 'r.review.json', content: Buffer.from(JSON.stringify(review)) }, 0)?.findings;

const publishedSchema = lazy(() =>
  addFormats(new Ajv2020({ strict: false })).compile(
    JSON.parse(readFileSync(`${SHARED}/spec/review.v1.schema.json`, 'utf8')),
  ),
);

// Each § becomes a word that stands nowhere else.
const HEADINGS = [
  '§',
  'Task 1',
  'Task 2: §',
  '3. §',
  'Context',
  'Options',
  'Alternatives',
  'Decision',
  'Open questions',
  '§ (choose one)',
  '§ (doubts)',
  'Same',
  '',
  '退款',
];
const BLOCKS = [
  '§',
  '§?',
  'Chosen option: Red §',
  '- Red\n- Blue §',
  '- § (recommended: §)\n- §',
  '- [ ] 1. §\n- [x] 1.1 §\n  - §',
  '- FR-1 §\n- FR-2 §\n  - FR-3 §',
  '1. *§* [§](§)\n\n   > §',
  '-\n- ```\n  §\n  ```',
  '| # | b |\n|-|-|\n| 1 | § |\n| 2 | § |',
  '```\n§\n```',
  '<div>§</div>',
  '<!-- hush -->',
  '---',
  `§ ${'long '.repeat(70)}`,
];
const heading = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom(...HEADINGS))
  .map(([depth, text]) => `${'#'.repeat(depth)} ${text}`);
const documents = fc
  .array(fc.oneof(heading, fc.constantFrom(...BLOCKS), fc.constantFrom(...BLOCKS)), { maxLength: 12 })
  .map((blocks) => {
    let count = 0;
    return [...blocks, '§'].join('\n\n').replaceAll('§', () => `w${count++}x`);
  });
const samples = lazy(() =>
  fc
    .sample(documents, { seed: 4, numRuns: Number(process.env.MODEL_RUNS ?? 200) })
    .map((markdown) => ({ markdown, ...madeFrom(markdown) })),
);

describe('any Markdown with text in it', () => {
  test('gives a review without findings, whose refs are found in it', () => {
    for (const { markdown, review, problems } of samples()) {
      expect([findingsOf(review), problems.filter(({ severity }) => severity === 'error')], markdown).toEqual([[], []]);
      expect(JSON.stringify(review), markdown).not.toContain('hush');
      const { partsWithHash } = parseSourceDocument(markdown);
      for (const { ref } of review.items.filter(({ ref }) => ref))
        expect(partsWithHash(parseRef(ref).hash), markdown).not.toEqual([]);
    }
  });

  test('has each word of each section in the review, or on a line that is listed as left out', () => {
    for (const { markdown, review, leftOut, hidden } of samples()) {
      // The address of a link in a title is only on the lines of its ref.
      const elsewhere = [
        ...[...leftOut, ...hidden].flatMap(({ lines }) => lines),
        ...review.items.flatMap(({ ref }) => parseRef(ref)?.lines ?? []),
      ];
      // A heading that only holds others is accounted for by them.
      const holders = partsBelow(parseSourceDocument(markdown).whole).filter(({ children }) =>
        children.some(({ heading }) => heading),
      );
      const lines = markdown
        .split('\n')
        .filter((_, n) => !elsewhere.some(({ first, last }) => first <= n + 1 && n + 1 <= last))
        .filter((line) => !holders.some(({ title }) => line.replace(/^#+ /, '') === title));
      const json = JSON.stringify([review, leftOut]);
      if (json.includes('cut short')) continue;
      for (const word of lines.join().match(/w\d+x/g) ?? []) expect(json, markdown).toContain(word);
    }
  });

  test('gives a valid review, whatever its characters', () => {
    const soup = fc
      .array(fc.constantFrom(...'#-*_`>|[]()<!~:\\1. \t\n\n\r\0é😀a'), { maxLength: 60 })
      .map((all) => `${all.join('')}`);
    for (const markdown of fc.sample(soup, { seed: 4, numRuns: Number(process.env.MODEL_RUNS ?? 200) })) {
      const { review, problems } = madeFrom(`Text\n\n${markdown}`);
      expect([findingsOf(review), problems], markdown).toEqual([[], []]);
    }
  });

  test.skipIf(!hasShared)('fits the published schema', () => {
    for (const { markdown, review } of samples())
      expect(publishedSchema()(JSON.parse(JSON.stringify(review))), markdown).toBe(true);
  });
});

test.skipIf(!hasShared)('public documents give their expected questions', () => {
  const read = (name) => readFileSync(`${SHARED}/corpus/documents/${name}`, 'utf8');
  for (const [name, { min, max, titles, chooseOne, recommended }] of Object.entries(
    JSON.parse(read('expected.json')),
  )) {
    const review = reviewOf(read(name));
    const choice = review.sections?.find(({ mode }) => mode === 'choose-one');
    expect(review.items.length, name).toSatisfy((count) => count >= min && count <= max);
    for (const title of titles) expect(review.items.map((item) => item.title).join('\n'), name).toContain(title);
    expect(choice !== undefined, name).toBe(chooseOne);
    if (recommended)
      expect(review.items.find(({ id }) => id === choice.recommended.itemId).title).toContain(recommended);
    expect([findingsOf(review), publishedSchema()(review)], name).toEqual([[], true]);
  }
});
