import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFiles } from '../../test/support/checkout.js';
import { ROOT, runProgram } from '../../test/support/process.js';

export type Files = Record<string, unknown>;

/** One start of node. Its environment is only what is given, so NODE_EXTRA_CA_CERTS cannot slow the baseline. */
export interface Launch {
  args: string[];
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Throws unless the run did its job, so that a failure is never timed as a success. */
  verify: (stdout: string) => void;
}

export interface Timing {
  ms: number;
  baselineMs: number;
  /** The median of the ratios of each run to the `node -e 0` just before it. */
  ratio: number;
  peakMiB: number;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export function must(holds: unknown, what: string): void {
  if (!holds) throw new Error(`The benchmark is void: ${what}`);
}

async function timed({ args, cwd, env = {}, verify }: Launch): Promise<{ ms: number; stderr: string }> {
  const start = performance.now();
  const { stdout, stderr } = await runProgram(process.execPath, args, { cwd, env });
  const ms = performance.now() - start;
  verify(stdout);
  return { ms, stderr };
}

export async function measure(prepare: () => Launch, pairs: number): Promise<Timing> {
  await timed(prepare());
  const runs: { ms: number; baselineMs: number }[] = [];
  while (runs.length < pairs) {
    const launch = prepare();
    const baselineMs = (await timed({ args: ['-e', '0'], verify: () => {} })).ms;
    runs.push({ baselineMs, ms: (await timed(launch)).ms });
  }
  const probed = prepare();
  const { stderr } = await timed({ ...probed, args: ['--require', `${ROOT}scripts/bench/probe.cjs`, ...probed.args] });
  const median = (of: (run: (typeof runs)[number]) => number): number => quantile(runs.map(of), 0.5);
  return {
    ms: median(({ ms }) => ms),
    baselineMs: median(({ baselineMs }) => baselineMs),
    ratio: median(({ ms, baselineMs }) => ms / baselineMs),
    ...JSON.parse(/^probe (.*)/m.exec(stderr)?.[1] ?? ''),
  };
}

export function removeAtExit(folder: string): string {
  process.setMaxListeners(0).on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeFolder(files: Files): string {
  return writeFiles(removeAtExit(mkdtempSync(join(tmpdir(), 'bench-'))), files);
}

/** A row of the table. `holds` is missing for a figure without a budget. */
export function report(work: string, measured: string, budget = '', holds?: boolean): void {
  console.log(`| ${work} | ${measured} | ${budget} | ${holds === undefined ? '' : holds ? 'holds' : '**missed**'} |`);
}

export function described({ ratio, ms, baselineMs, peakMiB }: Timing): string {
  return `${ratio.toFixed(1)} × (${ms.toFixed(0)} ms against ${baselineMs.toFixed(0)}), ${peakMiB.toFixed(0)} MiB`;
}
