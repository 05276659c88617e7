import { type Answer, type AnswerKind, answersOf, isGap, isOverruled, isVerdict } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import type { Review } from '../protocol/schemas/review.js';
import type { Questions } from '../rounds/chain.js';
import type { Carried } from '../rounds/history.js';
import { groupBy } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import { normalise } from '../support/text.js';
import type { Entry, Gap, Place, ReviewReport } from './schema.js';
import { sectionsInFeedback, sectionsInReview } from './sections.js';

export type Lists = Pick<
  ReviewReport,
  'gaps' | 'overruled' | 'open' | 'requests' | 'added' | 'marks' | 'approvals' | 'settled'
>;

export function noEntries(): Lists {
  return { gaps: [], overruled: [], open: [], requests: [], added: [], marks: [], approvals: [], settled: [] };
}

export function unansweredIn({ gaps }: Lists): number {
  return gaps.filter(({ source, kind }) => source === 'response' && kind === 'unset').length;
}

export function placeIn({ origin, locate }: Pick<Questions, 'origin' | 'locate'>, at: JsonPath): Place {
  return { path: origin.path, line: locate(at).line, commit: origin.commit };
}

const GAP_ORDER: Gap['kind'][] = ['negative', 'concern', 'unset'];

function worstFirst(gaps: Gap[]): Gap[] {
  return gaps.toSorted((a, b) => GAP_ORDER.indexOf(a.kind) - GAP_ORDER.indexOf(b.kind));
}

function isGapEntry(entry: Entry): entry is Gap {
  return isGap(entry.kind);
}

function listFor({ kind, source, requests }: Entry): Exclude<keyof Lists, 'gaps' | 'overruled'> {
  if (kind === 'open') return 'open';
  if (kind === 'approval') return 'approvals';
  if (requests) return 'requests';
  return source === 'added' ? 'added' : 'settled';
}

/** One copy's answers, and the lists that they are sorted into. */
interface Sorting {
  file: FeedbackDocument;
  lists: Lists;
  /** By the id of the answer that they belong to. */
  requests: ReadonlyMap<string, Answer[]>;
  pictures: ReadonlyMap<string, Answer[]>;
  refs: ReadonlyMap<string, string | undefined>;
  sections: ReadonlyMap<string, string>;
  carried?: ReadonlyMap<string, Carried>;
  /** The ids that have an entry of their own, or need none. */
  listed: Set<string>;
  /** The sections without a pick whose options are listed as gaps. */
  listedAsOptions: Set<string>;
}

function requestsOn(id: string, { requests }: Sorting): Entry['requests'] {
  return requests.get(id)?.flatMap(({ request, note }) => (request ? { kind: request, note: note || null } : []));
}

function picturesOn(id: string, { pictures }: Sorting): Entry['pictures'] {
  return pictures.get(id)?.map((picture) => picture.id);
}

function verdictEntry(source: Entry['source'], answer: Answer, sorting: Sorting): Entry {
  const { id, title, verdict, label, standing, note, body, ref, approval, pick, at } = answer;
  const { path, line, commit } = placeIn(sorting.file, at);
  const kind = standing === 'nothing' ? 'settled' : standing;
  // One literal, not spreads: this runs for every item, and spread objects are slow to build and to read.
  return {
    id,
    title,
    section: source === 'response' ? sorting.sections.get(id) : undefined,
    kind,
    source,
    verdict,
    label,
    note: note || null,
    body: body || undefined,
    ref: ref ?? sorting.refs.get(id),
    path,
    line,
    commit,
    since: source === 'response' && kind !== 'settled' ? sorting.carried?.get(id)?.since : undefined,
    choice: pick && standing === 'unset' ? { sectionId: pick.sectionId, title: pick.sectionLabel } : undefined,
    requests: requestsOn(id, sorting),
    pictures: picturesOn(id, sorting),
    approval,
  };
}

function listVerdict(source: Entry['source'], answer: Answer, sorting: Sorting): void {
  const { lists, requests, pictures, listed, listedAsOptions } = sorting;
  const { id, standing, note, pick } = answer;
  listed.add(id);
  if (standing === 'nothing' && !note && !requests.has(id) && !pictures.has(id)) return;
  if (standing === 'unset' && pick) listedAsOptions.add(pick.sectionId);
  const entry = verdictEntry(source, answer, sorting);
  if (isGapEntry(entry)) lists.gaps.push(entry);
  else lists[listFor(entry)].push(entry);
}

