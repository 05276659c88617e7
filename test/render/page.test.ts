import { expect, test } from 'vitest';
import { renderPage } from '../../src/render/page/page.js';
import { FOLDER_VIEW } from '../../src/render/views.js';
import {
  COPY_A,
  feedback,
  fullFeedback,
  fullReview,
  item,
  nextRound,
  PNG,
  review,
  TWO_COPIES,
} from '../support/builders.js';
import { folderWith, reportOn, startGitHub } from '../support/harness.js';
import { pageOn, picture } from '../support/pages.js';
import { cli } from '../support/process.js';
import { runAction } from '../support/runner.js';

const png = (text) => Buffer.concat([Buffer.from(PNG, 'base64'), Buffer.from(text)]).toString('base64');
const [FIRST, SECOND] = [png('first'), png('other')];
const withPicture = (copy, data = FIRST) => ({ ...copy, pictures: [picture(1, 'voucher', 'About voucher', data)] });
const picturesIn = (html) => [...html.matchAll(/src="data:image\/png;base64,([^"]*)"/g)].map(([, data]) => data);

test('check --format html prints the page, and no other format holds the data', async () => {
  const cwd = folderWith({ 'a.feedback.json': withPicture(COPY_A) });
  const html = await cli(['check', '--format', 'html'], { cwd });
  expect([html.code, picturesIn(html.stdout)]).toEqual([0, [FIRST]]);
  for (const format of ['json', 'markdown']) {
    const { stdout } = await cli(['check', '--format', format], { cwd });
    expect(stdout).toContain('About voucher');
    expect(stdout).not.toContain(FIRST);
  }
});

test("the Action writes a page wherever there is a review, with a replaced copy's pictures too", async () => {
  const github = await startGitHub();
  expect((await runAction(github, github.openPull({ 'a.txt': 'A' }).event())).outputs).not.toHaveProperty('page');
  expect((await runAction(github, github.openPull(TWO_COPIES).event())).outputs).toHaveProperty('page');

  github.pushTo('main', { 'a.feedback.json': withPicture(COPY_A) });
  const pull = github.openPull({ 'a.feedback.json': withPicture(TWO_COPIES['b.feedback.json'], SECOND) });
  const { page, report, summary } = await runAction(github, pull.event());
  expect(picturesIn(page)).toEqual([FIRST, SECOND]);
  expect(JSON.stringify(report) + summary + pull.report).not.toContain(FIRST);
});

test('data that is no picture of its type is never shown', () => {
  const svg = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>').toString('base64');
  for (const data of [svg, `${FIRST}" onerror="x`]) {
    const html = pageOn({ 'a.feedback.json': withPicture(COPY_A, data) });
    expect(html).toContain('pictures-are-pictures');
    expect(html).not.toContain('<img');
  }
});

test("added items that share an id keep their own copy's picture", () => {
  const raising = (title, data) =>
    feedback(review(), undefined, {
      addedItems: [{ id: 'added-1', title, verdict: 'disagree', note: null }],
      pictures: [picture(1, 'added-1', title, data)],
    });
  const html = pageOn({ 'a.feedback.json': raising('Gift cards', FIRST), 'b.feedback.json': raising('Rates', SECOND) });
  expect(html.match(/>Gift cards<|>Rates<|Other pictures|<img/g).slice(0, 4)).toEqual([
    '>Gift cards<',
    '<img',
    '>Rates<',
    '<img',
  ]);
  expect(picturesIn(html)).toEqual([FIRST, SECOND]);
});

test("an earlier round's picture is at the end", () => {
  const html = pageOn({
    'review.json': review(),
    'a.feedback.json': withPicture(COPY_A),
    '2.review.json': nextRound(review(), [item('voucher')]),
  });
  expect(picturesIn(html.split('Other pictures')[1])).toEqual([FIRST]);
});

test('pictures beyond the limit are counted', () => {
  const on = { kind: 'response', id: 'voucher', title: 'About voucher' };
  const large = { review: 'refunds', copy: 'A', on, type: 'image/png', base64: 'A'.repeat(65 * 1024 * 1024) };
  const html = renderPage(reportOn({ 'a.feedback.json': COPY_A }), FOLDER_VIEW, [{ ...large, base64: FIRST }, large]);
  expect(picturesIn(html)).toEqual([FIRST]);
  expect(html).toContain('1 picture left out to fit');
});

test('an address that is not a web page or a file here makes no link', () => {
  const view = { ...FOLDER_VIEW, urlOf: () => 'javascript:alert(1)' };
  expect(renderPage(reportOn({ 'a.feedback.json': COPY_A }), view, [])).toMatch(/<strong>About voucher<\/strong>/);
});

test('printed in a workflow, the page gives the runner no command', () => {
  const html = pageOn({ 'a.feedback.json': feedback(review(), { '*': ['disagree', 'a\n::error::b ##[error]c'] }) });
  expect(html).toContain('error]c');
  expect(html).not.toMatch(/^\s*::|##\[/m);
});

test('a marked diagram is left to its numbered list', () => {
  const html = pageOn({ 'review.json': fullReview(), 'feedback.json': fullFeedback() });
  expect(html).toMatch(/<ol>[\s\S]*Who checks\?/);
  expect(html).not.toMatch(/mermaid|flowchart/);
});

test("the Action's page cuts a very long list, and says where the rest is", async () => {
  const github = await startGitHub();
  const long = review(
    'long',
    Array.from({ length: 301 }, (_, n) => `item-${n}`),
  );
  const { page } = await runAction(
    github,
    github.openPull({ 'feedback.json': feedback(long, { '*': 'disagree' }) }).event(),
  );
  expect(page).toMatch(/About item-299.*1 more left out.*check --format html/s);
});
