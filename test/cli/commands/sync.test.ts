import { existsSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { pathInside } from '../../../src/cli/disk/paths.js';
import { changeFiles } from '../../../src/cli/disk/write.js';
import { COPY_C } from '../../support/builders.js';
import { commitAll, git, hasGit, writeFiles } from '../../support/checkout.js';
import { CHOICE, chosenCheckout, REASON } from '../../support/chosen-checkout.js';
import { filesToSync, folderWith, runBot } from '../../support/harness.js';
import { cli } from '../../support/process.js';

const refusal = (cause) => ({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });

describe.skipIf(!hasGit)('sync', () => {
  test('carries a choice through a merge into a fresh clone, which needs no network and no flag', async () => {
    const { github, pull, cwd, run, changes } = await chosenCheckout();
    expect((await run(['check'])).code).toBe(1);
    github.forgetRequests();
    expect(await run(['sync'], { inside: 'src' })).toMatchObject({ code: 0, stdout: `Wrote ${cwd}/${CHOICE}\n` });
    expect(await run(['sync'])).toMatchObject({ code: 0, stdout: '' });
    expect([changes(), github.writes]).toEqual([`?? ${CHOICE}\n`, []]);

    commitAll(cwd);
    const { report } = await runBot(github, pull.push({ [CHOICE]: git(cwd, 'show', `HEAD:${CHOICE}`) }));
    expect(report).toMatchObject({ gate: 'pass', findings: [] });
    git(cwd, 'switch', 'main');
    git(cwd, 'merge', '--no-ff', '--no-edit', pull.branch);
    github.stop();

    const clone = folderWith({});
    git(clone, 'clone', cwd, '.');
    const inClone = (...args) => cli(args, { cwd: clone });
    expect(await inClone('check')).toMatchObject({ code: 0, stdout: expect.stringContaining('maya') });
    const drafted = await inClone('next', 'refunds', '--out', 'reviews/2.review.json');
    expect(drafted.code).toBe(0);
    expect(JSON.parse(readFileSync(`${clone}/reviews/2.review.json`, 'utf8'))).toMatchObject({
      continues: 'refunds',
      items: [{ id: 'voucher', body: expect.stringContaining('Customers lose the rest.') }],
    });
    const log = await inClone('log');
    expect(log.code).toBe(0);
    for (const part of ['Refund rules', 'maya', REASON, 'About voucher']) expect(log.stdout).toContain(part);
  });

  test.each([true, false])('follows a new choice and a reopening (pushed: %s)', async (isPushed) => {
    const { github, pull, cwd, codes, say, run } = await chosenCheckout();
    await run(['sync']);
    if (isPushed) await runBot(github, pull.push(await filesToSync(github, pull)));
    await say(`/rounds choose ${codes[0]} On second thoughts.`);
    expect((await run(['sync'])).stdout).toBe(`Renewed ${CHOICE}\n`);
    expect(readFileSync(`${cwd}/${CHOICE}`, 'utf8')).toContain('On second thoughts.');
    await say('/rounds reopen');
    expect((await run(['sync'])).stdout).toBe(`Removed ${CHOICE}\n`);
    expect([await run(['sync']), existsSync(`${cwd}/${CHOICE}`)]).toMatchObject([{ code: 0, stdout: '' }, false]);
  });

  test('renews the damaged file of the branch, though git has converted its line endings', async () => {
    const { github, pull, cwd, run } = await chosenCheckout();
    const damaged = (await filesToSync(github, pull))[CHOICE].replace('"by"', '"who"');
    await runBot(github, pull.push({ [CHOICE]: damaged }));
    git(writeFiles(cwd, { [CHOICE]: damaged.replaceAll('\n', '\r\n') }), 'config', 'core.autocrlf', 'true');
    expect((await run(['sync'])).stdout).toBe(`Renewed ${CHOICE}\n`);
  });

  test.each([
    ['answers are in the way', (cwd) => writeFiles(cwd, { [CHOICE]: COPY_C }), /Move it away/],
    ['an unrelated file is in the way', (cwd) => writeFiles(cwd, { [CHOICE]: 'Notes' }), /Move it away/],
    ['a link is in the way', (cwd) => symlinkSync('../elsewhere', `${cwd}/${CHOICE}`), /through a link/],
    [
      'its folder is a link',
      (cwd) => {
        renameSync(`${cwd}/reviews`, `${cwd}/moved`);
        symlinkSync('moved', `${cwd}/reviews`);
      },
      /through a link/,
    ],
    [
      'a copy is missing',
      (cwd) => writeFiles(cwd, { 'reviews/a.feedback.json': null }),
      /lacks "reviews\/a.feedback.json"/,
    ],
    ['a copy is another', (cwd) => writeFiles(cwd, { 'reviews/a.feedback.json': COPY_C }), /lacks/],
    [
      'the branch has no pull request',
      (cwd) => git(cwd, 'switch', '--create', 'other'),
      /"other" has no open pull request/,
    ],
    ['there is no branch', (cwd) => git(cwd, 'switch', '--detach'), /on no branch/],
    ['there is no remote', (cwd) => git(cwd, 'remote', 'remove', 'origin'), /no remote/],
  ])('writes nothing where %s', async (_, arrange, cause) => {
    const { cwd, run, changes } = await chosenCheckout();
    arrange(cwd);
    const before = changes();
    expect([await run(['sync']), changes()]).toEqual([refusal(cause), before]);
  });

  test('writes nothing without a token, or outside a repository', async () => {
    const { run, changes } = await chosenCheckout();
    expect([await run(['sync'], { env: {} }), changes()]).toEqual([refusal(/no token.*gh auth login/), '']);
    expect(await cli(['sync'], { cwd: folderWith({}) })).toEqual(refusal(/not a git checkout/));
  });
});

test.each([
  '../x',
  '/x',
  'a/../../x',
  '.git/x',
  'a/.GIT/x',
  '.git./x',
  'GIT~1/x',
  '.g\u200cit/x',
  'a\\..\\x',
  'inner/x',
])('the path %j is not in the working tree', (path) => {
  const root = folderWith({ 'inner/.git': '' });
  expect(() => pathInside(root, path)).toThrow(/Nothing was written/);
  expect(pathInside(root, '.github/..a: b.json')).toBe(`${root}/.github/..a: b.json`);
});

test('changes are undone when a later one fails, and answers are never removed', () => {
  const root = folderWith({ old: 'Old', gone: 'Kept', answers: COPY_C });
  const change =
    (...pairs) =>
    () =>
      changeFiles(pairs.map(([name, content]) => ({ path: `${root}/${name}`, content })));
  expect(change(['old', 'New'], ['gone', null], ['twice', '1'], ['twice', '2'])).toThrow(/cannot be written/);
  expect(change(['old', 'New'], ['answers', null])).toThrow(/holds answers/);
  expect(['old', 'gone'].map((name) => readFileSync(`${root}/${name}`, 'utf8'))).toEqual(['Old', 'Kept']);
  expect(['twice', 'answers'].map((name) => existsSync(`${root}/${name}`))).toEqual([false, true]);
});

describe.skipIf(!hasGit)('next', () => {
  test('--pr drafts from the pull request, and refuses while that is undecided', async () => {
    const { say, codes, run } = await chosenCheckout();
    await say(`/rounds choose ${codes[0]}`);
    expect(JSON.parse((await run(['next', 'refunds', '--pr'])).stdout).continues).toBe('refunds');
    expect(await run(['next', 'refunds', '--pr', '--force', '--out', 'reviews/review.json'])).toEqual(
      refusal(/depend on/),
    );
    await say('/rounds reopen');
    expect(await run(['next', 'refunds', '--pr'])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('must choose'),
    });
  });

  test.each([
    ['is damaged', { by: undefined }, 'matches-the-schema'],
    ['disagrees', { by: 'ada' }, 'choice-files-agree'],
  ])('stops on a choice file that %s, even with --chosen', async (_, change, code) => {
    const { github, pull, cwd, run } = await chosenCheckout();
    const file = JSON.parse((await filesToSync(github, pull))[CHOICE]);
    writeFiles(cwd, { [CHOICE]: file, 'x.choice.json': { ...file, ...change } });
    const result = await run(['next', 'refunds', '--chosen', 'reviews/a.feedback.json']);
    expect(result).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(`(${code})\nNo draft: fix 1 error`),
    });
  });
});

