import { findNearMiss } from '../../src/bot/commands/near-misses.js';
import { findCommand } from '../../src/bot/commands/parse.js';
import { looksLikeAnswers } from '../../src/draft/answers/looks-like-answers.js';
import { readAnswers } from '../../src/draft/answers/read.js';
import { review } from '../../test/support/builders.js';
import { report } from './measure.js';

const QUESTIONS = 20_000;
const numbered = (count: number, line: (number: number) => string): string =>
  Array.from({ length: count }, (_, n) => line(n + 1)).join('\n');

const TEXTS: Record<string, (count: number) => string> = {
  answers: (count) => numbered(count, (n) => `${n}. No, it is too slow.\n> A quotation`),
  'quoted questions': (count) => numbered(count, (n) => `> About item-${n - 1}\n\nYes`),
  ranges: (count) => numbered(count, () => `1-${count} agree`),
  'numbers in one line': (count) => `1 disagree: ${`so. 1-${count} `.repeat(count)}`,
  'talk of numbers': (count) => 'maybe with 2 or for 3 days '.repeat(count),
  'mail headers': (count) => `1 disagree\n${numbered(count, () => 'From: a\nTo: b')}\n2 agree`,
  'fences and comments': (count) => `1 disagree\n${numbered(count, () => '```a\n```\n<!-- -->')}`,
  'spaces and stops': (count) => `1 agree${' '.repeat(20 * count)}${'. '.repeat(10 * count)}x`,
};

/** The least processor time of a few runs, in milliseconds. */
function timeOf(text: (count: number) => string, count: number, runs: number): number {
  const asked = review(
    'long',
    Array.from({ length: count }, (_, n) => `item-${n}`),
  );
  const body = `/rounds answer\n${text(count)}`;
  const times = Array.from({ length: 3 }, () => {
    const start = process.cpuUsage();
    for (let n = 0; n < runs; n++) {
      findCommand(body);
      findNearMiss(body, []);
      const fresh = structuredClone(asked);
      looksLikeAnswers(fresh, body);
      readAnswers(fresh, body, 0);
    }
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / runs;
  });
  return Math.min(...times);
}

/** Reads a comment of each shape, with the text and the review both grown tenfold. The worst shape is reported. */
export async function replies(): Promise<void> {
  const measured = Object.entries(TEXTS).map(([name, text]) => {
    const [large, small] = [timeOf(text, QUESTIONS, 1), timeOf(text, QUESTIONS / 10, 10)];
    return { name, large, small, ratio: large / small };
  });
  const { name, large, small, ratio } = measured.reduce((a, b) => (b.ratio > a.ratio ? b : a));
  report(
    `A reply to ${QUESTIONS.toLocaleString('en')} questions against a tenth, the worst of ${measured.length} shapes`,
    `${ratio.toFixed(1)} times the time (${name}: ${large.toFixed(0)} ms against ${small.toFixed(0)})`,
    '12',
    ratio <= 12,
  );
}
