import { posix } from 'node:path';
import { groupBy, uniqueBy } from '../../support/collections.js';
import { findStack, isSource } from '../plan.js';
import type { ReportedFile } from './report.js';

/** The files of a checkout, by their paths from its root. */
interface Checkout {
  paths: ReadonlySet<string>;
  /** The package that a Kotlin or Java file declares. */
  packageOf: (path: string) => string | undefined;
}

/** A file that a report's path may mean, if the tool ran in `folder` and its own checkout lay at `prefix`. */
interface Match {
  path: string;
  folder: string;
  prefix: string;
}

function tidy(path: string): string {
  // An installed Python package is known by what follows "site-packages".
  return posix
    .normalize(path.replaceAll('\\', '/').replace(/^file:\/\//, ''))
    .replace(/^.*\/(site|dist)-packages\//, '');
}

/** The path, then without its first folder, and so on. */
function listEndings(path: string): string[] {
  return [path, ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(index + 1))];
}

type PathsByEnding = ReadonlyMap<string, { path: string }[]>;

function pathsByEnding(paths: Iterable<string>, files: readonly ReportedFile[]): PathsByEnding {
  const names = new Set(files.map(({ path }) => posix.basename(tidy(path))));
  const wanted = [...paths].filter((path) => names.has(posix.basename(path)));
  return groupBy(
    wanted.flatMap((path) => listEndings(path).map((ending) => ({ ending, path }))),
    ({ ending }) => ending,
  );
}

/** With `isLoose`, an absolute path may be that of a single package's checkout, as in a container. */
function matcherFor(
  { paths, packageOf }: Checkout,
  byEnding: PathsByEnding,
  isLoose: boolean,
): (file: ReportedFile) => Match[] {
  const endingIn = (ending: string, prefix: string): Match[] =>
    (byEnding.get(ending) ?? []).map(({ path }) => ({ path, folder: path.slice(0, -ending.length), prefix }));
  const fits = (ending: string): boolean =>
    isLoose ? ending.includes('/') && byEnding.has(ending) : paths.has(ending);
  const matchesOf = (written: string): Match[] => {
    if (/(^|\/)node_modules\//.test(written)) return [];
    const relative = endingIn(written.replace(/^(\.\.\/)+/, ''), '');
    if (relative.length || !/^(\/|[a-z]:\/|\.\.\/)/i.test(written)) return relative;
    const ending = listEndings(written).find(fits);
    const found = ending ? endingIn(ending, written.slice(0, -ending.length)) : [];
    return found.filter(({ folder }) => isLoose || folder === '');
  };
  const inPackage = (name: string, jvmPackage: string): Match[] =>
    (byEnding.get(name) ?? [])
      .filter(({ path }) => packageOf(path) === jvmPackage)
      .map(({ path }) => ({ path, folder: /^(.*?\/)??src\//.exec(path)?.[1] ?? '', prefix: '' }));

  return ({ path, roots = [], jvmPackage }) => {
    if (jvmPackage !== undefined) return inPackage(posix.basename(path), jvmPackage);
    const underRoots = roots.flatMap((root) => matchesOf(tidy(`${root || '.'}/${path}`)));
    return underRoots.length ? uniqueBy(underRoots, (match) => match.path) : matchesOf(tidy(path));
  };
}

function allMatches(
  files: readonly ReportedFile[],
  matchesOf: (file: ReportedFile) => Match[],
): { file: ReportedFile; matches: Match[] }[] {
  const all = files.map((file) => ({ file, matches: matchesOf(file) }));
  const prefixes = new Set(all.flatMap(({ matches }) => matches.map(({ prefix }) => prefix)));
  // Where the checkout lay at "/ci/", "/ci/dist/index.js" is a built file, and not our "index.js".
  const liesBelowAnother = ({ prefix }: Match): boolean =>
    [...prefix.slice(0, -1).matchAll(/\//g)].some(({ index }) => prefixes.has(prefix.slice(0, index + 1)));
  return all.map(({ file, matches }) => ({ file, matches: matches.filter((match) => !liesBelowAnother(match)) }));
}

interface MatchedFiles {
  byPath: Map<string, ReportedFile[]>;
  /** The report's paths that fit several files equally well. */
  ambiguous: string[];
}

/**
 * Finds the files that a report speaks of. Many packages have a `src/index.js`, so a path means the file in the package
 * where most of the report's paths are found, and then in the one nearest to the report.
 */
export function matchFiles(files: readonly ReportedFile[], checkout: Checkout, reportPath: string): MatchedFiles {
  const byEnding = pathsByEnding(checkout.paths, files);
  const exact = allMatches(files, matcherFor(checkout, byEnding, false));
  const loose = allMatches(files, matcherFor(checkout, byEnding, true));
  const countOf = (some: typeof exact): number => some.filter(({ matches }) => matches.length > 0).length;
  // A few loose matches are chance: a removed file's namesake in another package, say.
  const all = countOf(loose) > 1.5 * countOf(exact) ? loose : exact;
  const placeOf = ({ folder, prefix }: Match): string => `${folder}\0${prefix}`;
  const votes = groupBy(
    all.flatMap(({ matches }) => matches),
    placeOf,
  );
  const nearness = ({ folder }: Match): number => (reportPath.startsWith(folder) ? folder.length : -1);
  const better = (a: Match, b: Match): number =>
    (votes.get(placeOf(b))?.length ?? 0) - (votes.get(placeOf(a))?.length ?? 0) || nearness(b) - nearness(a);

  const found: { path: string; file: ReportedFile }[] = [];
  const ambiguous: string[] = [];
  for (const { file, matches } of all) {
    const [best, second] = matches.sort(better);
    if (best && second && better(best, second) === 0) ambiguous.push(file.path);
    else if (best) found.push({ path: best.path, file });
  }
  const groups = [...groupBy(found, ({ path }) => path)];
  return { byPath: new Map(groups.map(([path, group]) => [path, group.map(({ file }) => file)])), ambiguous };
}

const MANIFESTS = ['package.json', 'pyproject.toml', 'setup.py', 'Package.swift', 'build.gradle', 'build.gradle.kts'];

/** A source's language, its package, and the folder of that package that holds such sources: `src`, say. */
function locate(path: string, paths: Checkout['paths']): { inPackage: string; area: string } {
  const folders = listEndings(path).map((ending) => path.slice(0, -ending.length));
  const root = folders.findLast((folder) => MANIFESTS.some((name) => paths.has(folder + name))) ?? '';
  const [area = ''] = /^(.*?\/)??(src|lib|Sources)\/|^[^/]*\//.exec(path.slice(root.length)) ?? [];
  return { inPackage: `${findStack(path)?.name} ${root}\0`, area };
}

/** Tells whether a report lists the code around a source, and so would list it too, had a test loaded it. */
export function surroundingTest({ byPath, ambiguous }: MatchedFiles, { paths }: Checkout): (path: string) => boolean {
  const listed = [...byPath.keys()].filter(isSource).map((path) => locate(path, paths));
  const areas = new Set(listed.map(({ inPackage, area }) => inPackage + area));
  const unsure = new Set(ambiguous.map((path) => posix.basename(tidy(path))));
  return (path) => {
    const { inPackage, area } = locate(path, paths);
    // A listed file at the top of a package, such as its `index.js`, is around all the rest.
    return (areas.has(inPackage + area) || areas.has(inPackage)) && !unsure.has(posix.basename(path));
  };
}
