import { dirname } from 'node:path';
import { ForgeFailure, orFailure } from '../../forge/failure.js';
import type { Files } from '../../gate/files.js';
import { type Document, isChoiceRole } from '../../protocol/document.js';
import { groupBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import type { Bot, PlanContext } from '../bot.js';
import { mergedChange } from '../files/change.js';
import { readFiles } from '../files/read-files.js';
import type { TaskOf } from '../task.js';
import { type Footprint, reviewsNamedIn, reviewsQuotedIn } from './footprint.js';

/** What a push can have changed for a pull request against its branch. */
export interface Reach {
  /** Every path that it changed. */
  paths: ReadonlySet<string>;
  /** Those of them that hold or held a file of ours. */
  ourPaths: ReadonlySet<string>;
  /** Every round of the chains that it touched, and of those that quote them. */
  reviews: ReadonlySet<string>;
  /** Those in which other files may have begun or ceased to count. */
  folders: ReadonlySet<string>;
  hasChoiceFile: boolean;
}

/** The reviews given, and all that the documents link them to. */
function withLinkedReviews(reviews: readonly string[], documents: readonly Document[]): Set<string> {
  const links = documents.flatMap((document) =>
    reviewsNamedIn(document).flatMap((named) => [
      { from: document.reviewId, to: named },
      { from: named, to: document.reviewId ?? named },
    ]),
  );
  const quotes = documents.flatMap((document) =>
    reviewsQuotedIn(document).map((quoted) => ({ from: quoted, to: document.reviewId ?? quoted })),
  );
  const byStart = groupBy([...links, ...quotes], ({ from }) => from);
  const linked = new Set(reviews);
  for (const review of linked) for (const { to } of byStart.get(review) ?? []) linked.add(to);
  return linked;
}

function reachOf(bot: PlanContext, pushed: readonly string[], { documents, replaced }: Files): Reach {
  const paths = new Set(pushed);
  const all = [...documents, ...replaced];
  const folderOf = ({ origin }: Document): string => dirname(origin.path);
  const touched = all.filter(({ origin }) => paths.has(origin.path));
  // A folder is as it was if a review's file stays in it.
  const steady = new Set(
    documents
      .filter(
        ({ origin, reviewId }) => reviewId !== undefined && !paths.has(origin.path) && bot.isCandidate(origin.path),
      )
      .map(folderOf),
  );
  const folders = new Set([
    ...[...pushed.filter(bot.isCandidate).map((path) => dirname(path)), ...touched.map(folderOf)].filter(
      (folder) => !steady.has(folder),
    ),
    ...touched.filter(({ reviewId }) => reviewId === undefined).map(folderOf),
  ]);
  const reached = [...touched, ...all.filter((document) => folders.has(folderOf(document)))];
  return {
    paths,
    ourPaths: new Set(touched.map(({ origin }) => origin.path)),
    reviews: withLinkedReviews(reached.flatMap(reviewsNamedIn), all),
    folders,
    hasChoiceFile: touched.some(isChoiceRole),
  };
}

/** Undefined where they cannot be told: a forced push, a cut list, a failed comparison. */
export async function readPushedPaths(
  { forge }: Bot<'compare'>,
  { before, after, forced }: TaskOf<'base-moved'>,
): Promise<string[] | undefined> {
  if (forced) return undefined;
  const compared = await orFailure(forge.compare(before, after));
  return compared instanceof ForgeFailure || compared.mergeBase !== before ? undefined : compared.paths;
}

/** The push is read as if it were a pull request. Undefined where that fails, or passes a limit. */
export async function readReach(
  bot: Bot<'readTip' | 'readTree' | 'readBlobs'>,
  { branch, before, after }: TaskOf<'base-moved'>,
  paths: readonly string[],
): Promise<Reach | undefined> {
  const change = mergedChange({ tip: before, head: after, paths, base: branch, mergeBase: before }, []);
  try {
    return reachOf(bot, paths, await readFiles(bot, change));
  } catch (thrown) {
    if (thrown instanceof Refusal) return undefined;
    throw thrown;
  }
}

export function isWithinReach(reach: Reach, paths: readonly string[], { reviews, folders }: Footprint): boolean {
  return (
    paths.some((path) => (reviews.length > 0 ? reach.paths : reach.ourPaths).has(path)) ||
    reviews.some((review) => reach.reviews.has(review)) ||
    folders.some((folder) => reach.folders.has(folder))
  );
}
