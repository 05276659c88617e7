import { FakeGitHub } from '../../test/fake-github/server.js';
import { feedback, review } from '../../test/support/builders.js';
import { ROOT } from '../../test/support/process.js';
import { runAction } from '../../test/support/runner.js';
import { must, report } from './measure.js';

/** Left alone, V8 lets its heap grow to several times what is in use. A cap shows what the run really holds on to. */
const [PULLS, FILES, HEAP_MIB] = [40, 60_000, 256];

const PNG_START = Buffer.from('89504e470d0a1a0a', 'hex');

/** Answers with a picture of 900 KB that no other pull request has. */
function answersOf(n: number): object {
  const answers = feedback(review(`review-${n}`));
  const data = Buffer.concat([PNG_START, Buffer.alloc(900_000, n)]).toString('base64');
  return {
    ...answers,
    pictures: [
      { id: 'picture-1', on: 'voucher', onTitle: 'About voucher', type: 'image/png', width: 1, height: 1, data },
    ],
  };
}

/** The base's listing is written once. As on GitHub, each entry has its address, which doubles the reply. */
function serveTreesQuickly(github: FakeGitHub): void {
  const tip = github.tipOf('main');
  const textOf = (entry: { sha: string }): string =>
    JSON.stringify({ ...entry, url: `${github.apiUrl}/repos/acme/shop/git/blobs/${entry.sha}` });
  const onBase = github.git.listTree(tip, true).map(textOf).join();
  github.intercept = ({ route, parameters }) => {
    if (!route.includes('/git/trees/')) return undefined;
    const added = Object.entries(github.git.changes(tip, parameters.at(-1))).map(([path, file]) =>
      textOf({ path, type: 'blob', ...file }),
    );
    return { raw: `{"truncated":false,"tree":[${[onBase, ...added].join()}]}` };
  };
}

export async function memory(): Promise<void> {
  const github = await FakeGitHub.start();
  const sources = Array.from({ length: FILES }, (_, n) => [
    `packages/package-${n % 100}/src/feature-${n % 2000}/component-${n}.ts`,
    `export const id = ${n};`,
  ]);
  github.pushTo('main', Object.fromEntries(sources));
  const pulls = Array.from({ length: PULLS }, (_, n) =>
    github.openPull({ [`reviews/${n}/feedback.json`]: answersOf(n) }),
  );
  serveTreesQuickly(github);
  const { stderr, page } = await runAction(
    github,
    { name: 'schedule', payload: {} },
    { nodeOptions: [`--max-old-space-size=${HEAP_MIB}`, '--require', `${ROOT}scripts/bench/probe.cjs`] },
  );
  must(
    pulls.every(({ status }) => status?.state === 'success'),
    'every pull request should pass',
  );
  must(page?.includes('data:image/png'), 'the page should show its picture');
  const { peakMiB } = JSON.parse(/^probe (.*)/m.exec(stderr)?.[1] ?? '');
  report(
    `Rechecking ${PULLS} pull requests, each with a picture, on ${FILES.toLocaleString('en')} files`,
    `${peakMiB.toFixed(0)} MiB, with the heap capped at ${HEAP_MIB}`,
  );
  github.stop();
}
