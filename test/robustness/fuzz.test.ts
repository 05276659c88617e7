// Seeded fuzzing of the readers that this project wrote. A hang would end in the test's time-out.
import fc from 'fast-check';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { findCommand } from '../../src/bot/commands/parse.js';
import { foldConversation } from '../../src/bot/conversation/fold.js';
import { keyOf, readMarker, replyMarker, reportMarker } from '../../src/bot/conversation/markers.js';
import { locatorFor } from '../../src/protocol/reading/positions.js';
import { inertLines } from '../../src/render/inert.js';
import { renderTerminalText } from '../../src/render/terminal.js';
import { TERMINAL_VIEW } from '../../src/render/views.js';
import { settingsFrom } from '../../src/settings/settings.js';
import { decode } from '../../src/support/decode.js';
import { bytesOf } from '../fake-github/git.js';
import { fullFeedback, fullReview, fullSeed, page } from '../support/builders.js';
import { reportOn } from '../support/harness.js';
import { ODD_VALUES, pathsIn, withValueAt } from '../support/mutations.js';

const holds = (seed, numRuns, ...property) => fc.assert(fc.property(...property), { seed, numRuns });
const anyText = fc.string({ unit: 'binary' });

const splice = fc.record({
  at: fc.nat(),
  cut: fc.nat(40),
  put: fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom(...'"\\{}[],:\n\r;').map((text) => Buffer.from(text)),
  ),
});
const damaged = (content) =>
  fc
    .array(splice, { minLength: 1, maxLength: 4 })
    .map((splices) =>
      splices.reduce(
        (bytes, { at, cut, put }) =>
          Buffer.concat([bytes.subarray(0, at % bytes.length), put, bytes.subarray((at % bytes.length) + cut)]),
        bytesOf(content),
      ),
    );
const mutated = (value) =>
  fc
    .tuple(fc.constantFrom(...pathsIn(value)), fc.constantFrom(...ODD_VALUES))
    .map(([at, odd]) => withValueAt(value, at, odd));

function endsInAReport(files) {
  const report = reportOn(files);
  for (const { line, column, message } of report.findings)
    expect([line >= 1, column >= 1, message]).toEqual([true, true, expect.stringMatching(/^\P{Cc}+\.$/u)]);
  expect(renderTerminalText(report, TERMINAL_VIEW, false)).toMatch(/^Review rounds: /);
  return report;
}

test('any text decodes to itself from each encoding, and any bytes to text', () => {
  holds(
    10,
    500,
    anyText.map((text) => `{ "a${text}`),
    fc.uint8Array(),
    (text, bytes) => {
      const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
      for (const encoded of [Buffer.from(text), Buffer.from(`\ufeff${text}`), utf16, Buffer.from(utf16).swap16()])
        expect(decode(encoded)).toEqual({ text });
      expect(decode(bytes).text).toBeTypeOf('string');
    },
  );
});

test("every place in any JSON is where jsonc-parser's tree has it", () => {
  holds(
    11,
    300,
    fc.jsonValue({ stringUnit: fc.constantFrom(...'a"\\{}[],: é') }),
    fc.constantFrom('', '\t', '  '),
    fc.constantFrom('\n', '\r\n'),
    (value, indent, end) => {
      const text = ` ${JSON.stringify(value, null, indent)}`.replaceAll('\n', end);
      const [locate, tree] = [locatorFor(text), parseTree(text)];
      for (const keys of pathsIn(JSON.parse(text))) {
        const at = keys.map((key) => (/^\d+$/.test(key) ? Number(key) : key));
        const node = findNodeAtLocation(tree, at);
        const lines = text.slice(0, node.parent.type === 'property' ? node.parent.offset : node.offset).split('\n');
        expect(locate(at)).toEqual({ line: lines.length, column: lines.at(-1).length + 1 });
      }
    },
  );
});

test('a damaged feedback file that still names the protocol is never ignored', () => {
  holds(12, 600, damaged(fullFeedback()), (bytes) => {
    const { findings, reviews } = endsInAReport({ 'feedback.json': bytes });
    if (bytes.includes('"protocol": "letmeshowyousomething/feedback"'))
      expect(findings.length + reviews.length).toBeGreaterThan(0);
  });
});

test('damaged pages end in a report', () => {
  holds(13, 400, damaged(page(fullReview(), fullSeed())), (bytes) => void endsInAReport({ 'feedback.html': bytes }));
});

test('any one wrong value in a review, its answers or a page ends in a report', () => {
  const files = fc.oneof(
    mutated(fullFeedback()).map((answers) => ({
      'a.feedback.json': answers,
      'b.feedback.json': fullFeedback(),
      'review.json': fullReview(),
    })),
    mutated(fullReview()).map((asked) => ({
      'feedback.json': fullFeedback(),
      'review.json': asked,
      'feedback.html': page(asked, fullSeed()),
    })),
    mutated(fullSeed()).map((seed) => ({ 'feedback.html': page(fullReview(), seed) })),
  );
  holds(14, 900, files, (given) => void endsInAReport(given));
});

test('a comment that starts with /rounds is a command, and one that only mentions it in a line is none', () => {
  const words = fc
    .array(fc.oneof(anyText, fc.constantFrom('/rounds', 'choose', 'reopen', ' ', '\n', '`', '>')))
    .map((parts) => parts.join(''));
  holds(15, 2000, words, (body) => {
    if (/^\/rounds(\s|$)/i.test(body)) expect(findCommand(body)).toBeDefined();
    expect(findCommand(body.replace(/^/gm, 'Say '))).toBeUndefined();
  });
});

test('a marker carries any text unharmed, and stays one HTML comment', () => {
  holds(16, 300, anyText, fc.string({ unit: 'grapheme', minLength: 1 }), (path, context) => {
    const state = {
      seen: [
        { review: path, path: `--> ${path}`, blob: 'a'.repeat(40), commit: 'b'.repeat(40), digest: 'c'.repeat(64) },
      ],
    };
    expect(reportMarker(context, state)).toMatch(/^<!-- [^<>\n]* -->$/);
    expect(readMarker(reportMarker(context, state))).toEqual({ kind: 'report', context: keyOf(context), state });
  });
});

test('a damaged receipt never chooses where the whole one took a choice back', () => {
  holds(17, 1000, damaged(replyMarker('c', '1', { kind: 'reopen', reviews: ['r'], by: 'maya' })), (bytes) => {
    const comment = { id: 2, body: bytes.toString(), url: '', ours: true, byBot: true, edited: false, createdAt: 0 };
    const settings = settingsFrom((name) => (name === 'status-context' ? 'c' : ''));
    const { decisions } = foldConversation({ number: 1, comments: [comment] }, settings);
    expect([...decisions.values()].map(({ kind }) => kind)).not.toContain('chosen');
  });
});

test.each([...' \n:a`"\\.<>@1'].map((character) => [character]))(
  'a long run of %j slows no reader to a halt',
  (character) => {
    const run = character.repeat(400_000);
    expect(findCommand(`/rounds choose ${run}x`).verb).toBe('choose');
    expect(readMarker(`<!-- review-rounds report v1 context=c state=${run}`).state).toBe('damaged');
    expect(inertLines(`x${run}x`).length).toBeGreaterThan(0);
    expect(
      reportOn({ 'feedback.json': `{${run}x`, 'feedback.html': `letmeshowyousomething/review\nconst SEED = ${run}x` })
        .findings,
    ).toHaveLength(2);
  },
);
