import { setTimeout as sleep } from 'node:timers/promises';
import { postWebhook, webhookOf } from '../../test/fake-github/app.js';
import { FakeGitHub } from '../../test/fake-github/server.js';
import { launchApp } from '../../test/support/app.js';
import { differingCopies, TWO_COPIES } from '../../test/support/builders.js';
import { must, quantile, report } from './measure.js';

const PAUSE_MS = 10;

/**
 * While one installation's very large pull request is judged, another opens small ones, each when the last has its
 * status, and sends deliveries for the one that is open. The fake GitHub shares this process, so the clock starts once
 * it has handed over the large files: encoding them would hold up the sender, not the App.
 */
export async function largePull(): Promise<void> {
  const github = await FakeGitHub.start();
  const app = await launchApp(github);
  const large = github.openPull(differingCopies(20, 19_000));
  const deliver = async (event: object, installation: number): Promise<number> => {
    const webhook = webhookOf(event, installation);
    const start = performance.now();
    must((await postWebhook(app.url, webhook)) === 202, 'a delivery was not accepted');
    return performance.now() - start;
  };
  await deliver(large.event('opened'), 1);
  const blobsRead = (): number => github.requests.filter(({ route }) => route.includes('/git/blobs/')).length;
  while (blobsRead() < 20 && !large.status) await sleep(PAUSE_MS);

  const answers: number[] = [];
  const statuses: number[] = [];
  while (!large.status) {
    const small = github.openPull(TWO_COPIES);
    const start = performance.now();
    while (!small.status) {
      answers.push(await deliver(small.event('opened'), 2));
      await sleep(PAUSE_MS);
    }
    statuses.push(performance.now() - start);
    must(small.status.state === 'failure', 'a small pull request ended wrong');
  }
  must((await app.stop()) === 0, app.stderr);
  github.stop();
  must(large.status.state === 'failure', `the large pull request was not judged: ${large.status.description}`);
  must(answers.length > 0, 'nothing was delivered while it was judged');

  const [slow, slowest] = [quantile(answers, 0.99), Math.max(...statuses)];
  report(
    'The App while it judges 20 copies of 19,000 items',
    `99% of ${answers.length} deliveries answered in ${slow.toFixed(0)} ms; the slowest of another installation's ${statuses.length} statuses in ${(slowest / 1000).toFixed(1)} s`,
    '100 ms, 2 s',
    slow <= 100 && slowest <= 2000,
  );
}
