import type { BlockContent } from 'mdast';
import type { Report } from '../gate/report-schema.js';
import type { Annotation } from './annotations.js';
import type { Layout } from './layout.js';

/** A section after the reviews. It brings its own presentation, so that a run without one loads none of that code. */
export interface Addendum {
  /** For the headline. */
  open: string[];
  blocks: (layout: Layout) => BlockContent[];
  annotations: Annotation[];
}

// Beside the report and not in it, because a report is plain JSON.
const addenda = new WeakMap<Report, Addendum>();

export function attach(report: Report, addendum: Addendum): Report {
  addenda.set(report, addendum);
  return report;
}

export function addendumOf(report: Report): Addendum | undefined {
  return addenda.get(report);
}
