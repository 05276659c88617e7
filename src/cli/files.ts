import { lstatSync, readFileSync, type Stats, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { DEFAULT_EXCLUDE, DEFAULT_INCLUDE, type Globs, matcher, parseGlobs } from '../gate/settings.js';
import type { Document, SourceFile } from '../protocol/document.js';
import { refuseTooLarge, refuseTooMany, sizeLimitOf } from '../protocol/limits.js';
import { readDocument } from '../protocol/read.js';
import { messageOf, Refusal } from '../support/refusal.js';
import { byText, quote } from '../support/text.js';
import { codeOf } from './output.js';
import { repositoryRootOf, slashed, walk } from './walk.js';

export interface FileOptions {
  chosen?: string[];
  include?: string[];
  exclude?: string[];
}

export function globsFrom({ include = [], exclude = [] }: FileOptions): Globs {
  return {
    include: parseGlobs('--include', include.join('\n'), DEFAULT_INCLUDE),
    exclude: parseGlobs('--exclude', exclude.join('\n'), DEFAULT_EXCLUDE),
  };
}

/** A path as reports show it: from the working folder if it lies inside, and in full otherwise. */
export function shownPath(path: string): string {
  const near = slashed(relative('.', path));
  return near === '..' || near.startsWith('../') || isAbsolute(near) ? slashed(resolve(path)) : near;
}

function onDisk<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof Refusal) throw thrown;
    if (codeOf(thrown) === 'ENOENT') throw new Refusal(`${quote(path)} does not exist. Check the path.`);
    throw new Refusal(`${quote(path)} cannot be read: ${messageOf(thrown)}. Check the path and its permissions.`);
  }
}

/** A glob may be written from the repository's root, as for the Action, from the working folder, or from the folder given. */
function candidateTestIn(folder: string, { include, exclude }: Globs): (path: string) => boolean {
  const [included, excluded] = [matcher(include), matcher(exclude)];
  const starts = [folder, repositoryRootOf(folder) ?? dirname(folder), resolve('.')];
  const prefixes = [...new Set(starts.map((start) => slashed(relative(start, folder))))].filter(
    (prefix) => !prefix.startsWith('..'),
  );
  return (path) => {
    const inside = slashed(path.slice(folder.length)).replace(/^\//, '');
    const spellings = prefixes.map((prefix) => (prefix ? `${prefix}/${inside}` : inside));
    return spellings.some(included) && !spellings.some(excluded);
  };
}

interface Found {
  path: string;
  stats: Stats;
  named: boolean;
}

function find(paths: readonly string[], globs: Globs): Found[] {
  const found = new Map<string, Found>();
  const add = (file: string, named: boolean): void => {
    const path = shownPath(file);
    if (named || !found.has(path)) found.set(path, { path, named, stats: lstatSync(file) });
    refuseTooMany(found.size);
  };
  for (const given of paths) {
    onDisk(given, () => {
      const [stats, full] = [lstatSync(given), resolve(given)];
      if (statSync(given, { throwIfNoEntry: false })?.isDirectory())
        for (const file of walk(full, candidateTestIn(full, globs))) add(file, false);
      else if (stats.isFile() || stats.isSymbolicLink()) add(given, true);
      else throw new Refusal(`${quote(given)} is neither a file nor a folder. Save it as a file first.`);
    });
  }
  return [...found.values()].sort((a, b) => byText(a.path, b.path));
}

/** The files of ours among these files and folders. A chosen file is always among them. */
export function readDocuments(paths: readonly string[], options: FileOptions, now: number): Document[] {
  const found = find([...(paths.length ? paths : ['.']), ...(options.chosen ?? [])], globsFrom(options));
  const fits = ({ path, stats }: Found): boolean => stats.size <= sizeLimitOf(path);
  refuseTooLarge(found.filter(fits).map(({ stats }) => stats));
  return found.flatMap((file) => {
    const { path, named, stats } = file;
    const content: SourceFile['content'] = stats.isSymbolicLink()
      ? 'symlink'
      : fits(file)
        ? onDisk(path, () => readFileSync(path))
        : 'too-large';
    return readDocument({ path, content, named }, now) ?? [];
  });
}
