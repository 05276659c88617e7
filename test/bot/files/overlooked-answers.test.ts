import { describe, expect, test } from 'vitest';
import { readDocuments } from '../../../src/cli/disk/files.js';
import { assess } from '../../../src/gate/assess.js';
import { EMPTY_CONVERSATION } from '../../../src/gate/conversation.js';
import { checkoutFiles } from '../../../src/gate/files.js';
import { COPY_A, COPY_B, edited, feedback, item, page, review } from '../../support/builders.js';
import { codesOf, folderWith, NOW, runBot, startGitHub } from '../../support/harness.js';

const LFS = 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n';
const PAGE = page(review(), { verdicts: { voucher: 'partly' } });
const site = (folder, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}/${n}.html`, '<p>Five stars</p>']));

async function check(base, files, inputs) {
  const github = await startGitHub();
  github.pushTo('main', base);
  const pull = github.openPull(files);
  github.forgetRequests();
  const { report } = await runBot(github, pull.event(), inputs);
  return { github, pull, report, codes: codesOf(report) };
}

function checkFolder(files) {
  return assess(checkoutFiles(readDocuments([folderWith(files)], {}, NOW.getTime())), EMPTY_CONVERSATION, {
    failOn: [],
  });
}

describe('a pull request and a folder agree', () => {
  const beside = (path, content) => ({ 'reviews/a.json': COPY_A, [path]: content });
  const reworded = edited(review(), ({ items }) => Object.assign(items[1], { body: 'Up to 50 euros.' }));
  test.each([
    ['a pointer named as an export', { 'Feedback (1).json': LFS }, ['file-is-readable']],
    ['a pointer named as a page', { 'a.feedback.html': LFS }, ['file-is-readable']],
    ['a pointer beside a copy', beside('reviews/priya.json', LFS), ['file-is-readable']],
    ['an empty file beside a copy', beside('reviews/priya.json', ''), ['file-is-readable']],
    ["a page's pointer beside a copy", beside('reviews/priya.html', LFS), ['warning file-is-readable']],
    ['a pointer far from any copy', beside('data/reviews.json', LFS), []],
    ['a translation beside a copy', beside('reviews/de.json', { title: 'Bewertung' }), []],
    ['JSON with comments beside a copy', beside('reviews/tsconfig.json', '{ // why\n "a": 1, }'), []],
    ['JSON Lines beside a copy', beside('reviews/log.json', '{"a":1}\n{"a":2}\n'), []],
    ['a page in a folder of reviews', beside('reviews/late/priya.html', PAGE), ['copies-agree']],
    ['a page beside a copy', { 'docs/a.feedback.json': COPY_A, 'docs/depot.html': PAGE }, ['copies-agree']],
    ['a page elsewhere', beside('site/demo.html', PAGE), []],
    ['an excluded page', beside('node_modules/x/reviews/demo.html', PAGE), []],
    ['an empty page', beside('reviews/index.html', ''), []],
    ["a page's template", beside('reviews/shell.html', page(review(), null).replace('= null', '= __SEED__')), []],
    ['a Markdown export', { 'docs/a.feedback.md': '# Answers' }, ['warning answers-in-markdown']],
    ['other Markdown', beside('reviews/feedback.md', '# How to give feedback'), []],
    [
      'a page with other questions',
      { 'reviews/r.json': reworded, 'reviews/p.html': PAGE },
      ['warning page-shows-the-review'],
    ],
    ['a page with the same questions', { 'reviews/r.json': review(), 'reviews/p.html': PAGE }, []],
    ['reused ids', beside('reviews/two.json', review('two', ['voucher'])), ['warning reused-ids-continue']],
    [
      'reused ids with continues',
      {
        ...beside('reviews/two.json', review('two', ['voucher'], { continues: 'refunds' })),
        'reviews/one.json': review(),
      },
      [],
    ],
    ['the ids of a settled round', { 'reviews/a.json': COPY_B, 'reviews/two.json': review('two') }, []],
    ['one id by chance', beside('reviews/two.json', review('two', [item('limit', { title: 'Speed' }), 'x', 'y'])), []],
  ])('on %s', async (_, files, expected) => {
    const { codes, pull } = await check({}, files);
    expect([codes, codesOf(checkFolder(files))]).toEqual([expected, expected]);
    expect(pull.reports).toHaveLength(1);
  });
});

test.each([
  ['over several lines', PAGE.replace('SEED = {"verdicts"', 'SEED = {\n  verdicts')],
  ['on one line', PAGE.replace('SEED = {"verdicts"', 'SEED = { verdicts')],
  ['without semicolons', PAGE.replaceAll('};\n', '}\n')],
  ['after a line break', PAGE.replace('SEED = {', 'SEED =\n  {')],
  ['minified', PAGE.replace('REVIEW = ', 'REVIEW=').replace(';\nconst SEED = ', ',SEED=')],
])('a page that a formatter wrote %s has that as its cause', (_, html) => {
  expect(checkFolder({ 'reviews/priya.html': html }).findings).toMatchObject([
    { severity: 'error', message: expect.stringContaining('formatter') },
  ]);
});

describe('on the base branch', () => {
  const rival = { 'docs/a.feedback.json': COPY_A };
  test.each([
    ['a page rivals a new copy', { 'docs/review.json': review(), 'docs/depot.html': PAGE }, rival, ['copies-agree']],
    ['a page rivals a copy put beside it', { 'docs/depot.html': PAGE }, rival, ['copies-agree']],
    ['a page is removed', { 'reviews/priya.html': PAGE }, { 'reviews/priya.html': null }, ['warning answers-removed']],
    ['a pointer lies beside a new copy', { 'docs/Feedback (1).json': LFS }, rival, ['warning file-is-readable']],
    [
      'an open round has its ids reused',
      rival,
      { 'review.json': review('two'), 'feedback.json': feedback(review('two')) },
      ['warning reused-ids-continue'],
    ],
    [
      'a large site hides no page',
      { ...site('reviews/all', 10_001), 'reviews/priya.html': PAGE },
      rival,
      ['copies-agree'],
    ],
  ])('%s', async (_, base, files, expected) => {
    expect((await check(base, files)).codes).toEqual(expected);
  });
});

test('ordinary pages get no comment, and a change without any costs 6 requests', async () => {
  const pages = await check({ 'reviews/a.json': COPY_A }, { ...site('reviews', 3), ...site('www', 3) });
  expect([pages.pull.status.state, pages.pull.comments]).toEqual(['success', []]);
  const code = await check({ 'reviews/priya.html': PAGE }, { 'reviews/README.md': 'Text' });
  expect(code.github.requests.length).toBeLessThanOrEqual(6);
});

test('an ordinary page passes beside more candidates than a run may read', async () => {
  const data = Object.fromEntries(Array.from({ length: 10_001 }, (_, n) => [`reviews/${n}.json`, '{}']));
  expect((await check(data, site('reviews', 1))).report).toMatchObject({ gate: 'pass', findings: [] });
});

test('a page that both sides changed blocks', async () => {
  const { github } = await check({ 'reviews/priya.html': PAGE }, {});
  const noting = (id) => ({ 'reviews/priya.html': page(review(), { notes: { [id]: 'Why?' } }) });
  const pull = github.openPull(noting('limit'));
  github.pushTo('main', noting('invoice'));
  expect(codesOf((await runBot(github, pull.event())).report)).toContain('changed-on-one-side-only');
});

describe('answers that include does not match', () => {
  const api = { include: 'api/**' };
  const files = { 'web/a.feedback.json': COPY_A };

  test.each([files, { 'reviews/priya.html': PAGE }])('are named in the comment, and do not block', async (brought) => {
    const { pull, codes } = await check({}, brought, api);
    expect(codes).toEqual(['warning answers-are-included']);
    expect(pull.status).toMatchObject({ state: 'success', description: 'Can merge, with 1 warning' });
    expect(pull.report).toContain('does not match it');
  });

  const workflow = (context) => ({
    '.github/workflows/web.yml': `jobs:\n  web:\n    steps:\n      - uses: acme/review-rounds@v1\n        with: { include: web, status-context: ${context} }`,
  });

  test.each([
    ['exclude names them', {}, files, { ...api, exclude: 'web' }],
    ['they are a translation', {}, { 'web/feedback.json': { title: 'Feedback' } }, api],
    ["another set-up's workflow includes them", workflow('web'), files, api],
  ])('are not mentioned where %s', async (_, base, brought, inputs) => {
    const { pull } = await check(base, brought, inputs);
    expect([pull.status.state, pull.comments]).toEqual(['success', []]);
  });

  test("are mentioned where only this set-up's own workflow includes them", async () => {
    expect((await check(workflow('review-rounds'), files, api)).codes).toEqual(['warning answers-are-included']);
  });

  test("are not mentioned where another set-up's comment covers them", async () => {
    const { github, pull } = await check({}, files, { include: 'web/**', 'status-context': 'web' });
    expect([codesOf((await runBot(github, pull.event(), api)).report), pull.reports.length]).toEqual([[], 1]);
  });
});
