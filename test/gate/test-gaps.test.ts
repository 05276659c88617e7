import { expect, test } from 'vitest';
import { assess } from '../../src/gate/assess.js';
import { EMPTY_CONVERSATION } from '../../src/gate/conversation.js';
import { checkoutFiles } from '../../src/gate/files.js';
import { countGaps } from '../../src/protocol/test-gaps.js';
import { renderTerminalText } from '../../src/render/terminal.js';
import { FOLDER_VIEW } from '../../src/render/views.js';

const gaps = [
  {
    sourcePath: 'cart.ts',
    symbol: 'tax',
    kind: 'named_export',
    severity: 'important',
    expectedTestPaths: ['cart.test.ts'],
    hint: 'Add a case.',
  },
];
const SCAN = [{ stack: 'node', totals: { sourcesScanned: 1, testsScanned: 0, ...countGaps(gaps) }, gaps }];
const assessed = (scannedTestGaps, testGapThreshold) =>
  assess({ ...checkoutFiles([]), scannedTestGaps }, EMPTY_CONVERSATION, { failOn: [], testGapThreshold });

test('the report has test gaps once a scan has run, even one that found no source', () => {
  expect(assessed(undefined)).not.toHaveProperty('testGaps');
  expect([assessed([]).testGaps, assessed(SCAN).testGaps]).toEqual([[], SCAN]);
});

test('scanned test gaps block at or above the threshold', () => {
  const thresholds = [undefined, 'blocking', 'important', 'suggestion'];
  expect(thresholds.map((threshold) => assessed(SCAN, threshold).gate)).toEqual(['pass', 'pass', 'blocked', 'blocked']);
});

test('a report that went through JSON still shows its test gaps', () => {
  const report = JSON.parse(JSON.stringify(assessed(SCAN, 'important')));
  expect(renderTerminalText(report, FOLDER_VIEW, false)).toMatch(
    /test gaps are closed[\s\S]*Test gaps \(1\)[\s\S]*tax/,
  );
});
