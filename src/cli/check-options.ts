import type { Report } from '../gate/report-schema.js';
import type { Snapshot } from '../gate/snapshot.js';
import type { View } from '../report/layout.js';
import type { FileOptions } from './files.js';
import type { PullOptions } from './read-pull.js';

export const FORMATS = ['text', 'markdown', 'html', 'json', 'github'] as const;

export interface CheckOptions extends FileOptions, PullOptions {
  format: (typeof FORMATS)[number];
  failOn?: string[];
  withSiblings?: boolean;
  testGaps?: boolean;
  testGapThreshold?: string;
}

export interface Checked {
  report: Report;
  snapshot: Snapshot;
  views: { terminal: View; markdown: View };
}
