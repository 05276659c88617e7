import { everyOutputOf, GROWING } from '../../test/support/growing.js';
import { must, quantile, report } from './measure.js';

const [FEWEST_PAIRS, LEAST_MS] = [9, 10_000];

/** The processor time of one run in this process, in milliseconds, as the mean of `runs` in a row. */
function timeOf(read: () => unknown, runs: number): number {
  const start = process.cpuUsage();
  for (let n = 0; n < runs; n++)
    must(everyOutputOf(read()).report.reviews.length > 0, 'the files should hold a review');
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / runs;
}

/** The machine's speed drifts, so the sizes take turns. Ten small runs make as much garbage as one large one. */
function timePairs(readLarge: () => unknown, readSmall: () => unknown): { large: number; small: number }[] {
  // Neither size is timed on cold code.
  timeOf(readLarge, 1);
  const pairs = [];
  for (const start = performance.now(); pairs.length < FEWEST_PAIRS || performance.now() - start < LEAST_MS; )
    pairs.push({ large: timeOf(readLarge, 1), small: timeOf(readSmall, 10) });
  return pairs;
}

/** Reads the files, and makes the report, the comment, the terminal's text, the page and the log. */
export async function growth(): Promise<void> {
  for (const { name, size, prepare } of GROWING) {
    const pairs = timePairs(prepare(size), prepare(size / 10));
    const median = (of: (pair: (typeof pairs)[number]) => number): number => quantile(pairs.map(of), 0.5);
    const ratio = median(({ large, small }) => large / small);
    const times = `${median(({ large }) => large).toFixed(0)} ms against ${median(({ small }) => small).toFixed(0)}`;
    const work = `${size.toLocaleString('en')} ${name}, against a tenth`;
    report(work, `${ratio.toFixed(1)} times the time (${times})`, '12', ratio <= 12);
  }
}
