import type { Report } from './report/schema.js';
import { type FailOn, type Threshold } from './settings/parsers.js';
export type { CopyReport, DifferenceReport, Entry, Gap, Overruled, Report, ReportFinding, ReviewReport, } from './report/schema.js';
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
export declare function assess(files: readonly InputFile[], { chosen, chooseWhen, failOn, testGapThreshold, now }?: AssessOptions): Report;
