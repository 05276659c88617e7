import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COPY_A, feedback, page, review } from '../support/builders.js';
import { folderWith } from '../support/harness.js';
import { ROOT, runProgram } from '../support/process.js';

const MIB = 1024 * 1024;
const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, n) => make(n)));
const opening = JSON.stringify(COPY_A).slice(0, -1);

// A number stands for a sparse file of that size.
test.each([
  ['a JSON file', /limit of 16 MiB/, 1, () => ({ 'feedback.json': 4096 * MIB })],
  ['a page', /limit of 32 MiB/, 1, () => ({ 'feedback.html': 32 * MIB + 1 })],
  ['nesting', /limit of 64 levels/, 1, () => ({ 'feedback.json': '['.repeat(16 * MIB) })],
  [
    "a page's nesting",
    /limit of 64 levels/,
    1,
    () => ({ 'feedback.html': page(review(), {}).replace('SEED = {}', `SEED = ${'{"a":'.repeat(MIB)}`) }),
  ],
  [
    'entries',
    /limit of 20,000/,
    1,
    () => ({ 'feedback.json': { ...COPY_A, responses: Array(20_001).fill(COPY_A.responses[0]) } }),
  ],
  [
    'values',
    /limit of 1,000,000 values/,
    1,
    () => ({ 'feedback.json': `${opening},"x":[${'{},'.repeat(5 * MIB)}0]}` }),
  ],
  [
    'findings in one file',
    /More faults follow/,
    1,
    () => ({ 'feedback.json': JSON.stringify({ ...COPY_A, responses: Array(16_000).fill({ a: 1, b: 2 }) }) }),
  ],
  [
    'faults in one file',
    /only the first is looked for/,
    1,
    () => ({ 'feedback.json': JSON.stringify({ ...COPY_A, responses: Array(19_000).fill({ a: 1, b: 2 }) }) }),
  ],
  [
    'faults inside one entry',
    /only the first is looked for/,
    1,
    () => ({
      'feedback.json': JSON.stringify({
        ...COPY_A,
        responses: [{ ...COPY_A.responses[0], affects: Array(490_000).fill({}) }],
      }),
    }),
  ],
  [
    'copies',
    /limit of 20\./,
    1,
    () => many(500, (n) => [`${n}.feedback.json`, feedback(review(), { '*': ['agree', `${n}`] })]),
  ],
  ['candidates', /limit of 10,000 files/, 2, () => many(10_001, (n) => [`reviews/${n}.json`, ''])],
  ['all bytes', /limit of 256 MiB/, 2, () => many(17, (n) => [`reviews/${n}.json`, 16 * MIB])],
])('past the limit on %s, a run with little memory refuses and names it', async (_, limit, code, make) => {
  const files = Object.entries(make());
  const cwd = folderWith(
    Object.fromEntries(files.map(([path, content]) => [path, typeof content === 'number' ? '' : content])),
  );
  for (const [path, size] of files) if (typeof size === 'number') truncateSync(`${cwd}/${path}`, size);
  // The time-out only stops a runaway. It is no measure of speed.
  const result = await runProgram(process.execPath, ['--max-old-space-size=192', `${ROOT}dist/cli.js`, 'check'], {
    cwd,
    timeout: 20_000,
  });
  expect([result.code, result.stdout + result.stderr]).toEqual([code, expect.stringMatching(limit)]);
});
