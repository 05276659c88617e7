import { everyOutputOf, GROWING } from '../test/support/growing.js';
import { must, report } from './measure.js';

/** The least processor time, in milliseconds, of some runs in this process. */
function timeOf(read: () => unknown, runs: number): number {
  const times = Array.from({ length: runs }, () => {
    const start = process.cpuUsage();
    must(everyOutputOf(read()).report.reviews.length > 0, 'the files should hold a review');
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

/** Reads the files, and makes the report, the comment, the terminal's text, the page and the log. */
export async function growth(): Promise<void> {
  for (const { name, size, prepare } of GROWING) {
    // The large input goes first, so that the small one is not timed on cold code.
    const large = timeOf(prepare(size), 2);
    const small = timeOf(prepare(size / 10), 3);
    const measured = `${(large / small).toFixed(1)} times the time (${large.toFixed(0)} ms against ${small.toFixed(0)})`;
    report(`${size.toLocaleString('en')} ${name}, against a tenth`, measured, '12', large <= 12 * small);
  }
}
