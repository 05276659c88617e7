import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { combinePathTests, type PathTests } from '../../settings/candidates.js';
import { matcher } from '../../settings/globs.js';
import { decode } from '../../support/decode.js';
import { messageOf, Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import type { LocalSettings } from '../settings.js';
import { diskPath, type FolderEntry, listFolder } from './disk.js';
import { findRepositoryRoot, slashed } from './paths.js';

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

/** The `include` and `exclude` settings, as tests of the absolute paths in one folder. */
interface Search extends PathTests {
  excludesFile: (path: string) => boolean;
}

/** No glob spells out this name, so one that matches it at both depths matches whatever is in the folder. */
function matchesAllIn(folder: string, matches: (path: string) => boolean): boolean {
  return matches(join(folder, '\0')) && matches(join(folder, '\0', '\0'));
}

/** Matches the absolute paths inside a folder against globs that may be written from any of `starts`. */
function matcherFrom(starts: readonly string[], folder: string, globs: readonly string[]): (path: string) => boolean {
  const matches = matcher(globs);
  const prefixes = [...new Set(starts.map((start) => slashed(relative(start, folder))))].filter(
    (prefix) => !prefix.startsWith('..'),
  );
  return (path) => {
    const inside = slashed(path.slice(folder.length)).replace(/^\//, '');
    return prefixes.some((prefix) => matches(prefix ? `${prefix}/${inside}` : inside));
  };
}

/**
 * The settings file's globs are from the repository's root, as for the Action. A flag's may also be from the working
 * folder, or from the folder given.
 */
export function createSearch(folder: string, { root, settings, isFromFile }: LocalSettings): Search {
  const isInRoot = !relative(root, folder).startsWith('..');
  const anyStart = [folder, findRepositoryRoot(folder) ?? dirname(folder), resolve('.')];
  const matcherFor = (name: 'include' | 'exclude', globs: readonly string[]): ((path: string) => boolean) =>
    matcherFrom(isFromFile(name) && isInRoot ? [root] : anyStart, folder, globs);
  // Whoever names a folder that the settings file leaves out means to look inside it.
  const isOverridden = (glob: string): boolean =>
    isFromFile('exclude') && folder !== root && matchesAllIn(folder, matcherFor('exclude', [glob]));
  const excludesFile = matcherFor(
    'exclude',
    settings('exclude').filter((glob) => !isOverridden(glob)),
  );
  return { ...combinePathTests(matcherFor('include', settings('include')), excludesFile), excludesFile };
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

function openFolder(folder: string, search: Search): { entries: FolderEntry[]; own: IgnoreFile[] } {
  try {
    return { entries: listFolder(folder), own: readIgnoreFile(folder) };
  } catch (thrown) {
    // A folder that is excluded whole need not be readable.
    if (matchesAllIn(folder, search.excludesFile)) return { entries: [], own: [] };
    throw new Refusal(
      `The folder ${quote(basename(folder))} cannot be read: ${messageOf(thrown)}. It might hold answers. Check its permissions, or leave it out with --exclude or .gitignore.`,
    );
  }
}

function* walkBelow(folder: string, inherited: readonly IgnoreFile[], search: Search): Iterable<string> {
  const { entries, own } = openFolder(folder, search);
  const ignoreFiles = [...inherited, ...own];
  for (const { name, type } of entries) {
    const path = join(folder, name);
    if (type.isDirectory()) {
      if (name !== '.git' && !isIgnored(ignoreFiles, path, true)) yield* walkBelow(path, ignoreFiles, search);
    } else if (
      (type.isFile() || type.isSymbolicLink()) &&
      (search.isCandidate(path) || search.mayBeNearby(path)) &&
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
  return walkBelow(folder, isIgnored(above, folder, true) ? [] : above, search);
}
