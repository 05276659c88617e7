import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerByLines } from '../../../src/draft/answers/answer-by-lines.js';
import { looksLikeAnswers } from '../../../src/draft/answers/looks-like-answers.js';
import { readAnswers } from '../../../src/draft/answers/read.js';
import { readDocument } from '../../../src/protocol/read.js';
import { renderBlocks } from '../../../src/render/markdown.js';
import { readBackBlocks } from '../../../src/render/read-back.js';
import { comparedAnswersOf, digestOf } from '../../../src/rounds/digest.js';
import { fileText } from '../../../src/support/json.js';
import { page, review, VERDICT_SET } from '../../support/builders.js';
import { hostileText } from '../../support/generators.js';
import { NOW, reportOn } from '../../support/harness.js';
import { hasShared } from '../../support/shared.js';
import { ASKED, anyText, publishedFeedbackCheck } from '../../support/written-answers.js';

const at = '2026-12-03T09:30:00Z';
const RUNS = { seed: 14, numRuns: 300 };
const NUMBERS = { voucher: 1, limit: 2, invoice: 3, pay: 4, fraud: 6, purge: 7 };
const LABELS = {
  ...Object.fromEntries(VERDICT_SET.options.map(({ value, label }) => [value, label])),
  approve: 'Approved',
  decline: 'Declined',
};
const answer = (text, earlier = undefined) => answerByLines(ASKED, text, { name: 'sam', at, earlier });
const digest = (feedback) => digestOf(comparedAnswersOf(feedback));

const maybe = (...values) => fc.constantFrom(undefined, ...values);
const note = fc.oneof(
  fc.constant(undefined),
  maybe('Too low: 50.', 'One.\nAnd two.'),
  hostileText.map((text) => `See ${text.replace(/[\r\n]/g, ' ')}`),
);
const byItem = (valueFor) => fc.record(Object.fromEntries(Object.keys(NUMBERS).map((id) => [id, valueFor(id)])));
const seeds = fc.record({
  verdicts: byItem((id) =>
    id === 'purge' ? maybe('approve', 'decline') : maybe('agree', 'agree', 'partly', 'disagree', 'unsure'),
  ),
  notes: byItem(() => note),
  requests: byItem(() => fc.option(fc.record({ example: fc.boolean(), explain: fc.boolean(), note }), { freq: 2 })),
  pick: fc.tuple(maybe('card', 'credit'), note),
  added: fc.uniqueArray(fc.record({ title: fc.constantFrom('Tax', 'Gift cards'), body: note }), {
    minLength: 1,
    selector: ({ title }) => title,
  }),
});

/** Writes a page's answers as lines. `any` picks among the spellings that are allowed. */
function linesOf({ verdicts, notes, requests, pick: [picked, why], added }, any) {
  const cased = (word) => any(word, word.toUpperCase(), word.toLowerCase());
  const line = (start, words, text) =>
    `${any('', '- ', '* ', ' ')}${start}${words ? ` ${cased(words)}` : ''}${text ? `${any(':', ': ')}${text}` : ''}`;
  const nameOf = (id) => any(cased(id), `${NUMBERS[id]}${any('', '.', ')')}`);
  const together = (ids) => {
    const [first, last] = [NUMBERS[ids[0]], NUMBERS[ids.at(-1)]];
    const list = ids.map(nameOf).join(any(',', ', '));
    return last - first === ids.length - 1 ? any(list, `${first}${any('-', '–', ' - ')}${last}`) : list;
  };
  const lines = [];
  let left = Object.keys(NUMBERS);
  while (left.length) {
    const [id] = left;
    const ids = any(
      [id],
      left.filter((other) => verdicts[other] === verdicts[id] && notes[other] === notes[id]),
    );
    const words = verdicts[id] ? any(verdicts[id], LABELS[verdicts[id]]) : any('', 'unset');
    lines.push(words || notes[id] ? line(together(ids), words, notes[id]) : any('', nameOf(id)));
    left = left.filter((other) => !ids.includes(other));
  }
  for (const [id, asked] of Object.entries(requests))
    for (const kind of ['example', 'explain'].filter((each) => asked?.[each]))
      lines.push(line(nameOf(id), kind, asked.note));
  if (picked) lines.push(line(any('5', '5.', 'payout', 'payout:'), any(picked, picked === 'card' ? 'a' : 'b'), why));
  const additions = added.map(({ title, body }) => line(`+ ${title}`, '', body));
  return [...any(lines, lines.toReversed()), ...additions].join(any('\n', '\n\n')).replaceAll('\n', any('\n', '\r\n'));
}

const written = fc.tuple(seeds, fc.infiniteStream(fc.noBias(fc.nat(5)))).map(([seed, dice]) => {
  const [picked, why] = seed.pick;
  const notes = picked ? { ...seed.notes, [picked]: why } : seed.notes;
  return {
    text: linesOf(seed, (...ways) => ways[dice.next().value % ways.length]),
    html: page(ASKED, { ...seed, notes, choices: { payout: picked }, exportedAt: at }),
  };
});

