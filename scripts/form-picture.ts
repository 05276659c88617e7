// Makes docs/form.png: the built form for examples/plan on a phone, while answering and on its last screen.
import { execFileSync } from 'node:child_process';
import { formLink } from '../src/form/pack.js';
import { hostForm } from '../test/support/form.js';
import { launchChromium } from './browser.js';

const PHONE = { viewport: { width: 360, height: 720 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const review = JSON.parse(
  execFileSync('node', ['dist/cli.js', 'new', 'examples/plan/refunds.md'], { encoding: 'utf8' }),
);
const pull = { url: 'https://github.com/acme/shop/pull/7', head: 'c0ffee' };
const [browser, host] = await Promise.all([launchChromium(), hostForm()]);
try {
  const tab = await browser.newPage({ ...PHONE, reducedMotion: 'reduce' });
  const question = (number: number) => tab.locator('.question').nth(number - 1);
  const answer = (number: number, nth: number) => question(number).locator('[aria-pressed]').nth(nth).tap();
  const screens: string[] = [];
  const photograph = async () => screens.push((await tab.screenshot()).toString('base64'));

  await tab.goto(formLink(host.url, { review, carried: [], pull }));
  await answer(1, 2);
  await question(1).getByRole('textbox').fill('Customers lose the rest.');
  await question(1).getByRole('textbox').blur();
  await tab.evaluate('scrollTo(0, 0)');
  await photograph();
  await answer(2, 0);
  await answer(3, 0);
  await answer(4, 0);
  await question(2).evaluate((card) => card.scrollIntoView());
  await photograph();
  await tab.getByRole('button', { name: 'Finish' }).tap();
  await photograph();

  const sheet = await browser.newPage({ deviceScaleFactor: 1.5 });
  await sheet.setContent(`<style>
      main { display: inline-flex; gap: 16px }
      img { width: 360px; border: 1px solid #c9c7c2; border-radius: 20px }
    </style><main>${screens.map((png) => `<img src="data:image/png;base64,${png}">`).join('')}</main>`);
  await sheet.locator('main').screenshot({ path: 'docs/form.png', omitBackground: true });
} finally {
  await browser.close();
  host.stop();
}
