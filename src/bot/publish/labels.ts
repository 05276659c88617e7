import type { Label } from '../../forge/forge.js';
import type { Turn } from '../../gate/turn.js';
import { mostUrgent, turnOfReport } from '../../gate/turn.js';
import type { Report } from '../../report/schema.js';
import type { PlanContext } from '../bot.js';

const LABELS: Partial<Record<Turn, string>> = {
  author: 'rounds: needs work',
  maintainer: 'rounds: needs a choice',
  reviewer: 'rounds: needs answers',
};

export interface LabelPlan {
  add?: string;
  remove: Label[];
}

/** `turns` has one for each set-up that keeps the label. GitHub ignores the letter case of a label's name. */
export function planLabels(turns: readonly Turn[], present: readonly Label[]): LabelPlan {
  const wanted = LABELS[mostUrgent(turns)];
  const ours = present.filter(({ name }) => Object.values(LABELS).includes(name.toLowerCase()));
  const remove = ours.filter(({ name }) => name.toLowerCase() !== wanted);
  return { add: remove.length === ours.length ? wanted : undefined, remove };
}

/** Undefined where this set-up keeps no label. */
export function turnToLabel({ settings }: PlanContext, report: Report): Turn | undefined {
  return settings('notify').includes('label') ? turnOfReport(report) : undefined;
}
