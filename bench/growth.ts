import { everyOutputOf, GROWING } from '../test/support/growing.js';
import { must, report } from './measure.js';

/** The processor time of one run in this process, in milliseconds: the better of two tries, each of `runs` in a row. */
function timeOf(read: () => unknown, runs: number): number {
  const times = [1, 2].map(() => {
    const start = process.cpuUsage();
    for (let n = 0; n < runs; n++)
      must(everyOutputOf(read()).report.reviews.length > 0, 'the files should hold a review');
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / runs;
  });
  return Math.min(...times);
}

/** Reads the files, and makes the report, the comment, the terminal's text, the page and the log. */
export async function growth(): Promise<void> {
  for (const { name, size, prepare } of GROWING) {
    // The large input goes first, so that the small one is not timed on cold code.
    const large = timeOf(prepare(size), 1);
    // One short run can fall between two garbage collections, which a long one never does.
    const small = timeOf(prepare(size / 10), 5);
    const measured = `${(large / small).toFixed(1)} times the time (${large.toFixed(0)} ms against ${small.toFixed(0)})`;
    report(`${size.toLocaleString('en')} ${name}, against a tenth`, measured, '12', large <= 12 * small);
  }
}
