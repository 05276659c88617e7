import { lstatSync, readFileSync, type Stats, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import type { Document, SourceFile } from '../../protocol/document.js';
import { refuseTooLarge, refuseTooMany, sizeLimitOf } from '../../protocol/limits.js';
import { readTogether } from '../../protocol/read.js';
import type { PathTests } from '../../settings/candidates.js';
import { nearbyTest, pathTestsOf, withinNearbyLimits } from '../../settings/candidates.js';
import { type Globs, matcher, parseExclude, parseInclude } from '../../settings/globs.js';
import { groupBy, uniqueBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { byText, quote } from '../../support/text.js';
import { onDisk } from './disk.js';
import { findRepositoryRoot, type Search, slashed, walk } from './walk.js';

export interface FileOptions {
  chosen?: string[];
  include?: string[];
  exclude?: string[];
}

export function globsFrom({ include = [], exclude = [] }: FileOptions): Globs {
  return {
    include: parseInclude('--include', include.join('\n')),
    exclude: parseExclude('--exclude', exclude.join('\n')),
  };
}

/** A path as reports show it: from the working folder if it lies inside, and in full otherwise. */
export function shownPath(path: string): string {
  const near = slashed(relative('.', path));
  return near === '..' || near.startsWith('../') || isAbsolute(near) ? slashed(resolve(path)) : near;
}

/** A glob may be written from the repository's root, as for the Action, from the working folder, or from the folder given. */
function createSearch(
  folder: string,
  { include, exclude }: Globs,
): Search & PathTests & { excludesFile: (path: string) => boolean } {
  const [included, excluded] = [matcher(include), matcher(exclude)];
  const starts = [folder, findRepositoryRoot(folder) ?? dirname(folder), resolve('.')];
  const prefixes = [...new Set(starts.map((start) => slashed(relative(start, folder))))].filter(
    (prefix) => !prefix.startsWith('..'),
  );
  const spellingsOf = (path: string): string[] => {
    const inside = slashed(path.slice(folder.length)).replace(/^\//, '');
    return prefixes.map((prefix) => (prefix ? `${prefix}/${inside}` : inside));
  };
  const excludesFile = (path: string): boolean => spellingsOf(path).some(excluded);
  const tests = pathTestsOf((path) => spellingsOf(path).some(included), excludesFile);
  return {
    ...tests,
    excludesFile,
    wantsFile: (path) => tests.isCandidate(path) || tests.mayBeNearby(path),
    // No glob spells out this name, so one that matches it at both depths matches whatever is there.
    excludesFolder: (path) => excludesFile(join(path, '\0')) && excludesFile(join(path, '\0', '\0')),
  };
}

interface Found {
  path: string;
  stats: Stats;
  named: boolean;
  nearby?: boolean;
}

function nearbyAmong(files: readonly string[], tests: PathTests): Found[] {
  const nearby = files.filter(nearbyTest(tests, files)).map((file) => {
    const stats = onDisk(file, (at) => lstatSync(at));
    return { path: shownPath(file), stats, size: stats.size, named: false, nearby: true };
  });
  return withinNearbyLimits(nearby);
}

function find(paths: readonly string[], globs: Globs): Found[] {
  const found = new Map<string, Found>();
  const add = (file: string, named: boolean): void => {
    const path = shownPath(file);
    if (named || !found.has(path)) found.set(path, { path, named, stats: onDisk(path, (at) => lstatSync(at)) });
    refuseTooMany(found.size);
  };
  const nearby: Found[] = [];
  const addFolder = (folder: string): void => {
    const search = createSearch(folder, globs);
    const files = [...walk(folder, search)];
    for (const file of files.filter(search.isCandidate)) add(file, false);
    nearby.push(...nearbyAmong(files, search));
  };
  for (const given of paths) {
    onDisk(given, (at) => {
      const [stats, full] = [lstatSync(at), resolve(given)];
      if (statSync(at, { throwIfNoEntry: false })?.isDirectory()) addFolder(full);
      else if (stats.isFile() || stats.isSymbolicLink()) add(given, true);
      else throw new Refusal(`${quote(given)} is neither a file nor a folder. Save it as a file first.`);
    });
  }
  return uniqueBy([...found.values(), ...nearby], ({ path }) => path).sort((a, b) => byText(a.path, b.path));
}

function read(found: readonly Found[], now: number): Document[] {
  const fits = ({ path, stats }: Found): boolean => stats.size <= sizeLimitOf(path);
  refuseTooLarge(found.filter((file) => fits(file) && !file.nearby).map(({ stats }) => stats));
  const load = (file: Found): SourceFile => {
    const { path, named, nearby, stats } = file;
    const content: SourceFile['content'] = stats.isSymbolicLink()
      ? 'symlink'
      : fits(file)
        ? onDisk(path, (at) => readFileSync(at))
        : 'too-large';
    return { path, content, named, nearby };
  };
  return readTogether(found, load, now);
}

/** The files of ours among these files and folders. A chosen file is always among them. */
export function readDocuments(paths: readonly string[], options: FileOptions, now: number): Document[] {
  return read(find([...(paths.length ? paths : ['.']), ...(options.chosen ?? [])], globsFrom(options)), now);
}

/** The one file that a command was given. Undefined for a folder. */
export function readNamedFile(path: string): Document | undefined {
  const isFolder = onDisk(path, (at) => statSync(at, { throwIfNoEntry: false }))?.isDirectory();
  return isFolder ? undefined : readDocuments([path], {}, Date.now())[0];
}

/** The repository that holds a path. Outside any, the working folder stands in for it, or else the path's own. */
function surroundingsOf(path: string): string {
  const folder = dirname(resolve(path));
  return findRepositoryRoot(folder) ?? (isAbsolute(shownPath(path)) ? folder : resolve('.'));
}

/**
 * Every file of ours in the repository, and the paths among them that were given. A hook passes whatever is staged, so
 * being given does not make a file ours, and "exclude" still applies to it.
 */
export function readWithSiblings(
  paths: readonly string[],
  options: FileOptions,
  now: number,
): { documents: Document[]; changed: Set<string> } {
  const globs = globsFrom(options);
  const byRoot = groupBy(find(paths.length ? paths : ['.'], globs), ({ path }) => surroundingsOf(path));
  const given = [...byRoot].flatMap(([root, files]) => {
    const { excludesFile } = createSearch(root, globs);
    return files.filter(({ path }) => !excludesFile(resolve(path))).map((file) => ({ ...file, named: false }));
  });
  const siblings = find([...byRoot.keys(), ...(options.chosen ?? [])], globs);
  const files = uniqueBy([...siblings, ...given], ({ path }) => path);
  return { documents: read(files, now), changed: new Set(given.map(({ path }) => path)) };
}
