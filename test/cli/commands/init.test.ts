import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith } from '../../support/harness.js';
import { cli } from '../../support/process.js';

test.each([
  [[], ['read', undefined]],
  [['--commit'], ['write', true]],
])('init %j gives the main workflow %j, and the one for forks no right to commit', async (flags, expected) => {
  const cwd = folderWith({ '.git/HEAD': '' });
  await cli(['init', ...flags], { cwd });
  const given = ['review-rounds', 'review-rounds-forks'].map((name) => {
    const { permissions, steps } = parse(readFileSync(`${cwd}/.github/workflows/${name}.yml`, 'utf8')).jobs.report;
    return [permissions.contents, steps[0].with?.commit];
  });
  expect(given).toEqual([expected, ['read', undefined]]);
});
