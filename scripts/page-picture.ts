// Makes docs/page.png from the page for examples/two-copies, with a screenshot attached to one answer.
import { exampleFiles } from '../test/support/examples.js';
import { pageOn, picture } from '../test/support/pages.js';
import { launchChromium } from './browser.js';

const SCREEN = `<div style="width: 300px; padding: 12px 16px; font: 14px/1.8 sans-serif; background: #fffbea">
  <b>Your refund for order 4417</b><br>Paid by voucher: 50.00<br>Refunded: 20.00<br>
  <span style="padding: 2px 6px; border: 2px solid #d1242f; border-radius: 12px">Left on your voucher: 0.00</span></div>`;

const browser = await launchChromium();
try {
  const tab = await browser.newPage({ viewport: { width: 900, height: 840 } });
  await tab.setContent(SCREEN);
  const screenshot = (await tab.locator('div').screenshot()).toString('base64');

  const files = Object.fromEntries(
    Object.entries(exampleFiles('two-copies')).map(([name, bytes]) => [name, JSON.parse(String(bytes))]),
  );
  const copy = files['support.feedback.json'];
  const { itemId, title } = copy.responses.find((response: { title: string }) => /voucher/i.test(response.title));
  copy.pictures = [picture(1, itemId, title, screenshot)];

  await tab.setContent(pageOn(files));
  await tab.screenshot({ path: 'docs/page.png' });
} finally {
  await browser.close();
}
