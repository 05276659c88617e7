import { planScan } from '../../src/test-gaps/plan.js';
import { scan } from '../../src/test-gaps/scan.js';

/** The gaps of a change to some files, as "severity symbol". Null removes a file. */
export function gapsOf(base, change, coverage = undefined) {
  const after = Object.entries({ ...base, ...change }).filter(([, text]) => text !== null);
  const plan = planScan(Object.keys(change), new Set(after.map(([path]) => path)), () => false);
  const contents = (files, wanted) =>
    new Map(files.filter(([path]) => wanted.includes(path)).map(([path, text]) => [path, Buffer.from(text)]));
  const sections = scan(
    plan,
    contents(Object.entries(base), plan.before),
    contents(after, [...plan.after, ...plan.optional]),
    coverage,
  );
  return sections.flatMap(({ gaps }) => gaps).map(({ severity, symbol }) => `${severity} ${symbol}`);
}
