import { expect, test } from 'vitest';
import { edited } from '../support/builders.js';
import { codesOf, folderWith, reportOn, runBot, startGitHub } from '../support/harness.js';
import { cli } from '../support/process.js';

const gap = (symbol, severity) => ({
  sourcePath: 'src/cart.ts',
  symbol,
  kind: 'named_export',
  severity,
  expectedTestPaths: ['test/cart.test.ts'],
  hint: 'Add a case.',
});
const REPORT = {
  schemaVersion: '1.0.0',
  stack: 'node',
  totals: {
    sourcesScanned: 1,
    testsScanned: 1,
    gapCount: 2,
    gapBySeverity: { blocking: 0, important: 1, suggestion: 1 },
  },
  gaps: [gap('count', 'suggestion'), gap('tax', 'important')],
};

test('a report is recognised by its shape, and listed most severe first', () => {
  expect(reportOn({ 'anything.json': REPORT })).toMatchObject({
    gate: 'pass',
    findings: [],
    testGaps: [{ path: 'anything.json', gaps: [{ symbol: 'tax' }, { symbol: 'count' }] }],
  });
  expect(reportOn({ 'test-gap.json': { gaps: [1], totals: {} } })).toEqual({
    version: 1,
    gate: 'pass',
    findings: [],
    reviews: [],
  });
});

test.each([
  [
    'test-gap-totals-true',
    /gapCount is 0.*Set it to 2/,
    edited(REPORT, ({ totals }) => Object.assign(totals, { gapCount: 0 })),
  ],
  [
    'test-gap-totals-true',
    /gapBySeverity.important is 0/,
    edited(REPORT, ({ totals }) => Object.assign(totals.gapBySeverity, { important: 0 })),
  ],
  [
    'matches-the-schema',
    /one of "blocking"/,
    edited(REPORT, ({ gaps }) => Object.assign(gaps[0], { severity: 'minor' })),
  ],
  ['matches-the-schema', /lacks the key "totals"/, { ...REPORT, totals: undefined }],
  ['file-is-readable', /cut short/, JSON.stringify(REPORT).slice(0, -10)],
])('%s: %s', (code, message, content) => {
  expect(reportOn({ 'test-gap.json': content })).toMatchObject({
    gate: 'blocked',
    findings: [{ code, message: expect.stringMatching(message) }],
  });
});

test('the threshold blocks at its severity and above', async () => {
  const cwd = folderWith({ 'test-gaps.json': REPORT });
  const results = await Promise.all(
    ['blocking', 'important', 'suggestion', 'some'].map((level) =>
      cli(['check', '--test-gap-threshold', level], { cwd }),
    ),
  );
  expect(results.map(({ code }) => code)).toEqual([0, 1, 1, 2]);
  expect(results[0].stdout).toMatch(
    /can merge, with 2 test gaps[\s\S]*tax · important · src\/cart.ts · test in test\/cart.test.ts\n +│ Add a case\./,
  );
});

test('only a report that the pull request commits counts, and its text stays text', async () => {
  const github = await startGitHub();
  github.pushTo('main', { 'old.test-gap.json': edited(REPORT, ({ totals }) => totals.gapCount++) });
  const pull = github.openPull({
    'test-gap.json': edited(REPORT, ({ gaps }) =>
      Object.assign(gaps[1], { sourcePath: '../../x', symbol: '`<b>', hint: 'Ask @sam [here](x)' }),
    ),
  });
  expect(codesOf((await runBot(github, pull.event())).report)).toEqual([]);
  expect(pull.report).toContain(
    '**`` `<b> ``** · important · `../../x` · test in `test/cart.test.ts`\n  > Ask `@sam` \\[here]\\(x)',
  );
});

test('the comment folds suggestions, unless they alone block', async () => {
  const totals = { ...REPORT.totals, gapCount: 1, gapBySeverity: { blocking: 0, important: 0, suggestion: 1 } };
  const github = await startGitHub();
  const pull = github.openPull({ 'test-gap.json': { ...REPORT, totals, gaps: [gap('tax', 'suggestion')] } });
  await runBot(github, pull.event());
  expect(pull.report).toMatch(/<summary>Suggestions \(1\)<\/summary>.*`tax`.*<\/details>/s);
  await runBot(github, pull.event(), { 'test-gap-threshold': 'suggestion' });
  expect([pull.report.includes('`tax`'), pull.report.includes('<details>')]).toEqual([true, false]);
});
