// What a round takes up from the rounds before it, and what it drops.
import { isGap, UNSET } from '../protocol/answers.js';
import { labelOf } from '../rounds/answers-to-carry.js';
import type { Round } from '../rounds/chain.js';
import { worstFirst } from '../rounds/combine.js';
import { counts } from '../rounds/competing-copies.js';
import type { Carried, History } from '../rounds/history.js';
import type { CopyAnswer } from '../rounds/table.js';
import { uniqueBy, unlessEmpty } from '../support/collections.js';
import { quote } from '../support/text.js';
import { respondentOf } from './copies.js';
import { placeIn } from './entries.js';
import type { CarriedEntry, DroppedEntry, EarlierAnswer } from './schema.js';
import { sectionsInReview } from './sections.js';

/** What an answer says of one item. A pick is shown only on the option that was picked, with that option's note. */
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
function listWhatEachSaid(
  { item, carries, said = [] }: Carried,
  earlier: Round | undefined,
): EarlierAnswer[] | undefined {
  const taken = carries.flatMap(({ round, dissent, said }) =>
    (said ?? [dissent?.instead, dissent]).flatMap((answer) => (answer ? saidOfItem(item.id, round, answer) : [])),
  );
  // Such as a note on an option, or on a question that was settled.
  const others = said
    .flatMap((answer) => (earlier ? saidOfItem(item.id, earlier, answer) : []))
    .filter(({ copy, note }) => !taken.some((each) => each.copy === copy && each.note === note));
  const all = uniqueBy([...taken, ...others], (answer) => JSON.stringify(answer));
  return unlessEmpty(all.sort((a, b) => Number(b.chosen) - Number(a.chosen)));
}

export function reportCarried({ questions, earlier: roundBefore }: Round, { carried }: History): CarriedEntry[] {
  if (!questions || carried.size === 0) return [];
  const sections = sectionsInReview(questions.review);
  return questions.review.items.flatMap(({ id, title, reply }, n) => {
    const found = carried.get(id);
    if (!found) return [];
    const { status: fate, earlier, since, carries } = found;
    const [worst] = carries.map(({ standing }) => standing).sort(worstFirst);
    return {
      id,
      title,
      section: sections.get(id),
      kind: worst && (isGap(worst) || worst === 'open') ? worst : undefined,
      fate,
      earlier: { ...earlier, note: earlier.note || null },
      said: listWhatEachSaid(found, roundBefore),
      reply: reply || null,
      since,
      ...placeIn(questions, ['items', n]),
    };
  });
}

export function reportDropped({ dropped }: History): DroppedEntry[] {
  const entries = dropped.map(({ id, title, round, code, isOptional, label, note, file, at }) => ({
    id,
    title,
    round: round.number,
    code,
    optional: isOptional || undefined,
    label,
    note: note || null,
    ...placeIn(file, at),
  }));
  return uniqueBy(entries, ({ id, title, round, optional, note }) => `${round} ${id} ${title} ${optional && note}`);
}
