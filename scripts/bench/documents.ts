import { parseSourceDocument } from '../../src/documents/source-document.js';
import { reviewFromDocument } from '../../src/draft/document/new-review.js';
import { must, quantile, report } from './measure.js';

const RUNS = 5;

function planWith(tasks: number): string {
  const task = (n: number): string =>
    `## Task ${n}: Refund case ${n}\n\nThe *whole* amount goes back within ${n} days.\n\n- [ ] Build it\n- [ ] Test it\n`;
  return `# Refunds\n\n${Array.from({ length: tasks }, (_, n) => task(n + 1)).join('\n')}`;
}

/** The median processor time to parse a plan, hash its parts and make its review, in milliseconds. */
function timeToRead(tasks: number): number {
  const plan = planWith(tasks);
  const times = Array.from({ length: RUNS }, () => {
    const start = process.cpuUsage();
    const { review } = reviewFromDocument(parseSourceDocument(plan), { id: 'refunds', path: 'plan.md' });
    must(review.items.length === tasks, 'each task should be a question');
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return quantile(times, 0.5);
}

export async function documents(): Promise<void> {
  const [large, small] = [timeToRead(2000), timeToRead(200)];
  const measured = `${(large / small).toFixed(1)} times the time (${large.toFixed(0)} ms against ${small.toFixed(0)})`;
  report('A review from a plan of 2,000 tasks, against a tenth', measured);
}
