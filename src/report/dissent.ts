import { UNSET } from '../protocol/answers.js';
import { type AnswerToCarry, labelOf } from '../rounds/answers-to-carry.js';
import type { Round } from '../rounds/chain.js';
import { worstFirst } from '../rounds/combine.js';
import type { Dissent } from '../rounds/comparison.js';
import { counts } from '../rounds/competing-copies.js';
import type { CopyAnswer } from '../rounds/table.js';
import { uniqueBy } from '../support/collections.js';
import { quote } from '../support/text.js';
import { respondentOf } from './copies.js';
import { placeIn } from './entries.js';
import type { DissentEntry, EarlierAnswer, Entry } from './schema.js';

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

/** What an answer says of one item. A pick is told only beside the option that was picked, in one with its note. */
function saidOfItem(itemId: string, round: Round, answer: CopyAnswer): EarlierAnswer[] {
  const { kind, title, verdict, label, note, pick, copy, file } = answer;
  const said = {
    round: round.number,
    copy: copy.letter,
    respondent: respondentOf(file),
    chosen: counts(copy, round.competing()),
    label: kind === 'layer' ? `${label}, on ${quote(title)}` : labelOf(answer),
    note: note || null,
  };
  if (kind !== 'pick') return kind === 'response' && pick && verdict === UNSET && !note ? [] : [said];
  if (verdict !== itemId) return [];
  const response = file.feedback.responses.find((each) => each.itemId === itemId);
  return [{ ...said, label: 'picked', note: (response?.verdict === UNSET && response.note) || null }];
}

/** For an item that takes up dissent, or the answers of all copies: what each reviewer had said, the chosen copy first. */
export function whatEachSaid(itemId: string, carries: readonly AnswerToCarry[]): EarlierAnswer[] | undefined {
  const said = carries.flatMap(({ round, dissent, said }) =>
    (said ?? [dissent?.instead, dissent]).flatMap((answer) => (answer ? saidOfItem(itemId, round, answer) : [])),
  );
  if (said.length === 0) return undefined;
  return uniqueBy(said, (answer) => JSON.stringify(answer)).sort((a, b) => Number(b.chosen) - Number(a.chosen));
}
