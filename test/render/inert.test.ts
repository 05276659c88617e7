import fc from 'fast-check';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { buildAnnotations, formatWorkflowCommand } from '../../src/render/annotations.js';
import { renderTerminalText } from '../../src/render/terminal.js';
import { TERMINAL_VIEW } from '../../src/render/views.js';
import { hostileText } from '../support/generators.js';
import { ACTIVE, asShown, commentsWith, reportsWith } from '../support/hostile.js';

const parser = unified().use(remarkParse).use(remarkGfm);
const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];
const structureOf = (tree) =>
  nodesIn(tree).flatMap(({ type, value, checked }) =>
    ['text', 'inlineCode', 'break'].includes(type) ? [] : [[type, type === 'html' && value, checked]],
  );
const textOf = (tree) =>
  nodesIn(tree)
    .map(({ type, value }) => (type === 'break' ? ' ' : (value ?? '')))
    .join('');

test('hostile text in every field changes no structure, triggers nothing, and reads back the same', () => {
  const plain = commentsWith('Plain').map((comment) => structureOf(parser.parse(comment)));
  const staysText = (text) => {
    const trees = commentsWith(text).map((comment) => parser.parse(comment));
    expect(trees.map(structureOf)).toEqual(plain);
    expect(trees.flatMap(nodesIn).filter(({ type, value }) => type === 'text' && ACTIVE.test(value))).toEqual([]);
    const note = nodesIn(trees[1]).find(({ type }) => type === 'blockquote');
    expect(textOf(note).replace(/\s+/g, ' ')).toBe(asShown(text));
  };
  fc.assert(fc.property(hostileText, staysText), { seed: 6, numRuns: 40 });
});

test('hostile text steers no terminal and commands no runner', () => {
  const staysText = (text) => {
    for (const report of reportsWith(text)) {
      expect(renderTerminalText(report, TERMINAL_VIEW, false)).not.toMatch(/[^\P{Cc}\n]|\u202e|^\s*::|##\[/mu);
      for (const line of buildAnnotations(report).map(formatWorkflowCommand))
        expect(line).toMatch(/^::\w+ title=[\w -]+,file=[^:,]+,line=\d+(,col=\d+)?::(?!.*##\[)\P{Cc}+$/u);
    }
  };
  fc.assert(fc.property(hostileText, staysText), { seed: 7, numRuns: 60 });
});

test('ordinary text is left as it is', () => {
  expect(commentsWith('At 10:30:00, 50% of 1000000 👩‍💻')[1]).toContain('> At 10:30:00, 50% of 1000000 👩‍💻\n');
});
