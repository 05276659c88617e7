import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { Summary } from '../../src/action/summary.js';
import { errorReport } from '../../src/gate/assess.js';
import { COPY_A, feedback, review, TWO_COPIES } from '../support/builders.js';
import { reportOn } from '../support/harness.js';

const REPORTS = {
  pass: () => reportOn({ 'a.feedback.json': COPY_A }),
  blocked: () => reportOn(TWO_COPIES),
  error: () => errorReport('It broke.'),
};

function summaryOf(reports) {
  const summary = new Summary('https://github.com/acme/shop');
  for (const [n, report] of reports.entries()) summary.add({ number: n + 1, report, readOnly: false, warnings: [] });
  return summary;
}

const numbersIn = (markdown) =>
  [...markdown.matchAll(/^# \[Pull request (\d+)\]/gm)].map(([, number]) => Number(number));

test('the worst results come first, each in the order in which it came', () => {
  const summary = summaryOf(
    ['pass', 'pass', 'blocked', 'pass', 'error', 'blocked', 'error'].map((gate) => REPORTS[gate]()),
  );
  expect([summary.worst.number, numbersIn(summary.markdown())]).toEqual([5, [5, 7, 3, 6, 1, 2, 4]]);
});

test('a single result needs no title', () => {
  expect(summaryOf([REPORTS.pass()]).markdown()).toMatch(/^## Review rounds: can merge/);
});

test('twenty long results fit, a late block among them, and the rest are counted', () => {
  const ids = Array.from({ length: 300 }, (_, n) => `item-${n}`);
  const long = reportOn({ 'a.feedback.json': feedback(review('long', ids), { '*': ['disagree', 'ü'.repeat(900)] }) });
  const markdown = summaryOf([...Array(22).fill(long), REPORTS.blocked()]).markdown();
  expect(numbersIn(markdown)).toEqual([23, ...Array.from({ length: 19 }, (_, n) => n + 1)]);
  expect(markdown).toMatch(/The job's log has 3 more results.\n$/);
  expect(Buffer.byteLength(markdown)).toBeLessThan(1024 * 1024);
});

test('of many reports, only the worst is kept', async () => {
  setFlagsFromString('--expose-gc');
  const reports = ['pass', 'blocked', 'pass', 'blocked'].map((gate) => REPORTS[gate]());
  const [summary, references] = [summaryOf(reports), reports.map((report) => new WeakRef(report))];
  reports.length = 0;
  await new Promise(setImmediate);
  runInNewContext('gc')();
  expect(references.map((reference) => reference.deref())).toEqual([
    undefined,
    summary.worst.report,
    undefined,
    undefined,
  ]);
});
