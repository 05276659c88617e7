// The icon and the words for each kind of answer.
import { UNSET } from '../protocol/answers.js';
import type { CarriedEntry, Entry } from '../report/schema.js';
import { dotted, type Inline, icon } from './nodes.js';

export const ICONS: Record<Entry['kind'], Inline> = {
  negative: icon('❌', '✗', 'red'),
  concern: icon('❗', '!', 'red'),
  unset: icon('⬜', '○', 'yellow'),
  open: icon('⚠️', '~', 'yellow'),
  approval: icon('📝', '•'),
  settled: icon('✅', '✓', 'green'),
};
export const SPEECH = icon('💬', '»', 'yellow');

export const FATES: Record<CarriedEntry['fate'], string> = {
  raised: 'raised by the reviewer',
  'still-open': 'still open',
  changed: 'changed',
  'asked-again': 'asked again',
};

export function openSince(round: number | undefined): Inline {
  return round !== undefined && `open since round ${round}`;
}

/** Agreeing with a doubt confirms a problem, which the verdict's label alone would hide. */
export function explainVerdict(label: string, kind: string | undefined, isDoubt: boolean): string {
  if (kind === 'concern') return `${label} (a real problem)`;
  return isDoubt && kind === 'settled' ? `${label} (no problem)` : label;
}

export function verdictText({ source, verdict, label, kind }: Entry, isDoubt = false): Inline {
  if (source === 'added') return dotted(verdict !== UNSET && label, FATES.raised);
  return explainVerdict(label, kind, isDoubt);
}

export function answerIcon({ source, kind, requests }: Entry): Inline {
  const isRemark =
    source === 'comment' ||
    source === 'proposal' ||
    (kind === 'settled' && requests) ||
    (source === 'added' && kind === 'unset');
  return isRemark ? SPEECH : ICONS[kind];
}
