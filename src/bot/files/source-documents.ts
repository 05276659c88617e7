import { MOST_BYTES, type SourceContent } from '../../documents/source-document.js';
import type { Tree, TreeFile } from '../../forge/tree.js';
import { EMPTY_CONVERSATION } from '../../gate/conversation.js';
import { type Files, referredPaths } from '../../gate/files.js';
import { scopeOf } from '../../gate/scope.js';
import { refuseTooLarge } from '../../protocol/limits.js';
import type { Bot } from '../bot.js';
import type { Change } from './change.js';

/** The documents that the reviews of a change were made from, as they would be after the merge. */
export async function readSources(
  { forge }: Bot<'readBlobs'>,
  { paths, answeredReviews }: Change,
  files: Files,
  trees: { baseTree: Tree; headTree: Tree },
): Promise<Files['sources']> {
  const referred = referredPaths(files.documents);
  if (referred.size === 0) return undefined;
  const { all, shown } = scopeOf(files, EMPTY_CONVERSATION);
  const chains = new Set([...shown, ...all.filter(({ id }) => answeredReviews.has(id))].map(({ chain }) => chain));
  const reviews = [...chains].flat().flatMap(({ questions }) => questions?.origin.path ?? []);
  const wanted = [...new Set(reviews.flatMap((review) => referred.get(review) ?? []))];

  const changed = new Set(paths);
  const fileAt = (path: string): TreeFile | undefined =>
    (changed.has(path) ? trees.headTree : trees.baseTree).get(path);
  const readable = wanted
    .flatMap((path) => fileAt(path) ?? [])
    .filter(({ symlink, size }) => !symlink && size <= MOST_BYTES);
  refuseTooLarge(readable);
  const blobs = await forge.readBlobs(readable);
  const contentAt = (path: string): SourceContent => {
    const file = fileAt(path);
    return !file || file.symlink ? 'absent' : (blobs.get(file.blob) ?? 'too-large');
  };
  const contents = new Map(wanted.map((path) => [path, contentAt(path)]));
  return new Map(reviews.map((review) => [review, contents]));
}
