// Measures what docs/figures.md reports, and more. Name parts to run only those: `npm run bench -- speed`.
import { spawnSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { fileURLToPath } from 'node:url';
import { deliveries } from './deliveries.js';
import { documents } from './documents.js';
import { flood } from './flood.js';
import { form } from './form.js';
import { growth } from './growth.js';
import { largePull } from './large-pull.js';
import { memory } from './memory.js';
import { push } from './push.js';
import { replies } from './replies.js';
import { requests } from './requests.js';
import { speed } from './speed.js';
import { testGaps } from './test-gaps.js';

const PARTS: Record<string, () => Promise<void>> = {
  requests,
  push,
  flood,
  memory,
  speed,
  growth,
  replies,
  documents,
  deliveries,
  form,
  'large-pull': largePull,
  'test-gaps': testGaps,
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

/** A process that an earlier part has made large starts others more slowly, and collects its garbage more slowly. */
function runApart(name: string): void {
  const args = [...process.execArgv, fileURLToPath(import.meta.url), name];
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit', env: { ...process.env, BENCH_PART: name } });
  if (status !== 0) process.exit(1);
}

function runAll(): void {
  const machine = `${process.platform}, ${cpus().length} × ${cpus()[0]?.model}, ${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  console.log(`Node ${process.versions.node}, ${machine}\n`);
  console.log('| Work | Measured | Budget | |\n|---|---|---|---|');
  for (const name of Object.keys(PARTS)) if (named.length === 0 || named.includes(name)) runApart(name);
}

await (PARTS[process.env.BENCH_PART ?? ''] ?? runAll)();
