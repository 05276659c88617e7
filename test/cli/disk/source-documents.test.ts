import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { feedback } from '../../support/builders.js';
import { writeFiles } from '../../support/checkout.js';
import { PLAN, PLAN_PATH, reviewOf } from '../../support/documents.js';
import { codesOf, folderWith, reportOn } from '../../support/harness.js';
import { cli } from '../../support/process.js';

const ASKED = reviewOf(PLAN);
const ANSWERS = { 'reviews/a.feedback.json': feedback(ASKED, { '*': 'agree' }, { picks: { payout: 'to-the-card' } }) };
const FILES = { 'reviews/a.review.json': ASKED, [PLAN_PATH]: PLAN.replace('over 500', 'over 50') };

const checkoutWith = (files) => folderWith({ '.git/HEAD': '', ...files });
const check = async (cwd) => JSON.parse((await cli(['check', '--format', 'json'], { cwd })).stdout);

test('in a checkout a changed document is an error, and once answered a warning that unsettles nothing', async () => {
  const root = checkoutWith(FILES);
  expect(codesOf(await check(join(root, 'reviews')))).toEqual(['document-is-unchanged']);
  const report = await check(writeFiles(root, ANSWERS));
  expect([codesOf(report), report.reviews[0].state]).toEqual([['warning document-is-unchanged'], 'settled']);
  expect(codesOf(reportOn({ ...FILES, ...ANSWERS }))).toEqual([]);
});

test('next asks the changed part again, says so, and its draft passes the check', async () => {
  const cwd = checkoutWith({ ...FILES, ...ANSWERS });
  const { stderr } = await cli(['next', 'refunds', '--out', 'reviews/b.review.json'], { cwd });
  expect(stderr).toContain("Changed in the document, and asked with today's text:\n  - rule-2-limits");
  expect(JSON.parse(readFileSync(join(cwd, 'reviews/b.review.json'), 'utf8')).items).toHaveLength(1);
  expect(codesOf(await check(cwd))).toEqual([]);
});

test.each(['docs', PLAN_PATH])('a ref is not followed through the link %s', async (link) => {
  const [cwd, outside] = [checkoutWith(FILES), folderWith({ [PLAN_PATH]: PLAN })];
  rmSync(join(cwd, link), { recursive: true });
  symlinkSync(join(outside, link), join(cwd, link));
  expect((await check(cwd)).findings).toMatchObject([{ message: expect.stringContaining('is not in the repository') }]);
});
