import { readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { canBeReferredTo } from '../../documents/ref.js';
import {
  MOST_BYTES,
  readSourceDocument,
  type SourceContent,
  type SourceDocument,
} from '../../documents/source-document.js';
import { type Files, referredPaths } from '../../gate/files.js';
import type { Document } from '../../protocol/document.js';
import { memoise } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import { lstatIfPresent, onDisk } from './disk.js';
import { askGit } from './git.js';
import { findRepositoryRoot, slashed } from './paths.js';

function realPath(path: string): string {
  return onDisk(path, (at) => realpathSync.native(at));
}

/** A document that the user named. */
export function readNamedDocument(path: string): SourceContent {
  return onDisk(path, (at) => (statSync(at).size > MOST_BYTES ? 'too-large' : readFileSync(at)));
}

export function requireDocument(path: string, content: SourceContent): SourceDocument {
  const document = readSourceDocument(content);
  if (!('fault' in document)) return document;
  throw new Refusal(`${quote(path)}${document.line ? `, line ${document.line}` : ''}: ${document.fault}`);
}

/** The document that a `ref` names. A link is never followed, since it may lead out of the repository. */
export function readReferredDocument(root: string, path: string): SourceContent {
  let place = root;
  let stats: Stats | undefined;
  for (const name of path.split('/')) {
    if (stats && !stats.isDirectory()) return 'absent';
    place = join(place, name);
    stats = lstatIfPresent(place);
    if (!stats) return 'absent';
  }
  return stats?.isFile() ? readNamedDocument(place) : 'absent';
}

/**
 * A document as it was in the last commit to change a review. If answers came in that commit too, as after a squash,
 * the document may already have been edited to meet them, so nothing is known.
 */
export function readDocumentAsAsked(
  path: string,
  review: string,
  answers: readonly string[],
): SourceDocument | undefined {
  const folder = dirname(review);
  const commit = askGit(folder, 'log', '-1', '--format=%H', '--', review);
  if (!commit || askGit(folder, 'ls-tree', commit, '--', ...answers)) return undefined;
  const document = readSourceDocument(Buffer.from(askGit(folder, 'cat-file', 'blob', `${commit}:${path}`)));
  return 'fault' in document ? undefined : document;
}

/** The documents that these reviews were made from. Outside a repository a `ref` has no root, and leads nowhere. */
export function readSourcesInCheckout(documents: readonly Document[]): NonNullable<Files['sources']> {
  const readerIn = memoise((root: string) => memoise((path: string) => readReferredDocument(root, path)));
  return new Map(
    [...referredPaths(documents)].flatMap(([review, paths]) => {
      const root = findRepositoryRoot(dirname(review));
      return root ? [[review, new Map(paths.map((path) => [path, readerIn(root)(path)]))]] : [];
    }),
  );
}

/** What a `ref` in the review at `reviewPath` would call a document, or why it can have none. */
export function placeInRepository(document: string, reviewPath: string): { path: string } | { reason: string } {
  const real = realPath(document);
  const root = findRepositoryRoot(dirname(real));
  const reviewRoot = findRepositoryRoot(dirname(reviewPath));
  if (!root || !reviewRoot || realPath(reviewRoot) !== root) return { reason: 'is outside the repository' };
  const path = slashed(relative(root, real));
  if (!canBeReferredTo(path)) return { reason: 'has a path that not every system can open' };
  return askGit(root, 'check-ignore', '--', `./${path}`) ? { reason: 'is ignored by git' } : { path };
}
