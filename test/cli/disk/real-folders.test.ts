import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { COPY_A, COPY_B, feedback, nextRound, page, review, TWO_COPIES } from '../../support/builders.js';
import { codesOf, folderWith } from '../../support/harness.js';
import { cli, ROOT, runProgram } from '../../support/process.js';

const CLI = `${ROOT}dist/cli.js`;
const inShell = (script, cwd, ...args) =>
  runProgram('sh', ['-c', script, 'sh', process.execPath, CLI, ...args], { cwd });

describe('--with-siblings', () => {
  const other = review('other', ['x']);
  const files = {
    '.git/HEAD': '',
    'app/a.feedback.json': COPY_A,
    'far/b.feedback.json': COPY_B,
    'app/2.review.json': nextRound(review(), ['new']),
    'app/other.review.json': review('third', ['y']),
    'broken/feedback.json': '{',
    'broken/other.feedback.json': { ...feedback(other), summary: {} },
    'app/package.json': { name: 'shop' },
    'app/tsconfig.json': '// A comment\n{}',
    'app/index.html': '<p>',
    'app/review.html': page(review(), null),
  };
  const check = async (args) => {
    const cwd = `${folderWith(files)}/app`;
    return JSON.parse((await cli(['check', '--with-siblings', '--format', 'json', ...args], { cwd })).stdout);
  };

  test.each([
    ['finds a rival anywhere in the repository', ['a.feedback.json'], 'copies-agree'],
    ['follows the chain', ['2.review.json'], 'copies-agree'],
    ['takes a folder as the change', ['../far'], 'copies-agree'],
    ['blocks on a named file that is broken', ['../broken/feedback.json'], 'file-is-readable'],
  ])('%s', async (_, args, code) => {
    expect(codesOf(await check(args))).toContain(code);
  });

  test.each([
    ['faults in unrelated files', ['other.review.json']],
    ["somebody else's JSON and HTML", ['package.json', 'tsconfig.json', 'index.html', 'review.html']],
    ['an excluded file', ['../broken/feedback.json', '--exclude', 'broken/**']],
    ['a choice in another review', ['other.review.json', '--chosen', 'a.feedback.json']],
    ['a chosen copy', ['a.feedback.json', '--chosen', '../far/b.feedback.json', '--exclude', '**/2.*']],
  ])('passes with %s', async (_, args) => {
    expect(await check(args)).toMatchObject({ gate: 'pass', findings: [] });
  });

  test('outside a repository, reads the working folder', async () => {
    const cwd = folderWith({ 'a/feedback.json': COPY_A, 'b/feedback.json': COPY_B });
    expect((await cli(['check', 'a/feedback.json'], { cwd })).code).toBe(0);
    expect((await cli(['check', '--with-siblings', 'a/feedback.json'], { cwd })).code).toBe(1);
  });
});

describe.runIf(process.platform === 'linux')('folders with Latin-1 names', () => {
  function twoCopies() {
    const cwd = folderWith({ '.git/HEAD': '' });
    for (const [name, copy] of [
      ['caf\xe8', COPY_A],
      ['caf\xe9', COPY_B],
      ['\xfcber', COPY_B],
    ]) {
      mkdirSync(Buffer.from(`${cwd}/${name}`, 'latin1'));
      writeFileSync(Buffer.from(`${cwd}/${name}/feedback.json`, 'latin1'), JSON.stringify(copy));
    }
    return cwd;
  }

  test('are read, and a copy in one can be chosen as it is shown', async () => {
    const cwd = twoCopies();
    expect(await cli(['check'], { cwd })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('caf%E8/feedback.json'),
    });
    expect((await cli(['check', '--chosen', 'caf%E8/feedback.json'], { cwd })).code).toBe(0);
  });

  test.each([
    [`"$@" check "$(printf '\\374ber')/feedback.json"`, 0],
    [`"$@" check --with-siblings "$(printf '\\374ber')/feedback.json"`, 1],
    [`cd "$(printf '\\374ber')" && "$@" check`, 0],
  ])('%s', async (script, code) => {
    expect(await inShell(script, twoCopies())).toMatchObject({
      code,
      stdout: expect.stringContaining('Refund rules'),
      stderr: script.includes('--with-siblings') ? expect.stringMatching(/^To commit these copies.*\n$/) : '',
    });
  });
});

test.each([
  ['private', [], 2, /The folder "private" cannot be read.*--exclude/],
  ['private', ['--exclude', 'private/*'], 2, /cannot be read/],
  ['private', ['--exclude', 'private/**'], 0, /^$/],
  ['private', ['--exclude', 'private/'], 0, /^$/],
  ['node_modules/private', [], 0, /^$/],
  ['ignored', [], 0, /^$/],
])('an unreadable folder %s, with %j, exits %i', async (name, args, code, message) => {
  const cwd = folderWith({ 'feedback.json': COPY_A, '.gitignore': 'ignored/', [`${name}/feedback.json`]: COPY_B });
  // Permissions do not stop root, so the command runs as nobody, from a copy that nobody can read.
  const program = folderWith({});
  cpSync(`${ROOT}dist`, program, { recursive: true });
  for (const folder of [cwd, program]) chmodSync(folder, 0o755);
  chmodSync(`${cwd}/${name}`, 0);
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const result = await runProgram(process.execPath, [`${program}/cli.js`, 'check', ...args], { cwd, ...user });
  chmodSync(`${cwd}/${name}`, 0o755);
  expect(result).toMatchObject({ code, stderr: expect.stringMatching(message) });
});

describe('the exit code stands', () => {
  const RUNS = [
    [['next', 'refunds', '--chosen', 'a.feedback.json'], 0],
    [['next', 'refunds'], 1],
    [['check'], 1],
    [['check', 'missing.json'], 2],
    [['check', '--nope'], 2],
  ];

  test.each(RUNS)('of %j, when nobody reads the pipes', async (args, code) => {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: folderWith(TWO_COPIES) });
    child.stdout.destroy();
    child.stderr.destroy();
    expect((await once(child, 'exit'))[0]).toBe(code);
  });

  test.each(RUNS)('of %j, when standard error is closed or cannot be written', async (args, code) => {
    const cwd = folderWith(TWO_COPIES);
    for (const script of ['"$@" 2>&-', '"$@" 2<a.feedback.json'])
      expect((await inShell(script, cwd, ...args)).code).toBe(code);
  });
});

test.each(['check', '--version'])('%s exits 2 when its output is lost', async (word) => {
  const cwd = folderWith({ 'feedback.json': COPY_A });
  expect((await inShell('"$@" 1<feedback.json 2<feedback.json', cwd, word)).code).toBe(2);
});

test('past 20 copies, next names a remedy that works', async () => {
  const copies = Array.from({ length: 22 }, (_, n) => [
    `${n}.feedback.json`,
    feedback(review(), { '*': ['disagree', `Note ${n}`] }),
  ]);
  const cwd = folderWith({ ...Object.fromEntries(copies), 'twin.feedback.json': copies[0][1] });
  const args = ['next', 'refunds', '--chosen', '9.feedback.json'];
  const { code, stderr } = await cli(args, { cwd });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/22 different copies.*\nMove the files on at least 2 of/)]);
  for (const name of stderr.split('\n').slice(2, 4).join('').trim().split(/ +/)) rmSync(`${cwd}/${name}`);
  expect((await cli(args, { cwd })).code).toBe(0);
});
