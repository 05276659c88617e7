import axe from 'axe-core';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { feedback, review } from '../support/builders.js';
import { hostileText } from '../support/generators.js';
import { asShown, casesWith } from '../support/hostile.js';
import { pageOn, picture } from '../support/pages.js';

const browser = await launchChromium();
/** Base64 by type, of pictures that are far wider than a phone. */
const drawn = {};

beforeAll(async () => {
  const tab = await browser.newPage();
  for (const type of ['png', 'jpeg', 'webp']) {
    const draw = (type) =>
      Object.assign(document.createElement('canvas'), { width: 1600, height: 400 }).toDataURL(type);
    drawn[type] = (await tab.evaluate(draw, `image/${type}`)).split(',')[1];
  }
});
afterAll(() => browser.close());

/** A tab that records each request and each complaint, and lets no request out. */
async function openTab({ width = 390, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width, height: 800 }, ...options });
  onTestFinished(() => context.close());
  const tab = await context.newPage();
  const trouble = [];
  await tab.route('**', (route) => {
    trouble.push(route.request().url());
    return route.abort();
  });
  tab.on('console', (message) => trouble.push(message.text()));
  const show = async (html) => {
    await tab.goto('about:blank');
    await tab.setContent(html);
    await tab.$$eval('details', (folds) => folds.map((fold) => fold.toggleAttribute('open', true)));
  };
  return { tab, trouble, show };
}

const pagesWith = (text) => casesWith(text, drawn.png).map(({ files, chosen }) => pageOn(files, chosen));

function twoCopies() {
  const copy = (name, voucher, pictures) =>
    feedback(review(), { voucher, '*': 'agree' }, { respondent: { name }, pictures });
  const on = (n, id, type) => picture(n, id, `About ${id}`, drawn[type], `image/${type}`);
  return {
    'a.feedback.json': copy(
      'Ada',
      ['disagree', 'The rest is lost.'],
      [on(1, 'voucher', 'png'), on(2, 'voucher', 'jpeg')],
    ),
    'b.feedback.json': copy('Bo', ['agree', 'Easier to book.'], [on(1, 'voucher', 'webp')]),
  };
}

test.each([
  ['undecided', []],
  ['chosen', ['b.feedback.json']],
])('%s: each picture loads beside its own note, and nothing is requested', async (_, chosen) => {
  const { tab, trouble, show } = await openTab();
  await show(pageOn(twoCopies(), chosen));
  const pictures = await tab.$$eval('img', (images) =>
    images.map((image) => [
      image.src.split(/[/;]/)[1],
      image.naturalWidth,
      image.closest('li')?.textContent.match(/The rest is lost|Easier to book/g),
    ]),
  );
  expect(pictures.sort()).toEqual([
    ['jpeg', 1600, ['The rest is lost']],
    ['png', 1600, ['The rest is lost']],
    ['webp', 1600, ['Easier to book']],
  ]);
  expect(trouble).toEqual([]);
});

test('copies are side by side on a desktop, and one under the other on a phone', async () => {
  const rowsAt = async (width) => {
    const { tab, show } = await openTab({ width });
    await show(pageOn(twoCopies()));
    const tops = await tab.$$eval('.sides > li:has(img)', (sides) => sides.map((side) => side.offsetTop));
    return new Set(tops).size;
  };
  expect([await rowsAt(1200), await rowsAt(390)]).toEqual([1, 2]);
});

test('nothing overflows at 390 px, even a word of 40 wide letters', async () => {
  const { tab, show } = await openTab();
  for (const html of pagesWith('W'.repeat(40))) {
    await show(html);
    expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
});

test.each([
  ['light', 'rgb(255, 255, 255)'],
  ['dark', 'rgb(15, 19, 24)'],
])('axe finds no serious fault in %s', async (colorScheme, background) => {
  const { tab, show } = await openTab({ colorScheme });
  for (const html of pagesWith('Plain')) {
    await show(html);
    expect(await tab.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(background);
    await tab.evaluate(axe.source);
    const { violations, passes } = await tab.evaluate('axe.run({ preload: false })');
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain('color-contrast');
  }
});

test('hostile text in every field makes the same elements as plain text, and reads back', async () => {
  const { tab, trouble, show } = await openTab();
  const read = async (text) => {
    const pages = [];
    for (const html of pagesWith(text)) {
      await show(html);
      const elements = await tab.$$eval(':not(code, br)', (all) =>
        all.map((each) => `${each.tagName} ${each.getAttributeNames()}`),
      );
      const notes = await tab.locator('li blockquote p').allInnerTexts();
      pages.push({ elements, notes: notes.map((note) => note.replace(/\s+/g, ' ').trim()) });
    }
    return pages;
  };
  const plain = await read('Plain');
  const markup = [
    '"><img src=x onerror=alert(1)>',
    '</title></style><script>a()</script>',
    '</details><!-- &lt;',
    "' autofocus x='",
  ];
  for (const text of [...markup, ...fc.sample(hostileText, { seed: 8, numRuns: 8 })]) {
    const pages = await read(text);
    expect(pages.map(({ elements }) => elements)).toEqual(plain.map(({ elements }) => elements));
    expect(pages[1].notes).toContain(asShown(text));
  }
  expect(trouble).toEqual([]);
});

test('the policy would stop a script that got into the page', async () => {
  const { tab, trouble, show } = await openTab();
  await show(pageOn(twoCopies()).replace('<main>', '<script>document.title = "ran"</script><main>'));
  expect(await tab.title()).toMatch(/^Review rounds/);
  expect(trouble).toEqual([expect.stringContaining('Content Security Policy')]);
});
