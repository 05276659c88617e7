import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { decode } from '../support/decode.js';

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

export function slashed(path: string): string {
  return path.split(sep).join('/');
}

export function repositoryRootOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryRootOf(dirname(folder));
}

function ignoreFileIn(folder: string): IgnoreFile[] {
  const path = join(folder, '.gitignore');
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return [];
  return [
    { folder, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(decode(readFileSync(path)).text) },
  ];
}

/** The deepest .gitignore that has something to say decides, as in git. */
function isIgnored(files: readonly IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { folder, rules } of files.toReversed()) {
    const { ignored, unignored } = rules.test(slashed(relative(folder, path)) + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function* below(folder: string, inherited: readonly IgnoreFile[], wanted: (path: string) => boolean): Iterable<string> {
  const ignoreFiles = [...inherited, ...ignoreFileIn(folder)];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) {
      if ((entry.isFile() || entry.isSymbolicLink()) && wanted(path) && !isIgnored(ignoreFiles, path, false))
        yield path;
    } else if (entry.name !== '.git' && !isIgnored(ignoreFiles, path, true)) yield* below(path, ignoreFiles, wanted);
  }
}

/** The wanted files under an absolute folder, without those that git ignores. Links to folders are not followed. */
export function walk(folder: string, wanted: (path: string) => boolean): Iterable<string> {
  const root = repositoryRootOf(folder) ?? folder;
  const above: IgnoreFile[] = [];
  for (let inner = folder; inner !== root; inner = dirname(inner)) above.unshift(...ignoreFileIn(dirname(inner)));
  // Whoever names an ignored folder means to look inside it.
  return below(folder, isIgnored(above, folder, true) ? [] : above, wanted);
}
