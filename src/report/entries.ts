import { type Answer, answersOf, isGap, isOverruled, isVerdict } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import type { Item, Review } from '../protocol/schemas/review.js';
import type { Questions } from '../rounds/chain.js';
import { worstFirst } from '../rounds/comparison.js';
import type { Carried } from '../rounds/history.js';
import { groupBy, indexBy, uniqueBy } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import { normalise } from '../support/text.js';
import type { Entry, Gap, Overruled, Place, ReviewReport } from './schema.js';
import { sectionsInFeedback, sectionsInReview } from './sections.js';

export type Lists = Pick<
  ReviewReport,
  'gaps' | 'overruled' | 'open' | 'requests' | 'added' | 'marks' | 'approvals' | 'settled'
>;

type FileAnswer = Answer & { file: FeedbackDocument };

export function countUnanswered({ gaps }: Lists): number {
  return gaps.filter(({ source, kind }) => source === 'response' && kind === 'unset').length;
}

export function placeIn({ origin, locate }: Pick<Questions, 'origin' | 'locate'>, at: JsonPath): Place {
  return { path: origin.path, line: locate(at).line, commit: origin.commit };
}

function listFor({ kind, source, verdict, requests, diagram }: Entry): keyof Lists {
  if (diagram !== undefined) return 'marks';
  if (isGap(kind)) return 'gaps';
  if (kind === 'open') return source === 'response' && verdict === undefined ? 'requests' : 'open';
  if (kind === 'approval') return 'approvals';
  if (requests) return 'requests';
  return source === 'added' ? 'added' : 'settled';
}

/** Each entry goes into one list. */
function sortIntoLists(entries: readonly Entry[], overruled: Overruled[]): Lists {
  const byList = groupBy(entries, listFor);
  const list = (name: keyof Lists): Entry[] => byList.get(name) ?? [];
  return {
    gaps: entries.filter((entry): entry is Gap => isGap(entry.kind)).sort((a, b) => worstFirst(a.kind, b.kind)),
    overruled,
    open: list('open'),
    requests: list('requests'),
    added: list('added'),
    marks: list('marks'),
    approvals: list('approvals'),
    settled: list('settled'),
  };
}

function pickEntry({ id, title, label, body = '', pick, file, at }: FileAnswer): Entry | [] {
  if (!pick || isOverruled(pick)) return [];
  const entry = { id, title, source: 'choice' as const, note: null, ...placeIn(file, at) };
  if (pick.itemId === null) return { ...entry, kind: 'open', label };
  return { ...entry, kind: 'settled', label: `picked ${body}${pick.recommended ? ', as recommended' : ''}` };
}

function overruling({ kind, id, title, body = '', pick, file, at }: FileAnswer): Overruled | [] {
  if (kind !== 'pick' || !pick?.recommended || !isOverruled(pick)) return [];
  return { sectionId: id, title, picked: body, recommended: pick.recommended.title, ...placeIn(file, at) };
}

/** What an entry shows besides its own answer, by the answer's id. */
interface Extras {
  requests: ReadonlyMap<string, Answer[]>;
  pictures: ReadonlyMap<string, Answer[]>;
  items: ReadonlyMap<string, Item>;
  sections?: ReadonlyMap<string, string>;
  carried?: ReadonlyMap<string, Carried>;
}

function attachedTo(id: string, { requests, pictures }: Extras): Pick<Entry, 'requests' | 'pictures'> {
  return {
    requests: requests.get(id)?.flatMap(({ request, note }) => (request ? { kind: request, note: note || null } : [])),
    pictures: pictures.get(id)?.map((picture) => picture.id),
  };
}

function verdictEntry(answer: FileAnswer, extras: Extras): Entry | [] {
  const { kind: source, id, title, verdict, label, standing, note, body, ref, approval, pick, file, at } = answer;
  if (source !== 'response' && source !== 'added' && source !== 'layer') return [];
  if (standing === 'nothing' && !note && !extras.requests.has(id) && !extras.pictures.has(id)) return [];
  const kind = standing === 'nothing' ? 'settled' : standing;
  return {
    id,
    title,
    section: source === 'response' ? extras.sections?.get(id) : undefined,
    kind,
    source,
    verdict,
    label,
    note: note || null,
    body: body || undefined,
    ref: ref ?? extras.items.get(id)?.ref,
    ...placeIn(file, at),
    since: source === 'response' && kind !== 'settled' ? extras.carried?.get(id)?.since : undefined,
    choice: pick && standing === 'unset' ? { sectionId: pick.sectionId, title: pick.sectionLabel } : undefined,
    ...attachedTo(id, extras),
    approval,
  };
}

