// GitHub and Gitea each choose their version of Mermaid. 11 and 13 have different parsers, so both are tried.
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMENT_LIMIT, renderMarkdown } from '../../src/render/markdown.js';
import { feedback, review } from '../support/builders.js';
import { hostileText } from '../support/generators.js';
import { reportOn } from '../support/harness.js';
import { asShown, VIEW } from '../support/hostile.js';
import { PACKAGES } from './rigs.js';

const { JSDOM, VirtualConsole } = createRequire(`${PACKAGES}/`)('jsdom');
// Mermaid asks for a canvas, and does without. A console of its own keeps jsdom from saying so each time.
const { window } = new JSDOM('', { virtualConsole: new VirtualConsole() });
const { default: mermaid13 } = await import(`${PACKAGES}/mermaid/dist/index.js`);
Object.assign(globalThis, { window, document: window.document });
const { default: mermaid11 } = await import(`${PACKAGES}/mermaid-11/dist/mermaid.core.mjs`);

const SYNTAX = [
  '"] --> evil["x',
  '"| evil',
  '\nclick box0 "x"',
  '%%{init: {"theme": "dark"}}%%',
  '%% a',
  'direction LR',
  'end',
  'style a fill:#f00;',
  'classDef a:#b;',
  'accTitle: a',
  '#quot;',
  'ﬂ°°60¶ß',
  'fa:fa-car',
  '<img src=x>',
  '$$x^2$$',
  '`**a**`',
  '@{ shape: circle }',
  ':::a',
  '\\n',
  '返金',
];
const label = fc.oneof(hostileText, fc.constantFrom(...SYNTAX));
const box = fc.record({ label, kind: fc.constantFrom('start', 'process', 'decision', 'constructor') });
const arrow = fc.record({ from: fc.nat(2), to: fc.nat(2), label: fc.option(label, { nil: undefined }) });
const drawing = fc.record({
  boxes: fc.array(box, { minLength: 3, maxLength: 5 }),
  arrows: fc.array(arrow, { minLength: 1, maxLength: 4 }),
});

/** The Mermaid block in the comment, when the first box and the first arrow have a mark each. */
function written({ boxes, arrows }) {
  const nodes = boxes.map((each, n) => ({ ...each, id: `n${n}` }));
  const edges = arrows.map((each) => ({ ...each, from: `n${each.from}`, to: `n${each.to}` }));
  const asked = review('r', ['a'], { diagrams: [{ id: 'd', title: boxes[0].label, nodes, edges }] });
  const mark = { diagram: 'd', label: 'There', note: 'Why?' };
  const comments = [
    { ...mark, id: 'comment-1', node: 'n0' },
    { ...mark, id: 'comment-2', edge: { from: edges[0].from, to: edges[0].to } },
  ];
  const report = reportOn({ 'review.json': asked, 'feedback.json': feedback(asked, { a: 'agree' }, { comments }) });
  return /^```mermaid\n([^`]*)\n```$/m.exec(renderMarkdown(report, VIEW, COMMENT_LIMIT))[1];
}

/** Mermaid wraps long labels, so spaces are not compared. */
const squeezed = (text) => text.replace(/\s/g, '');

function expected({ boxes, arrows }) {
  const caption = (number, text = '') => squeezed(`${number ? `(${number})` : ''}${asShown(text)}`);
  return {
    boxes: boxes.map((each, n) => `box${n} ${caption(n === 0 && 1, each.label)}`).sort(),
    arrows: arrows.map((each, n) => `box${each.from} box${each.to} ${caption(n === 0 && 2, each.label)}`).sort(),
  };
}

async function readBy11(text) {
  await mermaid11.parse(text);
  const { db } = await mermaid11.mermaidAPI.getDiagramFromText(text);
  const shown = (parsed) => squeezed(parsed.replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCodePoint(Number(code))));
  return {
    boxes: [...db.getVertices().values()].map(({ id, text }) => `${id} ${shown(text)}`).sort(),
    arrows: db
      .getEdges()
      .map(({ start, end, text }) => `${start} ${end} ${shown(text)}`)
      .sort(),
  };
}

async function drawnBy13(text) {
  const { svg, warnings } = await mermaid13.render('drawing', text);
  const picture = JSDOM.fragment(svg);
  const all = (selector) => [...picture.querySelectorAll(selector)];
  const shown = (element) => squeezed(element?.textContent ?? '');
  expect([warnings.filter(({ code }) => !/font|glyph/i.test(code)), all('a, img, image, script, math')]).toEqual([
    [],
    [],
  ]);
  const arrowOf = ({ dataset: { id } }) =>
    `${id.split('_').slice(1, 3).join(' ')} ${shown(picture.querySelector(`.edgeLabel[data-id="${id}"]`))}`;
  return {
    boxes: all('.node')
      .map((node) => `${node.dataset.id} ${shown(node)}`)
      .sort(),
    arrows: all('.edge').map(arrowOf).sort(),
  };
}

test.each([
  [11, readBy11],
  [13, drawnBy13],
])("Mermaid %i finds only the review's boxes and arrows, and their labels as text", async (_, read) => {
  const examples = SYNTAX.map((label) => [
    {
      boxes: [
        { label, kind: 'start' },
        { label, kind: 'process' },
      ],
      arrows: [
        { from: 0, to: 1, label },
        { from: 1, to: 0, label },
      ],
    },
  ]);
  const isTheSame = async (drawn) => {
    expect(await read(written(drawn))).toEqual(expected(drawn));
  };
  await fc.assert(fc.asyncProperty(drawing, isTheSame), { seed: 13, numRuns: 200, examples });
});