function listPick({ id, title, label, body: picked = '', pick, at }: Answer, sorting: Sorting): void {
  if (!pick || sorting.listedAsOptions.has(id)) return;
  const { overruled, open, settled } = sorting.lists;
  const { recommended } = pick;
  const place = placeIn(sorting.file, at);
  const entry = { id, title, source: 'choice' as const, note: null, ...place };
  if (pick.itemId === null) open.push({ ...entry, kind: 'open', label });
  else if (recommended && isOverruled(pick))
    overruled.push({ sectionId: id, title, picked, recommended: recommended.title, ...place });
  else settled.push({ ...entry, kind: 'settled', label: `picked ${picked}${recommended ? ', as recommended' : ''}` });
}

/** A request is shown with the response to its item. It gets an entry of its own only where there is no response. */
function listRequest({ id, title }: Answer, sorting: Sorting): void {
  if (sorting.listed.has(id)) return;
  sorting.listed.add(id);
  sorting.lists.requests.push({
    id,
    title,
    source: 'response',
    kind: 'open',
    label: 'not answered',
    note: null,
    ...placeIn(sorting.file, ['requests']),
    requests: requestsOn(id, sorting),
    pictures: picturesOn(id, sorting),
  });
}

function listMark(source: Entry['source'], { id, title, label, note, diagram, at }: Answer, sorting: Sorting): void {
  const pictures = source === 'comment' ? picturesOn(id, sorting) : undefined;
  const place = placeIn(sorting.file, at);
  sorting.lists.marks.push({ id, title, source, kind: 'open', label, note: note || null, ...place, pictures, diagram });
}

const LIST_BY_KIND: Record<AnswerKind, (answer: Answer, sorting: Sorting) => void> = {
  response: (answer, sorting) => listVerdict('response', answer, sorting),
  added: (answer, sorting) => listVerdict('added', answer, sorting),
  layer: (answer, sorting) => listVerdict('layer', answer, sorting),
  pick: listPick,
  request: listRequest,
  comment: (answer, sorting) => listMark('comment', answer, sorting),
  proposal: (answer, sorting) => listMark('proposal', answer, sorting),
  // A picture is shown with the answer that it is attached to.
  picture: () => {},
};

/** Sorts everything that one copy says into the report's lists. Each entry goes into one of them. */
export function entriesOf(
  file: FeedbackDocument,
  review: Review | undefined,
  carried?: ReadonlyMap<string, Carried>,
): Lists {
  const answers = answersOf(file.feedback, review);
  const others = answers.filter((answer) => !isVerdict(answer));
  const byItem = (kind: AnswerKind): Map<string, Answer[]> =>
    groupBy(
      others.filter((answer) => answer.kind === kind),
      ({ itemId }) => itemId,
    );
  const sorting: Sorting = {
    file,
    lists: noEntries(),
    requests: byItem('request'),
    pictures: byItem('picture'),
    refs: new Map(review?.items.filter(({ ref }) => ref !== undefined).map(({ id, ref }) => [id, ref])),
    sections: review ? sectionsInReview(review) : sectionsInFeedback(file.feedback),
    carried,
    listed: new Set(),
    listedAsOptions: new Set(),
  };
  // Verdicts go first: whether a pick or a request needs an entry depends on them.
  for (const answer of [...answers.filter(isVerdict), ...others]) LIST_BY_KIND[answer.kind](answer, sorting);
  return { ...sorting.lists, gaps: worstFirst(sorting.lists.gaps) };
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
export function entriesOfAny(copies: { letter: string; lists: Lists }[]): Lists {
  const inEach = <K extends keyof Lists>(list: K): [string, Lists[K]][] =>
    copies.map(({ letter, lists }) => [letter, lists[list]]);
  const gaps = shared(inEach('gaps'), gapKey).map(({ same, copies }) => mergedGap(same, copies));
  const overruled = shared(inEach('overruled'), ({ sectionId, picked }) => `${sectionId} ${normalise(picked)}`);
  return {
    ...noEntries(),
    gaps: worstFirst(gaps),
    overruled: overruled.map(({ same, copies }) => ({ ...same[0], copies })),
  };
}
