import { lstatSync, readFileSync, type Stats, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { chooseByPath } from '../../gate/choose-by-path.js';
import type { Conversation } from '../../gate/conversation.js';
import type { Document, SourceFile } from '../../protocol/document.js';
import { refuseTooLarge, refuseTooMany, sizeLimitOf } from '../../protocol/limits.js';
import { readTogether } from '../../protocol/read.js';
import { ALL } from '../../rounds/competing-copies.js';
import type { PathTests } from '../../settings/candidates.js';
import { combinePathTests, nearbyTest, withinNearbyLimits } from '../../settings/candidates.js';
import { matcher } from '../../settings/globs.js';
import { settingsFrom } from '../../settings/settings.js';
import { groupBy, uniqueBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { byText, quote } from '../../support/text.js';
import { type LocalSettings, readLocalSettings } from '../settings.js';
import { onDisk } from './disk.js';
import { findRepositoryRoot, type Search, slashed, walk } from './walk.js';

export interface FileOptions {
  chosen?: string[];
  include?: string[];
  exclude?: string[];
}

/** A path as reports show it: from the working folder if it lies inside, and in full otherwise. */
export function shownPath(path: string): string {
  const near = slashed(relative('.', path));
  return near === '..' || near.startsWith('../') || isAbsolute(near) ? slashed(resolve(path)) : near;
}

/** The repository that holds a folder. Outside any, the working folder stands in for it, or else the folder itself. */
function findRoot(folder: string): string {
  return findRepositoryRoot(folder) ?? (isAbsolute(shownPath(folder)) ? folder : resolve('.'));
}

/** The settings of the checkout that holds the first of these paths, or else the working folder. */
export function readSettingsFor([path = '.']: readonly string[], options: object): LocalSettings {
  const isFolder = onDisk(path, (at) => statSync(at, { throwIfNoEntry: false }))?.isDirectory();
  return readLocalSettings(findRoot(isFolder ? resolve(path) : dirname(resolve(path))), options);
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
function createSearch(
  folder: string,
  { root, settings, isFromFile }: LocalSettings,
): Search & PathTests & { excludesFile: (path: string) => boolean } {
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
  const tests = combinePathTests(matcherFor('include', settings('include')), excludesFile);
  return {
    ...tests,
    excludesFile,
    wantsFile: (path) => tests.isCandidate(path) || tests.mayBeNearby(path),
    excludesFolder: (path) => matchesAllIn(path, excludesFile),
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

function find(paths: readonly string[], local: LocalSettings): Found[] {
  const found = new Map<string, Found>();
  const add = (file: string, named: boolean): void => {
    const path = shownPath(file);
    if (named || !found.has(path)) found.set(path, { path, named, stats: onDisk(path, (at) => lstatSync(at)) });
    refuseTooMany(found.size);
  };
  const nearby: Found[] = [];
  const addFolder = (folder: string): void => {
    const search = createSearch(folder, local);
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

function chosenFiles({ chosen = [] }: FileOptions): string[] {
  return chosen.filter((path) => path !== ALL);
}

/** What `--chosen` and `choose-when` decide among a checkout's files. */
export function chooseInCheckout(
  documents: readonly Document[],
  paths: readonly string[],
  options: FileOptions,
): Conversation {
  const chosen = options.chosen?.map((path) => (path === ALL ? path : shownPath(path))) ?? [];
  return chooseByPath(documents, chosen, readSettingsFor(paths, options).settings('choose-when'));
}

/** The files of ours among these files and folders. A chosen file is always among them. */
export function readDocuments(paths: readonly string[], options: FileOptions, now: number): Document[] {
  return read(find([...(paths.length ? paths : ['.']), ...chosenFiles(options)], readSettingsFor(paths, options)), now);
}

/** The one file that a command was given, on which no setting bears. Undefined for a folder. */
export function readNamedFile(path: string): Document | undefined {
  const isFolder = onDisk(path, (at) => statSync(at, { throwIfNoEntry: false }))?.isDirectory();
  const defaults = { root: resolve('.'), settings: settingsFrom(), isFromFile: () => false };
  return isFolder ? undefined : read(find([path], defaults), Date.now())[0];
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
  const local = readSettingsFor(paths, options);
  const byRoot = groupBy(find(paths.length ? paths : ['.'], local), ({ path }) => findRoot(dirname(resolve(path))));
  const given = [...byRoot].flatMap(([root, files]) => {
    const { excludesFile } = createSearch(root, local);
    return files.filter(({ path }) => !excludesFile(resolve(path))).map((file) => ({ ...file, named: false }));
  });
  const siblings = find([...byRoot.keys(), ...chosenFiles(options)], local);
  const files = uniqueBy([...siblings, ...given], ({ path }) => path);
  return { documents: read(files, now), changed: new Set(given.map(({ path }) => path)) };
}
