import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { decode } from '../../support/decode.js';
import { messageOf, Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import { diskPath, type FolderEntry, listFolder } from './disk.js';

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

/** What a walk asks about absolute paths. */
export interface Search {
  wantsFile: (path: string) => boolean;
  /** Whether everything in this folder is excluded, so that it need not be readable. */
  excludesFolder: (path: string) => boolean;
}

export function slashed(path: string): string {
  return path.split(sep).join('/');
}

export function findRepositoryRoot(folder: string): string | undefined {
  if (existsSync(diskPath(join(folder, '.git')))) return folder;
  return dirname(folder) === folder ? undefined : findRepositoryRoot(dirname(folder));
}

function readIgnoreFile(folder: string): IgnoreFile[] {
  const path = diskPath(join(folder, '.gitignore'));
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

function open(folder: string, search: Search): { entries: FolderEntry[]; own: IgnoreFile[] } {
  try {
    return { entries: listFolder(folder), own: readIgnoreFile(folder) };
  } catch (thrown) {
    if (search.excludesFolder(folder)) return { entries: [], own: [] };
    throw new Refusal(
      `The folder ${quote(basename(folder))} cannot be read: ${messageOf(thrown)}. It might hold answers. Check its permissions, or leave it out with --exclude or .gitignore.`,
    );
  }
}

function* below(folder: string, inherited: readonly IgnoreFile[], search: Search): Iterable<string> {
  const { entries, own } = open(folder, search);
  const ignoreFiles = [...inherited, ...own];
  for (const { name, type } of entries) {
    const path = join(folder, name);
    if (type.isDirectory()) {
      if (name !== '.git' && !isIgnored(ignoreFiles, path, true)) yield* below(path, ignoreFiles, search);
    } else if (
      (type.isFile() || type.isSymbolicLink()) &&
      search.wantsFile(path) &&
      !isIgnored(ignoreFiles, path, false)
    )
      yield path;
  }
}

/** The wanted files under an absolute folder, without those that git ignores. Links to folders are not followed. */
export function walk(folder: string, search: Search): Iterable<string> {
  const root = findRepositoryRoot(folder) ?? folder;
  const above: IgnoreFile[] = [];
  for (let inner = folder; inner !== root; inner = dirname(inner)) above.unshift(...readIgnoreFile(dirname(inner)));
  // Whoever names an ignored folder means to look inside it.
  return below(folder, isIgnored(above, folder, true) ? [] : above, search);
}
