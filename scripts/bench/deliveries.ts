import { postWebhook, webhookOf } from '../../test/fake-github/app.js';
import { FakeGitHub } from '../../test/fake-github/server.js';
import { launchApp } from '../../test/support/app.js';
import { TWO_COPIES } from '../../test/support/builders.js';
import { ROOT } from '../../test/support/process.js';
import { must, quantile, report } from './measure.js';
import { watchWorkersMemory } from './workers-memory.js';

const [PULLS, EACH, SENDERS] = [200, 10, 10];

/** The App's in-process queue under a burst, while it works on that burst. Each delivery is a command, so each needs its own answer. */
export async function deliveries(): Promise<void> {
  const github = await FakeGitHub.start();
  const app = await launchApp(github, {}, ['--require', `${ROOT}scripts/bench/probe.cjs`]);
  const workersPeakMiB = watchWorkersMemory(app.pid);
  const pulls = Array.from({ length: PULLS }, () => github.openPull(TWO_COPIES));
  const times: number[] = [];
  let sent = 0;
  const send = async (): Promise<void> => {
    while (sent < PULLS * EACH) {
      const webhook = webhookOf(pulls[sent % PULLS].say('will', '/rounds check'), 1 + (sent++ % 4));
      const start = performance.now();
      must((await postWebhook(app.url, webhook)) === 202, 'a delivery was not accepted');
      times.push(performance.now() - start);
    }
  };
  await Promise.all(Array.from({ length: SENDERS }, send));
  must((await app.stop()) === 0, app.stderr);
  github.stop();

  const lost = PULLS * EACH - pulls.reduce((answers, pull) => answers + Math.min(EACH, pull.replies.length), 0);
  must(
    pulls.every((pull) => pull.status?.state === 'failure' && pull.reports.length === 1 && pull.replies.length <= EACH),
    'a pull request ended wrong',
  );
  const peakMiB = JSON.parse(/^probe (.*)/m.exec(app.stderr)?.[1] ?? '').peakMiB + workersPeakMiB();
  const slow = quantile(times, 0.99);
  report(
    'The App, 2,000 deliveries for 200 pull requests',
    `99% answered in ${slow.toFixed(0)} ms, ${lost} lost, ${peakMiB.toFixed(0)} MiB`,
    '100 ms, none',
    slow <= 100 && lost === 0,
  );
}
