import { USER_FLOW } from '../protocol/diagrams.js';
import type { Diagram, Review, Section } from '../protocol/schemas/review.js';
import { groupBy, uniqueBy } from '../support/collections.js';
import { valueAt } from '../support/json.js';
import type { Drafted } from './items.js';

/** A pick that was made is not asked for again for the sake of one option: its section goes on as an ordinary one. */
function sectionsFor(drafted: readonly Drafted[]): Section[] {
  const inSections = groupBy(drafted, ({ section }) => section?.id);
  return [...inSections.values()].flatMap((members): Section[] => {
    const reopened = members.find(({ carries }) => carries.some(({ subject }) => subject.type === 'pick'));
    const { section } = reopened ?? members[0];
    if (!section) return [];
    const recommended = members.some(({ item }) => item.id === section.recommended?.itemId)
      ? section.recommended
      : undefined;
    return [
      section.mode === 'choose-one' && !reopened
        ? { ...section, mode: undefined, recommended: undefined }
        : { ...section, recommended },
    ];
  });
}

/** The sections, fields, flow and diagrams that the drafted items need. */
export function partsNeededBy(
  drafted: readonly Drafted[],
  latest: Review,
): Pick<Review, 'fields' | 'sections' | 'flow' | 'diagrams'> {
  const sources = [...new Set([latest, ...drafted.map(({ source }) => source)])];
  const ids = new Set<unknown>(drafted.map(({ item }) => item.id));
  const marked = new Set(drafted.flatMap(({ carries }) => carries.flatMap(({ diagram }) => diagram ?? [])));
  const diagrams = uniqueBy(
    sources.flatMap((source) => source.diagrams ?? []),
    ({ id }) => id,
  )
    .filter(({ id, nodes }) => marked.has(id) || nodes.some(({ step }) => ids.has(step)))
    .map(
      (diagram): Diagram => ({
        ...diagram,
        nodes: diagram.nodes.map((node) => (ids.has(node.step) ? node : { ...node, step: undefined })),
      }),
    );
  const needsFlow =
    marked.has(USER_FLOW) ||
    drafted.some(({ item }) => item.step) ||
    diagrams.some(({ nodes }) => nodes.some((node) => 'part' in node));
  const fields = uniqueBy(
    sources.flatMap(({ fields }): unknown[] => (Array.isArray(fields) ? fields : [])),
    (field) => valueAt(field, ['key']) ?? field,
  );
  const sections = sectionsFor(drafted);
  return {
    fields: fields.length ? fields : latest.fields,
    sections: sections.length ? sections : undefined,
    flow: needsFlow ? sources.find(({ flow }) => flow)?.flow : undefined,
    diagrams: diagrams.length ? diagrams : undefined,
  };
}
