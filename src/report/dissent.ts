import { worstFirst } from '../rounds/combine.js';
import type { Dissent } from '../rounds/comparison.js';
import { respondentOf } from './copies.js';
import { placeIn } from './entries.js';
import type { DissentEntry, Entry } from './schema.js';

function toEntry(answer: Dissent): Entry | undefined {
  const { kind, id, title, verdict, label, standing, note, body, ref, approval, request, file, at } = answer;
  const common = { id, title, label, note: note || null, ...placeIn(file, at) };
  switch (kind) {
    case 'picture':
      return undefined;
    case 'pick':
      return { ...common, source: 'choice', kind: 'open', verdict };
    case 'request':
      return {
        ...common,
        source: 'response',
        kind: 'open',
        requests: request && [{ kind: request, note: common.note }],
      };
    case 'comment':
    case 'proposal':
      return { ...common, source: kind, kind: 'open' };
    default: {
      const entry = { ...common, source: kind, verdict, body: body || undefined, ref, approval };
      return standing === 'nothing' ? { ...entry, kind: 'open', label: 'note' } : { ...entry, kind: standing };
    }
  }
}

/** Gaps first. Dissent that is unset is only a note or an added item, so it follows what is open. */
export function reportDissent(dissent: readonly Dissent[]): DissentEntry[] {
  const entries = dissent.flatMap((answer) => {
    const entry = toEntry(answer);
    return entry ? { ...entry, copy: answer.copy.letter, respondent: respondentOf(answer.file) } : [];
  });
  const weight = ({ kind }: Entry): Entry['kind'] => (kind === 'unset' ? 'open' : kind);
  return entries.sort((a, b) => worstFirst(weight(a), weight(b)) || worstFirst(b.kind, a.kind));
}
