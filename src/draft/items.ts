import { LONGEST } from '../protocol/limits.js';
import type { Item, Review, Section } from '../protocol/schemas/review.js';
import type { AnswerToCarry } from '../rounds/answers-to-carry.js';
import { isIdReused } from '../rounds/carrying.js';
import { answersInAllCopies, type Round, roundsBefore } from '../rounds/chain.js';
import { copiedWords, ownBody } from '../rounds/item-text.js';
import { groupBy, indexById, memoiseWeakly } from '../support/collections.js';
import { normalise, shorten } from '../support/text.js';
import { speakerOf } from './copies-paragraph.js';
import { reviewEchoedBy } from './echoed-review.js';

const OTHER_UTC_ENDINGS = /(z|[+-]00(:?00)?)$/;

/** An item of the draft, with where it comes from and what it carries. */
export interface Drafted {
  item: Item;
  source: Review;
  section?: Section;
  carries: AnswerToCarry[];
  /** It is an option of a section that has changed in its document, so the pick is asked for again. */
  asksPick?: boolean;
}

/** Every id in use in the chain. A new item that took one would seem to carry what it does not. */
export function listUsedIds(round: Round): Set<string> {
  const rounds = [round, ...roundsBefore(round)];
  const items = rounds.flatMap(({ questions }) => questions?.review.items ?? []);
  const answers = rounds.flatMap(answersInAllCopies).filter(({ kind }) => kind === 'response' || kind === 'added');
  return new Set([...items, ...answers].map(({ id }) => id));
}

export function freeId(base: string, taken: ReadonlySet<string>): string {
  for (let n = 1; ; n++) {
    const ending = n === 1 ? '' : `-${n}`;
    const id = base.slice(0, 64 - ending.length) + ending;
    if (!taken.has(id)) return id;
  }
}

/** The same question again. What was said in reply to an older round stays with that round. */
export function askedAgain(item: Item, id: string): Item {
  const approval = item.approval && {
    ...item.approval,
    expiresAt: item.approval.expiresAt.replace(OTHER_UTC_ENDINGS, 'Z'),
  };
  return { ...item, id, body: ownBody(item) || undefined, approval, reply: undefined, answers: undefined };
}

/** An item in a reviewer's words. */
function raisedItem(id: string, title: string, body = ''): Item {
  return {
    id,
    title: shorten(copiedWords(title), LONGEST.title),
    body: shorten(copiedWords(body), LONGEST.body) || undefined,
  };
}

/** A comment or proposal that `answers` cannot name is carried by its words, so the body has them all. A label may shorten them. */
function markBody({ label, body = '', note }: AnswerToCarry, lead: string): string {
  const paragraphs = [lead, label.includes(body) ? '' : body, note ?? ''];
  return paragraphs.filter(Boolean).map(copiedWords).join('\n\n');
}

function describeMarkSource({ subject, label, kind, round, said }: AnswerToCarry, latest: Round): string {
  if (said) return `From ${said.map(({ copy }) => speakerOf(copy)).join(' and ')}, a ${label}.`;
  if (subject.type === 'words') return `From a copy of the earlier answers that was not chosen, a ${label}.`;
  if (round !== latest) return `From round ${round.number}, a ${label}.`;
  return kind === 'proposal' ? `The reviewer's ${label}.` : '';
}

/** The item for a comment or proposal. `answers` can name only the marks of `latest` that count. */
function markItem(id: string, answer: AnswerToCarry, latest: Round): Item {
  const { subject, title, round } = answer;
  const item = raisedItem(id, title, markBody(answer, describeMarkSource(answer, latest)));
  return subject.type === 'mark' && round === latest ? { ...item, answers: [subject.id] } : item;
}

const indexReview = memoiseWeakly((source: Review) => ({
  positions: new Map(source.items.map((item, n) => [item, n])),
  items: indexById(source.items),
  options: groupBy(source.items, ({ sectionId }) => sectionId),
  sections: indexById(source.sections),
}));

/** An item that an answer needs. Answers that need the same one give the same key. */
interface Needed {
  key: string;
  /** The id that it should keep, and what to call it if it cannot. */
  wanted?: string;
  fallback: string;
  make: (id: string) => Item;
  original?: Item;
}

function itemsNeededBy(answer: AnswerToCarry, source: Review, latest: Round, hasLostId: boolean): Needed[] {
  const { subject, title, body, label, round } = answer;
  const { items, options } = indexReview(source);
  const again = (original: Item): Needed => ({
    key: `item ${hasLostId ? round.id : ''} ${original.id}`,
    wanted: hasLostId ? undefined : original.id,
    fallback: `earlier-${original.id}`,
    make: (id) => askedAgain(original, id),
    original,
  });
  if (subject.type === 'item')
    return [again(items.get(subject.id) ?? { id: subject.id, title: shorten(title, LONGEST.title) })];
  if (subject.type === 'pick') return (options.get(subject.id) ?? []).map(again);
  if (subject.type === 'added') {
    const key = `added ${round.id} ${subject.ownsId ? subject.id : ''} ${normalise(title)}`;
    const wanted = subject.ownsId && !hasLostId ? subject.id : undefined;
    return [{ key, wanted, fallback: 'raised', make: (id) => raisedItem(id, title, body) }];
  }
  const key = `${subject.type} ${round.id} ${subject.type === 'mark' ? subject.id : `${title} ${markBody(answer, label)}`}`;
  return [{ key, fallback: `on-${subject.id}`, make: (id) => markItem(id, answer, latest) }];
}

/** One item for each thing that is left open after `round`, in the order in which they were asked. */
export function draftItems(round: Round, toCarry: readonly AnswerToCarry[]): Drafted[] {
  const taken = listUsedIds(round);
  const used = new Set<string>();
  const drafted = new Map<string, Drafted & { position: number }>();

  function draft({ key, wanted, fallback, make, original }: Needed, source: Review): Drafted {
    const id = wanted !== undefined && !used.has(wanted) ? wanted : freeId(fallback, taken);
    used.add(id);
    taken.add(id);
    const { sections, positions } = indexReview(source);
    const position = (original && positions.get(original)) ?? Number.MAX_SAFE_INTEGER;
    const entry = { item: make(id), source, section: sections.get(original?.sectionId), carries: [], position };
    drafted.set(key, entry);
    return entry;
  }

  for (const answer of toCarry) {
    const source = answer.round.questions?.review ?? reviewEchoedBy(answer.file.feedback);
    for (const needed of itemsNeededBy(answer, source, round, isIdReused(answer, round)))
      (drafted.get(needed.key) ?? draft(needed, source)).carries.push(answer);
  }
  return [...drafted.values()].sort((a, b) => a.position - b.position);
}
