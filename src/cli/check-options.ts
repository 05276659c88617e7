import type { Report } from '../gate/report-schema.js';
import type { View } from '../report/layout.js';
import type { FileOptions } from './files.js';

export const FORMATS = ['text', 'markdown', 'json', 'github'] as const;

export interface CheckOptions extends FileOptions {
  format: (typeof FORMATS)[number];
  failOn?: string[];
  withSiblings?: boolean;
  pr?: string;
  statusContext?: string;
  bot?: string;
  testGaps?: boolean;
  testGapThreshold?: string;
}

export interface Checked {
  report: Report;
  views: { terminal: View; markdown: View };
}
