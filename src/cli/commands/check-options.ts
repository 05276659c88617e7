import type { Files } from '../../gate/files.js';
import type { View } from '../../render/layout.js';
import type { Report } from '../../report/schema.js';
import type { FileOptions } from '../disk/files.js';
import type { PullOptions } from '../remote/read-pull.js';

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
  files: Files;
  views: { terminal: View; markdown: View };
}
