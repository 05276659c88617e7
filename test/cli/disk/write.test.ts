import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../../src/cli/disk/write.js';
import { COPY_A, COPY_C, feedback, fullReview, fullSeed, nextRound, page, review } from '../../support/builders.js';
import { commitAll, hasGit } from '../../support/checkout.js';
import { folderWith } from '../../support/harness.js';
import { cli, ROOT, runProgram } from '../../support/process.js';

const TEXT = JSON.stringify(COPY_A, null, 2);
const PAGE = page(fullReview(), fullSeed());
const force = (path, content = 'new') => writeFiles([{ path, content }], true);

describe('answers are never overwritten', () => {
  test.each([
    ['feedback', 'x.txt', TEXT],
    ['a wrong total', 'x.json', { ...COPY_A, summary: { total: 99 } }],
    ['no protocol', 'x.json', { ...COPY_A, protocol: undefined }],
    ['a file cut short', 'x.json', TEXT.slice(0, -40)],
    ['a file without its start', 'x.json', TEXT.slice(80)],
    ['conflict markers', 'x.json', `<<<<<<< HEAD\n${TEXT}\n=======\n{}\n>>>>>>> main\n`],
    ['UTF-16', 'x.json', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['an LFS pointer', 'x.json', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n'],
    ['an answered page', 'x.html', PAGE],
    ['a page under another name', 'x.yml', PAGE],
    ['a damaged page', 'x.html', PAGE.replace('"verdicts"', '\n"verdicts"')],
    ['the Markdown export', 'x.Feedback.md', '# Answers'],
  ])('%s', (_, name, content) => {
    const path = `${folderWith({ [name]: content })}/${name}`;
    const before = readFileSync(path);
    expect(() => force(path)).toThrow(/holds answers/);
    expect(readFileSync(path)).toEqual(before);
  });

  test.each([
    'link',
    'link-to-link',
    'hard',
    'folder-link/feedback.json',
    'deep-link/../feedback.json',
    'a/new/../feedback.json',
  ])('through %s', (name) => {
    const root = folderWith({ 'a/feedback.json': TEXT, 'a/b/x': '' });
    const links = { link: 'a/feedback.json', 'link-to-link': 'link', 'folder-link': 'a', 'deep-link': 'a/b' };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, `${root}/${link}`);
    linkSync(`${root}/a/feedback.json`, `${root}/hard`);
    expect(() => force(`${root}/${name}`)).toThrow(/holds answers/);
    expect(readFileSync(`${root}/a/feedback.json`, 'utf8')).toBe(TEXT);
  });

  test('nor is a file too large to look into', () => {
    const path = `${folderWith({ big: '' })}/big`;
    truncateSync(path, 33 * 1024 * 1024);
    expect(() => force(path)).toThrow(/too large/);
  });

  const FORKS = '.github/workflows/review-rounds-forks.yml';
  test
    .skipIf(!hasGit)
    .each([
      [['next', 'refunds', '--out', FORKS]],
      [['import', 'mail/sent.html', '--out', FORKS]],
      [['test-gaps', '--base', 'HEAD', '--out', FORKS]],
      [['init']],
    ])('by %j --force, even outside the repository', async (args) => {
    const outside = `${folderWith({ kept: COPY_C })}/kept`;
    const cwd = commitAll(folderWith({ 'feedback.json': COPY_A, 'mail/sent.html': PAGE, '.github/workflows/x': '' }));
    symlinkSync(outside, `${cwd}/${FORKS}`);
    expect(await cli([...args, '--force'], { cwd })).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('holds answers'),
    });
    expect(JSON.parse(readFileSync(outside, 'utf8'))).toEqual(COPY_C);
    expect(existsSync(`${cwd}/.github/workflows/review-rounds.yml`)).toBe(false);
  });

  test('because commands have no other way to write', () => {
    const writers = readdirSync(`${ROOT}src/cli`, { recursive: true }).filter(
      (name) =>
        name.endsWith('.ts') &&
        /\b(writeFile|appendFile|createWriteStream|copyFile|cp|rename|rm|unlink|truncate|openSync)(Sync)?\(/.test(
          readFileSync(`${ROOT}src/cli/${name}`, 'utf8'),
        ),
    );
    expect(writers).toEqual(['disk/write.ts']);
  });
});

test.each(['1.review.json', '2.review.json'])(
  'next does not overwrite the answered %s through a link',
  async (name) => {
    const second = nextRound(review(), ['voucher']);
    const cwd = folderWith({
      '1.review.json': review(),
      '1.feedback.json': COPY_A,
      '2.review.json': second,
      '2.feedback.json': feedback(second),
    });
    symlinkSync(name, `${cwd}/link`);
    expect(await cli(['next', 'refunds', '--out', 'link', '--force'], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('a file of its own'),
    });
  },
);

describe('--force overwrites', () => {
  test.each([
    ['a review', 'x.json', review()],
    ['a review cut short', 'x.json', JSON.stringify(review()).slice(0, -9)],
    ['an unanswered page', 'x.html', `${page(review(), null)}<!-- letmeshowyousomething/feedback -->`],
    ['an empty file', 'feedback.json', ''],
    ["somebody else's JSON", 'api.json', { responses: { 200: {} } }],
  ])('%s, and leaves no other file', (_, name, content) => {
    const root = folderWith({ [name]: content });
    force(`${root}/${name}`);
    expect([readdirSync(root), readFileSync(`${root}/${name}`, 'utf8')]).toEqual([[name], 'new']);
  });

  test('answers with the very same bytes, so that an import can be repeated', () => {
    expect(() => force(`${folderWith({ x: TEXT })}/x`, TEXT)).not.toThrow();
  });

  test.each(['old', 'missing'])('what a link leads to (%s), and keeps the link', (target) => {
    const root = folderWith({ old: 'old' });
    symlinkSync(target, `${root}/link`);
    force(`${root}/link`);
    expect([lstatSync(`${root}/link`).isSymbolicLink(), readFileSync(`${root}/${target}`, 'utf8')]).toEqual([
      true,
      'new',
    ]);
  });

  test("and keeps the file's permissions", () => {
    const path = `${folderWith({ x: 'old' })}/x`;
    chmodSync(path, 0o600);
    force(path);
    expect(statSync(path).mode & 0o777).toBe(0o600);
  });
});

test('a write that fails half way leaves the old file whole', async () => {
  const cwd = folderWith({ 'sent.html': PAGE, out: 'old' });
  const command = [process.execPath, `${ROOT}dist/cli.js`, 'import', 'sent.html', '--out', 'out', '--force'];
  const result = await runProgram('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...command], { cwd });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot be written') });
  expect([readdirSync(cwd), readFileSync(`${cwd}/out`, 'utf8')]).toEqual([['out', 'sent.html'], 'old']);
});
