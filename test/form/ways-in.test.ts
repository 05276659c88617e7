import { readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readFragment } from '../../src/form/browser/read-fragment.js';
import { COPY_A, item, nextRound, review } from '../support/builders.js';
import { emptyForm } from '../support/form.js';
import { folderWith, runBot, startApp, startGitHub } from '../support/harness.js';
import { cli, ROOT } from '../support/process.js';
import { runAction } from '../support/runner.js';

const HOSTED = 'https://forms.example/form.html';
const SECOND_ROUND = {
  '1.review.json': review(),
  '1.feedback.json': COPY_A,
  '2.review.json': nextRound(review(), [item('voucher', { reply: 'The rest now stays.' })]),
};
const SAID_BEFORE = [{ itemId: 'voucher', round: 1, label: 'Disagree', note: 'Customers lose the rest.' }];

const linksIn = (comment) =>
  [...comment.matchAll(/\[Answer by tapping\]\(([^#]+)#([^)]+)\)/g)].map(([, ...parts]) => parts);
const inside = (html) => readFragment(/<meta name="review-rounds-form" content="([^"]*)">/.exec(html)[1]);

test('the form is under 400 KB, and its packages are credited', () => {
  expect(statSync(`${ROOT}dist/form.html`).size).toBeLessThan(400_000);
  expect(readFileSync(`${ROOT}dist/licenses.txt`, 'utf8')).toMatch(/^preact \d/m);
});

describe('the comment', () => {
  test('links to the newest round on the host that form-url names, and is not written again', async () => {
    const github = await startGitHub();
    const pull = github.openPull(SECOND_ROUND);
    await runBot(github, pull.event(), { 'form-url': HOSTED });
    const [[address, fragment], ...others] = linksIn(pull.report);
    expect([address, others]).toEqual([HOSTED, []]);
    expect(await readFragment(fragment)).toMatchObject({
      review: { id: 'refunds-r2' },
      code: /\/rounds answer (\w+)/.exec(pull.report)[1],
      earlier: SAID_BEFORE,
      pull: { url: `https://github.example/acme/shop/pull/${pull.number}`, head: pull.head },
    });
    github.forgetRequests();
    await runBot(github, pull.event(), { 'form-url': HOSTED });
    expect(github.writes).toEqual([]);
  });

  test.each(['javascript:alert(1)', 'forms.example', `${HOSTED}#top`, 'https://me:secret@forms.example/'])(
    'form-url may not be %s',
    async (url) => {
      const github = await startGitHub();
      const { outputs, stdout } = await runAction(github, github.openPull(SECOND_ROUND).event(), {
        inputs: { 'form-url': url },
      });
      expect([outputs.gate, stdout]).toEqual(['error', expect.stringMatching(/form-url.*http or https/)]);
    },
  );
});

test("the Action's output is a form for the round that awaits answers, and needs no host", async () => {
  const github = await startGitHub();
  const pull = github.openPull(SECOND_ROUND);
  const { form } = await runAction(github, pull.event());
  expect(await inside(form)).toMatchObject({
    review: { id: 'refunds-r2' },
    earlier: SAID_BEFORE,
    pull: { head: pull.head },
  });
  expect(linksIn(pull.report)).toEqual([]);
  const { outputs } = await runAction(github, pull.push({ '2.review.json': null }));
  expect(outputs.form ?? '').toBe('');
});

describe('the App', () => {
  test('serves the form, and links to it under PUBLIC_URL unless the repository says otherwise', async () => {
    const github = await startGitHub();
    const { app, handle } = await startApp(github, { PUBLIC_URL: 'https://rounds.example/app/' });
    const reply = await fetch(`${app.url}/form?from=mail`);
    expect([reply.headers.get('content-type'), await reply.text()]).toEqual(['text/html; charset=utf-8', emptyForm()]);

    const addresses = async () => {
      const pull = github.openPull(SECOND_ROUND);
      await handle(pull.event('opened'));
      return linksIn(pull.report).map(([address]) => address);
    };
    expect(await addresses()).toEqual(['https://rounds.example/app/form']);
    github.pushTo('main', { '.github/review-rounds.yml': `form-url: ${HOSTED}` });
    expect(await addresses()).toEqual([HOSTED]);
    github.pushTo('main', { '.github/review-rounds.yml': 'form-url: none' });
    expect(await addresses()).toEqual([]);
  });
});

describe('review-rounds form', () => {
  test('writes a form with what was said before, which check never takes for answers', async () => {
    const cwd = folderWith(SECOND_ROUND);
    const write = (...more) => cli(['form', '2.review.json', '--out', '2.feedback.html', ...more], { cwd });
    const before = await cli(['check', '--format', 'json'], { cwd });
    expect(await write()).toEqual({ code: 0, stdout: '', stderr: 'Wrote 2.feedback.html.\n' });
    const contents = await inside(readFileSync(`${cwd}/2.feedback.html`, 'utf8'));
    expect([contents.review.id, contents.earlier, contents.pull]).toEqual(['refunds-r2', SAID_BEFORE, undefined]);

    expect(await cli(['check', '--format', 'json'], { cwd })).toEqual(before);
    expect((await cli(['check', '2.feedback.html'], { cwd })).stdout).toContain('This is a form');
    expect([(await write()).code, (await write('--force')).code]).toEqual([2, 0]);
  });

  test('says so where the round before is not there', async () => {
    const cwd = folderWith({ '2.review.json': SECOND_ROUND['2.review.json'] });
    const { code, stdout, stderr } = await cli(['form', '2.review.json'], { cwd });
    expect([code, (await inside(stdout)).earlier, stderr]).toEqual([
      0,
      [],
      expect.stringContaining('does not show what was said'),
    ]);
  });

  test.each([
    [['1.feedback.json'], 2, 'is not a review'],
    [['broken.review.json'], 1, 'Nothing was written'],
    [['1.review.json', '--out', '1.review.json', '--force'], 2, 'is the review'],
    [['1.review.json', '--out', '1.feedback.json', '--force'], 2, 'holds answers'],
  ])('refuses %j', async (args, code, message) => {
    const cwd = folderWith({ ...SECOND_ROUND, 'broken.review.json': review('broken', []) });
    expect(await cli(['form', ...args], { cwd })).toEqual({
      code,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});
