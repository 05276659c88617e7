import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { commitAll, git } from '../support/checkout.js';
import { folderWith } from '../support/harness.js';
import { ROOT, runProgram } from '../support/process.js';

const { run } = parse(readFileSync(`${ROOT}.github/workflows/release.yml`, 'utf8')).jobs['major-tag'].steps.at(-1);
const { version } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));
const [MAJOR, REFS] = [`v${version.split('.')[0]}`, 'repos/acme/shop/git/refs'];

const BY_HAND = `git push --force origin HEAD:refs/tags/${MAJOR}\n`;

/** Stands in for gh: it prints a write unless $REFUSE is set, and answers a read with $READ_EXIT. */
const GH = '#!/bin/sh\ncase "$*" in *--method*) [ -z "$REFUSE" ] && echo "$*" ;; *) exit "$READ_EXIT" ;; esac\n';

test.each([
  ['moves the major tag', `v${version}`, '0', 0, `PATCH ${REFS}/tags/${MAJOR} -f sha=HEAD -F force=true\n`],
  ['makes the first one', `v${version}`, '1', 0, `POST ${REFS} -f ref=refs/tags/${MAJOR} -f sha=HEAD\n`],
  ['says how to move a tag that it may not', `v${version}`, '0', 1, BY_HAND, 'yes'],
  ['says how to make a tag that it may not', `v${version}`, '1', 1, BY_HAND, 'yes'],
  ['refuses a tag that is not the version', 'v0.0.0', '0', 1, `::error::The tag is not v${version}.`],
])("the release workflow's step %s", async (_, TAG, READ_EXIT, code, printed, REFUSE = '') => {
  const cwd = commitAll(folderWith({ 'bin/gh': GH }));
  chmodSync(`${cwd}/bin/gh`, 0o755);
  symlinkSync(`${ROOT}dist`, `${cwd}/dist`);
  const PATH = `${cwd}/bin:${dirname(process.execPath)}:${process.env.PATH}`;
  const env = { PATH, TAG, READ_EXIT, REFUSE, GITHUB_REPOSITORY: 'acme/shop' };
  const result = await runProgram('bash', ['-e', '-c', run], { cwd, env });
  expect([result.code, result.stdout.trim().split('\n').length, result.stdout]).toEqual([
    code,
    1,
    expect.stringContaining(printed.replace('HEAD', git(cwd, 'rev-parse', 'HEAD').trim())),
  ]);
});
