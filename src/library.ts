import { assess as assessFiles } from './gate/assess.js';
import { chooseByPath } from './gate/choose-by-path.js';
import { checkoutFiles } from './gate/files.js';
import type { SourceFile } from './protocol/document.js';
import { readTogether } from './protocol/read.js';
import type { Report } from './report/schema.js';
import { CHOOSE_WHEN } from './rounds/competing-copies.js';
import { type FailOn, oneOf, parseFailOn, parseThreshold, type Threshold } from './settings/parsers.js';
import { withSecretsMasked } from './support/secrets.js';

export type {
  CopyReport,
  DifferenceReport,
  Entry,
  Gap,
  Overruled,
  Report,
  ReportFinding,
  ReviewReport,
} from './report/schema.js';
export type { FailOn, Threshold };

export interface InputFile {
  path: string;
  /** Bytes are decoded as the Action decodes them. */
  content: string | Uint8Array;
}

export interface AssessOptions {
  /** The paths of the chosen copies, where copies differ, or `all`. */
  chosen?: readonly string[];
  /** With `conflict`, copies by different people all count as long as they have no conflict. */
  chooseWhen?: 'different' | 'conflict';
  failOn?: readonly FailOn[];
  /** Test gaps of this severity and above block. */
  testGapThreshold?: Threshold;
  /** The time against which approvals expire. The present by default. */
  now?: Date;
}

/**
 * Assesses review and feedback files as `review-rounds check` does a folder, without touching disk or network. Files
 * that are someone else's are ignored. A fault in a file is a finding; only a bad option throws.
 */
export function assess(
  files: readonly InputFile[],
  { chosen = [], chooseWhen = 'different', failOn = [], testGapThreshold, now = new Date() }: AssessOptions = {},
): Report {
  const load = ({ path, content }: InputFile): SourceFile => ({
    path,
    content: typeof content === 'string' ? Buffer.from(content) : content,
  });
  const documents = readTogether(files, load, now.getTime());
  const conversation = chooseByPath(documents, chosen, oneOf('chooseWhen', chooseWhen, CHOOSE_WHEN));
  const report = assessFiles(checkoutFiles(documents), conversation, {
    failOn: parseFailOn('failOn', failOn.join()),
    testGapThreshold: parseThreshold('testGapThreshold', testGapThreshold),
  });
  return withSecretsMasked(report);
}
