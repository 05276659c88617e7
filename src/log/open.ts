import { REQUEST_LABELS } from '../protocol/answers.js';
import type { CarriedEntry, EarlierAnswer, Entry, ReviewReport, Saying } from '../report/schema.js';
import { copiesByPath, findEarlierRound, type Round } from '../rounds/chain.js';
import { groupBy, indexBy, indexById, memoise, unlessEmpty } from '../support/collections.js';

/** Something that a chain's newest round has not settled. */
export interface StillOpen {
  kind: 'gap' | 'dissent' | 'dropped' | 'open' | 'carried';
  /** The newest round. */
  review: string;
  id: string;
  title: string;
  label: string;
  note: string | null;
  /** Who said it, unless it is the one copy that counts. */
  by?: string[];
  /** Where all copies count, or an item takes up dissent: what each reviewer had said. */
  said?: CarriedEntry['said'];
  /** The round since which it has been open, and when that round was answered. */
  since: { round: number; at?: string };
  path: string;
  line: number;
}

type Said = Pick<Entry, 'id' | 'title' | 'label' | 'note' | 'path' | 'line' | 'since' | 'copies'> & {
  said?: (Saying | EarlierAnswer)[];
};

function withFullLabel(entry: Entry): Said {
  const { source, verdict, kind, label, requests = [] } = entry;
  // Where all copies count, a request need not come from whoever gave the verdict.
  const asked = requests.flatMap(({ kind, note, copies = [] }) =>
    copies.map((copy) => ({ copy, label: REQUEST_LABELS[kind], note })),
  );
  const said = [...(entry.said ?? []), ...asked];
  const parts = [
    !(source === 'added' && verdict === 'unset') && label,
    kind === 'concern' && 'the concern is real',
    source === 'added' && 'raised by the reviewer',
    ...requests.map((request) => REQUEST_LABELS[request.kind]),
  ];
  return {
    ...entry,
    note: entry.note ?? entry.body ?? requests[0]?.note ?? null,
    said: said.length > 1 || asked.length > 0 ? said : undefined,
    label: [...new Set(parts)].filter(Boolean).join(', '),
  };
}

/** A choose-one section without a pick is one open question, however many options it has. */
function listGaps({ gaps, allCount, conflicts }: ReviewReport): Said[] {
  const conflictsById = indexById(conflicts);
  const groups = groupBy(gaps, (gap) => (gap.choice ? `${gap.choice.sectionId} ${allCount || gap.copies}` : gap));
  return [...groups.values()].map((options) => {
    const [gap] = options;
    if (!gap.choice) return withFullLabel(gap);
    const { sectionId: id, title } = gap.choice;
    const picks = allCount ? conflictsById.get(id)?.said : undefined;
    const said = [...(picks ?? []), ...options.flatMap((option) => option.said ?? [])];
    return {
      ...gap,
      id,
      title,
      label: picks ? 'the picks differ' : 'no option picked',
      said: unlessEmpty(said),
    };
  });
}

function listDissent({ dissent, carried }: ReviewReport): Said[] {
  const carriedById = indexById(carried);
  return dissent.map((entry) => ({
    ...withFullLabel(entry),
    copies: [entry.copy],
    since: entry.source === 'response' ? carriedById.get(entry.id)?.since : undefined,
  }));
}

/** One that was not open before had been settled, in other words. */
function withEarlierLabel(entry: CarriedEntry): Said {
  const { since, earlier } = entry;
  return since
    ? { ...entry, label: earlier.label, note: earlier.note }
    : { ...entry, label: 'changed, and asked again', note: null, said: undefined };
}

function listByKind(review: ReviewReport): [StillOpen['kind'], Said[]][] {
  const { open, requests, added, marks, approvals, dropped, carried, copies } = review;
  const queried = approvals.filter((entry) => entry.requests);
  const awaited = copies.length === 0 ? carried.filter(({ since, fate }) => since || fate === 'changed') : [];
  return [
    ['gap', listGaps(review)],
    ['dissent', listDissent(review)],
    ['dropped', dropped.map((entry) => ({ ...entry, since: entry.round }))],
    ['open', [...open, ...requests, ...added, ...marks, ...queried].map(withFullLabel)],
    ['carried', awaited.map(withEarlierLabel)],
  ];
}

/** When the copy at this path was answered, or else the first that counts. */
function answeredAt(round: Round | undefined, path: string): string | undefined {
  const file = round && (copiesByPath(round).get(path)?.[0].document ?? round.comparison().files[0]);
  return file?.feedback.respondedAt;
}

/** What a newest round leaves open, gaps first. */
export function listStillOpen(round: Round, review: ReviewReport): StillOpen[] {
  const earlier = memoise((number: number) => findEarlierRound(round, number));
  const names = new Map(review.copies.map(({ letter, respondent, paths }) => [letter, respondent ?? paths.join(', ')]));
  const copies = indexBy(review.copies, ({ letter }) => letter);
  const withRespondent = (each: Saying | EarlierAnswer): EarlierAnswer => {
    if ('round' in each) return each;
    const { copy, label, note, body } = each;
    return {
      round: round.number,
      copy,
      respondent: copies.get(copy)?.respondent,
      chosen: true,
      label,
      note: note ?? body ?? null,
    };
  };
  return listByKind(review).flatMap(([kind, entries]) =>
    entries.map(({ id, title, label, note, path, line, copies: letters, said, since = round.number }) => ({
      kind,
      review: review.id,
      id,
      title,
      label,
      note,
      by: letters?.flatMap((letter) => names.get(letter) ?? []),
      said: said?.map(withRespondent),
      since: { round: since, at: answeredAt(since === round.number ? round : earlier(since), path) },
      path,
      line,
    })),
  );
}
