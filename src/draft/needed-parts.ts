import { USER_FLOW } from '../protocol/diagrams.js';
import { LONGEST } from '../protocol/limits.js';
import type { Diagram, Item, Review, Section } from '../protocol/schemas/review.js';
import { groupBy, indexBy, uniqueBy, unlessEmpty } from '../support/collections.js';
import { isRecord, listAt, valueAt } from '../support/json.js';
import { shorten } from '../support/text.js';
import type { Drafted } from './items.js';

export const MOST_FIELDS = 8;

/** A pick that was made is not asked for again for the sake of one option: its section goes on as an ordinary one. */
function draftSection(members: readonly [Drafted, ...Drafted[]]): Section | undefined {
  const reopened = members.find(
    ({ carries, asksPick }) => asksPick || carries.some(({ subject }) => subject.type === 'pick'),
  );
  const { section } = reopened ?? members[0];
  if (!section) return undefined;
  // The protocol no longer takes a section's Mermaid source.
  const kept = { ...section, diagram: undefined };
  if (section.mode !== 'choose-one') return { ...kept, recommended: undefined };
  if (!reopened || members.length < 2) return { ...kept, mode: undefined, recommended: undefined };
  const { itemId = '', why } = section.recommended ?? {};
  const isAnOption = members.some(({ item }) => item.id === itemId);
  return { ...kept, recommended: why && isAnOption ? { itemId, why: shorten(why, LONGEST.why) } : undefined };
}

export function sectionsFor(drafted: readonly Drafted[]): Section[] | undefined {
  const inSections = groupBy(drafted, ({ section }) => section?.id);
  return unlessEmpty([...inSections.values()].flatMap((members) => draftSection(members) ?? []));
}

function keyOf(field: unknown): unknown {
  return valueAt(field, ['key']);
}

/** The latest round's fields, and those of older rounds that an item fills. Where they are too many, the unused ones go. */
export function fieldsFor(drafted: readonly Drafted[], latest: Review): unknown[] | undefined {
  const used = new Set<unknown>(drafted.flatMap(({ item }) => (isRecord(item.fields) ? Object.keys(item.fields) : [])));
  const isUsed = (field: unknown): boolean => used.has(keyOf(field));
  const sources = [...new Set(drafted.map(({ source }) => source))];
  const older = sources.flatMap((source) => listAt(source, ['fields'])).filter(isUsed);
  const fields = uniqueBy([...listAt(latest, ['fields']), ...older], keyOf);
  if (fields.length === 0) return undefined;
  return fields.length > MOST_FIELDS ? fields.filter(isUsed) : fields;
}

function idsAt(flow: Review['flow'], list: 'screens' | 'parts'): Set<unknown> {
  return new Set(listAt(flow, [list]).map((entry) => valueAt(entry, ['id'])));
}

/** The latest round's flow, whole. Failing that, the one that an older round's item comes with. */
export function flowFor(drafted: readonly Drafted[], latest: Review): Review['flow'] {
  const isInFlow = ({ item, carries, source }: Drafted): boolean =>
    source.flow !== undefined && (item.step !== undefined || carries.some(({ diagram }) => diagram === USER_FLOW));
  return latest.flow ?? drafted.find(isInFlow)?.source.flow;
}

/** An older round's step may name screens or a part that `flow` no longer has. */
export function stepFits(step: Item['step'], flow: Review['flow']): boolean {
  const [screens, parts] = [idsAt(flow, 'screens'), idsAt(flow, 'parts')];
  const ends = [valueAt(step, ['from']), ...listAt(step, ['outcomes']).map((outcome) => valueAt(outcome, ['to']))];
  const part = valueAt(step, ['part']);
  return ends.every((end) => screens.has(end)) && (parts.has(part) || (parts.size === 0 && part === undefined));
}

/** The diagrams of older rounds that the items are on, with those that their subflows lead to. */
function olderDiagrams(drafted: readonly Drafted[], latest: Review): Diagram[] {
  const sources = [...new Set(drafted.map(({ source }) => source))];
  const byId = indexBy(
    sources.flatMap(({ diagrams = [] }) => diagrams),
    ({ id }): unknown => id,
  );
  for (const { id } of latest.diagrams ?? []) byId.delete(id);
  const ids = new Set<unknown>(drafted.map(({ item }) => item.id));
  const marked = new Set(drafted.flatMap(({ carries }) => carries.map(({ diagram }) => diagram)));
  const needed = new Set(
    [...byId.values()].filter(({ id, nodes }) => marked.has(id) || nodes.some(({ step }) => ids.has(step))),
  );
  for (const { nodes } of needed)
    for (const linked of nodes.flatMap((node) => byId.get(valueAt(node, ['subflow'])) ?? [])) needed.add(linked);
  return [...needed];
}

/** All of the latest round's diagrams, and the older ones that are needed. Those lose their links to parts that are gone. */
export function diagramsFor(drafted: readonly Drafted[], latest: Review, flow: Review['flow']): Diagram[] | undefined {
  const [kept, older] = [latest.diagrams ?? [], olderDiagrams(drafted, latest)];
  const parts = idsAt(flow, 'parts');
  const subflows = new Set([...parts, ...[...kept, ...older].map(({ id }) => id)]);
  const relinked = older.map((diagram) => ({
    ...diagram,
    nodes: diagram.nodes.map((node) => ({
      ...node,
      ...(!parts.has(valueAt(node, ['part'])) && { part: undefined }),
      ...(!subflows.has(valueAt(node, ['subflow'])) && { subflow: undefined }),
    })),
  }));
  return unlessEmpty([...kept, ...relinked]);
}
