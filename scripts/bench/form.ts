import { formLink } from '../../src/form/pack.js';
import { emptyForm, hostForm, PULL, plainReview } from '../../test/support/form.js';
import { launchChromium } from '../browser.js';
import { must, quantile, report } from './measure.js';

const QUESTIONS = 500;
const RUNS = 5;

/** Runs in the page. It taps as soon as the last question is there, and times that tap until it has been painted. */
const TAP_THE_LAST = `(async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const last = () => document.querySelectorAll('.question')[${QUESTIONS - 1}];
  while (!last()) await painted();
  await painted();
  const usable = performance.now();
  last().querySelector('[aria-pressed]').click();
  await painted();
  return { usable, tap: performance.now() - usable, isAnswered: last().matches('.answered') };
})()`;

export async function form(): Promise<void> {
  const size = Buffer.byteLength(emptyForm());
  report('The form', `${Math.round(size / 1000)} KB`, '400', size < 400_000);
  const [browser, host] = await Promise.all([launchChromium(), hostForm()]);
  const link = formLink(host.url, { review: plainReview(QUESTIONS), carried: [], pull: PULL });
  for (const slowdown of [1, 4]) {
    const runs: { usable: number; tap: number; isAnswered: boolean }[] = [];
    while (runs.length < RUNS) {
      const tab = await browser.newPage({ viewport: { width: 360, height: 740 } });
      await (await tab.context().newCDPSession(tab)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
      await tab.goto(link);
      runs.push(await tab.evaluate(TAP_THE_LAST));
      await tab.close();
    }
    must(
      runs.every(({ isAnswered }) => isAnswered),
      'the last question should be answered',
    );
    const median = (key: 'usable' | 'tap'): string =>
      quantile(
        runs.map((run) => run[key]),
        0.5,
      ).toFixed(0);
    report(
      `The form with ${QUESTIONS} questions in Chromium${slowdown > 1 ? `, slowed ${slowdown} times like a phone` : ''}`,
      `usable ${median('usable')} ms after the link is followed, ${median('tap')} ms for a tap`,
    );
  }
  await browser.close();
  host.stop();
}
