import { readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { COPY_A, COPY_B, page, review, TWO_COPIES } from '../../support/builders.js';
import { codesOf, folderWith, runBot, startGitHub } from '../../support/harness.js';
import { cli, ROOT } from '../../support/process.js';

const json = async (args, options) => JSON.parse((await cli(['check', '--format', 'json', ...args], options)).stdout);
const pathsIn = ({ reviews }) => reviews.flatMap(({ copies }) => copies.flatMap(({ paths }) => paths));

test.each([
  [
    'text',
    /^Review rounds: blocked[\s\S]*review-rounds sync[\s\S]*About voucher {2}a.feedback.json:\d+\n +✗ Copy A · Disagree[\s\S]*a.feedback.json.*\n +\/rounds choose \w{16}/,
  ],
  ['markdown', /^## Review rounds: blocked[\s\S]*\(\.\/a\.feedback\.json#L\d+\)/],
  ['json', /^\{\n {2}"version": 1,\n {2}"gate": "blocked"/],
  ['github', /^::error title=copies-agree,file=b.feedback.json,line=1,col=1::.*\n::notice title=Gap/],
])('--format %s', async (format, shape) => {
  expect(await cli(['check', '--format', format], { cwd: folderWith(TWO_COPIES) })).toEqual({
    code: 1,
    stdout: expect.stringMatching(shape),
    stderr: '',
  });
});

test('--chosen passes, however the path is spelt, and --fail-on blocks', async () => {
  const cwd = folderWith(TWO_COPIES);
  const codes = [
    ['--chosen', './a.feedback.json'],
    ['--chosen', `${cwd}/b.feedback.json`, '--fail-on', 'negative'],
    ['--chosen', 'a.feedback.json', '--fail-on', 'open,negative'],
  ];
  expect(await Promise.all(codes.map(async (args) => (await cli(['check', ...args], { cwd })).code))).toEqual([
    0, 0, 1,
  ]);
});

test('colour is for terminals, and NO_COLOR turns it off', async () => {
  const cwd = folderWith(TWO_COPIES);
  const onTerminal = ['--import', 'data:text/javascript,process.stdout.isTTY=true'];
  const isColoured = async (options) => (await cli(['check'], { cwd, ...options })).stdout.includes('\u001b[31m');
  expect([
    await isColoured({}),
    await isColoured({ nodeOptions: onTerminal }),
    await isColoured({ nodeOptions: onTerminal, env: { NO_COLOR: '1' } }),
  ]).toEqual([false, true, false]);
});

test('--help and --version', async () => {
  const { version } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));
  expect(await cli(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await cli(['check', '--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--chosen <file>') });
});

describe('which files it reads', () => {
  const files = {
    '.git/HEAD': '',
    '.gitignore': 'build/\r\n*.tmp.feedback.json\r\n',
    'build/feedback.json': COPY_A,
    'app/.gitignore': '!kept.tmp.feedback.json',
    'app/kept.tmp.feedback.json': COPY_A,
    'app/lost.tmp.feedback.json': COPY_A,
    'app/answers.json': COPY_A,
    'app/node_modules/x/feedback.json': COPY_A,
    '.hidden/My FEEDBACK [1].Json': COPY_A,
    'reviews/week 1/sam.json': COPY_A,
  };

  test.each([
    ['', [], ['.hidden/My FEEDBACK [1].Json', 'app/kept.tmp.feedback.json', 'reviews/week 1/sam.json']],
    [
      '',
      ['app', 'app/answers.json', 'build'],
      ['app/answers.json', 'app/kept.tmp.feedback.json', 'build/feedback.json'],
    ],
    ['', ['--include', 'app/*.json', '--exclude', '**/kept*'], ['app/answers.json']],
    ['reviews/week 1', [], ['sam.json']],
  ])('in "%s" with %j', async (inside, args, expected) => {
    expect(pathsIn(await json(args, { cwd: `${folderWith(files)}/${inside}` }))).toEqual(expected);
  });

  test('a file named outright is always judged', async () => {
    const cwd = folderWith({
      'other.json': { a: 1 },
      'notes.txt': 'Hello',
      'page.html': page(review(), null),
      'index.html': '<p>',
      'big.json': '',
    });
    truncateSync(`${cwd}/big.json`, 17 * 1024 * 1024);
    symlinkSync('other.json', `${cwd}/link.json`);
    const found = await Promise.all(
      ['other.json', 'notes.txt', 'page.html', 'index.html', 'big.json', 'link.json'].map(async (name) =>
        codesOf(await json([name], { cwd })),
      ),
    );
    expect(found.flat()).toEqual([
      'matches-the-schema',
      'file-is-readable',
      'warning nothing-answered',
      'file-is-readable',
      'file-is-readable',
      'file-is-readable',
    ]);
  });
});

describe('what cannot run exits 2 with its cause', () => {
  test.each([
    [['check', 'missing.json'], /"missing.json" does not exist/],
    [['check', '--format', 'xml'], /text, markdown, html, json, github/],
    [['check', '--fail-on', 'all'], /negative, unset/],
    [['check', '--chosen', 'review.json'], /not a valid feedback file/],
    [['check', '--chosen', '.'], /not a valid feedback file/],
    [['check', '--nope'], /unknown option/],
    [['check', '--pr', 'twelve'], /owner\/repo#12/],
    [['check', '--pr', 'acme/shop#1'], /GH_TOKEN or GITHUB_TOKEN/],
    [['check', '--pr', 'https://git.corp.invalid/acme/shop/pull/1'], /Set GITHUB_API_URL/],
    [['chek'], /Did you mean check/],
    [[], /Usage/],
  ])('%j', async (args, cause) => {
    const result = await cli(args, { cwd: folderWith({ 'review.json': review() }) });
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });
    expect(result.stderr).not.toMatch(/\n\s+at /);
  });

  test('and a reader of JSON still gets a report', async () => {
    expect(await json(['missing.json'])).toMatchObject({
      gate: 'error',
      error: expect.stringContaining('does not exist'),
    });
  });
});

test.each(['actions-token', 'app-token'])(
  '--pr shows a live pull request with the choices that %s recorded, and writes nothing',
  async (token) => {
    const github = await startGitHub();
    github.pushTo('main', { 'feedback.json': COPY_A });
    const pull = github.openPull({ 'feedback.json': COPY_B });
    const env = { GH_TOKEN: 'maya-token', GITHUB_API_URL: github.apiUrl };
    await runBot(github, pull.event(), { token });
    const command = pull.say('maya', `/rounds choose ${pull.codes[1]}`);
    expect(await cli(['check', '--pr', 'acme/shop#1'], { env })).toEqual({
      code: 1,
      stdout: expect.stringContaining(command.comment.body),
      stderr: expect.stringContaining('1 command that no run has answered'),
    });
    await runBot(github, command, { token });
    github.forgetRequests();
    expect(await json(['--pr', 'https://github.example/acme/shop/pull/1/files'], { env })).toMatchObject({
      gate: 'pass',
      reviews: [{ choice: { by: 'maya' } }],
    });
    expect((await json(['--pr', 'acme/shop#1', '--bot', 'other[bot]'], { env })).gate).toBe('blocked');
    pull.push({ 'other.txt': 'A head without a status yet.' });
    expect(await json(['--pr', 'acme/shop#1'], { env })).toMatchObject(
      token === 'app-token' ? { error: expect.stringContaining('--bot') } : { gate: 'pass' },
    );
    expect(github.writes).toEqual([]);
  },
);
