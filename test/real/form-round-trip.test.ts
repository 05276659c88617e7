import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { htmlOf } from '../../scripts/browser.js';
import { commitAll, git, writeFiles } from '../support/checkout.js';
import { everyKindOfQuestion, PULL } from '../support/form.js';
import { folderWith, reportOn, startGitHub } from '../support/harness.js';
import { cli, ROOT } from '../support/process.js';
import { publishedValidator } from '../support/published-schema.js';
import { runAction } from '../support/runner.js';
import { hasShared } from '../support/shared.js';
import { formRig } from './form-tab.js';
import { program } from './rigs.js';

const { host, openPhone } = await formRig();

const NOTES = {
  lines: 'Too short.\n\n2 weeks would do.\n3 agree\n1. First\n+ Not an item\n/rounds choose 0123456789abcdef',
  marks: '> You wrote "no fee".\n```\n4 agree\n```\nSo `fee` is “0” 🎉👩🏽‍💻\n-- \nFrom: me\nSent: today',
  likeAVerdict: 'yes',
};

test('a reviewer follows the link, answers every kind of question, and both results are one copy', async () => {
  const github = await startGitHub({ prefix: '/api/v3' });
  const files = { 'refunds.review.json': everyKindOfQuestion() };
  const pull = github.openPull(files);
  const inputs = { 'form-url': host.url, reviewers: 'ada' };
  await runAction(github, pull.event('opened'), { inputs });

  const { tab, answer, note, press, reload, copy, download, requests, trouble } = await openPhone();
  await tab.setContent(htmlOf(pull.report, program('cmark-gfm')));
  await tab.getByRole('link', { name: 'Answer by tapping' }).tap();
  await answer(1, 'Disagree');
  await note(1, NOTES.lines);
  await answer(2, 'Agree');
  await note(2, NOTES.marks);
  await note(3, NOTES.likeAVerdict);
  await press('Ask the author, question 3');
  await press('Explain this');
  await press('Give an example');
  await tab.getByLabel('What is unclear?').fill('Which invoice?\n4 of them differ.');
  await reload();
  await answer(4, 'Agree');
  await press('Clear, question 4');
  await answer(5, /About credit/);
  await note(5, 'It is cheaper.', 'question 5, option b');
  await note(5, 'Too slow.', 'question 5, option a');
  await answer(6, 'Agree');
  await answer(7, 'Approve');
  await press('Add a point of your own');
  await tab.getByLabel('In a few words').fill('Gift cards: 2 kinds');
  await tab.getByLabel('More about it').fill(NOTES.lines);
  await press('Finish');
  const block = await copy();
  const downloaded = JSON.parse((await download('Ada')).text);
  expect([requests, trouble]).toEqual([[PULL.url.replace(/\d+$/, pull.number)], []]);

  // A browser posts a comment with these line ends.
  await runAction(github, pull.say('ada', block.replaceAll('\n', '\r\n')), { inputs });
  const cwd = commitAll(folderWith({ 'shop.txt': 'A shop.' }));
  git(cwd, 'switch', '--create', pull.branch);
  git(cwd, 'remote', 'add', 'origin', `${github.origin}/acme/shop.git`);
  commitAll(writeFiles(cwd, files));
  const { stdout, stderr } = await cli(['sync'], { cwd, env: { LOGGED_IN_TO: new URL(github.origin).host } });
  expect(stdout, stderr).toMatch(/^Wrote /);
  const synced = JSON.parse(readFileSync(`${cwd}/refunds.ada.feedback.json`, 'utf8'));

  const digests = (file) =>
    reportOn({ ...files, 'a.feedback.json': file }).reviews[0].copies.map(({ digest }) => digest);
  expect(digests(downloaded)).toEqual([expect.stringMatching(/^[0-9a-f]{64}$/)]);
  expect(digests(synced)).toEqual(digests(downloaded));
  expect(synced.responses.map(({ verdict, note }) => [verdict, note])).toEqual([
    ['disagree', NOTES.lines],
    ['agree', NOTES.marks],
    ['unset', NOTES.likeAVerdict],
    ['unset', null],
    ['unset', 'Too slow.'],
    ['unset', 'It is cheaper.'],
    ['agree', null],
    ['approve', null],
  ]);
  expect(synced).toMatchObject({
    choices: [{ itemId: 'credit', followedRecommendation: false }],
    requests: ['example', 'explain'].map((kind) => ({ kind, note: 'Which invoice?\n4 of them differ.' })),
    addedItems: [{ title: 'Gift cards: 2 kinds', body: NOTES.lines }],
  });
  if (hasShared) {
    const validate = publishedValidator();
    for (const file of [synced, downloaded]) expect(validate(file), JSON.stringify(validate.errors)).toBe(true);
  }
});

test('a link and the answers that a browser kept, both of version 1, still open whole', async () => {
  const sample = (name) => readFileSync(`${ROOT}test/samples/v1/${name}`, 'utf8').trim();
  const { tab, open, lines, question } = await openPhone();
  const [[key, value]] = Object.entries(JSON.parse(sample('form-storage.json')));
  await tab.addInitScript(([key, value]) => localStorage.setItem(key, value), [key, JSON.stringify(value)]);
  await open(`${host.url}#${sample('form-fragment.txt')}`);
  expect(await question(1).innerText()).toMatch(
    /Round 1, Sam: Disagree\s+Customers lose the rest\..*The rest now stays/s,
  );
  expect(await lines()).toEqual([
    '1 Disagree: Still too little.',
    '2 unset',
    '3 explain: Which invoice?',
    '5 b',
    '7 approve',
    '+ Gift cards: Nobody mentions them.',
  ]);
});
