// One person's answers by question, as the reader gives them and the writer takes them.
import { UNSET } from '../../protocol/answers.js';
import type { Question } from '../../protocol/questions.js';
import { hasExpired, itemsOf, questionsOf } from '../../protocol/questions.js';
import type { Feedback, Request } from '../../protocol/schemas/feedback.js';
import type { Item, Review } from '../../protocol/schemas/review.js';
import type { Seed } from '../../protocol/schemas/seed.js';
import { groupBy, indexBy } from '../../support/collections.js';
import { findSecretKinds } from '../../support/secrets.js';
import { figure, normalise, quote } from '../../support/text.js';

/** What a line does to a question. `note` gives a note and nothing else, and `unset` takes an earlier answer back. */
export type Act =
  | { kind: 'verdict'; item: Item; verdict: string }
  | { kind: 'pick'; item: Item }
  | { kind: 'request'; item: Item; request: Request['kind'] }
  | { kind: 'note'; item: Item }
  | { kind: 'unset' };

export interface Said {
  act: Act;
  note: string;
  /** A verdict without a note keeps an earlier note that had no verdict, unless this is set. */
  dropsNote?: boolean;
}

export interface Added {
  title: string;
  body?: string;
}

export interface Answers {
  /** Holds only the questions that were spoken of. */
  said: Map<Question, Said[]>;
  added: Added[];
}

export interface LineFault {
  /** The line as it was written. Missing for a fault of the whole. */
  text?: string;
  message: string;
}

const LONGEST = { note: 4000, title: 300 };

export function overLimit(text: string, what: keyof typeof LONGEST): string | undefined {
  const length = text.length > LONGEST[what] ? [...text].length : 0;
  return length > LONGEST[what]
    ? `The ${what} has ${figure(length)} characters, and may have ${figure(LONGEST[what])}. Shorten it.`
    : undefined;
}

export function secretFault(text: string): string | undefined {
  const [kind] = findSecretKinds(text);
  return kind && `It holds what looks like ${kind}, and git would keep that for good. Take it out.`;
}

/** Why a note or a title cannot be recorded. */
export function faultInText(text: string, what: keyof typeof LONGEST): string | undefined {
  return overLimit(text, what) ?? secretFault(text);
}

export function isLateApproval(act: Act, now: number): boolean {
  return act.kind === 'verdict' && act.verdict === 'approve' && hasExpired(act.item, now);
}

/** The notes that end up in one field: an item has one for its verdict, and one for its requests. */
export function joinedNotes(all: readonly Said[]): string {
  return [...new Set(all.map(({ note }) => note.trim()))].filter(Boolean).join('\n');
}

export function saysNothing({ said, added }: Answers, isAmendment: boolean): boolean {
  const counts = ({ act, note }: Said): boolean => isAmendment || act.kind !== 'unset' || note !== '';
  return added.length === 0 && ![...said.values()].some((all) => all.some(counts));
}

export function noAnswerFault({ verdictSet }: Review): LineFault {
  const example = quote(`1 ${verdictSet.options[0]?.label}`);
  return {
    message: `There is no answer in it. Start each answer on a new line, with its question's number, as in ${example}.`,
  };
}

/** What a file says of each question that it answers, as lines would have. */
export function answersIn(review: Review, { responses, choices, requests, addedItems = [] }: Feedback): Answers {
  const byItem = indexBy(responses, ({ itemId }) => itemId);
  const picked = new Set(choices?.map(({ itemId }) => itemId));
  const asked = groupBy(requests ?? [], ({ itemId }) => itemId);
  const saidOf = (item: Item): Said[] => {
    const { verdict = UNSET, note } = byItem.get(item.id) ?? {};
    const acts: Act[] = picked.has(item.id) ? [{ kind: 'pick', item }] : [];
    if (verdict !== UNSET) acts.push({ kind: 'verdict', item, verdict });
    if (note && acts.length === 0) acts.push({ kind: 'note', item });
    const said = acts.map((act, n): Said => ({ act, note: (n === 0 && note) || '' }));
    for (const { kind, note } of asked.get(item.id) ?? [])
      said.push({ act: { kind: 'request', item, request: kind }, note: note ?? '' });
    return said;
  };
  const all = questionsOf(review).map((question) => [question, itemsOf(question).flatMap(saidOf)] as const);
  return {
    said: new Map(all.filter(([, said]) => said.length > 0)),
    added: addedItems.map(({ title, body }) => ({ title, body })),
  };
}

