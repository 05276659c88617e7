// A feedback file repeats only the titles of its questions. This finds the rest of the words that it was given to.
import type { Tree } from '../../forge/tree.js';
import { type Files, identifyAnswers, type Wording } from '../../gate/files.js';
import type { Document, FeedbackDocument, ReviewDocument } from '../../protocol/document.js';
import { isError } from '../../protocol/finding.js';
import { readDocument } from '../../protocol/read.js';
import { fitProblems } from '../../protocol/rules/fit.js';
import type { Review } from '../../protocol/schemas/review.js';
import { groupBy, indexBy, memoise } from '../../support/collections.js';
import type { Bot } from '../bot.js';
import type { Change } from './change.js';
import type { History } from './own-commits.js';

interface Past {
  history: History;
  /** What the pull request's earlier commits wrote, oldest first. */
  versions: readonly { commit: string; document: Document }[];
  headTree: Tree;
}

const isReview = (document: Document): document is ReviewDocument => document.kind === 'review';
const isFeedback = (document: Document): document is FeedbackDocument => document.kind === 'feedback';

/** Answers that do not fit a version of their review were not given to it. */
function fits({ feedback, reviewId }: FeedbackDocument, review: Review): boolean {
  return review.id === reviewId && !fitProblems(feedback, review, () => true).some(isError);
}

/** For answers that the pull request brings: the blobs of their review in each of its commits, from the first that had them. */
function reviewsSince(
  { forge }: Bot<'readTree'>,
  { history, versions, headTree }: Past,
  reviews: readonly ReviewDocument[],
): (file: FeedbackDocument) => Promise<string[]> {
  const firstCommits = indexBy(versions, ({ document }) => (isFeedback(document) ? identifyAnswers(document) : ''));
  const all = [...reviews, ...versions.map(({ document }) => document).filter(isReview)];
  const byId = groupBy(all, ({ reviewId }) => reviewId);
  const readTree = memoise(forge.readTree);
  return async (file) => {
    const first = history.commits.findIndex(({ id }) => id === firstCommits.get(identifyAnswers(file))?.commit);
    const commits = first < 0 ? [] : history.commits.slice(first);
    const paths = [...new Set(byId.get(file.reviewId)?.map(({ origin }) => origin.path))];
    // A merge of the base branch may have reworded a review in a folder that no commit of its own changed.
    const [oldest] = commits;
    const isUnlisted = oldest && history.hasMerge && !paths.some((path) => oldest.files.has(path));
    const trees = [...(isUnlisted ? [await readTree(oldest.id)] : []), ...commits.map(({ files }) => files), headTree];
    return [...new Set(trees.flatMap((tree) => paths.flatMap((path) => tree.get(path)?.blob ?? [])))];
  };
}

/**
 * For the answers in each round that the change touches, the review as it was when they came. That is the base branch's
 * for answers that it has, then the one that an earlier run remembers, and else the first in the commits that they fit.
 */
export async function readWordings(
  bot: Bot<'readBlobs' | 'readTree'>,
  change: Change,
  { documents, changed, replaced, seen }: Files,
  past: Past,
): Promise<Map<string, Wording>> {
  const { forge, now } = bot;
  const touched = new Set(documents.filter(({ origin }) => changed.has(origin.path)).map(({ reviewId }) => reviewId));
  const present = documents.filter(({ reviewId }) => touched.has(reviewId));
  const onBase = [...replaced, ...present.filter(({ origin }) => !past.history.brought.has(origin.path))];
  const answersOnBase = new Set(onBase.filter(isFeedback).map(identifyAnswers));
  const reviewsOnBase = indexBy(onBase.filter(isReview), ({ reviewId }) => reviewId);
  const reviews = [...present, ...replaced].filter(isReview);
  const asked = indexBy(present.filter(isReview), ({ reviewId }) => reviewId);
  const remembered = indexBy(change.wordings, ({ answers }) => answers);
  const inCommits = reviewsSince(bot, past, reviews);

  // Those that were filled in since are still held to the words that they were given to.
  const gone = [
    ...replaced,
    ...[...seen, ...past.versions].flatMap((file) => ('document' in file ? file.document : [])),
  ];
  const searches = [...present, ...gone].filter(isFeedback).map(async (file) => {
    const [key, review] = [identifyAnswers(file), asked.get(file.reviewId)];
    if (!review) return [];
    const isOnBase = answersOnBase.has(key);
    const stored = remembered.get(key)?.blob;
    const blobs = isOnBase
      ? [reviewsOnBase.get(file.reviewId)?.origin.blob]
      : [...(stored ? [stored] : await inCommits(file)), review.origin.blob];
    return { file, key, isOnBase, blobs: blobs.filter((blob) => blob !== undefined) };
  });
  const leads = (await Promise.all(searches)).flat();
  const parsed = indexBy([...reviews, ...past.versions.map(({ document }) => document)], ({ origin }) => origin.blob);
  const unread = leads.flatMap(({ blobs }) => blobs).filter((blob) => !parsed.has(blob));
  const contents = await forge.readBlobs(unread.map((blob) => ({ blob })));
  const readReview = memoise((blob: string): Review | 'gone' | undefined => {
    const content = contents.get(blob);
    if (!content && !parsed.has(blob)) return 'gone';
    const document = content ? readDocument({ path: 'review.json', content }, now) : parsed.get(blob);
    return document?.kind === 'review' ? document.review : undefined;
  });

  const wordings = new Map<string, Wording>();
  for (const { file, key, isOnBase, blobs } of leads)
    for (const blob of blobs) {
      const review = wordings.has(key) ? undefined : readReview(blob);
      if (review === 'gone' || (review && fits(file, review))) wordings.set(key, { blob, review, isOnBase });
    }
  return wordings;
}
