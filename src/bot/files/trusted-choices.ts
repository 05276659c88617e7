import { choiceDocumentsIn, type Files } from '../../gate/files.js';
import { type Document, isChoiceRole } from '../../protocol/document.js';
import type { ChoiceFile } from '../../protocol/schemas/choice.js';
import { copyOf } from '../../rounds/copies.js';
import { DEFAULT_INCLUDE } from '../../settings/globs.js';
import { parseDateTime } from '../../support/date-time.js';
import type { Bot, PlanContext } from '../bot.js';
import type { Change } from './change.js';

/** A clock may be this far ahead. A file dated later would overrule every choice that is made until then. */
const CLOCK_TOLERANCE_MS = 60 * 60 * 1000;

/** The digests of the copies that the change brings and the base branch lacks. */
function newDigestsOf(review: string, { documents, changed, replaced }: Files): string[] {
  const digestsOf = (some: readonly Document[]): string[] =>
    some.flatMap((file) => (file.kind === 'feedback' && file.reviewId === review ? [copyOf(file).digest] : []));
  const brought = digestsOf(documents.filter(({ origin }) => changed.has(origin.path)));
  if (brought.length === 0) return [];
  const onBase = digestsOf([...documents.filter(({ origin }) => !changed.has(origin.path)), ...replaced]);
  return brought.filter((digest) => !onBase.includes(digest));
}

/**
 * The base branch's choice files, which passed this check when they were merged. That does not hold for one that only a
 * pull request below this one brings, or for one that was merged ahead of its copies, when there was nothing to check.
 */
export async function readTrustedChoices(
  { forge, now }: Bot<'readTip' | 'readTree'>,
  change: Change,
  files: Files,
): Promise<ChoiceFile[]> {
  const untouched = files.documents.filter(({ origin }) => !files.changed.has(origin.path));
  const choices = choiceDocumentsIn([...untouched, ...files.replaced]).filter(
    ({ choice }) =>
      parseDateTime(choice.at) <= now + CLOCK_TOLERANCE_MS &&
      !newDigestsOf(choice.review, files).some((digest) => choice.seen.includes(digest)),
  );
  const lower = choices.length ? await change.readPullsBelow() : undefined;
  if (!lower?.below.length) return choices.map(({ choice }) => choice);
  const tree = await forge.readTree(await forge.readTip(lower.base));
  return choices.filter(({ origin }) => tree.get(origin.path)?.blob === origin.blob).map(({ choice }) => choice);
}

/** With two set-ups, each reads every choice file. One for a review whose answers it does not see is the other's. */
export function withoutOthersChoices({ settings }: PlanContext, files: Files): Files {
  if (settings('include').join() === DEFAULT_INCLUDE.join()) return files;
  const answers = [...files.documents, ...files.replaced].filter((file) => !isChoiceRole(file));
  const known = new Set([...answers, ...files.seen].map(({ reviewId }) => reviewId));
  const concernsUs = (file: Document): boolean =>
    !isChoiceRole(file) || file.reviewId === undefined || known.has(file.reviewId);
  return {
    ...files,
    documents: files.documents.filter(concernsUs),
    replaced: files.replaced.filter(concernsUs),
    changedOnBothSides: files.changedOnBothSides.filter(({ document }) => concernsUs(document)),
  };
}
