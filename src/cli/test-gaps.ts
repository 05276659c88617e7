import { matcher } from '../gate/globs.js';
import { oneOf } from '../gate/settings.js';
import type { TestGapFile } from '../protocol/schemas/test-gaps.js';
import { countsOf } from '../protocol/test-gap-totals.js';
import { plural } from '../support/text.js';
import { STACKS } from '../test-gaps/stacks.js';
import { type FileOptions, globsFrom } from './files.js';
import { tell } from './output.js';
import { scanCheckout } from './scan-checkout.js';
import { deliver, type OutOptions } from './write.js';

export interface TestGapOptions extends OutOptions, Pick<FileOptions, 'exclude'> {
  base: string;
  stack?: string;
}

/** The format has room for one stack, so the others are only named. */
export function testGaps(options: TestGapOptions): void {
  const wanted =
    options.stack === undefined
      ? undefined
      : oneOf(
          '--stack',
          options.stack,
          STACKS.map(({ name }) => name),
        );
  const sections = scanCheckout('.', options.base, matcher(globsFrom(options).exclude));
  const shown = sections.find(({ stack }) => stack === (wanted ?? stack));
  const file: TestGapFile = {
    schemaVersion: '1.0.0',
    stack: shown?.stack ?? wanted ?? 'unknown',
    totals: shown?.totals ?? { sourcesScanned: 0, testsScanned: 0, ...countsOf([]) },
    gaps: shown?.gaps.map(({ line: _, ...gap }) => gap) ?? [],
  };
  deliver(file, options);
  for (const { stack, gaps } of sections) {
    if (stack !== file.stack && gaps.length)
      tell(`Not in this report: ${plural(gaps.length, 'gap')} in ${stack} sources. See them with --stack ${stack}.`);
  }
}
