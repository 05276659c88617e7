import { expect, onTestFinished, test } from 'vitest';
import { Pool } from '../../src/app/pool.js';
import { Refusal } from '../../src/support/refusal.js';
import { folderWith } from '../support/harness.js';
import { ROOT } from '../support/process.js';

const SCRIPT = `
const { threadId } = require('node:worker_threads');
const { setTimeout: sleep } = require('node:timers/promises');
const { worker, workerEmit } = require(${JSON.stringify(`${ROOT}node_modules/workerpool`)});
const jobs = {
  spin() { for (;;); },
  async spinInSteps() { for (;; await sleep(1)) for (const end = Date.now() + 20; Date.now() < end; ); },
  hoard() { for (const kept = []; ; ) kept.push(Array(1000).fill(kept.length)); },
  async waitFor(flag) { while (!flag[0]) await sleep(50); return 'done'; },
  wait: (ms) => sleep(ms, 'done'),
};
worker({ run([name, argument]) { workerEmit({ threadId }); return jobs[name](argument); } });
`;

function poolWith(limits) {
  const pool = new Pool(`${folderWith({ 'worker.cjs': SCRIPT })}/worker.cjs`, {
    workers: 2,
    jobSeconds: 600,
    jobMemoryMiB: 32,
    ...limits,
  });
  onTestFinished(() => pool.close());
  return (...job) => pool.run(job, () => {}).catch((thrown) => thrown);
}

test.each([
  ['spin', { jobSeconds: 0.5 }, /0.5 s of work.*JOB_SECONDS/],
  ['spinInSteps', { jobSeconds: 0.5 }, /0.5 s of work.*JOB_SECONDS/],
  ['hoard', {}, /32 MiB of memory.*JOB_MEMORY_MIB/],
])('the job %s is stopped, its neighbour goes on, and its worker is replaced', async (name, limits, message) => {
  const run = poolWith(limits);
  const flag = new Uint8Array(new SharedArrayBuffer(1));
  const neighbour = run('waitFor', flag);
  const stopped = await run(name);
  expect([stopped instanceof Refusal, stopped.message]).toEqual([true, expect.stringMatching(message)]);
  expect(await run('wait', 0)).toBe('done');
  flag[0] = 1;
  expect(await neighbour).toBe('done');
});

test('a wait that is longer than the time limit is no runaway', async () => {
  expect(await poolWith({ jobSeconds: 0.5 })('wait', 1200)).toBe('done');
});
