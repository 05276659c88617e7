import { checkoutFiles, type Files } from '../../gate/files.js';
import { type Document, isChoiceRole, readableAnswersOf, type SourceFile } from '../../protocol/document.js';
import { refuseTooLargeTogether, refuseTooMany } from '../../protocol/limits.js';
import { readDocument, readTogether } from '../../protocol/read.js';
import { copyOf, type ReplacedFile, type SeenCopy } from '../../rounds/copies.js';
import { mayCount } from '../../settings/candidates.js';
import type { Bot, PlanContext } from '../bot.js';
import { readChangedOnBothSides, readPathsChangedOnBase } from './both-sides.js';
import type { Change } from './change.js';
import { findCandidates, isReadable, type ListedFile, listFiles, loadListed } from './listed-files.js';
import {
  countsByDefault,
  isChatFileOutsideInclude,
  ownAnswersTest,
  readAnswersOutsideInclude,
} from './outside-include.js';
import { findEarlierAnswers, parseVersions, readHistory } from './own-commits.js';
import { readSources } from './source-documents.js';
import { readTrustedChoices, withoutOthersChoices } from './trusted-choices.js';
import { readWordings } from './wordings.js';

function isHeldToLimit(file: ListedFile): boolean {
  return isReadable(file) && !file.nearby;
}

/** A change to ordinary pages alone is no reason to read the repository's other files, or to hold them to the limits. */
async function isAnyOurs({ forge, now }: Bot<'readBlobs'>, nearby: readonly ListedFile[]): Promise<boolean> {
  const blobs = await forge.readBlobs(nearby.filter(isReadable));
  return nearby.some((file) => readDocument(loadListed(file, blobs), now, true));
}

function mayConcernUs(bot: PlanContext, { paths, answeredReviews, seen, chosen }: Change): boolean {
  return (
    answeredReviews.size > 0 ||
    paths.some((path) => mayCount(bot, path) || bot.isDefaultCandidate(path)) ||
    [...seen, ...chosen].some(({ path }) => mayCount(bot, path))
  );
}

/** A copy that an earlier run saw. Where its blob is gone, only its digest is left. */
function recallCopy(
  { review: reviewId, digest, ...origin }: SeenCopy,
  current: Document | undefined,
  content: Uint8Array | undefined,
  now: number,
): ReplacedFile {
  const document = readableAnswersOf(
    current?.origin.blob === origin.blob ? current : content && readDocument({ ...origin, content }, now),
  );
  const isSame = document?.reviewId === reviewId && copyOf(document).digest === digest;
  return isSame ? { origin, reviewId, document } : { origin, reviewId, digest };
}

/** The base branch's tip with the change laid over it. A change that touches no candidate costs no request. */
export async function readFiles(bot: Bot<'readTip' | 'readTree' | 'readBlobs'>, change: Change): Promise<Files> {
  const { tip, head, paths, seen, chosen, checkedByOthers } = change;
  const globs = { include: bot.settings('include'), exclude: bot.settings('exclude') };
  const pull = {
    head,
    author: change.author,
    readAt: bot.now,
    paths,
    globs,
    headTree: new Map(),
    baseTree: new Map(),
    trustedChoices: [],
    earlierAnswers: [],
    hasUnreadCommits: false,
    wordings: new Map(),
  };
  if (!mayConcernUs(bot, change)) return { ...checkoutFiles([]), pull };

  const [baseTree, headTree, changedOnBase] = await Promise.all([
    bot.forge.readTree(tip),
    bot.forge.readTree(head),
    readPathsChangedOnBase(bot, change),
  ]);
  const candidates = findCandidates(bot, change, baseTree, headTree);
  const { counts, changed, after, replaced } = candidates;
  const remembered = [...seen, ...chosen].filter(({ path }) => counts(path));
  const countsByName = (path: string): boolean => counts(path) && !isChatFileOutsideInclude(bot, path);
  const outside = new Set(
    paths.filter((path) => !countsByName(path) && countsByDefault(bot, path) && !checkedByOthers.has(path)),
  );
  const missed = await readAnswersOutsideInclude(
    bot,
    listFiles(headTree, head, (path) => outside.has(path)),
    baseTree,
  );
  const changedOrMissed = new Set([...changed, ...missed.map(({ origin }) => origin.path)]);
  const touched = [...after.filter(({ path }) => changed.has(path)), ...replaced];
  const mayTouchOurs =
    change.answeredReviews.size > 0 ||
    remembered.length > 0 ||
    missed.some(isChoiceRole) ||
    paths.some(bot.isCandidate) ||
    (await isAnyOurs(bot, touched));
  if (!mayTouchOurs) return { ...checkoutFiles(missed), changed: changedOrMissed, pull };
  const staying = new Set(after.map(({ blob }) => blob));
  // A chosen copy that is still there needs no remembering, and must not draw its review into scope.
  const past = remembered.filter((copy) => !(staying.has(copy.blob) && chosen.includes(copy)));

  const readable = [...after, ...replaced].filter(isReadable);
  refuseTooMany(after.filter(({ nearby }) => !nearby).length);
  refuseTooLargeTogether(replaced.filter(isHeldToLimit), after.filter(isHeldToLimit));
  const history = await readHistory(bot, change, candidates, baseTree, headTree);
  const [blobs] = await Promise.all([
    bot.forge.readBlobs([...readable, ...history.versions, ...past.map(({ blob }) => ({ blob }))]),
    // The conversation needs this list next.
    change.listOthersFromBranch(),
  ]);

  const load = (file: ListedFile): SourceFile => loadListed(file, blobs);
  const present = readTogether(after, load, bot.now);
  const isOurs = ownAnswersTest(bot, present);
  const documents = [...present.filter(isOurs), ...missed];
  const byPath = new Map(documents.map((document) => [document.origin.path, document]));
  const files = withoutOthersChoices(bot, {
    documents,
    changed: changedOrMissed,
    replaced: readTogether(replaced, load, bot.now).filter(isOurs),
    seen: past.map((copy) => recallCopy(copy, byPath.get(copy.path), blobs.get(copy.blob), bot.now)),
    changedOnBothSides: await readChangedOnBothSides(bot, change, changedOnBase, counts),
  });
  const versions = parseVersions(history, documents, blobs, bot.now).filter(({ document }) => isOurs(document));
  const earlier = findEarlierAnswers(
    history,
    versions.map(({ document }) => document),
    documents,
  );
  const [trustedChoices, sources, wordings] = await Promise.all([
    readTrustedChoices(bot, change, files),
    readSources(bot, change, files, { baseTree, headTree }),
    readWordings(bot, change, files, { history, versions, headTree }),
  ]);
  return { ...files, sources, pull: { ...pull, headTree, baseTree, trustedChoices, wordings, ...earlier } };
}

export function isInvolved({ documents, changed, replaced, seen, changedOnBothSides }: Files): boolean {
  return (
    [replaced, seen, changedOnBothSides].some(({ length }) => length > 0) ||
    documents.some(({ origin }) => changed.has(origin.path))
  );
}
