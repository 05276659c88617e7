import type { Files } from '../../gate/files.js';
import { choiceDocumentsIn } from '../../gate/files.js';
import type { Document } from '../../protocol/document.js';
import { isChoiceRole } from '../../protocol/document.js';
import type { ChoiceFile } from '../../protocol/schemas/choice.js';
import { copyOf } from '../../rounds/copies.js';
import { DEFAULT_INCLUDE } from '../../settings/default-globs.js';
import { parseDateTime } from '../../support/date-time.js';
import type { Bot } from '../bot.js';
import type { Change } from './listed-files.js';

/** A clock may be this far ahead. A file dated later would overrule every choice that is made until then. */
const CLOCK_TOLERANCE_MS = 60 * 60 * 1000;

/** The digests of the copies that the change brings and the base branch lacks. */
function newDigestsOf(review: string, { documents, changed, replaced }: Files): string[] {
  const digestsOf = (files: readonly Document[]): string[] =>
    files.flatMap((file) => (file.kind === 'feedback' && file.reviewId === review ? [copyOf(file).digest] : []));
  const brought = digestsOf(documents.filter(({ origin }) => changed.has(origin.path)));
  if (brought.length === 0) return [];
  const onBase = digestsOf([...documents.filter(({ origin }) => !changed.has(origin.path)), ...replaced]);
  return brought.filter((digest) => !onBase.includes(digest));
}

/**
 * The base branch's choice files, which passed this check when they were merged. That does not hold for one that only a
 * pull request lower in the stack brings, or for one that was merged ahead of its copies, when there was nothing to check.
 */
export async function readTrustedChoices({ forge, now }: Bot, change: Change, snapshot: Files): Promise<ChoiceFile[]> {
  const untouched = snapshot.documents.filter(({ origin }) => !snapshot.changed.has(origin.path));
  const files = choiceDocumentsIn([...untouched, ...snapshot.replaced]).filter(
    ({ choice }) =>
      parseDateTime(choice.at) <= now + CLOCK_TOLERANCE_MS &&
      !newDigestsOf(choice.review, snapshot).some((digest) => choice.seen.includes(digest)),
  );
  const stack = files.length ? await change.readStack() : undefined;
  if (!stack?.below.length) return files.map(({ choice }) => choice);
  const tree = await forge.readTree(await forge.readTip(stack.base));
  return files.filter(({ origin }) => tree.get(origin.path)?.blob === origin.blob).map(({ choice }) => choice);
}

/** With two set-ups, each reads every choice file. One for a review whose answers it does not see is the other's. */
export function withoutOthersChoices({ settings }: Bot, snapshot: Files): Files {
  if (settings('include').join() === DEFAULT_INCLUDE.join()) return snapshot;
  const answers = [...snapshot.documents, ...snapshot.replaced].filter((file) => !isChoiceRole(file));
  const known = new Set([...answers, ...snapshot.seen].map(({ reviewId }) => reviewId));
  const concernsUs = (file: Document): boolean =>
    !isChoiceRole(file) || file.reviewId === undefined || known.has(file.reviewId);
  return {
    ...snapshot,
    documents: snapshot.documents.filter(concernsUs),
    replaced: snapshot.replaced.filter(concernsUs),
    changedOnBothSides: snapshot.changedOnBothSides?.filter(({ document }) => concernsUs(document)),
  };
}
