import { filesDiffer } from '../../forge/tree.js';
import type { Snapshot } from '../../gate/snapshot.js';
import type { Document } from '../../protocol/document.js';
import { readableAnswersOf } from '../../protocol/document.js';
import { refuseTooLarge, refuseTooMany } from '../../protocol/limits.js';
import { readDocument } from '../../protocol/read.js';
import { copyOf, type ReplacedFile, type SeenCopy } from '../../rounds/copies.js';
import type { Bot } from '../bot.js';
import { readChangedOnBothSides, readPathsChangedOnBase } from './both-sides.js';
import type { Change, ListedFile } from './listed-files.js';
import { contentOfListed, isReadable } from './listed-files.js';

const NOTHING: Snapshot = { documents: [], changed: new Set(), replaced: [], seen: [], decisions: new Map() };

/** The base branch's tip with the change laid over it, without decisions yet. A change that touches no candidate costs no request. */
export async function readSnapshot(bot: Bot, change: Change): Promise<Snapshot> {
  const { tip, head, paths, seen, chosen } = change;
  const changed = new Set(paths.filter(bot.isCandidate));
  const remembered = [...seen, ...chosen].filter(({ path }) => bot.isCandidate(path));
  if (changed.size === 0 && remembered.length === 0) return NOTHING;

  const [baseTree, headTree, changedOnBase] = await Promise.all([
    bot.forge.readTree(tip),
    bot.forge.readTree(head),
    readPathsChangedOnBase(bot, change),
  ]);
  const listed = (tree: typeof baseTree, commit: string, wanted: (path: string) => boolean): ListedFile[] =>
    [...tree].flatMap(([path, file]) => (wanted(path) ? [{ path, commit, ...file }] : []));
  const onBase = listed(baseTree, tip, bot.isCandidate);
  const after = [
    ...onBase.filter(({ path }) => !changed.has(path)),
    ...listed(headTree, head, (path) => changed.has(path)),
  ];
  const replaced = onBase.filter((file) => changed.has(file.path) && filesDiffer(file, headTree.get(file.path)));
  const staying = new Set(after.map(({ blob }) => blob));
  // A chosen copy that is still there needs no remembering, and must not draw its review into scope.
  const past = remembered.filter((copy) => !(staying.has(copy.blob) && chosen.includes(copy)));

  const files = [...after, ...replaced].filter(isReadable);
  refuseTooMany(after.length);
  refuseTooLarge(files);
  const blobs = await bot.forge.readBlobs([...files, ...past.map(({ blob }) => ({ blob }))]);

  const read = (file: ListedFile): Document[] => {
    const { path, blob, commit } = file;
    const document = readDocument({ path, blob, commit, content: contentOfListed(file, blobs) }, bot.now);
    return document ? [document] : [];
  };
  const documents = after.flatMap(read);
  const byPath = new Map(documents.map((document) => [document.origin.path, document]));
  const recall = ({ review: reviewId, digest, ...origin }: SeenCopy): ReplacedFile => {
    const [current, content] = [byPath.get(origin.path), blobs.get(origin.blob)];
    const document = readableAnswersOf(
      current?.origin.blob === origin.blob ? current : content && readDocument({ ...origin, content }, bot.now),
    );
    const isSame = document?.reviewId === reviewId && copyOf(document).digest === digest;
    return isSame ? { origin, reviewId, document } : { origin, reviewId, digest };
  };
  return {
    ...NOTHING,
    documents,
    changed,
    replaced: replaced.flatMap(read),
    seen: past.map(recall),
    changedOnBothSides: await readChangedOnBothSides(bot, change, changedOnBase),
    // What the branch already has is no change, even where the base has since replaced it.
    wouldCount: (path, blob) => bot.isCandidate(path) && headTree.get(path)?.blob !== blob,
  };
}

export function isInvolved({ documents, changed, replaced, seen, changedOnBothSides = [] }: Snapshot): boolean {
  return (
    [replaced, seen, changedOnBothSides].some(({ length }) => length > 0) ||
    documents.some(({ origin }) => changed.has(origin.path))
  );
}
