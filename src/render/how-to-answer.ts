import type { BlockContent } from 'mdast';
import type { Questionnaire } from '../report/schema.js';
import { shorten } from '../support/text.js';
import type { Layout } from './layout.js';
import type { Inline } from './nodes.js';
import { blocks, code, codeBlock, dotted, heading, joined, paragraph, strong } from './nodes.js';

export function either(words: readonly string[]): Inline {
  const parts = words.slice(0, 20).map((word) => strong(shorten(word.trim(), 60)));
  const last = parts.pop();
  return parts.length ? [joined(parts), ' or ', last] : last;
}

/** The verdicts' labels, or their values if two labels are the same. */
function verdictWords({ verdicts }: Questionnaire): string[] {
  const labels = verdicts.map(({ label }) => label.trim());
  const areDistinct = new Set(labels.map((label) => label.toLowerCase())).size === labels.length;
  return areDistinct ? labels : verdicts.map(({ value }) => value);
}

/** Tells the reviewer that agreeing with a doubt confirms it. */
export function doubtsExplained({ verdicts }: Questionnaire): Inline {
  const confirming = verdicts.filter(({ tone }) => tone === 'positive').map(({ label }) => label);
  return [
    "The author's own doubts.",
    confirming.length > 0 && [' ', either(confirming), ' means that the concern is real.'],
  ];
}

/** The verdicts, and the block to copy, with a line for each question that is shown. */
export function howToAnswer(
  layout: Layout,
  questionnaire: Questionnaire,
  answerCode: string,
  count: number,
): BlockContent[] {
  const shown = questionnaire.questions.slice(0, count);
  // After a bare number, a reviewer's own words could be a sentence, as in "2 bookings failed", and would be refused.
  const lines = shown.map(({ number }) => `${number}: `);
  const block = codeBlock([`/rounds answer ${answerCode}`, ...lines].join('\n'));
  if (layout.detail.terse) return [block];
  const takesVerdicts = questionnaire.questions.some(({ options, approval }) => !options && !approval);
  const choice = shown.find(({ options }) => options);
  const tips = dotted(
    choice && ['To pick an option: ', code(`${choice.number} a: your words`)],
    questionnaire.allowAddedItems && ['To add a point: ', code('+ A title: your words')],
  );
  return blocks(
    heading(4, 'How to answer'),
    paragraph(
      'Copy this into a new comment. After each number, write ',
      takesVerdicts ? [either(verdictWords(questionnaire)), ', or your own words'] : 'your answer',
      '. You can leave some for later.',
    ),
    block,
    tips && paragraph(tips),
  );
}
