import type { LayerVerdict } from './schemas/feedback.js';
import type { DataEntry, Review, SystemEntry } from './schemas/review.js';

/** A layer entry of a review, as a verdict on it echoes it. */
type LayerEntry = Omit<LayerVerdict, 'verdict' | 'note'>;

function systemText({ kind, name, status, ref }: SystemEntry): string {
  return `${kind} ${name} · ${status}${ref ? ` · ${ref}` : ''}`;
}

function dataText({ entity, change, fields = [] }: DataEntry): string {
  const side = (value: unknown): string =>
    typeof value === 'string' ? value : value == null ? '—' : JSON.stringify(value);
  const changes = fields.map(({ name, before, after }) => `${name} ${side(before)} → ${side(after)}`);
  return `${entity} ${change}${changes.length ? `: ${changes.join(', ')}` : ''}`;
}

export function listLayerEntries({ items }: Review): LayerEntry[] {
  return items.flatMap(({ id: stepId, title: stepTitle, step }) =>
    (step?.outcomes ?? []).flatMap(({ label, system = [], data = [] }) => {
      const echo = (entryId: string, layer: LayerEntry['layer'], entry: string): LayerEntry => ({
        id: `${stepId}/${entryId}`,
        stepId,
        entryId,
        stepTitle,
        layer,
        outcome: label ?? null,
        entry,
      });
      return [
        ...system.map((entry) => echo(entry.id, 'system', systemText(entry))),
        ...data.map((entry) => echo(entry.id, 'data', dataText(entry))),
      ];
    }),
  );
}
