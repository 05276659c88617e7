import { type Answer, isGap, isOverruled, isVerdict } from '../protocol/answers.js';
import type { Item, Review } from '../protocol/schemas/review.js';
import { labelOf } from '../rounds/answers-to-carry.js';
import type { Questions } from '../rounds/chain.js';
import { type CountedAnswer, worstFirst } from '../rounds/combine.js';
import type { Carried } from '../rounds/history.js';
import type { CopyAnswer } from '../rounds/table.js';
import { groupBy, indexBy, uniqueBy } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import { byText } from '../support/text.js';
import type { Entry, Gap, Overruled, Place, ReviewReport, Saying } from './schema.js';
import { sectionsInFeedback, sectionsInReview } from './sections.js';

export type Lists = Pick<
  ReviewReport,
  'gaps' | 'overruled' | 'open' | 'requests' | 'added' | 'marks' | 'approvals' | 'settled'
>;

type FileAnswer = Answer & Pick<CountedAnswer, 'file' | 'said'>;

export function countUnanswered({ gaps }: Lists): number {
  return gaps.filter(({ source, kind }) => source === 'response' && kind === 'unset').length;
}

/** Whether the answers leave anything for a next round to take up. */
export function leavesAnythingOpen({ gaps, open, requests, added, marks }: Lists): boolean {
  return [gaps, open, requests, added, marks].some((list) => list.length > 0);
}

export function placeIn({ origin, locate }: Pick<Questions, 'origin' | 'locate'>, at: JsonPath): Place {
  return { path: origin.path, line: locate(at).line, commit: origin.commit };
}

export function reportSayings(answers: readonly CopyAnswer[]): Saying[] {
  const sayings = answers.map((answer): Saying => {
    const { kind, copy, label, standing, note, body } = answer;
    return {
      copy: copy.letter,
      label: kind === 'added' ? labelOf(answer) : label,
      kind: standing === 'nothing' ? undefined : standing,
      note: note || null,
      body: (kind === 'added' && body) || undefined,
    };
  });
  return sayings.sort((a, b) => byText(a.copy, b.copy));
}

function lettersOf(answers: readonly CopyAnswer[]): string[] {
  return answers.map(({ copy }) => copy.letter).sort();
}

/** Where all copies count: which of them give this verdict, and what each one says. */
function whoSaid({ verdict, said }: FileAnswer): Pick<Entry, 'copies' | 'said'> {
  if (!said?.length) return {};
  const same = said.filter((each) => each.verdict === verdict);
  return { copies: lettersOf(same.length ? same : said), said: reportSayings(said) };
}

function chooseList({ kind, source, verdict, requests, diagram }: Entry): keyof Lists {
  if (diagram !== undefined) return 'marks';
  if (isGap(kind)) return 'gaps';
  if (kind === 'open') return source === 'response' && verdict === undefined ? 'requests' : 'open';
  if (kind === 'approval') return 'approvals';
  if (requests) return 'requests';
  return source === 'added' ? 'added' : 'settled';
}

/** Each entry goes into one list. */
export function sortIntoLists(entries: readonly Entry[], overruled: Overruled[]): Lists {
  const byList = groupBy(entries, chooseList);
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

function pickEntry(answer: FileAnswer): Entry | [] {
  const { id, title, label, standing, body = '', pick, file, at } = answer;
  if (!pick || isOverruled(pick)) return [];
  const entry = { id, title, source: 'choice' as const, note: null, ...placeIn(file, at), ...whoSaid(answer) };
  if (pick.itemId === null) return { ...entry, kind: standing === 'unset' ? 'unset' : 'open', label };
  return { ...entry, kind: 'settled', label: `picked ${body}${pick.recommended ? ', as recommended' : ''}` };
}

/** Where picks differ none counts, but each that goes against the recommendation is listed. */
function overrulings(answer: FileAnswer): Overruled[] {
  return uniqueBy<FileAnswer>(answer.said ?? [answer], ({ verdict }) => verdict).flatMap(
    ({ id, title, verdict, body = '', pick, file, at }) => {
      if (!pick?.recommended || !isOverruled(pick)) return [];
      const copies = answer.said && lettersOf(answer.said.filter((other) => other.verdict === verdict));
      return { sectionId: id, title, picked: body, recommended: pick.recommended.title, ...placeIn(file, at), copies };
    },
  );
}

/** What an entry shows besides its own answer, by the answer's id. */
interface Extras {
  requests: ReadonlyMap<string, FileAnswer[]>;
  pictures: ReadonlyMap<string, FileAnswer[]>;
  items: ReadonlyMap<string, Item>;
  sections?: ReadonlyMap<string, string>;
  carried?: ReadonlyMap<string, Carried>;
}

function reportRequests({ request: kind, note, said }: FileAnswer): NonNullable<Entry['requests']> {
  if (!kind) return [];
  if (!said) return [{ kind, note: note || null }];
  return [...groupBy(said, (each) => each.note || null)].map(([note, same]) => ({
    kind,
    note,
    copies: lettersOf(same),
  }));
}

function attachedTo({ kind, id, file }: FileAnswer, extras: Extras): Pick<Entry, 'requests' | 'pictures'> {
  // In another copy, the id of an added item or a comment is that of something else.
  const isOwn = (picture: FileAnswer): boolean => (kind !== 'added' && kind !== 'comment') || picture.file === file;
  const pictures = extras.pictures.get(id)?.filter(isOwn);
  return {
    requests: extras.requests.get(id)?.flatMap(reportRequests),
    pictures: pictures?.length ? pictures.map((picture) => picture.id) : undefined,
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
    ...attachedTo(answer, extras),
    approval,
    ...whoSaid(answer),
  };
}

/** For a request on an item that has no response. */
function requestEntry(answer: FileAnswer, extras: Extras): Entry {
  const { id, title, file } = answer;
  const rest = { note: null, ...placeIn(file, ['requests']), ...attachedTo(answer, extras) };
  return { id, title, source: 'response', kind: 'open', label: 'not answered', ...rest };
}

function markEntry(answer: FileAnswer, extras: Extras): Entry {
  const { kind, id, title, label, note, diagram, file, at } = answer;
  const source = kind === 'comment' ? kind : 'proposal';
  const { pictures } = attachedTo(answer, extras);
  const rest = { ...placeIn(file, at), pictures, diagram, ...whoSaid(answer) };
  return { id, title, source, kind: 'open', label, note: note || null, ...rest };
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
  return sortIntoLists(entries, ofKind('pick').flatMap(overrulings));
}
