import type { Document, FeedbackDocument, Origin } from '../protocol/document.js';
import { readableAnswersOf } from '../protocol/document.js';
import type { ChoiceFile } from '../protocol/schemas/choice.js';
import type { TestGapSection } from '../protocol/schemas/test-gaps.js';
import type { Decision } from '../rounds/competing-copies.js';
import type { ReplacedFile } from '../rounds/copies.js';
import { copyOf } from '../rounds/copies.js';
import type { Deferral } from './deferrals.js';

/** The two versions of one file. A side that has removed or moved it has none. */
export interface ChangedOnBothSides {
  /** Either version, to say what kind of file it is. */
  document: Document;
  onBase?: Required<Origin>;
  inChange?: Required<Origin>;
}

/** What a pull request's choice files are held to. */
export interface ChoiceProof {
  /** The base branch's choice files, which count without a receipt, even where the change removes them. */
  trusted: readonly ChoiceFile[];
  /** What each valid receipt says. */
  receipted: readonly ChoiceFile[];
}

/** What the receipts of a pull request say of one person's answers to one review. */
export interface GivenAnswers {
  review: string;
  /** In lower case. */
  by: string;
  /** The code of the review as they answered it. */
  code: string;
  digest: string;
  /** Their feedback file. Missing where the receipt was edited or deleted. */
  file?: string;
  isWithdrawn: boolean;
  /** The digests of all that they have given, amended and withdrawn answers included. */
  digests: readonly string[];
  url?: string;
}

/** The same, held against the pull request's files. */
export interface CommentAnswers extends GivenAnswers {
  /** Where their file is, or is to be written. */
  path: string;
  state: 'committed' | 'uncommitted' | 'withdrawn' | 'receipt-lost' | 'review-changed';
  /** The review is still there under its id, and no later round continues it. */
  canBeAnswered: boolean;
  /** Files on the branch that hold answers which they have amended or withdrawn. */
  outdated: FeedbackDocument[];
  /** The answers that count, and that an amendment starts from. */
  document?: FeedbackDocument;
}

/** Everything that the gate judges: the repository as it would be after the merge. */
export interface Snapshot {
  documents: readonly Document[];
  /** The paths among them that this change adds or alters. */
  changed: ReadonlySet<string>;
  /** The base branch's versions of the files that it alters or removes. */
  replaced: readonly Document[];
  /** Copies that earlier runs saw in this pull request. */
  seen: readonly ReplacedFile[];
  /** The files that the base branch has changed too, since the two parted. Git would merge each into a third version. */
  changedOnBothSides?: readonly ChangedOnBothSides[];
  /** The latest receipt for each review, or the copy named with `--chosen`, by review id. */
  decisions: ReadonlyMap<string, Decision>;
  /** What people have answered by comment. Answers that are not committed yet are among the documents too. */
  commentAnswers?: readonly CommentAnswers[];
  /** In a pull request: its head commit, and the time at which its files were read. */
  head?: string;
  readAt?: number;
  /** Missing in a checkout, where nothing can be deferred. */
  deferrals?: readonly Deferral[];
  /** Missing in a checkout, where every choice file counts as it is. */
  proof?: ChoiceProof;
  /** The blob at a path on the pull request's branch, and whether that or the base branch has anything there. */
  lookAt?: (path: string) => { blob?: string; isTaken: boolean };
  /** Whether committing this blob at this path on the branch would bring it into the snapshot. */
  wouldCount?: (path: string, blob: string) => boolean;
  /** What the scanner found in the change. Undefined if no scan ran. */
  scannedTestGaps?: readonly TestGapSection[];
}

/** Files that are all in scope, as in a folder. */
export function snapshotOf(
  documents: readonly Document[],
  decisions: ReadonlyMap<string, Decision> = new Map(),
): Snapshot {
  return { documents, changed: new Set(documents.map(({ origin }) => origin.path)), replaced: [], seen: [], decisions };
}

/** A faulty file competes only once it is gone. Until then its faults block. */
export function replacedFilesOf({ documents, replaced, seen }: Snapshot): ReplacedFile[] {
  const overwritten = replaced.flatMap((document) => readableAnswersOf(document) ?? []);
  const stillThere = new Set(
    documents.flatMap((document) =>
      document.kind === 'faulty' && document.salvaged ? copyOf(document.salvaged).digest : [],
    ),
  );
  const files = [
    ...overwritten.map((document) => ({ origin: document.origin, reviewId: document.reviewId, document })),
    ...seen,
  ];
  return files.filter(
    (file) => !('document' in file && file.document.isSalvaged && stillThere.has(copyOf(file.document).digest)),
  );
}

/** `<stem>.<ending>` beside a file, with a number if another file than `ownBlob` has that name. */
export function freePathBeside(
  { lookAt }: Snapshot,
  beside: string,
  stem: string,
  ending: string,
  ownBlob?: string,
): string {
  const folder = beside.slice(0, beside.lastIndexOf('/') + 1);
  for (let n = 1; ; n++) {
    const path = `${folder}${stem}${n > 1 ? `.${n}` : ''}.${ending}`;
    const present = lookAt?.(path);
    if (!present?.isTaken || (ownBlob && present.blob === ownBlob)) return path;
  }
}
