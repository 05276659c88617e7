import { type Standing, standingOf } from '../../protocol/answers.js';
import type { FormItem, FormReview, FormSection } from '../contents.js';

export interface Verdict {
  value: string;
  label: string;
  /** What giving it means on this question. */
  standing: Standing;
  hint?: string;
}

const ON_AN_APPROVAL: Verdict[] = [
  { value: 'approve', label: 'Approve', standing: 'approval' },
  { value: 'decline', label: 'Decline', standing: 'approval' },
];

export function verdictsOn({ verdictSet }: FormReview, item: FormItem, section?: FormSection): Verdict[] {
  if (item.approval) return ON_AN_APPROVAL;
  return verdictSet.options.map((option) => ({
    ...option,
    standing: standingOf(option.tone, section?.kind === 'challenge'),
  }));
}

/** The author is left with something to do, so a note helps. */
export function leavesOpen({ value, standing }: Verdict): boolean {
  return standing === 'approval' ? value === 'decline' : standing !== 'settled';
}

/** The class that gives it its colour. */
export function colourOf(verdict: Verdict): 'good' | 'open' | 'gap' {
  if (verdict.standing === 'open') return 'open';
  return leavesOpen(verdict) ? 'gap' : 'good';
}
