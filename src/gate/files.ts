import { parseRef } from '../documents/ref.js';
import type { SourceContent } from '../documents/source-document.js';
import type { ChoiceDocument, Document, FeedbackDocument, Origin } from '../protocol/document.js';
import { readableAnswersOf } from '../protocol/document.js';
import type { ChoiceFile } from '../protocol/schemas/choice.js';
import type { Review } from '../protocol/schemas/review.js';
import type { TestGapSection } from '../protocol/schemas/test-gaps.js';
import { copyOf, type ReplacedFile } from '../rounds/copies.js';
import { nearbyTest, pathTestsFor } from '../settings/candidates.js';
import type { Globs } from '../settings/globs.js';
import { sha256 } from '../support/canonical.js';
import { memoiseWeakly } from '../support/collections.js';

/** The repository as it would be after the merge. */
export interface Files {
  documents: readonly Document[];
  /** The paths among them that this change adds or alters. */
  changed: ReadonlySet<string>;
  /** The base branch's versions of the files that it alters or removes. */
  replaced: readonly Document[];
  /** Copies that earlier runs saw in this pull request. */
  seen: readonly ReplacedFile[];
  /** The files that the base branch has changed too, since the two parted. Git would merge each into a third version. */
  changedOnBothSides: readonly ChangedOnBothSides[];
  /** By the path of a review, the Markdown documents that its refs name. A ref to one that was not read is not checked. */
  sources?: ReadonlyMap<string, ReadonlyMap<string, SourceContent>>;
  /** What the scanner found in the change, if it ran. */
  scannedTestGaps?: readonly TestGapSection[];
  /** Missing in a checkout, where every choice file counts as it is and nothing can be deferred. */
  pull?: PullFiles;
}

/** The two versions of one file. A side that has removed or moved it has none. */
export interface ChangedOnBothSides {
  /** Either version, to say what kind of file it is. */
  document: Document;
  onBase?: Required<Origin>;
  inChange?: Required<Origin>;
}

/** What only a pull request or a merge group knows of its files. */
export interface PullFiles {
  head: string;
  /** Who opened it. Missing for a deleted account. */
  author?: string;
  readAt: number;
  /** Every path that it changes, ours or not. */
  paths: readonly string[];
  /** Every file of its branch and of the base branch. Both are empty where it has nothing to do with us. */
  headTree: ReadonlyMap<string, { blob: string }>;
  baseTree: ReadonlyMap<string, { blob: string }>;
  /** Those by which the documents were picked. */
  globs: Globs;
  /** The base branch's choice files, which count without a receipt, even where the change removes them. */
  trustedChoices: readonly ChoiceFile[];
  /** The answers that its own commits held before they were overwritten, whether or not a run saw them. */
  earlierAnswers: readonly FeedbackDocument[];
  /** It brings answers, and has more commits than could be read. */
  hasUnreadCommits: boolean;
  /** By `identifyAnswers`. */
  wordings: ReadonlyMap<string, Wording>;
}

/** A review as it was when a file answered it. */
export interface Wording {
  blob: string;
  /** `gone` where the host no longer has the blob. */
  review: Review | 'gone';
  /** The base branch has those answers, so nothing need be remembered. */
  isOnBase: boolean;
}

/** An id for a file's answers, which the comment's state stores. A rename or a reformat keeps it, and fresh answers change it. */
export const identifyAnswers = memoiseWeakly((file: FeedbackDocument): string =>
  sha256(JSON.stringify([file.reviewId, copyOf(file).digest, file.feedback.respondedAt ?? ''])).slice(0, 12),
);

/** In a checkout, every file counts as changed. */
export function checkoutFiles(documents: readonly Document[]): Files {
  const changed = new Set(documents.map(({ origin }) => origin.path));
  return { documents, changed, replaced: [], seen: [], changedOnBothSides: [] };
}

/** By the path of each review or answered page that has any, the paths that its refs name. */
export function referredPaths(documents: readonly Document[]): Map<string, string[]> {
  const entries = documents.flatMap((document): [string, string[]][] => {
    const embedded = document.kind === 'feedback' ? document.embedded : undefined;
    const { items = [] } = (document.kind === 'review' ? document.review : embedded) ?? {};
    const paths = new Set(items.flatMap(({ ref }) => parseRef(ref)?.path ?? []));
    return paths.size ? [[document.origin.path, [...paths]]] : [];
  });
  return new Map(entries);
}

export function choiceDocumentsIn(documents: readonly Document[]): ChoiceDocument[] {
  return documents.filter((document) => document.kind === 'choice');
}

/** The copies that the change overwrites or removes. A faulty file is one only once it is gone: until then its faults block. */
export function replacedFilesOf({ documents, replaced, seen }: Files): ReplacedFile[] {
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

export function blobOnBranch({ pull }: Files, path: string): string | undefined {
  return pull?.headTree.get(path)?.blob;
}

const pathTestIn = memoiseWeakly(({ globs, baseTree, paths }: PullFiles) => {
  const tests = pathTestsFor(globs);
  const isNearby = nearbyTest(tests, [...baseTree.keys(), ...paths]);
  return (path: string) => tests.isCandidate(path) || isNearby(path);
});

/** Whether committing this blob at this path would add it to the files. What the branch already has is no change. */
export function wouldCount(files: Files, path: string, blob: string): boolean {
  return !files.pull || (pathTestIn(files.pull)(path) && blobOnBranch(files, path) !== blob);
}

/** `<stem>.<ending>` beside a file, with a number if another file than `ownBlob` has that name. */
export function freePathBeside(files: Files, beside: string, stem: string, ending: string, ownBlob?: string): string {
  const folder = beside.slice(0, beside.lastIndexOf('/') + 1);
  for (let n = 1; ; n++) {
    const path = `${folder}${stem}${n > 1 ? `.${n}` : ''}.${ending}`;
    const blob = blobOnBranch(files, path);
    if (blob ? blob === ownBlob : !files.pull?.baseTree.has(path)) return path;
  }
}
