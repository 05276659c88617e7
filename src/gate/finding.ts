import type { Origin } from '../protocol/document.js';
import { FILE_START, type Finding, type FindingCode, type Severity } from '../protocol/finding.js';

export const RUN_SYNC = 'Run "review-rounds sync", then commit and push.';

/** A finding on a file as a whole. */
export function findingOn({ path, commit }: Origin, code: FindingCode, severity: Severity, message: string): Finding {
  return { code, severity, path, ...FILE_START, message, commit };
}
