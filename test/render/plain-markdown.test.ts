import fc from 'fast-check';
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { toMarkdown } from 'mdast-util-to-markdown';
import { expect, test } from 'vitest';
import { markdownOfBlocks } from '../../src/render/markdown.js';
import { code, icon, inline, item, link, list, paragraph, strong } from '../../src/render/nodes.js';
import { plainMarkdownOf } from '../../src/render/plain-markdown.js';

const ASCII = Array.from({ length: 128 }, (_, n) => String.fromCharCode(n));
const byTheLibrary = (children) =>
  toMarkdown(
    { type: 'paragraph', children },
    { resourceLink: true, extensions: [gfmTableToMarkdown(), gfmStrikethroughToMarkdown()] },
  );
const text = (value) => ({ type: 'text', value });

function differing(lines) {
  const plain = lines.filter((line) => plainMarkdownOf(line) !== undefined);
  expect(plain.length).toBeGreaterThan(lines.length / 20);
  return plain.filter((line) => `${plainMarkdownOf(line)}\n` !== byTheLibrary(line));
}

test('a usual row needs no escaping', () => {
  const title = strong(link('https://github.com/o/r/blob/main/a_b.json#L4', "Refunds (partial) aren't free"));
  expect(plainMarkdownOf(inline(icon('❌', ''), ' ', title, ' · Disagree · ', code('a.ts:4')))).toBe(
    "❌ **[Refunds (partial) aren't free](https://github.com/o/r/blob/main/a_b.json#L4)** · Disagree · `a.ts:4`",
  );
});

test('every character in every place is written as the library writes it, or left to the library', () => {
  const values = ASCII.flatMap((each) => [
    each,
    `${each} a`,
    `a${each}`,
    `1${each} a`,
    `a${each}b`,
    each + each,
    `${each}-`,
  ]);
  const lines = values.flatMap((value) => [
    [text(value)],
    [{ type: 'inlineCode', value }],
    [{ type: 'strong', children: [text(value)] }],
    [text(value), { type: 'strong', children: [text('(a)')] }, text(value)],
    [text(value), { type: 'link', url: 'a', children: [text(value)] }, text(value)],
    [{ type: 'link', url: value, children: [text('a')] }],
  ]);
  expect(differing(lines)).toEqual([]);
});

test('so is any mix of nodes', () => {
  const piece = fc.constantFrom(
    'a',
    'Word',
    ' ',
    ' ',
    '1',
    '.',
    '(',
    ')',
    ':',
    '-',
    '#',
    '"',
    '\u00a0',
    '❌',
    '·',
    '!',
  );
  const value = fc.array(piece, { maxLength: 3 }).map((all) => all.join(''));
  const { children } = fc.letrec((tie) => ({
    children: fc.array(tie('node'), { minLength: 1, maxLength: 3 }),
    node: fc.oneof(
      { maxDepth: 2 },
      value.map(text),
      value.map(text),
      fc.record({ type: fc.constant('inlineCode'), value }),
      fc.record({ type: fc.constant('strong'), children: tie('children') }),
      fc.record({ type: fc.constant('link'), url: fc.constantFrom('./a#L1', 'a'), children: tie('children') }),
    ),
  }));
  expect(differing(fc.sample(children, { seed: 15, numRuns: 10_000 }))).toEqual([]);
});

test('rows are written as the library writes them, in neighbouring and nested lists too', () => {
  const line = fc.constantFrom('Plain words', '- not plain', '').map((words) => paragraph(words));
  const { blocks } = fc.letrec((tie) => ({
    blocks: fc.array(tie('list'), { minLength: 1, maxLength: 2 }),
    list: fc
      .tuple(fc.array(tie('row'), { minLength: 1, maxLength: 2 }), fc.boolean())
      .map(([rows, ordered]) => ({ ...list(rows), ordered })),
    row: fc.array(tie('block'), { maxLength: 3 }).map((children) => item(...children)),
    block: fc.oneof(
      { maxDepth: 2 },
      line,
      line,
      fc.array(line, { maxLength: 2 }).map((children) => ({ type: 'blockquote', children })),
      tie('list'),
    ),
  }));
  for (const children of fc.sample(blocks, { seed: 15, numRuns: 1000 }))
    expect(markdownOfBlocks(children)).toBe(toMarkdown({ type: 'root', children }, { bullet: '-' }));
});
