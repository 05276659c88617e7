import { expect, test } from 'vitest';
import { review } from '../../support/builders.js';
import { folderWith, startGitHub } from '../../support/harness.js';
import { cli } from '../../support/process.js';
import { answersBy, SPLIT } from '../../support/several.js';

test('--chosen all and --choose-when let all copies count in a checkout', async () => {
  const cwd = folderWith(SPLIT);
  const run = (...args) => cli(args, { cwd });
  const [plain, checked, next, log] = await Promise.all([
    run('check'),
    run('check', '--chosen', 'all'),
    run('next', 'refunds', '--choose-when', 'conflict'),
    run('log', '--choose-when', 'conflict', '--format', 'json'),
  ]);
  expect([plain.code, checked.code, next.code, next.stdout]).toEqual([1, 0, 0, '']);
  expect(next.stderr).toContain('leaves nothing');
  expect(JSON.parse(log.stdout).chains[0].decisions).toHaveLength(12);
});

test('next --pr warns of who is missing', async () => {
  const github = await startGitHub({ prefix: '/api/v3' });
  github.pushTo('main', { '.github/review-rounds.yml': 'reviewers: [priya, sam]\n' });
  const pull = github.openPull({
    'r.review.json': review(),
    'p.feedback.json': answersBy('Priya', { '*': 'disagree' }),
  });
  const env = { GITHUB_API_URL: github.apiUrl, GITHUB_TOKEN: 'maya-token' };
  const args = ['next', 'refunds', '--pr', `acme/shop#${pull.number}`, '--bot', 'github-actions[bot]'];
  const { code, stdout, stderr } = await cli(args, { cwd: folderWith({}), env });
  expect(stderr).toContain('still awaits the answers of sam');
  expect([code, JSON.parse(stdout).items.length]).toEqual([0, 3]);
});
