import { writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { Pool } from '../../src/app/pool.js';
import { Refusal } from '../../src/support/refusal.js';
import { folderWith } from '../support/harness.js';
import { ROOT } from '../support/process.js';

const SCRIPT = `
const { existsSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { worker } = require('workerpool');
const { withHeartbeat } = require('./src/app/pool.ts');
const jobs = {
  spin() { for (;;); },
  async spinInSteps() { for (;; await sleep(1)) for (const end = Date.now() + 20; Date.now() < end; ); },
  hoard() { for (const kept = []; ; ) kept.push(Array(1000).fill(kept.length)); },
  hoardInLumps() { for (const kept = []; ; ) kept.push(JSON.parse('"' + 'x'.repeat(60e6) + '"')); },
  async waitFor(flag) { while (!existsSync(flag)) await sleep(50); return 'done'; },
  wait: (ms) => sleep(ms, 'done'),
};
worker({ run: ([name, argument]) => withHeartbeat(() => jobs[name](argument)) });
`;

function poolWith(limits) {
  const outfile = `${folderWith({})}/worker.cjs`;
  buildSync({ stdin: { contents: SCRIPT, resolveDir: ROOT }, bundle: true, platform: 'node', outfile });
  const pool = new Pool(outfile, {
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
  ['hoardInLumps', {}, /32 MiB of memory.*JOB_MEMORY_MIB/],
  ['hoard', {}, /32 MiB of memory.*JOB_MEMORY_MIB/],
])('the job %s is stopped, its neighbour goes on, and its worker is replaced', async (name, limits, message) => {
  const run = poolWith(limits);
  const flag = `${folderWith({})}/flag`;
  const neighbour = run('waitFor', flag);
  const stopped = await run(name);
  expect([stopped instanceof Refusal, stopped.message]).toEqual([true, expect.stringMatching(message)]);
  expect(await run('wait', 0)).toBe('done');
  writeFileSync(flag, '');
  expect(await neighbour).toBe('done');
});

test('a wait that is longer than the time limit is no runaway', async () => {
  expect(await poolWith({ jobSeconds: 0.5 })('wait', 1200)).toBe('done');
});
