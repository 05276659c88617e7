import { lstatSync, type Stats, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { chooseByPath } from '../../gate/choose-by-path.js';
import type { Conversation } from '../../gate/conversation.js';
import type { Document, ReviewDocument, SourceFile } from '../../protocol/document.js';
import { refuseTooLarge, refuseTooMany, sizeLimitOf } from '../../protocol/limits.js';
import { readTogether } from '../../protocol/read.js';
import { ALL } from '../../rounds/competing-copies.js';
import type { PathTests } from '../../settings/candidates.js';
import { nearbyTest, withinNearbyLimits } from '../../settings/candidates.js';
import { settingsFrom } from '../../settings/settings.js';
import { groupBy, uniqueBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { byText, quote } from '../../support/text.js';
import { endWithNothingWritten, tell, tellFindings } from '../output.js';
import { type LocalSettings, readSettingsFor } from '../settings.js';
import { onDisk, readBytes, statIfPresent } from './disk.js';
import { findRootOrStandIn, shownPath } from './paths.js';
import { createSearch, walk } from './search.js';

export interface FileOptions {
  chosen?: string[];
  include?: string[];
  exclude?: string[];
}

interface Found {
  path: string;
  stats: Stats;
  named: boolean;
  nearby?: boolean;
}

function findNearby(files: readonly string[], tests: PathTests): Found[] {
  const nearby = files.filter(nearbyTest(tests, files)).map((file) => {
    const stats = onDisk(file, (at) => lstatSync(at));
    return { path: shownPath(file), stats, size: stats.size, named: false, nearby: true };
  });
  return withinNearbyLimits(nearby);
}

function findFiles(paths: readonly string[], local: LocalSettings): Found[] {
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
    nearby.push(...findNearby(files, search));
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

function readFound(found: readonly Found[], now: number): Document[] {
  const fits = ({ path, stats }: Found): boolean => stats.size <= sizeLimitOf(path);
  refuseTooLarge(found.filter((file) => fits(file) && !file.nearby).map(({ stats }) => stats));
  const load = (file: Found): SourceFile => {
    const { path, named, nearby, stats } = file;
    if (stats.isSymbolicLink()) return { path, content: 'symlink', named, nearby };
    return { path, content: fits(file) ? readBytes(path) : 'too-large', named, nearby };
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
  return readFound(
    findFiles([...(paths.length ? paths : ['.']), ...chosenFiles(options)], readSettingsFor(paths, options)),
    now,
  );
}

/** As `readDocuments`, for a command that has nothing to show without them. */
export function readDocumentsOrWarn(paths: readonly string[], options: FileOptions): Document[] {
  const documents = readDocuments(paths, options, Date.now());
  if (documents.length === 0) tell('No review or feedback file was found. Name one outright, or widen --include.');
  return documents;
}

/** The one file that a command was given, on which no setting bears. Undefined for a folder. */
export function readNamedFile(path: string): Document | undefined {
  const isFolder = statIfPresent(path)?.isDirectory();
  const defaults = { root: resolve('.'), settings: settingsFrom(), isFromFile: () => false };
  return isFolder ? undefined : readFound(findFiles([path], defaults), Date.now())[0];
}

/** The review that a command was given. For a faulty one it tells the findings, sets the exit code and gives undefined. */
export function readNamedReview(path: string): ReviewDocument | undefined {
  const document = readNamedFile(path);
  if (document?.kind === 'review') return document;
  if (document?.kind !== 'faulty')
    throw new Refusal(`${quote(path)} is not a review. Name the file with the questions.`);
  tellFindings(document.findings);
  endWithNothingWritten();
  return undefined;
}

/**
 * Every file of ours in the repository, and the paths among them that were given. A hook passes whatever is staged, so
 * being given does not make a file ours, and "exclude" still applies to it.
 */
export function readWithSiblings(
  paths: readonly string[],
  options: FileOptions,
): { documents: Document[]; changed: Set<string> } {
  const local = readSettingsFor(paths, options);
  const byRoot = groupBy(findFiles(paths.length ? paths : ['.'], local), ({ path }) =>
    findRootOrStandIn(dirname(resolve(path))),
  );
  const given = [...byRoot].flatMap(([root, files]) => {
    const { excludesFile } = createSearch(root, local);
    return files.filter(({ path }) => !excludesFile(resolve(path))).map((file) => ({ ...file, named: false }));
  });
  const siblings = findFiles([...byRoot.keys(), ...chosenFiles(options)], local);
  const files = uniqueBy([...siblings, ...given], ({ path }) => path);
  return { documents: readFound(files, Date.now()), changed: new Set(given.map(({ path }) => path)) };
}
