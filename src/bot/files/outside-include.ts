import type { Pull } from '../../forge/forge.js';
import type { Tree } from '../../forge/tree.js';
import { choiceDocumentsIn } from '../../gate/files.js';
import type { Document } from '../../protocol/document.js';
import { FILE_START } from '../../protocol/finding.js';
import { readDocument } from '../../protocol/read.js';
import { hasChatFileName, isChatFile } from '../../protocol/reading/ownership.js';
import { asJsonPath, withinNearbyLimits } from '../../settings/candidates.js';
import type { Bot } from '../bot.js';
import { keyOf, readMarker } from '../conversation/markers.js';
import type { ListedFile } from './listed-files.js';

const NOT_INCLUDED =
  'This file holds answers, but "include" does not match it, so they are not checked. Widen "include", or add the file to "exclude" if that is meant.';

/** Whether the default settings would look at a path, be it only as a page in a folder of reviews. */
export function countsByDefault({ isDefaultCandidate, mayBeNearby }: Bot, path: string): boolean {
  return isDefaultCandidate(path) || (mayBeNearby(path) && isDefaultCandidate(asJsonPath(path)));
}

export function isChatFileOutsideInclude({ isCandidate }: Bot, path: string): boolean {
  return hasChatFileName(path) && !isCandidate(path);
}

/** Answers by comment count whatever `include` says, unless their review is not among ours: another set-up has it. */
export function ownAnswersTest(bot: Bot, documents: readonly Document[]): (document: Document) => boolean {
  const isOutside = ({ origin }: Document): boolean => isChatFileOutsideInclude(bot, origin.path);
  const reviews = new Set(documents.filter((document) => !isOutside(document)).map(({ reviewId }) => reviewId));
  return (document) => !isOutside(document) || reviews.has(document.reviewId);
}

/** The copies that the comments of other set-ups on this pull request say they have checked. */
export function pathsOfOtherSetUps({ settings }: Bot, { comments }: Pull): string[] {
  return comments.flatMap(({ body, ours, byBot }) => {
    const marker = ours || byBot ? readMarker(body) : undefined;
    if (marker?.kind !== 'report' || marker.context === keyOf(settings('status-context'))) return [];
    return marker.state === 'damaged' ? [] : marker.state.seen.map(({ path }) => path);
  });
}

function holdsFeedback(document: Document | undefined): boolean {
  return document?.kind === 'feedback' || (document?.kind === 'faulty' && document.role === 'feedback');
}

/**
 * A warning for each of these files that holds answers, unless another set-up in `baseTree` checks it. A choice
 * file among them is taken as it is, since a checkout would count it.
 */
export async function readAnswersOutsideInclude(
  bot: Bot,
  files: readonly ListedFile[],
  baseTree: Tree,
): Promise<Document[]> {
  const wanted = withinNearbyLimits(files.filter(({ symlink }) => !symlink));
  if (wanted.length === 0) return [];
  const blobs = await bot.forge.readBlobs(wanted);
  const read = wanted.flatMap(({ path, blob, commit }) => {
    const content = blobs.get(blob);
    return (content && readDocument({ path, blob, commit, content }, bot.now)) ?? [];
  });
  const choices = choiceDocumentsIn(read);
  const answers = read
    .filter((document) => holdsFeedback(document) && !isChatFile(document))
    .map(({ origin }) => origin);
  if (answers.length === 0) return choices;
  const isTheirs = await (await import('../conversation/other-set-ups.js')).readOtherSetUps(bot, baseTree);
  const warnings = answers
    .filter(({ path }) => !isTheirs(path))
    .map(
      ({ path, blob, commit }): Document => ({
        kind: 'faulty',
        origin: { path, blob, commit },
        findings: [
          { code: 'answers-are-included', severity: 'warning', path, ...FILE_START, commit, message: NOT_INCLUDED },
        ],
      }),
    );
  return [...choices, ...warnings];
}
