import { FakeGitHub } from '../../test/fake-github/server.js';
import { feedback, item, review } from '../../test/support/builders.js';
import { exampleFiles } from '../../test/support/examples.js';
import { ROOT } from '../../test/support/process.js';
import { prepareStep } from '../../test/support/runner.js';
import { described, type Files, measure, must, removeAtExit, report, type Timing, writeFolder } from './measure.js';

/** An example folder several times over, each time under other review ids. */
function repeated(example: string, id: string, times: number): Files {
  const copy = (n: number): [string, string][] =>
    Object.entries(exampleFiles(example)).map(([name, bytes]) => [
      `${n}/${name}`,
      String(bytes).replaceAll(`"${id}`, `"n${n}-${id}`),
    ]);
  return Object.fromEntries(Array.from({ length: times }, (_, n) => copy(n)).flat());
}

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
  const usual = await check(repeated('two-rounds', 'delivery-emails', 1), 41);
  report('`check` on a usual folder (4 files)', described(usual), '3.5 ×', usual.ratio <= 3.5);
  report('The same, ten times over', described(await check(repeated('two-rounds', 'delivery-emails', 10), 21)));

  const run = await action(repeated('two-copies', 'refunds', 1), 41);
  report('A whole Action run, two copies', described(run), '7.0 ×', run.ratio <= 7);
  report('The same, ten times over', described(await action(repeated('two-copies', 'refunds', 10), 21)));
  report('Code that an Action run loads', `${run.codeKB.toFixed(0)} KB`, '700 KB', run.codeKB <= 700);

  for (const [name, work] of [
    ['`check`', check],
    ['The Action', action],
  ] as const) {
    const [small, large] = [await work(longReview(1000), 7), await work(longReview(10_000), 7)];
    report(`${name} on 1,000 items, with their review`, described(small));
    report(`${name} on 10,000 items`, described(large), '1 s, 250 MiB', large.ms <= 1000 && large.peakMiB <= 250);
    report(
      `${name}, 10,000 against 1,000 items`,
      `${(large.ms / small.ms).toFixed(1)} times the time`,
      '12',
      large.ms <= 12 * small.ms,
    );
  }
}
