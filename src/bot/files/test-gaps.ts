import type { Tree } from '../../forge/tree.js';
import type { Files } from '../../gate/files.js';
import { refuseTooLargeTogether } from '../../protocol/limits.js';
import type { TestGapSection } from '../../protocol/schemas/test-gaps.js';
import { matcher } from '../../settings/globs.js';
import { isSource, LARGEST_FILE, planScan, withinOptionalLimit } from '../../test-gaps/plan.js';
import { scan } from '../../test-gaps/scan.js';
import type { Bot } from '../bot.js';
import type { Change } from './change.js';

/** Scans a change through trees and whole blobs, in bulk. It reads no patch, so it misses none. */
async function scanChange(
  bot: Bot<'readTree' | 'readBlobs'>,
  { tip, head, paths, mergeBase }: Change,
): Promise<TestGapSection[]> {
  if (!paths.some(isSource)) return [];
  const [before, onBase, onHead] = await Promise.all([
    mergeBase().then(bot.forge.readTree),
    bot.forge.readTree(tip),
    bot.forge.readTree(head),
  ]);
  // Tests that the base branch has gained meanwhile count too.
  const changed = new Set(paths);
  const after: Tree = new Map([
    ...[...onBase].filter(([path]) => !changed.has(path)),
    ...[...onHead].filter(([path]) => changed.has(path)),
  ]);
  const plan = planScan(paths, new Set(after.keys()), matcher(bot.settings('exclude')));

  const readable = (tree: Tree, wanted: string[]): { path: string; blob: string; size: number }[] =>
    wanted.flatMap((path) => {
      const file = tree.get(path);
      return file && !file.symlink && file.size <= LARGEST_FILE ? [{ path, ...file }] : [];
    });
  const [old, current] = [readable(before, plan.before), readable(after, plan.after)];
  refuseTooLargeTogether(old, current);
  current.push(...withinOptionalLimit(readable(after, plan.optional)));
  const blobs = await bot.forge.readBlobs([...old, ...current]);
  const contents = (files: typeof old): Map<string, Uint8Array | undefined> =>
    new Map(files.map(({ path, blob }) => [path, blobs.get(blob)]));
  return scan(plan, contents(old), contents(current));
}

export async function addTestGaps(bot: Bot<'readTree' | 'readBlobs'>, change: Change, files: Files): Promise<Files> {
  return bot.settings('test-gaps') ? { ...files, scannedTestGaps: await scanChange(bot, change) } : files;
}
