import { dirname } from 'node:path';
import type { FileAt, PullOutline } from '../../forge/forge.js';
import type { Document } from '../../protocol/document.js';
import { readDocument } from '../../protocol/read.js';
import { mayCount } from '../../settings/candidates.js';
import { chunks, uniqueBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import type { Bot, PlanContext } from '../bot.js';
import { foldConversation } from '../conversation/fold.js';
import { chosenCopies } from '../conversation/receipts.js';

/** What a pull request's result may rest on. Both lists are empty if it has nothing to do with us. */
export interface Footprint {
  reviews: string[];
  /** Those of its files and remembered copies, since a file counts, or is faulty, by its company. */
  folders: string[];
  hasReport?: boolean;
}

const FILES_AT_ONCE = 100;

/** A pull request with more of them is cheaper to check than to rule out. */
const MOST_FILES = 200;

/** The reviews that a file is about, continues, or holds in its history. */
export function reviewsNamedIn(document: Document): string[] {
  const named = [document.reviewId];
  if (document.kind === 'review') named.push(document.review.continues);
  if (document.kind === 'feedback')
    named.push(document.embedded?.continues, ...(document.history ?? []).map(({ review }) => review.id));
  return named.filter((id) => id !== undefined);
}

/** The reviews whose decisions a file quotes. */
export function reviewsQuotedIn(document: Document): string[] {
  const inPage = document.kind === 'feedback' ? document.embedded : undefined;
  const items = (document.kind === 'review' ? document.review : inPage)?.items ?? [];
  return items.flatMap(({ affects = [] }) => affects.map(({ decision }) => decision.review));
}

/** Both versions of each file that may be ours. Undefined where they are not known, or too many. */
function filesOf(bot: PlanContext, { head, base, changed }: PullOutline): FileAt[] | undefined {
  const files = changed?.paths
    .filter((path) => mayCount(bot, path) || bot.isDefaultCandidate(path))
    .flatMap((path) =>
      [head, ...(changed.added.has(path) ? [] : [`refs/heads/${base}`])].map((revision) => ({ revision, path })),
    );
  return files && files.length <= MOST_FILES ? files : undefined;
}

function footprintOfFile(
  { now }: PlanContext,
  path: string,
  content: Uint8Array | 'absent' | 'unknown',
): Footprint | undefined {
  if (content === 'unknown') return undefined;
  const document = content === 'absent' ? undefined : readDocument({ path, content }, now, true);
  if (!document) return { reviews: [], folders: [] };
  if (document.reviewId === undefined) return undefined;
  return { reviews: [...reviewsNamedIn(document), ...reviewsQuotedIn(document)], folders: [dirname(path)] };
}

function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Refusal) return undefined;
    throw thrown;
  }
}

/** Our comments tie a pull request to the copies that they remember, and to the reviews that were answered in it. */
function footprintOfComments({ settings }: PlanContext, { number, comments }: PullOutline): Footprint | undefined {
  const conversation = comments && unlessRefused(() => foldConversation({ number, comments }, settings));
  if (!conversation) return undefined;
  const { report, state, stateIsDamaged, receipts, answers } = conversation;
  if (stateIsDamaged || state.queue || receipts.some(({ receipt }) => receipt === 'damaged')) return undefined;
  const copies = [...state.seen, ...chosenCopies(receipts)];
  return {
    hasReport: report !== undefined,
    reviews: [...copies, ...answers].map(({ review }) => review),
    folders: copies.map(({ path }) => dirname(path)),
  };
}

/** By number. A pull request whose footprint cannot be told is missing. */
export async function readFootprints(
  bot: Bot<'quota' | 'peekAtFiles'>,
  pulls: readonly PullOutline[],
): Promise<Map<number, Footprint>> {
  const nameOf = ({ revision, path }: FileAt): string => `${revision}:${path}`;
  const wanted = uniqueBy(
    pulls.flatMap((pull) => filesOf(bot, pull) ?? []),
    nameOf,
  );
  const ofFiles = new Map<string, Footprint | undefined>();
  const kept = bot.forge.quota().graphql / 2;
  for (const batch of chunks(wanted, FILES_AT_ONCE)) {
    if (bot.forge.quota().graphql < kept) break;
    const contents = await bot.forge.peekAtFiles(batch);
    for (const [n, file] of batch.entries())
      ofFiles.set(nameOf(file), footprintOfFile(bot, file.path, contents[n] ?? 'unknown'));
  }

  const footprints = new Map<number, Footprint>();
  for (const pull of pulls) {
    const inFiles = filesOf(bot, pull)?.map((file) => ofFiles.get(nameOf(file))) ?? [undefined];
    const parts = [...inFiles, footprintOfComments(bot, pull)];
    if (parts.every((part) => part !== undefined))
      footprints.set(pull.number, {
        reviews: parts.flatMap(({ reviews }) => reviews),
        folders: parts.flatMap(({ folders }) => folders),
        hasReport: parts.some(({ hasReport }) => hasReport),
      });
  }
  return footprints;
}
