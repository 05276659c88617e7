import type { Answer } from '../protocol/answers.js';
import { UNSET } from '../protocol/answers.js';
import type { AnswerToCarry } from '../rounds/answers-to-carry.js';
import { labelOf } from '../rounds/answers-to-carry.js';
import type { Round } from '../rounds/chain.js';
import type { Copy } from '../rounds/copies.js';
import { letterAmong } from '../rounds/copies.js';
import type { Dissent } from '../rounds/dissent.js';
import { dissentOf } from '../rounds/dissent.js';
import { uniqueBy } from '../support/collections.js';
import { quote } from '../support/text.js';
import { respondentOf } from './copy-report.js';
import { placeIn } from './entries.js';
import type { DissentEntry, EarlierAnswer, Entry } from './schema.js';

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
    const copy = letterAmong(copies, dissent.copy);
    return entry ? { ...entry, copy, respondent: respondentOf(dissent.file) } : [];
  });
  return entries.sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}

function earlierAnswer(round: Round, copy: Copy, answer: Answer): EarlierAnswer {
  const { copies, chosen } = round.competing();
  return {
    round: round.number,
    copy: letterAmong(copies, copy),
    respondent: respondentOf(copy.document),
    chosen: copy === chosen,
    label: answer.kind === 'layer' ? `${answer.label}, on ${quote(answer.title)}` : labelOf(answer),
    note: answer.note || null,
  };
}

/** What an answer says of one item. A pick is told only beside the option that was picked, in one with its note. */
function saidOfItem(itemId: string, round: Round, copy: Copy, answer: Answer): EarlierAnswer[] {
  const said = earlierAnswer(round, copy, answer);
  if (answer.kind !== 'pick') {
    const isBareOption = answer.kind === 'response' && answer.pick && answer.verdict === UNSET && !answer.note;
    return isBareOption ? [] : [said];
  }
  if (answer.verdict !== itemId) return [];
  const response = copy.document?.feedback.responses.find((each) => each.itemId === itemId);
  return [{ ...said, label: 'picked', note: (response?.verdict === UNSET && response.note) || null }];
}

/** For an item that takes up dissent: what each reviewer had said, the chosen copy first. */
export function whatEachSaid(itemId: string, carries: readonly AnswerToCarry[]): EarlierAnswer[] | undefined {
  const said = carries.flatMap(({ round, dissent }) => {
    const { chosen } = round.competing();
    if (!dissent || !chosen) return [];
    const losing = saidOfItem(itemId, round, dissent.copy, dissent.answer);
    return dissent.instead ? [...saidOfItem(itemId, round, chosen, dissent.instead), ...losing] : losing;
  });
  if (said.length === 0) return undefined;
  return uniqueBy(said, (answer) => JSON.stringify(answer)).sort((a, b) => Number(b.chosen) - Number(a.chosen));
}
