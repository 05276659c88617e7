import type { Round } from '../rounds/chain.js';
import { letterOf } from '../rounds/copies.js';
import type { Dissent } from '../rounds/dissent.js';
import { dissentOf } from '../rounds/dissent.js';
import { respondentOf } from './copy-report.js';
import { placeIn } from './entries.js';
import type { DissentEntry, Entry } from './report-schema.js';

const ORDER: Entry['kind'][] = ['negative', 'concern', 'open', 'unset', 'approval', 'settled'];

function entryOf({ answer, file }: Dissent): Entry | undefined {
  const { kind, id, title, verdict, label, standing, note, body, ref, approval, request, at } = answer;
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

/** The report's `dissent`, gaps first. */
export function dissentEntriesOf(round: Round): DissentEntry[] {
  const { copies } = round.competing();
  const entries = dissentOf(round).flatMap((dissent) => {
    const entry = entryOf(dissent);
    const copy = letterOf(copies.indexOf(dissent.copy));
    return entry ? { ...entry, copy, respondent: respondentOf(dissent.file) } : [];
  });
  return entries.sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}
