import { checkoutFiles, type Files } from '../../gate/files.js';
import type { SourceFile } from '../../protocol/document.js';
import { isChoiceRole, readableAnswersOf } from '../../protocol/document.js';
import { refuseTooLargeTogether, refuseTooMany } from '../../protocol/limits.js';
import { readDocument, readTogether } from '../../protocol/read.js';
import { copyOf, type ReplacedFile, type SeenCopy } from '../../rounds/copies.js';
import { mayCount } from '../../settings/candidates.js';
import type { Bot } from '../bot.js';
import { readChangedOnBothSides, readPathsChangedOnBase } from './both-sides.js';
import { candidatesOf, listed } from './candidates.js';
import type { Change, ListedFile } from './listed-files.js';
import { contentOfListed, isReadable } from './listed-files.js';
import {
  countsByDefault,
  isChatFileOutsideInclude,
  ownAnswersTest,
  readAnswersOutsideInclude,
} from './outside-include.js';
import { withoutOthersChoices } from './trusted-choices.js';

function sourceOf(file: ListedFile, blobs: ReadonlyMap<string, Uint8Array | undefined>): SourceFile {
  const { path, blob, commit, nearby } = file;
  return { path, blob, commit, nearby, content: contentOfListed(file, blobs) };
}

function isHeldToLimit(file: ListedFile): boolean {
  return isReadable(file) && !file.nearby;
}

/** A change to ordinary pages alone is no reason to read the repository's other files, or to hold them to the limits. */
async function isAnyOurs({ forge, now }: Bot, nearby: readonly ListedFile[]): Promise<boolean> {
  const blobs = await forge.readBlobs(nearby.filter(isReadable));
  return nearby.some((file) => readDocument(sourceOf(file, blobs), now, true));
}

/** The base branch's tip with the change laid over it, without decisions yet. A change that touches no candidate costs no request. */
export async function readSnapshot(bot: Bot, change: Change): Promise<Files> {
  const { tip, head, paths, seen, chosen, checkedByOthers = [] } = change;
  const globs = { include: bot.settings('include'), exclude: bot.settings('exclude') };
  const pull = { head, readAt: bot.now, paths, globs, headTree: new Map(), baseTree: new Map(), trustedChoices: [] };
  const NOTHING = { ...checkoutFiles([]), pull };
  const mayMatter = (path: string): boolean => mayCount(bot, path) || bot.isDefaultCandidate(path);
  if (
    !change.hasCommentAnswers &&
    !paths.some(mayMatter) &&
    ![...seen, ...chosen].some(({ path }) => mayCount(bot, path))
  )
    return NOTHING;

  const [baseTree, headTree, changedOnBase] = await Promise.all([
    bot.forge.readTree(tip),
    bot.forge.readTree(head),
    readPathsChangedOnBase(bot, change),
  ]);
  const { counts, changed, after, replaced } = candidatesOf(bot, change, baseTree, headTree);
  const remembered = [...seen, ...chosen].filter(({ path }) => counts(path));
  const countsByName = (path: string): boolean => counts(path) && !isChatFileOutsideInclude(bot, path);
  const outside = new Set(
    paths.filter((path) => !countsByName(path) && countsByDefault(bot, path) && !checkedByOthers.includes(path)),
  );
  const missed = await readAnswersOutsideInclude(
    bot,
    listed(headTree, head, (path) => outside.has(path)),
    baseTree,
  );
  const changedOrMissed = new Set([...changed, ...missed.map(({ origin }) => origin.path)]);
  const touched = [...after.filter(({ path }) => changed.has(path)), ...replaced];
  const mayTouchOurs =
    change.hasCommentAnswers ||
    remembered.length > 0 ||
    missed.some(isChoiceRole) ||
    paths.some(bot.isCandidate) ||
    (await isAnyOurs(bot, touched));
  if (!mayTouchOurs) return { ...NOTHING, documents: missed, changed: changedOrMissed };
  const staying = new Set(after.map(({ blob }) => blob));
  // A chosen copy that is still there needs no remembering, and must not draw its review into scope.
  const past = remembered.filter((copy) => !(staying.has(copy.blob) && chosen.includes(copy)));

  const files = [...after, ...replaced].filter(isReadable);
  refuseTooMany(after.filter(({ nearby }) => !nearby).length);
  refuseTooLargeTogether(replaced.filter(isHeldToLimit), after.filter(isHeldToLimit));
  const blobs = await bot.forge.readBlobs([...files, ...past.map(({ blob }) => ({ blob }))]);

  const load = (file: ListedFile): SourceFile => sourceOf(file, blobs);
  const present = readTogether(after, load, bot.now);
  const isOurs = ownAnswersTest(bot, present);
  const documents = [...present.filter(isOurs), ...missed];
  const byPath = new Map(documents.map((document) => [document.origin.path, document]));
  const recall = ({ review: reviewId, digest, ...origin }: SeenCopy): ReplacedFile => {
    const [current, content] = [byPath.get(origin.path), blobs.get(origin.blob)];
    const document = readableAnswersOf(
      current?.origin.blob === origin.blob ? current : content && readDocument({ ...origin, content }, bot.now),
    );
    const isSame = document?.reviewId === reviewId && copyOf(document).digest === digest;
    return isSame ? { origin, reviewId, document } : { origin, reviewId, digest };
  };
  return withoutOthersChoices(bot, {
    ...NOTHING,
    documents,
    changed: changedOrMissed,
    replaced: readTogether(replaced, load, bot.now).filter(isOurs),
    seen: past.map(recall),
    changedOnBothSides: await readChangedOnBothSides(bot, change, changedOnBase, counts),
    pull: { ...pull, headTree, baseTree },
  });
}

export function isInvolved({ documents, changed, replaced, seen, changedOnBothSides = [] }: Files): boolean {
  return (
    [replaced, seen, changedOnBothSides].some(({ length }) => length > 0) ||
    documents.some(({ origin }) => changed.has(origin.path))
  );
}
