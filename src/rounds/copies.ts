import { createHash } from 'node:crypto';
import type { FeedbackDocument, Origin } from '../protocol/document.js';
import { groupBy, indexBy, lazy, memoiseWeakly, uniqueBy } from '../support/collections.js';
import { parseDateTime } from '../support/date-time.js';
import { byText, normalise } from '../support/text.js';
import { type ComparedAnswer, comparedAnswersOf, digestOf } from './digest.js';

/** A copy that an earlier run saw in this pull request. */
export interface SeenCopy extends Required<Origin> {
  review: string;
  digest: string;
}

export function seenKeyOf({ review, digest }: SeenCopy): string {
  return `${review} ${digest}`;
}

/** A version of the answers that is not there after the merge. `document` is missing where its blob is gone. */
export type ReplacedFile = { origin: Origin; reviewId: string } & ({ document: FeedbackDocument } | { digest: string });

/** One set of answers, however many files hold it. */
export interface Copy {
  digest: string;
  /** The files that hold it after the merge. A replaced copy has none. */
  files: FeedbackDocument[];
  origin: Origin;
  document?: FeedbackDocument;
  answers?: ComparedAnswer[];
}

export interface CompetingCopy extends Copy {
  /** Its name in a report: A to Z, then AA. */
  letter: string;
}

export const copyOf = memoiseWeakly((document: FeedbackDocument): Copy => {
  const answers = comparedAnswersOf(document.feedback);
  return { digest: digestOf(answers), files: [], origin: document.origin, document, answers };
});

export function isReplaced(copy: Copy): boolean {
  return copy.files.length === 0;
}

export function isSalvaged(copy: Copy): boolean {
  return copy.document?.isSalvaged === true;
}

/** The names that its files give, each once. They are labels from unsigned files, not identities. */
export function namesIn({ files }: Copy): string[] {
  const names = files.map(({ feedback }) => normalise(feedback.respondent?.name)).filter(Boolean);
  return uniqueBy(names.sort(byText), nameKey);
}

/** Equal for the ways in which people type one name. */
export function nameKey(name: string): string {
  return normalise(name).replace(/\s+/g, ' ').replace(/^@/, '').toLowerCase();
}

function keepsWhatWasSaid({ said }: ComparedAnswer, other: ComparedAnswer | undefined): boolean {
  const kept = (field: keyof ComparedAnswer['said']): boolean =>
    said[field] === '' || said[field] === other?.said[field];
  return kept('verdict') && kept('note') && kept('body');
}

/**
 * Whether `fuller` holds every answer, note and addition of `copy` unchanged, and at most fills in more. Of a faulty
 * file only what the reviewer said must be kept: its questions may be the very thing that had to be fixed.
 */
export function completes(fuller: Copy, copy: Copy): boolean {
  if (!fuller.answers || !copy.answers) return false;
  if (!isSalvaged(copy) && fuller.answers.length < copy.answers.length) return false;
  const byKey = indexBy(fuller.answers, (answer) => answer.key);
  return copy.answers.every((answer) => {
    const other = byKey.get(answer.key);
    if (!keepsWhatWasSaid(answer, other)) return false;
    if (isSalvaged(copy)) return answer.kind !== 'picture' || other !== undefined;
    return other?.title === answer.title && other.asked === answer.asked;
  });
}

function answeredAt({ document }: Copy): number {
  return document?.feedback.respondedAt ? parseDateTime(document.feedback.respondedAt) : 0;
}

/** The distinct sets of answers among these files, oldest first. */
export function distinctCopies(present: readonly FeedbackDocument[], replaced: readonly ReplacedFile[]): Copy[] {
  const byPath = present.toSorted((a, b) => byText(a.origin.path, b.origin.path));
  const staying = [...groupBy(byPath, (file) => copyOf(file).digest).values()].map(
    (files): Copy => ({ ...copyOf(files[0]), files }),
  );
  const gone = replaced.map((file): Copy => ('document' in file ? copyOf(file.document) : { ...file, files: [] }));
  const damage = (copy: Copy): number => (copy.document ? Number(isSalvaged(copy)) : 2);
  const readableFirst = gone.toSorted((a, b) => damage(a) - damage(b));
  return uniqueBy([...staying, ...readableFirst], (copy) => copy.digest).sort(
    (a, b) => answeredAt(a) - answeredAt(b) || byText(a.origin.path, b.origin.path) || byText(a.digest, b.digest),
  );
}

/**
 * Ties a command to one copy among exactly the copies that its author saw. A code is the start of the hash of the JSON
 * `[reviewId, digests, digest]`, and what all the codes of a review share is hashed once.
 */
export function codesAmong(reviewId: string, competing: readonly Copy[]): (digest: string) => string {
  const shared = JSON.stringify([reviewId, competing.map(({ digest }) => digest).sort()]);
  const hash = createHash('sha256').update(shared.slice(0, -1));
  return (digest) =>
    hash
      .copy()
      .update(`,${JSON.stringify(digest)}]`)
      .digest('hex')
      .slice(0, 16);
}

/** Finds the copies that could complete one, without trying all: those that share the rarest thing that it says. */
export function possiblyFullerAmong(all: readonly Copy[]): (copy: Copy) => readonly Copy[] {
  const saidIn = ({ answers = [] }: Copy): string[] =>
    answers.flatMap(({ key, said }) =>
      Object.entries(said).flatMap(([field, text]) => (text ? `${key} ${field} ${text}` : [])),
    );
  const saying = lazy(() =>
    groupBy(
      all.flatMap((copy) => saidIn(copy).map((said) => ({ said, copy }))),
      ({ said }) => said,
    ),
  );
  return (copy) => {
    if (!copy.answers) return [];
    const [fewest] = saidIn(copy)
      .map((said) => saying().get(said) ?? [])
      .sort((a, b) => a.length - b.length);
    return fewest?.map((other) => other.copy) ?? all;
  };
}
