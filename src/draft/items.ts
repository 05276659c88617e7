import type { Item, Review, Section } from '../protocol/schemas/review.js';
import type { AnswerToCarry } from '../rounds/answers-to-carry.js';
import { carryingOf, ownBody } from '../rounds/carrying.js';
import { answersInAllCopies, type Round, roundsBefore } from '../rounds/chain.js';
import { copiedWords } from '../rounds/copied-words.js';
import { groupBy, indexBy, memoise } from '../support/collections.js';
import { normalise, shorten } from '../support/text.js';
import { reviewEchoedBy } from './source.js';

const OTHER_UTC_ENDINGS = /(z|[+-]00(:?00)?)$/;

/** An item of the draft, with where it comes from and what it carries. */
export interface Drafted {
  item: Item;
  source: Review;
  section?: Section;
  carries: AnswerToCarry[];
}

/** Every id in use in the chain. A new item that took one would seem to carry what it does not. */
function idsIn(round: Round): Set<string> {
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
function askedAgain(item: Item, id: string): Item {
  const approval = item.approval && {
    ...item.approval,
    expiresAt: item.approval.expiresAt.replace(OTHER_UTC_ENDINGS, 'Z'),
  };
  return { ...item, id, body: ownBody(item) || undefined, approval, reply: undefined, answers: undefined };
}

/** An item in a reviewer's words. */
function raisedItem(id: string, title: string, body = ''): Item {
  return { id, title: shorten(copiedWords(title), 300), body: shorten(copiedWords(body), 4000) || undefined };
}

/** A comment or proposal that `answers` cannot name is carried by its words, so the body has them all. A label may shorten them. */
function markBody({ label, body = '', note }: AnswerToCarry, lead: string): string {
  const paragraphs = [lead, label.includes(body) ? '' : body, note ?? ''];
  return paragraphs.filter(Boolean).map(copiedWords).join('\n\n');
}

/** The item for a comment or proposal. `answers` names only those of the chosen copy of `latest`. */
function markItem(id: string, answer: AnswerToCarry, latest: Round): Item {
  const { subject, title, label, kind, round } = answer;
  if (subject.type === 'words')
    return raisedItem(
      id,
      title,
      markBody(answer, `From a copy of the earlier answers that was not chosen, a ${label}.`),
    );
  if (round !== latest) return raisedItem(id, title, markBody(answer, `From round ${round.number}, a ${label}.`));
  const lead = kind === 'proposal' ? `The reviewer's ${label}.` : '';
  return { ...raisedItem(id, title, markBody(answer, lead)), answers: [subject.id] };
}

/** One item for each thing that is left open after `round`, in the order in which they were asked. */
export function draftItems(round: Round, toCarry: readonly AnswerToCarry[]): Drafted[] {
  const { isIdReused } = carryingOf({ items: [] }, round);
  const taken = idsIn(round);
  const drafted = new Map<string, Drafted & { position: number }>();
  const used = new Set<string>();
  const sourceOf = memoise((file: AnswerToCarry['file']) => {
    const source =
      toCarry.find((answer) => answer.file === file)?.round.questions?.review ?? reviewEchoedBy(file.feedback);
    const positions = new Map(source.items.map((item, n) => [item, n]));
    return {
      source,
      positions,
      items: indexBy(source.items, ({ id }) => id),
      options: groupBy(source.items, ({ sectionId }) => sectionId),
      sections: indexBy(source.sections, ({ id }): string | undefined => id),
    };
  });

  function add(
    key: string,
    answer: AnswerToCarry,
    wanted: string | undefined,
    fallback: string,
    make: (id: string) => Item,
    original?: Item,
  ): Drafted {
    const { source, sections, positions } = sourceOf(answer.file);
    const known = drafted.get(key);
    if (known) return known;
    const id = wanted !== undefined && !used.has(wanted) ? wanted : freeId(fallback, taken);
    used.add(id);
    taken.add(id);
    const entry = {
      item: make(id),
      source,
      section: sections.get(original?.sectionId),
      carries: [],
      position: (original && positions.get(original)) ?? Number.MAX_SAFE_INTEGER,
    };
    drafted.set(key, entry);
    return entry;
  }

  function carriersFor(answer: AnswerToCarry): Drafted[] {
    const { subject, title, round: from } = answer;
    const { items, options } = sourceOf(answer.file);
    const idReused = isIdReused(answer);
    const again = (item: Item): Drafted =>
      add(
        `item ${idReused ? from.id : ''} ${item.id}`,
        answer,
        idReused ? undefined : item.id,
        `earlier-${item.id}`,
        (id) => askedAgain(item, id),
        item,
      );
    switch (subject.type) {
      case 'item':
        return [again(items.get(subject.id) ?? { id: subject.id, title: shorten(title, 300) })];
      case 'pick':
        return (options.get(subject.id) ?? []).map(again);
      case 'added': {
        const key = `added ${from.id} ${subject.ownsId ? subject.id : ''} ${normalise(title)}`;
        return [
          add(key, answer, subject.ownsId && !idReused ? subject.id : undefined, 'raised', (id) =>
            raisedItem(id, title, answer.body),
          ),
        ];
      }
      case 'words':
      case 'mark': {
        const same = subject.type === 'mark' ? subject.id : `${title} ${markBody(answer, answer.label)}`;
        const make = (id: string): Item => markItem(id, answer, round);
        return [add(`${subject.type} ${from.id} ${same}`, answer, undefined, `on-${subject.id}`, make)];
      }
    }
  }

  for (const answer of toCarry) for (const carrier of carriersFor(answer)) carrier.carries.push(answer);
  return [...drafted.values()].sort((a, b) => a.position - b.position);
}
