import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { splitBody } from '../../src/documents/body.js';
import { linkToRef, parseRef } from '../../src/documents/ref.js';
import { parseSourceDocument } from '../../src/documents/source-document.js';
import { PLAN, reviewOf } from '../support/documents.js';
import { ROOT } from '../support/process.js';

const hashesOf = (markdown) => reviewOf(markdown).items.map(({ ref }) => parseRef(ref).hash);
const changedBy = (markdown) => {
  const { partsWithHash } = parseSourceDocument(markdown);
  return reviewOf(PLAN).items.flatMap(({ id, ref }) => (partsWithHash(parseRef(ref).hash).length ? [] : id));
};

test('the refs of version 1 are still found in their document', () => {
  const read = (name) => readFileSync(`${ROOT}test/samples/ref-v1/${name}`, 'utf8');
  const { partsWithHash } = parseSourceDocument(read('plan.md'));
  const refs = JSON.parse(read('plan.review.json')).items.map(({ ref }) => parseRef(ref));
  expect(refs).toHaveLength(9);
  for (const { hash, lines } of refs) expect(partsWithHash(hash).map((part) => part.lines)).toEqual([lines]);
});

test.each([
  ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['ticked boxes', (text) => text.replace('[ ]', '[x]')],
  ['other marks', (text) => text.replace('*whole*', '_whole_').replace(/^- /gm, '*   ')],
  ['numbered lists', (text) => text.replace(/^- /gm, '1. ')],
  ['wrapped lines', (text) => text.replace('need a', 'need\na')],
  ['padded tables', (text) => text.replace('|---|---|', '| :----- | -----: |').replace('| 500 |', '|    500    |')],
  ['setext headings', (text) => text.replace(/^## (.*)/gm, '$1\n---')],
  ['rules and comments', (text) => text.replace(/^## /gm, '<!-- a -->\n\n***\n\n## ')],
])('%s change no hash', (_, reformat) => {
  expect(reformat(PLAN)).not.toBe(PLAN);
  expect(hashesOf(reformat(PLAN))).toEqual(hashesOf(PLAN));
});

test.each([
  ['over 500', 'over 50', ['rule-2-limits']],
  ['| Finance', '| Support', ['rule-2-limits']],
  ['second approval', '~~second~~ approval', ['rule-2-limits']],
  ['customers expect it', 'it is cheap', ['to-the-card']],
  ['two weeks', 'a month', []],
])('writing %j as %j changes %j', (before, after, ids) => {
  expect(changedBy(PLAN.replace(before, after))).toEqual(ids);
});

test('a hash covers what a body has no room for, and the text that decides on an option', () => {
  const long = (end) => `## A\n${'word '.repeat(1000)}${end}`;
  expect(hashesOf(long('yes'))).not.toEqual(hashesOf(long('no')));
  const [one, other] = ['cheap', 'fast'].map((why) =>
    hashesOf(`## Options\n- Red\n- Blue\n## Decision\nBlue, since it is ${why}.`),
  );
  expect([one[0] === other[0], one[1] === other[1]]).toEqual([true, false]);
});

test('a ref links to its lines', () => {
  expect(linkToRef('my docs/a#b.md#L2-L5@3fa9c2d1', 'https://git.example/blob/abc')).toEqual({
    text: 'my docs/a#b.md, lines 2-5',
    url: 'https://git.example/blob/abc/my%20docs/a%23b.md?plain=1#L2-L5',
  });
});

test.each([
  '../a.md',
  'a/../../b.md',
  '/etc/a.md',
  'C:/a.md',
  'a\\b.md',
  '.git/config',
  'https://shop.example/a.md',
  'a//b.md',
])('a ref to %s is only text', (path) => {
  expect(parseRef(`${path}#L1-L2@3fa9c2d1`)).toBeUndefined();
});

test('a body is split at its code and tables, even where it was cut inside them', () => {
  expect(splitBody('One\n| two\n\n| a |\n| - |\n\n````md\n```\n````\nThree\n```\n  cut…')).toEqual([
    { text: 'One\n| two', isPreformatted: false },
    { text: '| a |\n| - |', isPreformatted: true },
    { text: '```', isPreformatted: true },
    { text: 'Three', isPreformatted: false },
    { text: '  cut…', isPreformatted: true },
  ]);
});

const hashOfCode = (language, code) => hashesOf(`## A\n\`\`\`${language}\n${code}\n\`\`\``);

test.each([
  ['ts', "if(a){send( {'id':'x'}, n=>n+1 )}", 'if (a) {\n  send(\n    { id: "x" },\n    (n) => n + 1,\n  );\n}'],
  ['json', '{"a":[1,2]}', '{\n  "a": [1, 2]\n}'],
  ['yaml', "a:\n- b: 'x'\n  c: {d: 1}\ne:\n    f: 1", 'a:\n  - b: "x"\n    c: { d: 1 }\ne:\n  f: 1'],
  ['python', 'if a:\n\tb()\nc()', 'if a:\n    b()\nc()'],
])('reformatted %s has the same hash', (language, before, after) => {
  expect(hashOfCode(language, after)).toEqual(hashOfCode(language, before));
});

test.each([
  ['ts', '(a + b) * c', 'a + b * c'],
  ['json', '{"a": 1}', '{"a": "1"}'],
  ['yaml', 'a:\n  b: 1\nc: 2', 'a:\n  b: 1\n  c: 2'],
  ['python', 'if a:\n  b()\nc()', 'if a:\n  b()\n  c()'],
  ['sh', 'rm -r /tmp/x', 'rm -r /tmp /x'],
])('%s that means something else has another hash', (language, before, after) => {
  expect(hashOfCode(language, after)).not.toEqual(hashOfCode(language, before));
});
