import { REQUEST_LABELS } from '../protocol/answers.js';
import type { CarriedEntry, Entry, ReviewReport } from '../report/schema.js';
import type { Round } from '../rounds/chain.js';
import { copiesByPath, roundBefore } from '../rounds/chain.js';
import { indexBy, memoise, uniqueBy } from '../support/collections.js';

/** Something that a chain's newest round has not settled. */
export interface StillOpen {
  kind: 'gap' | 'dissent' | 'dropped' | 'open' | 'carried';
  /** The newest round. */
  review: string;
  id: string;
  title: string;
  label: string;
  note: string | null;
  /** Who said it, where that is not the one copy that counts. */
  by?: string[];
  /** For an item that takes up dissent: what each reviewer had said. */
  said?: CarriedEntry['said'];
  /** The round since which it has been open, and when that round was answered. */
  since: { round: number; at?: string };
  path: string;
  line: number;
}

type Said = Pick<Entry, 'id' | 'title' | 'label' | 'note' | 'path' | 'line' | 'since' | 'copies'> &
  Pick<CarriedEntry, 'said'>;

function withFullLabel(entry: Entry): Said {
  const { source, verdict, kind, label, requests = [] } = entry;
  const parts = [
    !(source === 'added' && verdict === 'unset') && label,
    kind === 'concern' && 'the concern is real',
    source === 'added' && 'raised by the reviewer',
    ...requests.map((request) => REQUEST_LABELS[request.kind]),
  ];
  return {
    ...entry,
    note: entry.note ?? entry.body ?? requests[0]?.note ?? null,
    label: [...new Set(parts)].filter(Boolean).join(', '),
  };
}

/** A choose-one section without a pick is one open question, however many options it has. */
function gapsIn({ gaps }: ReviewReport): Said[] {
  const distinct = uniqueBy(gaps, (gap) => (gap.choice ? `${gap.choice.sectionId} ${gap.copies}` : gap));
  return distinct.map((gap) =>
    gap.choice
      ? { ...gap, id: gap.choice.sectionId, title: gap.choice.title, label: 'no option picked' }
      : withFullLabel(gap),
  );
}

function dissentIn({ dissent, carried }: ReviewReport): Said[] {
  const carriedById = indexBy(carried, ({ id }) => id);
  return dissent.map((entry) => ({
    ...withFullLabel(entry),
    copies: [entry.copy],
    since: entry.source === 'response' ? carriedById.get(entry.id)?.since : undefined,
  }));
}

function listsOf(review: ReviewReport): [StillOpen['kind'], Said[]][] {
  const { open, requests, added, marks, approvals, dropped, carried, copies } = review;
  const queried = approvals.filter((entry) => entry.requests);
  const awaited = copies.length === 0 ? carried.filter(({ since }) => since) : [];
  return [
    ['gap', gapsIn(review)],
    ['dissent', dissentIn(review)],
    ['dropped', dropped.map((entry) => ({ ...entry, since: entry.round }))],
    ['open', [...open, ...requests, ...added, ...marks, ...queried].map(withFullLabel)],
    ['carried', awaited.map((entry) => ({ ...entry, label: entry.earlier.label, note: entry.earlier.note }))],
  ];
}

/** When the copy at this path was answered, or else the one that counts. */
function answeredAt(round: Round | undefined, path: string): string | undefined {
  return round && (copiesByPath(round).get(path)?.[0] ?? round.competing().chosen)?.document?.feedback.respondedAt;
}

/** What a newest round leaves open, gaps first. */
export function stillOpenIn(round: Round, review: ReviewReport): StillOpen[] {
  const earlier = memoise((number: number) => roundBefore(round, number));
  const names = new Map(review.copies.map(({ letter, respondent, paths }) => [letter, respondent ?? paths.join(', ')]));
  return listsOf(review).flatMap(([kind, entries]) =>
    entries.map(({ id, title, label, note, path, line, copies, said, since = round.number }) => ({
      kind,
      review: review.id,
      id,
      title,
      label,
      note,
      by: copies?.flatMap((letter) => names.get(letter) ?? []),
      said,
      since: { round: since, at: answeredAt(since === round.number ? round : earlier(since), path) },
      path,
      line,
    })),
  );
}