function isPick({ act }: Said): boolean {
  return act.kind === 'pick';
}

function isNote({ act }: Said): boolean {
  return act.kind === 'note';
}

/** The questions that have a note and no verdict or pick, and so stay gaps. */
export function questionsWithoutVerdict(review: Review, feedback: Feedback): Question[] {
  const { said } = answersIn(review, feedback);
  return [...said].flatMap(([question, all]) => (all.some(isNote) && !all.some(isPick) ? question : []));
}

/** The earlier notes that waited for a verdict or for any pick, and now get one that has no note of its own. */
function notesKept(earlier: readonly Said[], later: readonly Said[]): Said[] {
  const byItem = groupBy(
    later.filter(({ act }) => act.kind !== 'request'),
    ({ act }) => ('item' in act ? act.item.id : undefined),
  );
  const firstPick = earlier.some(isPick) ? [] : later.filter(isPick);
  return earlier.filter(({ act }) => {
    const answers = act.kind === 'note' ? (byItem.get(act.item.id) ?? firstPick) : [];
    return answers.length > 0 && answers.every(({ note, dropsNote }) => !note && !dropsNote);
  });
}

/** Later answers replace all that was said of their questions, and an added item replaces one with its title. */
export function amend(earlier: Answers, later: Answers): Answers {
  const byNumber = new Map([...earlier.said].map((entry) => [entry[0].number, entry]));
  for (const [question, said] of later.said) {
    const kept = notesKept(byNumber.get(question.number)?.[1] ?? [], said);
    byNumber.set(question.number, [question, [...said, ...kept]]);
  }
  const keyOf = ({ title }: Added): string => normalise(title).toLowerCase();
  const titles = new Set(later.added.map(keyOf));
  return {
    said: new Map(byNumber.values()),
    added: [...earlier.added.filter((each) => !titles.has(keyOf(each))), ...later.added],
  };
}

/** The answers in the shape that a review page keeps them in. */
export function toSeed({ said, added }: Answers): Seed {
  const seed = {
    verdicts: new Map<string, string>(),
    notes: new Map<string, string>(),
    choices: new Map<string, string>(),
  };
  const requests = new Map<string, { example: boolean; explain: boolean; note: string }>();
  for (const [question, all] of said) {
    const byItem = groupBy(all, ({ act }) => (act.kind === 'unset' ? itemsOf(question)[0] : act.item)?.id ?? '');
    for (const [id, own] of byItem) {
      const asks = (kind: Request['kind']): boolean =>
        own.some(({ act }) => act.kind === 'request' && act.request === kind);
      seed.notes.set(id, joinedNotes(own.filter(({ act }) => act.kind !== 'request')));
      requests.set(id, {
        example: asks('example'),
        explain: asks('explain'),
        note: joinedNotes(own.filter(({ act }) => act.kind === 'request')),
      });
    }
    for (const { act } of all) {
      if (act.kind === 'verdict') seed.verdicts.set(act.item.id, act.verdict);
      if (act.kind === 'pick') seed.choices.set(act.item.sectionId ?? '', act.item.id);
    }
  }
  return {
    verdicts: Object.fromEntries(seed.verdicts),
    notes: Object.fromEntries(seed.notes),
    choices: Object.fromEntries(seed.choices),
    requests: Object.fromEntries(requests),
    added,
  };
}
