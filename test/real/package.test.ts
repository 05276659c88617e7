import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { TWO_COPIES } from '../support/builders.js';
import { commitAll } from '../support/checkout.js';
import { folderWith } from '../support/harness.js';
import { ROOT, runProgram } from '../support/process.js';
import { program } from './rigs.js';

const run = (command, args, cwd) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

const PROGRAM = `import { readFileSync } from 'node:fs';
import { assess, type Report } from 'review-rounds';
import type { AssessOptions, CopyReport, DifferenceReport, Entry, FailOn, Gap, InputFile, Overruled, ReportFinding, ReviewReport, Threshold } from 'review-rounds';

const report: Report = assess(['a.feedback.json', 'b.feedback.json'].map((path) => ({ path, content: readFileSync(path) })), { failOn: ['open'] });
const kind: 'negative' | 'concern' | 'unset' = report.reviews[0].gaps[0].kind;
// @ts-expect-error The report has real types.
report.gate satisfies 'green';
console.log(report.gate, kind);
`;

function packed() {
  const folder = folderWith({});
  return `${folder}/${run('npm', ['pack', '--silent', '--pack-destination', folder], ROOT).trim()}`;
}

/** The checkout's files as they are now, in a repository of their own. */
function gitUrl() {
  const folder = folderWith({});
  const deleted = run('git', ['ls-files', '--deleted'], ROOT).split('\n');
  for (const path of run('git', ['ls-files', '--cached', '--others', '--exclude-standard'], ROOT).split('\n'))
    if (!deleted.includes(path)) cpSync(ROOT + path, `${folder}/${path}`);
  return `git+file://${commitAll(folder)}`;
}

test.each([
  ['npm pack', packed],
  ['a git URL', gitUrl],
])('installed from %s, it is the only package, and the command and the typed library work', async (_, source) => {
  const compilerOptions = {
    module: 'nodenext',
    strict: true,
    skipLibCheck: false,
    types: ['node'],
    typeRoots: [`${ROOT}node_modules/@types`],
  };
  const cwd = folderWith({
    ...TWO_COPIES,
    'package.json': { private: true, type: 'module' },
    'tsconfig.json': { compilerOptions, files: ['use.ts'] },
    'use.ts': PROGRAM,
  });
  run('npm', ['install', '--engine-strict', source()], cwd);
  expect(readdirSync(`${cwd}/node_modules`).filter((name) => !name.startsWith('.'))).toEqual(['review-rounds']);
  expect(await runProgram(`${cwd}/node_modules/.bin/review-rounds`, ['check'], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('blocked until a maintainer chooses'),
  });
  expect(await runProgram(`${ROOT}node_modules/.bin/tsc`, [], { cwd })).toMatchObject({ code: 0, stdout: '' });
  expect(run(process.execPath, ['use.js'], cwd)).toBe('blocked negative\n');
  expect(run(process.execPath, ['-p', "require('review-rounds/schemas/report.v1.schema.json').title"], cwd)).toContain(
    'version 1',
  );
});

test.each([10, 11, 12])(
  "the README's install line works on npm %i, and init then names the clone's origin",
  async (major) => {
    const [home, tools] = [folderWith({}), folderWith({ 'package.json': {} })];
    run('npm', ['install', `npm@${major}`], tools);
    const [line] = /^git clone .*/m.exec(readFileSync(`${ROOT}README.md`, 'utf8'));
    const env = {
      HOME: home,
      PATH: `${tools}/node_modules/.bin:${dirname(program('node'))}:${home}/bin:/usr/bin:/bin`,
      npm_config_prefix: home,
      npm_config_offline: 'true',
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `url.${gitUrl().replace('git+', '')}.insteadOf`,
      GIT_CONFIG_VALUE_0: 'https://github.com/acme/rounds',
    };
    const script = `npm --version && ${line.replace('OWNER/REPO', 'acme/rounds')} && review-rounds init`;
    const { code, stdout, stderr } = await runProgram('sh', ['-c', script], { cwd: folderWith({}), env });
    expect([code, stdout], stderr).toEqual([
      0,
      expect.stringMatching(new RegExp(`^${major}\\..*acme/rounds@main`, 's')),
    ]);
  },
);

test("the Dockerfile's install step brings what REDIS_URL needs, and no build tool", () => {
  const cwd = folderWith({});
  for (const name of ['package.json', 'package-lock.json']) cpSync(ROOT + name, `${cwd}/${name}`);
  const [, install] = /^RUN (.*) && npm cache clean/m.exec(readFileSync(`${ROOT}Dockerfile`, 'utf8'));
  run('sh', ['-c', install], cwd);
  const loaded = "typeof require('bullmq').Queue + ' ' + typeof require('ioredis').Redis";
  expect(run(process.execPath, ['-p', loaded], cwd)).toBe('function function\n');
  expect(readdirSync(`${cwd}/node_modules`)).not.toContain('esbuild');
});