test('answers as lines, in any spelling, have the digest of the same answers from a page', () => {
  fc.assert(
    fc.property(written, ({ text, html }) => {
      const fromPage = readDocument({ path: 'a.feedback.html', content: Buffer.from(html) }, Date.parse(at));
      const { feedback, faults } = answer(text);
      expect(faults).toBeUndefined();
      expect(digest(feedback)).toBe(digest(fromPage.feedback));
      expect(digest(answer(text, feedback).feedback)).toBe(digest(feedback));
    }),
    RUNS,
  );
});

const noise = fc.array(anyText, { maxLength: 3 }).map((parts) => parts.join(''));

test('any text gives either a file or faults, and never throws', () => {
  fc.assert(
    fc.property(noise, (text) => {
      const { feedback, faults } = answer(text);
      expect(Boolean(feedback)).not.toBe(Boolean(faults?.length));
      expect(() => looksLikeAnswers(ASKED, text)).not.toThrow();
    }),
    { ...RUNS, numRuns: 1500 },
  );
});

test('every word of an accepted comment is in the file or in the receipt', () => {
  // Words that no rule knows, so that each can only have come from where it was put.
  const scattered = fc
    .array(fc.tuple(anyText, fc.constantFrom(' ', '\n', '\n\n')), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.map(([text, gap], n) => `${text}${gap}word${'wxyz'[n]}`).join('\n'));
  const comments = fc.sample(
    fc.tuple(scattered, fc.constantFrom('1 agree', '2 no', '3:', '> About pay', '5 b,'), scattered),
    {
      ...RUNS,
      numRuns: 1000,
    },
  );
  const accepted = comments
    .map(([before, line, after]) => `${before.toUpperCase()}\n${line}\n${after}`)
    .map((text) => ({ text, ...answer(text) }))
    .filter(({ feedback, remarks }) => feedback && !remarks.hasMailText);
  expect(accepted.length).toBeGreaterThan(150);
  for (const { text, feedback, remarks } of accepted) {
    const receipt = renderBlocks(readBackBlocks({ review: ASKED, feedback, by: 'sam', remarks }));
    for (const word of text.match(/word[w-z]|zebra|quince/gi))
      expect(fileText(feedback) + receipt, text).toContain(word);
  }
});

/** The files that the bot would commit for tidy lines and for noise, as first answers and as amendments. */
function writtenFiles() {
  const texts = [
    ...fc.sample(written, { ...RUNS, numRuns: 100 }).map(({ text }) => text),
    ...fc.sample(noise, { ...RUNS, numRuns: 1000 }),
  ];
  const earlier = answer(texts[0]).feedback;
  const files = texts.flatMap((text, n) => answer(text, n % 2 ? earlier : undefined).feedback ?? []).map(fileText);
  expect(files.length).toBeGreaterThan(150);
  return files;
}

test('every file passes check beside its review', () => {
  for (const file of writtenFiles())
    expect(reportOn({ 'review.json': ASKED, 'a.feedback.json': file })).toMatchObject({
      gate: 'pass',
      reviews: [{ copies: [{}] }],
    });
});

test.skipIf(!hasShared)('every file passes the published schema', () => {
  const faultsIn = publishedFeedbackCheck();
  for (const file of writtenFiles()) expect(faultsIn(JSON.parse(file))).toEqual([]);
});

/** Counts what is matched, and what is copied out of lists. It cannot see inside one match. */
function workOf(read) {
  const [{ exec }, { slice }] = [RegExp.prototype, Array.prototype];
  let work = 0;
  RegExp.prototype.exec = function (text) {
    work++;
    return exec.call(this, text);
  };
  Array.prototype.slice = function (...range) {
    const part = slice.apply(this, range);
    work += part.length;
    return part;
  };
  try {
    read();
  } finally {
    [RegExp.prototype.exec, Array.prototype.slice] = [exec, slice];
  }
  return work;
}

test.each([
  ['answers', (n) => Array.from({ length: n }, (_, k) => `${k + 1} agree: Yes.`).join('\n')],
  ['whole ranges', (n) => `1-${n} agree\n`.repeat(n)],
  ['ranges without words', (n) => `1-${n}\n`.repeat(n)],
  ['ranges in added items', (n) => `+ #1-${n} things\n`.repeat(n)],
  ['one list of ranges', (n) => `${`1-${n}, `.repeat(n)}1 agree`],
  ['a note of many lines on a range', (n) => `1-${n} agree\n${'x\n'.repeat(n)}`],
  ['colons', (n) => `1-${n} agree${':'.repeat(n)}`],
  ['quotations', (n) => Array.from({ length: n }, (_, k) => `> About item-${k}\nYes`).join('\n')],
  ['mail headers', (n) => `${'From: a\nTo: b\n'.repeat(n)}1 agree`],
  ['numbers inside a line', (n) => `1 disagree: ${`x. 1-${n} `.repeat(n)}`],
  ['open fences and comments', (n) => '```a\n<!--\n'.repeat(n)],
])('%s: twice the text and twice the questions take at most about twice the work', (_, textOf) => {
  const [small, large] = [300, 600].map((size) => {
    const asked = review(
      'long',
      Array.from({ length: size }, (_, n) => `item-${n}`),
    );
    const text = textOf(size);
    return workOf(() => readAnswers(asked, text, NOW.getTime()));
  });
  expect(small).toBeGreaterThan(300);
  expect(large / small).toBeLessThan(2.2);
});