/** For a request on an item that has no response. */
function requestEntry({ id, title, file }: FileAnswer, extras: Extras): Entry {
  const rest = { note: null, ...placeIn(file, ['requests']), ...attachedTo(id, extras) };
  return { id, title, source: 'response', kind: 'open', label: 'not answered', ...rest };
}

function markEntry({ kind, id, title, label, note, diagram, file, at }: FileAnswer, extras: Extras): Entry {
  const source = kind === 'comment' ? kind : 'proposal';
  const { pictures } = attachedTo(id, extras);
  return { id, title, source, kind: 'open', label, note: note || null, ...placeIn(file, at), pictures, diagram };
}

/** Sorts answers into the report's lists. Requests and pictures are shown with the answer that they belong to. */
export function listAnswers(
  answers: readonly FileAnswer[],
  review: Review | undefined,
  carried?: ReadonlyMap<string, Carried>,
): Lists {
  const ofKind = (...kinds: Answer['kind'][]): FileAnswer[] => answers.filter(({ kind }) => kinds.includes(kind));
  const extras: Extras = {
    requests: groupBy(ofKind('request'), ({ itemId }) => itemId),
    pictures: groupBy(ofKind('picture'), ({ itemId }) => itemId),
    items: indexBy(review?.items, ({ id }) => id),
    sections: review ? sectionsInReview(review) : answers[0] && sectionsInFeedback(answers[0].file.feedback),
    carried,
  };
  const verdicts = answers.flatMap((answer) => verdictEntry(answer, extras));
  const listedAsOptions = new Set(verdicts.map(({ choice }) => choice?.sectionId));
  const picks = ofKind('pick').filter(({ id }) => !listedAsOptions.has(id));
  const judged = new Set(answers.filter(isVerdict).map(({ id }) => id));
  const bareRequests = uniqueBy(ofKind('request'), ({ id }) => id).filter(({ id }) => !judged.has(id));
  const entries = [
    ...verdicts,
    ...picks.flatMap(pickEntry),
    ...bareRequests.map((request) => requestEntry(request, extras)),
    ...ofKind('comment', 'proposal').map((mark) => markEntry(mark, extras)),
  ];
  return sortIntoLists(entries, picks.flatMap(overruling));
}

/** The same for a file that is compared with no other. */
export function listFile(
  file: FeedbackDocument,
  review: Review | undefined,
  carried?: ReadonlyMap<string, Carried>,
): Lists {
  return listAnswers(
    answersOf(file.feedback, review).map((answer) => ({ ...answer, file })),
    review,
    carried,
  );
}

/** The entries that several copies share, grouped, with the letters of the copies that have them. */
function shared<T>(copies: [string, T[]][], keyOf: (entry: T) => string): { same: [T, ...T[]]; copies: string[] }[] {
  const all = copies.flatMap(([letter, entries]) => entries.map((entry) => ({ letter, entry })));
  return [...groupBy(all, ({ entry }) => keyOf(entry)).values()].map(([first, ...rest]) => ({
    same: [first.entry, ...rest.map(({ entry }) => entry)],
    copies: [...new Set([first, ...rest].map(({ letter }) => letter))],
  }));
}

function gapKey({ source, id, title, verdict, kind }: Gap): string {
  return [source, kind, verdict, source === 'added' ? normalise(title) : id].join(' ');
}

/** One gap for several copies, with only the details on which they agree. */
function mergedGap([first, ...rest]: [Gap, ...Gap[]], copies: string[]): Gap {
  const common = <K extends keyof Gap>(key: K): Gap[K] | undefined =>
    rest.every((gap) => JSON.stringify(gap[key]) === JSON.stringify(first[key])) ? first[key] : undefined;
  const note = common('note') ?? null;
  return { ...first, note, body: common('body'), requests: common('requests'), pictures: common('pictures'), copies };
}

/** While copies are undecided: the gaps and overruled recommendations of every copy, each saying which. */
export function listAnyCopy(copies: { letter: string; lists: Lists }[]): Lists {
  const inEach = <K extends keyof Lists>(list: K): [string, Lists[K]][] =>
    copies.map(({ letter, lists }) => [letter, lists[list]]);
  const gaps = shared(inEach('gaps'), gapKey).map(({ same, copies }) => mergedGap(same, copies));
  const overruled = shared(inEach('overruled'), ({ sectionId, picked }) => `${sectionId} ${normalise(picked)}`);
  return sortIntoLists(
    gaps,
    overruled.map(({ same, copies }) => ({ ...same[0], copies })),
  );
}
