import type { Tree } from '../../forge/github/trees.js';
import type { Report } from '../../gate/report-schema.js';
import { matcher } from '../../gate/settings.js';
import type { TestGapDocument } from '../../protocol/document.js';
import { refuseTooLarge } from '../../protocol/limits.js';
import type { TestGapSection } from '../../protocol/schemas/test-gaps.js';
import { testGapExtension } from '../../test-gaps/extend.js';
import { isSource, LARGEST_FILE, planScan } from '../../test-gaps/plan.js';
import { scan } from '../../test-gaps/scan.js';
import type { Bot } from '../bot.js';
import type { Change } from '../read-snapshot.js';

/** Scans a change through trees and whole blobs, in bulk. It reads no patch, so it misses none. */
async function scanThroughApi(bot: Bot, { tip, head, paths, mergeBase }: Change): Promise<TestGapSection[]> {
  if (!paths.some(isSource)) return [];
  const [before, onBase, onHead] = await Promise.all([
    mergeBase().then(bot.readTree),
    bot.readTree(tip),
    bot.readTree(head),
  ]);
  // Tests that the base branch has gained meanwhile count too.
  const changed = new Set(paths);
  const after: Tree = new Map([
    ...[...onBase].filter(([path]) => !changed.has(path)),
    ...[...onHead].filter(([path]) => changed.has(path)),
  ]);
  const plan = planScan(paths, new Set(after.keys()), matcher(bot.settings.exclude));

  const readable = (tree: Tree, wanted: string[]): { path: string; blob: string; size: number }[] =>
    wanted.flatMap((path) => {
      const file = tree.get(path);
      return file && !file.symlink && file.size <= LARGEST_FILE ? [{ path, ...file }] : [];
    });
  const [old, current] = [readable(before, plan.before), readable(after, plan.after)];
  refuseTooLarge([...old, ...current]);
  const blobs = await bot.readBlobs([...old, ...current]);
  const contents = (files: typeof old): Map<string, Uint8Array | undefined> =>
    new Map(files.map(({ path, blob }) => [path, blobs.get(blob)]));
  return scan(plan, contents(old), contents(current));
}

export async function testGapsOfChange(
  bot: Bot,
  change: Change,
  files: readonly TestGapDocument[],
): Promise<(report: Report) => Report> {
  const { scansTestGaps, testGapThreshold } = bot.settings;
  return testGapExtension(files, scansTestGaps ? await scanThroughApi(bot, change) : [], testGapThreshold);
}
