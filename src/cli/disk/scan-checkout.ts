import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuseTooLarge } from '../../protocol/limits.js';
import type { TestGapSection } from '../../protocol/schemas/test-gaps.js';
import { quote } from '../../support/text.js';
import type { Plan } from '../../test-gaps/plan.js';
import { LARGEST_FILE, planScan, withinOptionalLimit } from '../../test-gaps/plan.js';
import { type Contents, scan } from '../../test-gaps/scan.js';
import { readCoverage } from './coverage-reports.js';
import { findCheckoutRoot, git } from './git.js';

function splitListing(listing: Buffer): string[] {
  return listing.toString().split('\0').filter(Boolean);
}

function readAtCommit(root: string, commit: string, wanted: readonly string[]): Contents {
  const paths = new Set(wanted);
  const files = splitListing(git(root, ['ls-tree', '-r', '-l', '-z', commit])).flatMap((entry) => {
    const [, blob, size, path = ''] = /^100\d{3} blob (\w+) +(\d+)\t(.*)$/s.exec(entry) ?? [];
    return paths.has(path) && Number(size) <= LARGEST_FILE ? [{ path, blob, size: Number(size) }] : [];
  });
  refuseTooLarge(files);
  const output = git(root, ['cat-file', '--batch'], undefined, files.map(({ blob }) => `${blob}\n`).join(''));
  let offset = 0;
  return new Map(
    files.map(({ path, size }) => {
      const start = output.indexOf('\n', offset) + 1;
      offset = start + size + 1;
      return [path, output.subarray(start, start + size)];
    }),
  );
}

function readWorkingTree(root: string, { after, optional }: Plan): Contents {
  const readable = (wanted: readonly string[]): { path: string; size: number }[] =>
    wanted.flatMap((path) => {
      const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
      return stats?.isFile() && stats.size <= LARGEST_FILE ? [{ path, size: stats.size }] : [];
    });
  const needed = readable(after);
  refuseTooLarge(needed);
  const files = [...needed, ...withinOptionalLimit(readable(optional))];
  return new Map(files.map(({ path }) => [path, readFileSync(join(root, path))]));
}

/** Scans the working tree, uncommitted work included, against the commit at which it left `base`. */
export function scanCheckout(
  base: string,
  isExcluded: (path: string) => boolean,
  reports: readonly string[] = [],
): TestGapSection[] {
  const root = findCheckoutRoot();
  const remedy = `--base: ${quote(base)} is no commit that shares history with HEAD. Fetch it, and deepen a shallow clone.`;
  const mergeBase = git(root, ['merge-base', '--end-of-options', base, 'HEAD'], remedy).toString().trim();
  const listed = (...which: string[]): string[] => splitListing(git(root, ['ls-files', '-z', ...which]));
  const [untracked, deleted] = [listed('--others', '--exclude-standard'), new Set(listed('--deleted'))];
  const changed = new Set([
    ...splitListing(git(root, ['diff', '--name-only', '--no-renames', '-z', mergeBase, '--'])),
    ...untracked,
  ]);
  const present = new Set([...listed('--cached'), ...untracked].filter((path) => !deleted.has(path)));
  const plan = planScan([...changed].sort(), present, isExcluded);
  const coverage = reports.length ? readCoverage(reports, root, present) : undefined;
  return scan(plan, readAtCommit(root, mergeBase, plan.before), readWorkingTree(root, plan), coverage);
}