describe.skipIf(!hasGit)('sync of answers by comment', () => {
  const FILE = 'reviews/refunds.tess.feedback.json';

  test.each([true, false])('writes, amends and removes the file (pushed: %s)', async (isPushed) => {
    const { github, pull, cwd, run } = await chosenCheckout();
    const say = (body) => runBot(github, pull.say('tess', body));
    const { answerCode } = (await say('/rounds check')).report.reviews[0];
    await say(`/rounds answer ${answerCode}\n1 partly: First thoughts.`);
    expect((await run(['sync'])).stdout).toBe(`Wrote ${FILE}\n`);
    if (isPushed) await runBot(github, pull.push(await filesToSync(github, pull)));
    await say(`/rounds answer ${answerCode}\n1 partly: Second thoughts.`);
    expect((await run(['sync'])).stdout).toBe(`Renewed ${FILE}\n`);
    expect(readFileSync(`${cwd}/${FILE}`, 'utf8')).toContain('Second thoughts.');
    await say('/rounds withdraw');
    expect((await run(['sync'])).stdout).toContain(`Removed ${FILE}\n`);
    expect(existsSync(`${cwd}/${FILE}`)).toBe(false);
  });

  test('never replaces other answers at that name', async () => {
    const { github, pull, cwd, run } = await chosenCheckout();
    const { answerCode } = (await runBot(github, pull.event())).report.reviews[0];
    await runBot(github, pull.say('tess', `/rounds answer ${answerCode}\n1 partly`));
    writeFiles(cwd, { [FILE]: { ...COPY_C, respondent: { name: 'tess' } } });
    expect(await run(['sync'])).toMatchObject(refusal(/Move it away/));
    expect(JSON.parse(readFileSync(`${cwd}/${FILE}`, 'utf8')).responses).toEqual(COPY_C.responses);
  });
});
