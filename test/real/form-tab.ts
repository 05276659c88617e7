import { readFileSync } from 'node:fs';
import { afterAll, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { formLink } from '../../src/form/pack.js';
import { hostForm, PULL } from '../support/form.js';

/** A browser, and a host for the form, for the tests of one file. */
export async function formRig() {
  const [browser, host] = await Promise.all([launchChromium(), hostForm()]);
  afterAll(async () => {
    await browser.close();
    host.stop();
  });

  /** A phone with nothing stored. It lists each complaint, and each request to anywhere but the host, which it stops. */
  async function openPhone({ width = 360, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width, height: 740 },
      hasTouch: true,
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    onTestFinished(() => context.close());
    const [requests, trouble] = [[], []];
    await context.route(
      ({ href }) => href.startsWith('http') && !href.startsWith(host.url),
      (route) => {
        requests.push(route.request().url());
        return route.fulfill({ body: '' });
      },
    );
    context.on('console', (message) => trouble.push(message.text()));
    context.on('weberror', (thrown) => trouble.push(thrown.error().message));
    return { context, requests, trouble, ...actionsIn(await context.newPage()) };
  }

  const linkTo = (review, more = {}) => formLink(host.url, { review, carried: [], pull: PULL, ...more });
  return { host, openPhone, linkTo };
}

/** What a reviewer does in a tab. */
export function actionsIn(tab) {
  const button = (name, within = tab) => within.getByRole('button', { name, exact: typeof name === 'string' });
  const question = (number) => tab.locator('.question').nth(number - 1);
  const press = (name) => button(name).tap();
  const answer = (number, name) => button(name, question(number)).tap();
  return {
    tab,
    button,
    question,
    press,
    answer,
    async open(link) {
      await tab.goto('about:blank');
      await tab.goto(link);
      await tab.locator('h1', { hasNotText: /^Review rounds$/ }).waitFor();
    },
    async reload() {
      await tab.reload();
      await tab.locator('footer').waitFor();
    },
    async note(number, text, about = `question ${number}`) {
      const add = button(`Add a note, ${about}`);
      if (await add.count()) await add.tap();
      await tab.getByLabel(new RegExp(`^Your note ?, ${about}`)).fill(text);
    },
    text: () => tab.locator('body').innerText(),
    pressed: () => tab.getByRole('button', { pressed: true }).allInnerTexts(),
    /** The block on the last screen, without its first line. */
    async lines() {
      await press('Finish');
      const block = await tab.getByLabel('The text to paste').inputValue();
      await press('Back');
      await button('Finish').waitFor();
      return block.split('\n').slice(1);
    },
    async copy() {
      const opened = tab.context().waitForEvent('page');
      await press('Copy and open the pull request');
      const pullRequest = await opened;
      await pullRequest.waitForURL(/^http/);
      await pullRequest.close();
      return tab.evaluate(() => navigator.clipboard.readText());
    },
    async download(name) {
      await tab.getByLabel('Your name').fill(name);
      const [file] = await Promise.all([tab.waitForEvent('download'), press('Download feedback.json')]);
      return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
    },
  };
}
