import { FakeGitHub } from '../../test/fake-github/server.js';
import { feedback, item, review } from '../../test/support/builders.js';
import { exampleFiles } from '../../test/support/examples.js';
import { ROOT } from '../../test/support/process.js';
import { prepareStep } from '../../test/support/runner.js';
import { described, type Files, measure, must, removeAtExit, report, type Timing, writeFolder } from './measure.js';

/** A review and its answers: a fifth each are negative, unanswered and open, and half have a note. */
function longReview(items: number): Files {
  const asked = review(
    'long',
    Array.from({ length: items }, (_, n) =>
      item(`item-${n}`, { title: `Rule ${n} holds for every order in the shop` }),
    ),
  );
  const verdicts = ['agree', 'disagree', 'agree', 'unset', 'partly'];
  const answers = asked.items.map(({ id }: { id: string }, n: number) => [
    id,
    [verdicts[n % 5], n % 2 ? `Seen on order ${n}, and again the day after.` : null],
  ]);
  return { 'long.review.json': asked, 'long.feedback.json': feedback(asked, Object.fromEntries(answers)) };
}

function check(files: Files, pairs: number): Promise<Timing> {
  const cwd = writeFolder(files);
  return measure(
    () => ({
      args: [`${ROOT}dist/cli.js`, 'check'],
      cwd,
      verify: (stdout) => must(/^Review rounds: can merge, with/.test(stdout), stdout),
    }),
    pairs,
  );
}

async function action(files: Files, pairs: number): Promise<Timing> {
  const github = await FakeGitHub.start();
  const pull = github.openPull(files);
  const timing = await measure(() => {
    Object.assign(github, { comments: [], statuses: [], requests: [] });
    const { folder, env } = prepareStep(github, pull.event());
    return {
      args: [`${ROOT}dist/index.js`],
      cwd: removeAtExit(folder),
      env,
      verify: (stdout) => must(pull.report && pull.status.state !== 'error', stdout),
    };
  }, pairs);
  github.stop();
  return timing;
}

export async function speed(): Promise<void> {
  report('`check` on a usual folder (4 files)', described(await check(exampleFiles('two-rounds'), 21)));
  const run = await action(exampleFiles('two-copies'), 21);
  report('A whole Action run, two copies', described(run), '15 ×, 200 MiB', run.ratio < 15 && run.peakMiB < 200);

  for (const [name, work] of [
    ['`check`', check],
    ['The Action', action],
  ] as const) {
    const [small, large] = [await work(longReview(1000), 5), await work(longReview(10_000), 5)];
    const growth = large.ms / small.ms;
    report(`${name} on 10,000 items`, described(large));
    report('The same, against 1,000 items', `${growth.toFixed(1)} times the time`, '12', growth <= 12);
  }
}
