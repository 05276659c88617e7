import { expect, onTestFinished, test } from 'vitest';
import { until } from './harness.js';

const job = (number, installation = 1, more = {}) => ({
  installation,
  owner: 'acme',
  repo: `shop-${installation}`,
  repositoryUrl: '',
  task: { kind: 'pull', number },
  ...more,
});
const press = (id) => ({ presses: [{ id, identifier: 'x', login: 'maya', byBot: false }] });

/** What every queue must do. `open(work, workers)` makes one. */
export function queueContract(open) {
  /** Its runs do not end until they are let go. */
  async function held() {
    const runs = [];
    const ends = [];
    let letGo = (_ = undefined) => {};
    const gate = new Promise((resolve) => {
      letGo = resolve;
    });
    const queue = await open(async (started) => {
      runs.push(started);
      await Promise.race([gate, new Promise((end) => ends.push(end))]);
    }, 4);
    onTestFinished(() => {
      letGo();
      return queue.drain();
    });
    return { queue, runs, ends, letGo };
  }

  test("one pull request's jobs never overlap, and a burst becomes one run that loses no press", async () => {
    const { queue, runs, letGo } = await held();
    await queue.add(job(1));
    await until(() => expect(runs).toHaveLength(1));
    for (const more of [
      press('a'),
      {},
      press('a'),
      { rerun: true },
      press('b'),
      { task: { kind: 'pull', number: 1, onlyIfInvolved: true } },
    ])
      await queue.add(job(1, 1, more));
    await queue.add(job(2));
    await until(() => expect(runs.map(({ task }) => task.number)).toEqual([1, 2]));
    letGo();
    await until(() => expect(runs).toHaveLength(3));
    expect(runs[2]).toMatchObject({ task: { number: 1, onlyIfInvolved: false }, rerun: true });
    expect(runs[2].presses.map(({ id }) => id).sort()).toEqual(['a', 'b']);
  });

  test('a busy installation does not starve another', async () => {
    const { queue, runs, letGo } = await held();
    for (let number = 1; number <= 40; number++) await queue.add(job(number));
    await queue.add(job(1, 2));
    await until(() => expect(runs.map(({ installation }) => installation).sort()).toEqual([1, 1, 2]));
    letGo();
    await until(() => expect(runs).toHaveLength(41));
  });

  test('the last worker is kept for an installation that has none', async () => {
    const { queue, runs } = await held();
    for (const [installation, started] of [
      [1, 2],
      [2, 3],
      [3, 4],
    ]) {
      for (let number = 1; number <= 5; number++) await queue.add(job(number, installation));
      await until(() => expect(runs).toHaveLength(started));
    }
    expect(runs.map(({ installation }) => installation)).toEqual([1, 1, 2, 3]);
  });

  test('when busy installations hold every worker, a quiet one waits for a turn of each and not for their backlogs', async () => {
    const { queue, runs, ends } = await held();
    const busy = [1, 2, 3, 4];
    for (const installation of busy) await queue.add(job(0, installation));
    await until(() => expect(runs).toHaveLength(4));
    for (let number = 1; number <= 10; number++)
      for (const installation of busy) await queue.add(job(number, installation));
    await queue.add(job(1, 5));
    for (let ended = 0; ended <= busy.length; ended++) {
      ends[ended]();
      await until(() => expect(runs).toHaveLength(5 + ended));
    }
    expect(runs.map(({ installation }) => installation)).toContain(5);
  });

  test('a job for later comes back, and a new event does not wait behind one', async () => {
    const { queue, runs, letGo } = await held();
    letGo();
    await queue.add(job(1, 1, { failures: 1 }), 20);
    await queue.add(job(2, 1, { failures: 5 }), 3_600_000);
    await queue.add(job(2));
    await until(() =>
      expect(runs.map(({ task, failures = 0 }) => [task.number, failures]).sort()).toEqual([
        [1, 1],
        [2, 0],
      ]),
    );
  });
}
