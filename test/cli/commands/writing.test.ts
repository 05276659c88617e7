import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { COPY_A, COPY_B, fullReview, fullSeed, page, review, TWO_COPIES } from '../../support/builders.js';
import { codesOf, folderWith } from '../../support/harness.js';
import { cli } from '../../support/process.js';
import { corpus, hasShared } from '../../support/shared.js';

const check = async (cwd, ...args) => JSON.parse((await cli(['check', '--format', 'json', ...args], { cwd })).stdout);

describe('import', () => {
  test('writes feedback that is the same copy as the page, and overwrites only with --force', async () => {
    const cwd = folderWith({ 'feedback.html': page(fullReview(), fullSeed()), 'feedback.json': 'precious' });
    expect(JSON.parse((await cli(['import', 'feedback.html'], { cwd })).stdout)).toMatchObject({
      via: 'page',
      respondedAt: '2026-12-03T09:30:00Z',
      summary: { total: 8 },
    });
    expect(await cli(['import', 'feedback.html', '--out', 'feedback.json'], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--force'),
    });
    expect(readFileSync(`${cwd}/feedback.json`, 'utf8')).toBe('precious');
    await cli(['import', 'feedback.html', '--out', 'feedback.json', '--force'], { cwd });
    expect(await check(cwd)).toMatchObject({
      gate: 'pass',
      reviews: [{ copies: [{ paths: ['feedback.html', 'feedback.json'] }] }],
    });
  });

  test.each([
    ['page.html', page(review(), null), 1, /holds no answers/],
    ['page.html', page(review(), {}).replace('const SEED = {}', 'const SEED = {'), 1, /damaged SEED line/],
    ['feedback.json', COPY_A, 2, /not an answered page/],
  ])('refuses %s (%#)', async (name, content, code, cause) => {
    expect(await cli(['import', name], { cwd: folderWith({ [name]: content }) })).toEqual({
      code,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });
});

describe('next', () => {
  test('refuses undecided copies, then drafts from the chosen one', async () => {
    const cwd = folderWith({ ...TWO_COPIES, 'review.json': review() });
    expect(await cli(['next', 'refunds'], { cwd })).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/a.feedback.json\n {2}b.feedback.json\n.*"review-rounds sync".*--pr/),
    });
    const args = ['next', 'refunds', '--chosen', 'b.feedback.json', '--out', 'reviews/2.json'];
    expect(await cli(args, { cwd })).toEqual({
      code: 0,
      stdout: '',
      stderr: expect.stringContaining('voucher: a "reply"'),
    });
    expect([(await cli(args, { cwd })).code, (await cli([...args, '--force'], { cwd })).code]).toEqual([2, 0]);
    expect(await check(cwd, '--chosen', 'b.feedback.json')).toMatchObject({
      findings: [],
      reviews: [{ id: 'refunds-r2', state: 'awaiting' }, {}],
    });
  });

  test.each([
    [['other'], { 'feedback.json': COPY_A }, 2, /Use one of "refunds"/],
    [['refunds'], { 'review.json': review() }, 2, /no answers yet/],
    [
      ['refunds'],
      { 'a.feedback.json': COPY_A, 'b.feedback.json': '{' },
      1,
      /b.feedback.json:1:2 error[\s\S]*fix 1 error first/,
    ],
    [['refunds', '--out', 'feedback.json', '--force'], { 'feedback.json': COPY_A }, 2, /holds answers/],
    [['refunds'], { 'feedback.json': COPY_B }, 0, /leaves nothing that a next round must carry/],
  ])('%j writes nothing (%#)', async (args, files, code, cause) => {
    expect(await cli(['next', ...args], { cwd: folderWith(files) })).toEqual({
      code,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });

  test.skipIf(!hasShared)('on the public booking round, only the explanation is left to write', async () => {
    const cwd = folderWith(
      corpus('booking', 'booking-earlier.feedback.json', 'flow-booking.review.json', 'flow-booking.feedback.json'),
    );
    const { stderr } = await cli(['next', 'booking-flow-2026-09', '--out', '2.review.json'], { cwd });
    expect([stderr, codesOf(await check(cwd))]).toEqual([
      expect.stringContaining('ask: a "summary" or "body" in other words'),
      ['requests-answered'],
    ]);
  });
});
