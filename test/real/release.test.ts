import { chmodSync, cpSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { commitAll, git } from '../support/checkout.js';
import { folderWith } from '../support/harness.js';
import { ROOT, runProgram } from '../support/process.js';

const { run } = parse(readFileSync(`${ROOT}.github/workflows/release.yml`, 'utf8')).jobs.release.steps.at(-1);
const { name, version, scripts } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));
const [VERSION, MAJOR, REFS] = [`v${version}`, `v${version.split('.')[0]}`, 'repos/acme/shop/git/refs'];
const NODE_PATH = `${dirname(process.execPath)}:${process.env.PATH}`;

const CREATE = `release create ${VERSION} --verify-tag`;
const UPLOAD = `release upload ${VERSION} ${name}-${version}.tgz --clobber`;
const BY_HAND = `git push --force origin HEAD:refs/tags/${MAJOR}`;

/** Stands in for gh: it prints a write, refuses a tag if $REFUSE is set, and answers a read with $READ_EXIT. */
const GH = `#!/bin/sh
case "$*" in
  *--method*) [ -z "$REFUSE" ] && echo "$*" ;;
  "release create"*) echo "$*" ;;
  "release upload"*) [ -s "$4" ] && echo "$*" ;;
  *) exit "$READ_EXIT" ;;
esac
`;

test.each([
  ['moves the major tag', VERSION, '0', 0, [UPLOAD, `PATCH ${REFS}/tags/${MAJOR} -f sha=HEAD -F force=true`]],
  ['makes the first one', VERSION, '1', 0, [CREATE, UPLOAD, `POST ${REFS} -f ref=refs/tags/${MAJOR} -f sha=HEAD`]],
  ['says how to move a tag that it may not', VERSION, '0', 1, [UPLOAD, BY_HAND], 'yes'],
  ['says how to make a tag that it may not', VERSION, '1', 1, [CREATE, UPLOAD, BY_HAND], 'yes'],
  ['refuses a tag that is not the version', 'v0.0.0', '0', 1, [`::error::The tag is not ${VERSION}.`]],
])("the release workflow's step %s", async (_, TAG, READ_EXIT, code, printed, REFUSE = '') => {
  const cwd = commitAll(folderWith({ 'bin/gh': GH, 'package.json': { name, version } }));
  chmodSync(`${cwd}/bin/gh`, 0o755);
  symlinkSync(`${ROOT}dist`, `${cwd}/dist`);
  const env = { HOME: cwd, PATH: `${cwd}/bin:${NODE_PATH}`, TAG, READ_EXIT, REFUSE, GITHUB_REPOSITORY: 'acme/shop' };
  const result = await runProgram('bash', ['-e', '-c', run], { cwd, env });
  const head = git(cwd, 'rev-parse', 'HEAD').trim();
  expect([result.code, result.stdout.trim().split('\n')]).toEqual([
    code,
    printed.map((line) => expect.stringContaining(line.replace('HEAD', head))),
  ]);
});

test('npm version alone pushes a tagged commit with the build and the changelog', async () => {
  const build = 'echo "$npm_package_version" > dist/built';
  const cwd = folderWith({
    'package.json': { name, version: '1.0.0', type: 'module', scripts: { ...scripts, build } },
    'CHANGELOG.md': '## Unreleased\n',
    ...Object.fromEntries(['action.yml', 'dist/a', 'docs/a', 'schemas/a'].map((path) => [path, ''])),
  });
  cpSync(`${ROOT}scripts/version.ts`, `${cwd}/scripts/version.ts`);
  const remote = folderWith({});
  git(remote, 'init', '--bare');
  git(commitAll(cwd), 'remote', 'add', 'origin', remote);
  git(cwd, 'push', '--set-upstream', 'origin', 'HEAD');
  git(cwd, 'config', 'user.name', 'Maya');
  git(cwd, 'config', 'user.email', 'maya@example.com');
  const env = { HOME: folderWith({}), PATH: `${ROOT}node_modules/.bin:${NODE_PATH}` };
  expect(await runProgram('npm', ['version', 'minor'], { cwd, env })).toMatchObject({ code: 0 });
  expect(git(remote, 'show', 'v1.1.0:CHANGELOG.md', 'v1.1.0:dist/built')).toBe('## 1.1.0\n1.1.0\n');
});
