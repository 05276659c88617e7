import { readFileSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { MIB } from '../../protocol/limits.js';
import { memoise } from '../../support/collections.js';
import { decode } from '../../support/decode.js';
import { Refusal } from '../../support/refusal.js';
import { quote, quoteAll } from '../../support/text.js';
import { runTestFor, runTestForAbsent } from '../../test-gaps/coverage/did-run.js';
import { isLcov, readLcov } from '../../test-gaps/coverage/lcov.js';
import { matchFiles, surroundingTest } from '../../test-gaps/coverage/paths.js';
import type { ReportedFile } from '../../test-gaps/coverage/report.js';
import { readXml } from '../../test-gaps/coverage/xml.js';
import { LARGEST_FILE } from '../../test-gaps/plan.js';
import type { Coverage } from '../../test-gaps/scan.js';
import { tell } from '../output.js';
import { onDisk, readBytes } from './disk.js';
import { slashed } from './paths.js';

const LARGEST_REPORT = 256 * MIB;
const FORMATS = 'Give an lcov, Cobertura or JaCoCo XML file.';

function readReport(path: string): ReportedFile[] {
  const stats = onDisk(path, (at) => statSync(at));
  if (!stats.isFile()) throw new Refusal(`--coverage: ${quote(path)} is not a file. ${FORMATS}`);
  if (stats.size > LARGEST_REPORT)
    throw new Refusal(
      `--coverage: ${quote(path)} is over the limit of ${LARGEST_REPORT / MIB} MiB, and was not read. Write one report for each package, and give each.`,
    );
  const { text } = decode(readBytes(path));
  const isXml = text.trimStart().startsWith('<');
  const other = { fault: text.trim() ? 'it is neither lcov nor XML' : 'it is empty' };
  const read = (isXml && readXml(text)) || (isLcov(text) && readLcov(text)) || other;
  if ('fault' in read)
    throw new Refusal(`--coverage: ${quote(path)} cannot be read as a coverage report: ${read.fault}. ${FORMATS}`);
  return read;
}

function readPackageName(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > LARGEST_FILE) return undefined;
  return /^[ \t]*package[ \t]+([^\s;]+)/m.exec(decode(readFileSync(file)).text)?.[1]?.replaceAll('`', '') ?? '';
}

/** Reads the reports, or refuses one that cannot be about this checkout. */
export function readCoverage(reports: readonly string[], root: string, paths: ReadonlySet<string>): Coverage {
  const checkout = { paths, packageOf: memoise((path: string) => readPackageName(join(root, path))) };
  const matched = reports.map((report) => {
    const files = readReport(report);
    const { byPath, ambiguous } = matchFiles(files, checkout, slashed(relative(root, resolve(report))));
    if (ambiguous.length)
      tell(
        `${quote(report)} lists ${quoteAll(ambiguous, 3)}, which several packages have, so the naming rule judges them. Put the report in its package's folder.`,
      );
    if (byPath.size || ambiguous.length) return { byPath, surrounds: surroundingTest({ byPath, ambiguous }, checkout) };
    const listed = files[0]
      ? `none of its paths, such as ${quote(files[0].path)}, is a source here`
      : 'it lists no file';
    throw new Refusal(
      `--coverage: ${quote(report)} does not fit this checkout: ${listed}. Give the report of this repository's tests, with source maps if they run built code.`,
    );
  });
  return ({ path, stack }, text, symbols) => {
    const found = matched.flatMap(({ byPath }) => byPath.get(path) ?? []).map((file) => file.read());
    if (found.length) return runTestFor(text, stack, found);
    return matched.some(({ surrounds }) => surrounds(path)) ? runTestForAbsent(text, stack, symbols) : undefined;
  };
}
