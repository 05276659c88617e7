import { REQUEST_LABELS } from '../protocol/answers.js';
import { type Round, roundsBefore } from '../rounds/chain.js';
import { indexBy, lazy } from '../support/collections.js';
import type { Entry, ReviewReport } from './report-schema.js';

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
  /** The round since which it has been open, and when that round was answered. */
  since: { round: number; at?: string };
  path: string;
  line: number;
}

type Said = Pick<Entry, 'id' | 'title' | 'label' | 'note' | 'path' | 'line' | 'since' | 'copies'>;

function withFullLabel(entry: Entry): Said {
  const { source, verdict, kind, label, requests = [] } = entry;
  const parts = [
    !(source === 'added' && verdict === 'unset') && label,
    kind === 'concern' && 'the concern is real',
    source === 'added' && 'raised by the reviewer',
    ...requests.map((request) => REQUEST_LABELS[request.kind]),
  ];
  return { ...entry, label: parts.filter(Boolean).join(', ') };
}

function listsOf(review: ReviewReport): [StillOpen['kind'], Said[]][] {
  const { gaps, open, requests, added, marks, approvals, dropped, carried, copies } = review;
  const queried = approvals.filter((entry) => entry.requests);
  const awaited = copies.length === 0 ? carried.filter(({ since }) => since) : [];
  return [
    ['gap', gaps.map(withFullLabel)],
    ['dropped', dropped.map((entry) => ({ ...entry, since: entry.round }))],
    ['open', [...open, ...requests, ...added, ...marks, ...queried].map(withFullLabel)],
    ['carried', awaited.map((entry) => ({ ...entry, label: entry.earlier.label, note: entry.earlier.note }))],
  ];
}

function answeredAt(round: Round | undefined): string | undefined {
  const { chosen, copies = [] } = round?.competing() ?? {};
  return (chosen ?? copies[0])?.document?.feedback.respondedAt;
}

/** What a newest round leaves open, gaps first. */
export function stillOpenIn(round: Round, review: ReviewReport): StillOpen[] {
  const earlier = lazy(() => indexBy(roundsBefore(round), ({ number }) => number));
  const names = new Map(review.copies.map(({ letter, respondent, paths }) => [letter, respondent ?? paths.join(', ')]));
  return listsOf(review).flatMap(([kind, entries]) =>
    entries.map(({ id, title, label, note, path, line, copies, since = round.number }) => ({
      kind,
      review: review.id,
      id,
      title,
      label,
      note,
      by: copies?.flatMap((letter) => names.get(letter) ?? []),
      since: { round: since, at: answeredAt(since === round.number ? round : earlier().get(since)) },
      path,
      line,
    })),
  );
}
