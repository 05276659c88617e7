import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repositoryOfPackage } from '../../../src/cli/commands/init-action.js';
import { commitAll, git, hasGit } from '../../support/checkout.js';
import { folderWith } from '../../support/harness.js';
import { ROOT, runProgram } from '../../support/process.js';

const PACKAGE = 'node_modules/review-rounds';
const lock = (resolved) => ({ packages: { [PACKAGE]: { resolved } } });
const manifest = (repository) => ({ [`${PACKAGE}/package.json`]: { repository } });
const foundWith = (files) => repositoryOfPackage(`${folderWith(files)}/${PACKAGE}`);

test.each([
  ['git+ssh://git@github.com/acme/rounds.git#0a1b2c3', 'acme/rounds'],
  ['git+https://maya:secret@github.com/acme/rounds.js.git#v1', 'acme/rounds.js'],
  ['https://codeload.github.com/acme/rounds/tar.gz/0a1b2c3', 'acme/rounds'],
  ['https://github.com/acme/rounds/releases/download/v1/rounds.tgz', 'acme/rounds'],
  ['https://registry.example/review-rounds/-/review-rounds-1.0.0.tgz', undefined],
  ['git+https://git.example/acme/rounds.git', undefined],
  ['git+file:///srv/acme/rounds', undefined],
  ['file:vendor/rounds.tgz', undefined],
])('installed from %s, the repository is %s', (resolved, expected) => {
  expect(foundWith({ 'package-lock.json': lock(resolved) })).toBe(expected);
  expect(foundWith({ 'node_modules/.package-lock.json': lock(resolved) })).toBe(expected);
});

test.each(['acme/rounds', 'github:acme/rounds', { url: 'git+https://github.com/acme/rounds.git' }])(
  'the repository field %j serves where no lock file does',
  (repository) => {
    expect(foundWith({ ...manifest(repository), 'package-lock.json': '{' })).toBe('acme/rounds');
  },
);

test('a fork that it was installed from comes before the repository field', () => {
  expect(foundWith({ ...manifest('acme/rounds'), 'package-lock.json': lock('github:maya/rounds') })).toBe(
    'maya/rounds',
  );
});

test.skipIf(!hasGit)("a clone's own remote counts, and that of the project around a package does not", () => {
  const clone = commitAll(folderWith(manifest(undefined)));
  git(clone, 'remote', 'add', 'origin', 'git@github.com:acme/rounds.git');
  expect([clone, `${clone}/${PACKAGE}`].map(repositoryOfPackage)).toEqual(['acme/rounds', undefined]);
  git(clone, 'remote', 'set-url', 'origin', 'mirrors/rounds.git');
  expect(repositoryOfPackage(clone)).toBeUndefined();
});

test.each([
  [lock('github:acme/rounds'), [], 'acme/rounds@main', 'use the Action at acme/rounds@main'],
  [lock('github:acme/rounds'), ['--action', 'maya/fork@main'], 'maya/fork@main', 'use the Action at maya/fork@main'],
  [{}, [], 'OWNER/REPO@main', 'Replace OWNER/REPO in these files'],
])('init with the lock file %j and %j writes %s, and says so', async (lockFile, args, action, note) => {
  const cwd = folderWith({ '.git/HEAD': '', 'package-lock.json': lockFile });
  cpSync(`${ROOT}dist`, `${cwd}/${PACKAGE}/dist`, { recursive: true });
  mkdirSync(`${cwd}/node_modules/.bin`);
  symlinkSync('../review-rounds/dist/cli.js', `${cwd}/node_modules/.bin/review-rounds`);
  const { stdout } = await runProgram(process.execPath, ['node_modules/.bin/review-rounds', 'init', ...args], { cwd });
  expect(stdout).toContain(note);
  for (const name of ['review-rounds.yml', 'review-rounds-forks.yml', 'review-rounds-schedule.yml'])
    expect(readFileSync(`${cwd}/.github/workflows/${name}`, 'utf8')).toContain(`uses: ${action} `);
});
