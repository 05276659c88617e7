import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COPY_A, COPY_B } from '../support/builders.js';
import { commitAll, git, writeFiles } from '../support/checkout.js';
import { folderWith } from '../support/harness.js';
import { ROOT, runProgram } from '../support/process.js';
import { program } from './rigs.js';

test('pre-commit runs the hook from dist/, and it finds a rival that is not staged', async () => {
  const repo = folderWith({});
  for (const name of ['.pre-commit-hooks.yaml', 'package.json', 'dist'])
    cpSync(ROOT + name, `${repo}/${name}`, { recursive: true });
  const rev = git(commitAll(repo), 'rev-parse', 'HEAD').trim();
  const config = (hook) => ({
    '.pre-commit-config.yaml': { repos: [{ repo, rev, hooks: [{ id: 'review-rounds', ...hook }] }] },
  });
  const cwd = commitAll(folderWith({ ...config({}), 'old/feedback.json': COPY_A }));
  const env = { ...process.env, PRE_COMMIT_HOME: folderWith({}) };
  const stage = (files) => {
    git(writeFiles(cwd, files), 'add', '--all');
    return runProgram(program('pre-commit'), ['run'], { cwd, env });
  };
  const passed = { code: 0, stdout: expect.stringContaining('Passed') };

  expect(await stage({ '-data.json': '[1,]', 'index.html': '<p>' })).toMatchObject(passed);
  expect(await stage({ 'new/Feedback.JSON': COPY_B })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/SKIP=review-rounds.*old\/feedback.json/s),
  });
  expect(await stage(config({ args: ['--chosen', 'old/feedback.json', '--'] }))).toMatchObject(passed);
});
