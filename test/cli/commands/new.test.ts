import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { feedback } from '../../support/builders.js';
import { commitAll, hasGit, writeFiles } from '../../support/checkout.js';
import { PLAN, PLAN_PATH, reviewOf } from '../../support/documents.js';
import { folderWith } from '../../support/harness.js';
import { cli } from '../../support/process.js';

const repositoryWith = (files) => commitAll(folderWith(files));

test.skipIf(!hasGit)(
  'writes the review, says what it took and left, and overwrites neither it nor the document',
  async () => {
    const root = repositoryWith({ [PLAN_PATH]: `\ufeff${PLAN.replaceAll('\n', '\r\n')}` });
    const run = (...args) => cli(['new', 'plan.md', '--out', ...args], { cwd: join(root, 'docs') });
    const { code, stderr } = await run('r.json');
    expect([code, JSON.parse(readFileSync(join(root, 'docs/r.json'), 'utf8'))]).toEqual([
      0,
      reviewOf(PLAN, { id: 'plan' }),
    ]);
    expect(stderr).toContain('  1. Rule 1: Vouchers (lines 9-13)\n');
    expect(stderr).toContain('a) To the card (line 29, recommended)\n');
    expect(stderr).toContain('Left out:\n  - "Context" (lines 5-7)\n');
    expect(await run('r.json')).toMatchObject({ code: 2, stderr: expect.stringContaining('already exists') });
    expect(await run('plan.md', '--force')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('document itself'),
    });
  },
);

test('the id is the name of the file, or of its folder where that says more', async () => {
  const cwd = folderWith({ 'specs/001-refunds/spec.md': PLAN, 'Größe 2.md': PLAN });
  const idOf = async (path) => JSON.parse((await cli(['new', path], { cwd })).stdout).id;
  expect([await idOf('specs/001-refunds/spec.md'), await idOf('Größe 2.md')]).toEqual(['001-refunds', 'grosse-2']);
});

test.skipIf(!hasGit).each([
  ['ignored.md', 'is ignored by git'],
  ['link.md', 'is outside the repository'],
  ['outline.md', 'is a plain outline'],
])('%s gets no ref, since it %s', async (name, reason) => {
  const cwd = repositoryWith({ '.gitignore': 'ignored.md', 'ignored.md': PLAN, 'outline.md': '# T\n- a' });
  symlinkSync(join(folderWith({ 'plan.md': PLAN }), 'plan.md'), join(cwd, 'link.md'));
  const { stdout, stderr } = await cli(['new', name], { cwd });
  expect([stdout.includes('"ref"'), stderr]).toEqual([false, expect.stringContaining(reason)]);
});

test.each([
  ['no text', '\n', 1, 'o.md:1 error: The document has no text'],
  ['too many bytes', 'a'.repeat(2 ** 20 + 1), 2, 'limit of 1 MiB'],
  ['more items than check allows', `# T\n${'- a\n'.repeat(20_001)}`, 2, 'over the limit of 20,000'],
  ['endless marks', `# T\n\n${'*a_\n|'.repeat(600)}`, 2, 'line 3: A paragraph has over 1,000 marks'],
  ['endless nesting', `${'> '.repeat(5000)}a`, 2, 'line 1: Lists, quotes or marks are nested too deeply'],
])('a document with %s is refused, and nothing is written', async (_, text, code, message) => {
  const cwd = folderWith({ 'o.md': text });
  expect(await cli(['new', 'o.md', '--out', 'r.json'], { cwd })).toMatchObject({
    code,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(cwd, 'r.json'))).toBe(false);
});

test.skipIf(!hasGit).each([
  ['stays out of the next round', true, ['rule-4-cash']],
  ['comes back where git cannot tell it from a new part', false, ['rule-3-emails', 'rule-4-cash']],
])('an item that the author deleted %s', async (_, isCommittedFirst, ids) => {
  const review = reviewOf(PLAN);
  review.items = review.items.filter(({ id }) => id !== 'rule-3-emails');
  const cwd = folderWith({ [PLAN_PATH]: PLAN, 'docs/refunds.review.json': review });
  if (isCommittedFirst) commitAll(cwd);
  writeFiles(cwd, {
    [PLAN_PATH]: `${PLAN}\n## Rule 4: Cash\n\nNever.\n`,
    'docs/a.feedback.json': feedback(review, { '*': 'agree' }, { picks: { payout: 'to-the-card' } }),
  });
  const { stdout } = await cli(['next', 'refunds'], { cwd: commitAll(cwd) });
  expect(JSON.parse(stdout).items.map(({ id }) => id)).toEqual(ids);
});

test('fenced code and long lists may have any number of marks', async () => {
  const cwd = folderWith({ 'o.md': `## A\n\`\`\`\n${'[a_b]\n'.repeat(400)}\`\`\`\n## B\n${'* **a**\n'.repeat(300)}` });
  expect((await cli(['new', 'o.md'], { cwd })).code).toBe(0);
});
