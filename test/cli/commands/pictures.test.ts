import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { feedback, PNG, review } from '../../support/builders.js';
import { folderWith } from '../../support/harness.js';
import { cli } from '../../support/process.js';

const JPEG = Buffer.from('ffd8ffe000104a464946', 'hex').toString('base64');
const picture = (n, more = {}) => ({
  id: `picture-${n}`,
  on: 'voucher',
  onTitle: 'About voucher',
  type: 'image/png',
  width: 1,
  height: 1,
  data: PNG,
  ...more,
});
const withPictures = (...pictures) => ({ 'a.feedback.json': { ...feedback(review()), pictures } });
const save = (cwd, ...more) => cli(['pictures', 'a.feedback.json', '--out', 'shots', ...more], { cwd });

test('saves each picture byte for byte, and says what it is on', async () => {
  const cwd = folderWith(
    withPictures(picture(1), picture(2, { type: 'image/jpeg', data: JPEG, onTitle: 'Red\u001b[31m\ntext' })),
  );
  const { code, stdout } = await save(cwd);
  expect(code).toBe(0);
  expect(readFileSync(join(cwd, 'shots/picture-1.png')).toString('base64')).toBe(PNG);
  expect(readFileSync(join(cwd, 'shots/picture-2.jpg')).toString('base64')).toBe(JPEG);
  expect(stdout).toContain('picture-1.png  on "About voucher" (voucher)\n');
  expect(stdout.trim().split('\n')).toHaveLength(2);
  expect(stdout).not.toContain('\u001b');
});

test('overwrites nothing without --force, and then saves none', async () => {
  const cwd = folderWith({ ...withPictures(picture(1), picture(2)), 'shots/picture-2.png': 'mine' });
  expect(await save(cwd)).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect(readdirSync(join(cwd, 'shots'))).toEqual(['picture-2.png']);
  expect((await save(cwd, '--force')).code).toBe(0);
  expect(readFileSync(join(cwd, 'shots/picture-2.png')).toString('base64')).toBe(PNG);
});

test.each([
  ['data that is no picture', [picture(1, { data: Buffer.from('<svg onload="x">').toString('base64') })]],
  ['an id that is a path', [picture(1, { id: '../picture-1' })]],
  ['two pictures with one id', [picture(1), picture(1)]],
])('saves nothing from a file with %s', async (_, pictures) => {
  const cwd = folderWith(withPictures(...pictures));
  expect(await save(cwd)).toMatchObject({ code: 1, stderr: expect.stringContaining('a.feedback.json') });
  expect(readdirSync(cwd)).toEqual(['a.feedback.json']);
});

test('says so where there are no pictures, or no answers', async () => {
  const cwd = folderWith({ ...withPictures(), 'review.json': review() });
  expect(await save(cwd)).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('has no pictures') });
  expect(existsSync(join(cwd, 'shots'))).toBe(false);
  for (const path of ['review.json', '.'])
    expect(await cli(['pictures', path, '--out', 'shots'], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('holds no answers'),
    });
});
