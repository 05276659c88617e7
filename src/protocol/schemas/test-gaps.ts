import { type Static, Type } from '@sinclair/typebox';
import { closed, count, filled, list, oneOf, optional, text } from './parts.js';

const stack = oneOf('ios', 'android', 'python', 'node', 'unknown');
const severity = oneOf('blocking', 'important', 'suggestion');

const gap = closed({
  sourcePath: filled(),
  symbol: filled(),
  kind: text(),
  severity,
  expectedTestPaths: list(text(), { minItems: 1 }),
  hint: text(),
});

const totals = closed({
  sourcesScanned: count,
  testsScanned: count,
  gapCount: count,
  gapBySeverity: closed({ blocking: count, important: count, suggestion: count }),
});

/** A test-gap report as a file. */
export const schema = closed({ schemaVersion: Type.Literal('1.0.0'), stack, totals, gaps: list(gap) });

/** The same inside our JSON report. */
export const section = Type.Object({
  path: optional(Type.String({ description: 'The report that was read. Missing for a scan.' })),
  stack,
  totals: Type.Object(totals.properties),
  gaps: list(Type.Object({ ...gap.properties, line: optional(Type.Integer({ minimum: 1 })) }), {
    description: 'Most severe first.',
  }),
});

export type TestGapFile = Static<typeof schema>;
export type TestGapSection = Static<typeof section>;
export type TestGap = TestGapSection['gaps'][number];
export type Severity = Static<typeof severity>;
export type StackName = Exclude<Static<typeof stack>, 'unknown'>;
