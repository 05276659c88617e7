import type { BlockContent, ListItem } from 'mdast';
import { USER_FLOW } from '../protocol/diagrams.js';
import type { Entry, ReviewReport } from '../report/schema.js';
import { groupBy, indexBy } from '../support/collections.js';
import { figure, shorten } from '../support/text.js';
import type { Layout } from './layout.js';
import { isReadable, mermaidOf } from './mermaid.js';
import { heading, paragraph, strong } from './nodes.js';

/** The marks, by diagram. A diagram that can be drawn stands above its list, and the two share their numbers. */
export function markBlocks(
  layout: Layout,
  { marks, diagrams }: ReviewReport,
  row: (mark: Entry) => ListItem,
): BlockContent[] {
  const { minorRows } = layout.detail;
  if (!diagrams || marks.length > minorRows) return layout.section('Marks on diagrams', 'minorRows', marks, row);
  const byId = indexBy(diagrams, ({ id }): string | undefined => id);
  const blocks = [...groupBy(marks, ({ diagram }) => diagram)].flatMap(([id, onIt]): BlockContent[] => {
    const diagram = byId.get(id);
    const name = diagram?.title.trim() || (id === USER_FLOW ? 'The user flow' : id);
    const title = paragraph('On ', strong(shorten(name ?? '', 200)), ':');
    const rows = layout.rows(onIt, minorRows, row);
    if (!diagram || !layout.detail.diagrams || !isReadable(diagram)) return [title, rows];
    const numbers = new Map(onIt.map((mark, n) => [mark.id, n + 1]));
    return [title, { type: 'code', lang: 'mermaid', value: mermaidOf(diagram, numbers) }, { ...rows, ordered: true }];
  });
  return [heading(4, `Marks on diagrams (${figure(marks.length)})`), ...blocks];
}
