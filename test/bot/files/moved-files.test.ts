import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../../src/protocol/limits.js';
import { bytesOf } from '../../fake-github/git.js';
import { feedback, fullSeed, page, review } from '../../support/builders.js';
import { runBot, startGitHub } from '../../support/harness.js';

const NINE = Array.from({ length: 9 }, (_, n) => n);

/** Makes a limit hold these files once, but not twice. */
function lower(limit, files) {
  const usual = LIMITS[limit];
  LIMITS[limit] = 1.5 * Object.values(files).reduce((bytes, content) => bytes + bytesOf(content).length, 0);
  onTestFinished(() => {
    LIMITS[limit] = usual;
  });
}

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
const removed = (files) => Object.fromEntries(Object.keys(files).map((path) => [path, null]));

async function reportOnMove(files, { from = 'old', to = under('new', files), ...inputs } = {}) {
  const github = await startGitHub();
  github.pushTo('main', under(from, files));
  return (await runBot(github, github.openPull({ ...removed(under(from, files)), ...to }).event(), inputs)).report;
}

const ANSWERS = Object.fromEntries(NINE.map((n) => [`${n}.feedback.json`, feedback(review(`review-${n}`))]));

test('a moved file counts once towards the limit on all bytes', async () => {
  lower('totalBytes', ANSWERS);
  expect(await reportOnMove(ANSWERS)).toMatchObject({ gate: 'pass' });
});

test('each further copy of a moved file counts', async () => {
  lower('totalBytes', ANSWERS);
  const to = { ...under('new', ANSWERS), ...under('other', ANSWERS) };
  expect((await reportOnMove(ANSWERS, { to })).error).toContain('more than the limit');
});

test('a moved source file counts once in the scan for test gaps', async () => {
  const sources = Object.fromEntries(NINE.map((n) => [`part-${n}.ts`, `export function part${n}() {}\n`]));
  lower('totalBytes', sources);
  expect((await reportOnMove(sources, { 'test-gaps': 'true' })).error).toBeUndefined();
});

test('moved pages outside "include" count once, so each is still read at both places', async () => {
  const pages = Object.fromEntries(NINE.map((n) => [`${n}.html`, page(review(`review-${n}`), fullSeed())]));
  const move = () => reportOnMove(pages, { from: 'reviews/old', to: under('reviews/new', pages) });
  const unlimited = await move();
  lower('nearbyBytes', pages);
  expect([await move(), unlimited.reviews.length]).toEqual([unlimited, 9]);
});
