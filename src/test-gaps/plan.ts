import { MIB } from '../protocol/limits.js';
import { groupBy, memoise } from '../support/collections.js';
import { byText } from '../support/text.js';
import { NOT_OURS, STACKS, type Stack, TEST_FOLDER, TEST_SUPPORT } from './stacks.js';

/** A larger file is not read: a source is passed over, and a test is taken to name everything. */
export const LARGEST_FILE = MIB;
const MOST_PAIRED_TESTS = 10;
const MOST_COMPARED_TESTS = 50;
const MOST_NEIGHBOURS = 200;

/** The limits on the optional files. Within them, a pull request needs 12 requests at most. */
const OPTIONAL = { files: 1000, bytes: 8 * MIB, largest: MIB / 4 };

export interface Source {
  path: string;
  stack: Stack;
  /** The tests that are named after it. */
  tests: string[];
}

/** What a scan needs to read. */
export interface Plan {
  /** The changed sources that are still there. */
  sources: Source[];
  /** The changed sources to read as they were, removed ones included: their symbols may only have moved. */
  before: string[];
  /** All tests in the languages of those sources. */
  tests: string[];
  /** Every file to read as it is now, apart from `optional`. */
  after: string[];
  /** Unchanged sources that may use the changed ones. */
  neighbours: Source[];
  /** The neighbours and the remaining tests, nearest first. Without them, a scan may report more gaps. */
  optional: string[];
}

export function findStack(path: string): Stack | undefined {
  const stack = STACKS.find(({ source }) => source.test(path));
  return stack && !NOT_OURS.some((pattern) => pattern.test(path)) ? stack : undefined;
}

function isTest(path: string): boolean {
  const stack = findStack(path);
  return stack !== undefined && (stack.test.test(path) || TEST_FOLDER.test(path));
}

export function isSource(path: string): boolean {
  return (
    findStack(path)?.notProduct.test(path) === false &&
    !isTest(path) &&
    !TEST_SUPPORT.some((pattern) => pattern.test(path))
  );
}

function splitPath(path: string): { folders: string[]; name: string } {
  const folders = path.split('/');
  return { name: folders.pop()?.replace(/\.\w+$/, '') ?? '', folders };
}

/** The innermost folder that says what its code is about. */
function areaOf(folders: readonly string[]): string | undefined {
  return folders.findLast((folder) => !/^(src|lib|unit)$/.test(folder) && !TEST_FOLDER.test(`${folder}/`));
}

function keyOf(stack: Stack, name: string): string {
  return `${stack.name} ${name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')}`;
}

/** A test is filed under its name without "test", and under its folder: `tests/cart/totals.py` is also about `cart`. */
function listSubjects(path: string): string[] {
  const stack = findStack(path);
  if (!stack) return [];
  const { folders, name } = splitPath(path);
  const subjects = [name, folders.at(-1) ?? ''].map((part) => part.replace(stack.testAffix, ''));
  // A lone `test.js` or `tests.py` is about whatever lies beside it.
  return [
    ...subjects.map((subject) => keyOf(stack, subject)),
    `${keyOf(stack, subjects[0] ?? name)} in ${areaOf(folders)}`,
    ...(/^(tests?|spec)$/.test(name) ? [`${stack.name} beside ${folders.join('/')}`] : []),
  ];
}

/** Finds the tests on a subject. Of very many, it gives the first few, and the first few under each folder name given. */
function testFinder(tests: readonly string[]): (subject: string, folders: readonly string[]) => string[] {
  const filed = tests.flatMap((path) => [...new Set(listSubjects(path))].map((subject) => ({ subject, path })));
  const bySubject = groupBy(filed, ({ subject }) => subject);
  const byFolder = memoise((subject: string) =>
    groupBy(
      bySubject.get(subject)?.flatMap(({ path }) => splitPath(path).folders.map((folder) => ({ folder, path }))) ?? [],
      ({ folder }) => folder,
    ),
  );
  return (subject, folders) => {
    const all = bySubject.get(subject) ?? [];
    const near = all.length > MOST_COMPARED_TESTS ? folders.map((folder) => byFolder(subject).get(folder) ?? []) : [];
    return [all, ...near].flatMap((some) => some.slice(0, MOST_COMPARED_TESTS).map(({ path }) => path));
  };
}

/** A path is nearer the more folder names it shares with the sources. */
function nearestFirst(paths: readonly string[], sources: readonly Source[]): string[] {
  const near = new Set(sources.flatMap(({ path }) => splitPath(path).folders));
  const scored = paths.map((path) => ({
    path,
    shared: splitPath(path).folders.filter((name) => near.has(name)).length,
  }));
  return scored.sort((a, b) => b.shared - a.shared || byText(a.path, b.path)).map(({ path }) => path);
}

/** The first of the optional files, as long as they are small enough together. */
export function withinOptionalLimit<File extends { size: number }>(files: readonly File[]): File[] {
  let bytes = 0;
  return files
    .filter(({ size }) => size <= OPTIONAL.largest)
    .slice(0, OPTIONAL.files)
    .filter(({ size }) => {
      bytes += size;
      return bytes <= OPTIONAL.bytes;
    });
}

/** `changed` holds every path that the diff adds, changes or removes; `present` every path after it. */
export function planScan(
  changed: readonly string[],
  present: ReadonlySet<string>,
  isExcluded: (path: string) => boolean,
): Plan {
  const before = changed.filter((path) => isSource(path) && !isExcluded(path));
  const stacks = new Set(before.filter((path) => present.has(path)).map(findStack));
  const inStacks = [...present].filter((path) => stacks.has(findStack(path)));
  const tests = inStacks.filter(isTest);
  const testsOn = testFinder(tests);
  const foldersOf = memoise((path: string) => splitPath(path).folders);

  const paired = (path: string): Source[] => {
    const stack = findStack(path);
    if (!stack || !present.has(path)) return [];
    const { folders, name } = splitPath(path);
    const isEntry = stack.entryPoint?.test(name);
    // `Cart+Tax.swift` extends `Cart`. Every folder may have an `index`, so its test must lie in a folder of the same name.
    const subjects = isEntry ? [folders.at(-1) ?? name] : [name, name.split('+')[0] ?? name];
    const keys = [
      ...subjects.map((subject) => keyOf(stack, subject)),
      `${keyOf(stack, name)} in ${areaOf(folders)}`,
      `${stack.name} beside ${folders.join('/')}`,
    ];
    const named = [...new Set([...new Set(keys)].flatMap((key) => testsOn(key, folders)))];
    // Many packages have a `utils`. The nearest tests are the likely ones.
    const shared = (test: string): number => foldersOf(test).filter((folder) => folders.includes(folder)).length;
    const nearest = named.map((test) => ({ test, score: shared(test) })).sort((a, b) => b.score - a.score);
    return [{ path, stack, tests: nearest.slice(0, MOST_PAIRED_TESTS).map(({ test }) => test) }];
  };
  const sources = before.flatMap(paired);
  const changedTests = changed.filter((path) => present.has(path) && isTest(path) && stacks.has(findStack(path)));
  const after = new Set([...sources.flatMap((source) => [source.path, ...source.tests]), ...changedTests]);
  const others = inStacks.filter((path) => !after.has(path) && isSource(path));
  const neighbours = nearestFirst(others, sources).slice(0, MOST_NEIGHBOURS).flatMap(paired);
  const optional = [...neighbours.map(({ path }) => path), ...tests.filter((test) => !after.has(test))];
  return {
    sources,
    before: sources.length ? before : [],
    tests,
    after: [...after],
    neighbours,
    optional: nearestFirst(optional, sources),
  };
}
