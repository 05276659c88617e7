import type { ListItem } from 'mdast';
import type { ReportFinding } from '../report/schema.js';
import { shorten } from '../support/text.js';
import type { Layout } from './layout.js';
import { code, item, link, paragraph } from './nodes.js';

export function findingRow(layout: Layout, finding: ReportFinding): ListItem {
  const place = link(
    layout.view.urlOf(finding),
    code(`${shorten(finding.path, 300)}:${finding.line}:${finding.column}`),
  );
  return item(paragraph(place, ' ', shorten(finding.message, 2000), ' ', code(finding.code)));
}
