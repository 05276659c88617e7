// Prints the table in docs/figures.md. Name parts to run only those: `npm run bench -- speed`.
import { cpus, totalmem } from 'node:os';
import { deliveries } from './deliveries.js';
import { flood } from './flood.js';
import { growth } from './growth.js';
import { largePull } from './large-pull.js';
import { memory } from './memory.js';
import { push } from './push.js';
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
  deliveries,
  'large-pull': largePull,
  'test-gaps': testGaps,
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

console.log(
  `Node ${process.versions.node}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}, ${(totalmem() / 2 ** 30).toFixed(0)} GiB\n`,
);
console.log('| Work | Measured | Budget | |\n|---|---|---|---|');
for (const [name, run] of Object.entries(PARTS)) if (named.length === 0 || named.includes(name)) await run();
