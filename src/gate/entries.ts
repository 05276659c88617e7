import type { FeedbackDocument } from '../protocol/document.js';
import { type Answer, answersOf, isGap, isOverruled } from '../protocol/meaning.js';
import type { Review } from '../protocol/schemas/review.js';
import type { Questions } from '../rounds/chain.js';
import { proposalLabel } from '../rounds/debts.js';
import type { Carried } from '../rounds/history.js';
import { groupBy } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import { normalise } from '../support/text.js';
import type { Entry, Gap, Overruled, Place, ReviewReport } from './report-schema.js';

export type Lists = Pick<
  ReviewReport,
  'gaps' | 'overruled' | 'open' | 'requests' | 'added' | 'marks' | 'approvals' | 'settled'
>;

export function noEntries(): Lists {
  return { gaps: [], overruled: [], open: [], requests: [], added: [], marks: [], approvals: [], settled: [] };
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

/** Sorts everything that one copy says into the report's lists. Each entry goes into one of them. */
export function entriesOf(
  file: FeedbackDocument,
  review: Review | undefined,
  carried?: ReadonlyMap<string, Carried>,
): Lists {
  const { feedback } = file;
  const lists = noEntries();
  const answers = answersOf(feedback, review);
  const requests = groupBy(feedback.requests ?? [], (request) => request.itemId);
  const pictures = groupBy(feedback.pictures ?? [], (picture) => picture.on);
  const refs = new Map(review?.items.map(({ id, ref }) => [id, ref]));
  const extras = (id: string): Pick<Entry, 'requests' | 'pictures'> => ({
    requests: requests.get(id)?.map(({ kind, note }) => ({ kind, note: note || null })),
    pictures: pictures.get(id)?.map((picture) => picture.id),
  });

  for (const { id, title, source, verdict, label, standing, note, body, ref, approval, choice, at } of answers) {
    const [{ path, line, commit }, { requests: asked, pictures: attached }] = [placeIn(file, at), extras(id)];
    const isOption = standing === 'nothing';
    if (isOption && !note && !asked && !attached) continue;
    // One literal, not spreads: this runs for every item, and spread objects are slow to build and to read.
    const entry: Entry = {
      id,
      title,
      kind: isOption ? 'settled' : standing,
      source,
      verdict,
      label: isOption ? (choice?.itemId === id ? 'picked' : 'not picked') : label,
      note: note || null,
      body: body || undefined,
      ref: ref ?? refs.get(id),
      path,
      line,
      commit,
      since: source === 'response' && standing !== 'settled' && !isOption ? carried?.get(id)?.since : undefined,
      choice: choice && standing === 'unset' ? { sectionId: choice.sectionId, title: choice.sectionLabel } : undefined,
      requests: asked,
      pictures: attached,
      approval,
    };
    if (isGapEntry(entry)) lists.gaps.push(entry);
    else lists[listFor(entry)].push(entry);
  }

  const answered = new Set(answers.map(({ id }) => id));
  for (const [id, [{ title }]] of requests) {
    if (answered.has(id)) continue;
    lists.requests.push({
      id,
      title,
      source: 'response',
      kind: 'open',
      label: 'not answered',
      note: null,
      ...placeIn(file, ['requests']),
      ...extras(id),
    });
  }

  const withUnsetOptions = new Set(
    answers.flatMap(({ standing, choice }: Answer) => (standing === 'unset' ? [choice] : [])),
  );
  for (const [n, choice] of (feedback.choices ?? []).entries()) {
    const { sectionId, sectionLabel: title, itemId, recommended } = choice;
    const place = placeIn(file, ['choices', n]);
    const picked = choice.title ?? '';
    const entry = { id: sectionId, title, source: 'choice' as const, note: null, ...place };
    if (recommended && isOverruled(choice))
      lists.overruled.push({ sectionId, title, picked, recommended: recommended.title, ...place });
    else if (itemId !== null)
      lists.settled.push({
        ...entry,
        kind: 'settled',
        label: `picked ${picked}${recommended ? ', as recommended' : ''}`,
      });
    else if (!withUnsetOptions.has(choice)) lists.open.push({ ...entry, kind: 'open', label: 'no option picked' });
  }

  for (const [n, { id, label, note }] of (feedback.comments ?? []).entries()) {
    lists.marks.push({
      id,
      title: label,
      source: 'comment',
      kind: 'open',
      label: 'comment',
      note,
      ...placeIn(file, ['comments', n]),
      pictures: extras(id).pictures,
    });
  }
  for (const [n, proposal] of (feedback.proposals ?? []).entries()) {
    const { id, label: title, why } = proposal;
    lists.marks.push({
      id,
      title,
      source: 'proposal',
      kind: 'open',
      label: proposalLabel(proposal),
      note: why || null,
      ...placeIn(file, ['proposals', n]),
    });
  }
  return { ...lists, gaps: worstFirst(lists.gaps) };
}

/** While copies are undecided: the gaps and overruled recommendations of every copy, each saying which. */
export function entriesOfAny(copies: { letter: string; lists: Lists }[]): Lists {
  function merged<T>(
    list: (lists: Lists) => T[],
    keyOf: (entry: T) => string,
  ): { entries: [T, ...T[]]; copies: string[] }[] {
    const all = copies.flatMap(({ letter, lists }) => list(lists).map((entry) => ({ letter, entry })));
    return [...groupBy(all, ({ entry }) => keyOf(entry)).values()].map(([first, ...rest]) => ({
      entries: [first.entry, ...rest.map(({ entry }) => entry)],
      copies: [...new Set([first, ...rest].map(({ letter }) => letter))],
    }));
  }
  const gaps = merged(
    ({ gaps }) => gaps,
    ({ source, id, title, verdict, kind }) =>
      [source, kind, verdict, source === 'added' ? normalise(title) : id].join(' '),
  );
  const overruled = merged(
    ({ overruled }) => overruled,
    ({ sectionId, picked }: Overruled) => `${sectionId} ${normalise(picked)}`,
  );
  return {
    ...noEntries(),
    gaps: worstFirst(
      gaps.map(({ entries, copies }) => {
        const common = <K extends keyof Gap>(key: K): Gap[K] | undefined =>
          entries.every((entry) => JSON.stringify(entry[key]) === JSON.stringify(entries[0][key]))
            ? entries[0][key]
            : undefined;
        return {
          ...entries[0],
          note: common('note') ?? null,
          body: common('body'),
          requests: common('requests'),
          pictures: common('pictures'),
          copies,
        };
      }),
    ),
    overruled: overruled.map(({ entries: [entry], copies }) => ({ ...entry, copies })),
  };
}
