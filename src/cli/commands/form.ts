import { formFile, readEmptyForm } from '../../form/pack.js';
import { assess, gateSettings } from '../../gate/assess.js';
import { EMPTY_CONVERSATION } from '../../gate/conversation.js';
import { checkoutFiles } from '../../gate/files.js';
import type { ReviewDocument } from '../../protocol/document.js';
import type { CarriedEntry } from '../../report/schema.js';
import { settingsFrom } from '../../settings/settings.js';
import { Refusal } from '../../support/refusal.js';
import { quote } from '../../support/text.js';
import { isSameFile } from '../disk/disk.js';
import { readNamedReview, readWithSiblings } from '../disk/files.js';
import { deliverText, type OutOptions } from '../disk/write.js';
import { tell } from '../output.js';

/** What a later round takes up from the round before, whose files are looked for in the repository. */
function findCarried(document: ReviewDocument): CarriedEntry[] {
  const { id, continues } = document.review;
  if (continues === undefined) return [];
  const { documents } = readWithSiblings([document.origin.path], {});
  const others = documents.filter(({ kind, reviewId }) => kind !== 'review' || reviewId !== id);
  const report = assess(checkoutFiles([document, ...others]), EMPTY_CONVERSATION, gateSettings(settingsFrom()));
  const carried = report.reviews.find((round) => round.id === id)?.carried ?? [];
  if (carried.length === 0)
    tell(`The form does not show what was said in ${quote(continues)}: no answers to it that count here are carried.`);
  return carried;
}

export function form(path: string, options: OutOptions): void {
  const document = readNamedReview(path);
  if (!document) return;
  if (options.out !== undefined && isSameFile(path, options.out))
    throw new Refusal(`${quote(options.out)} is the review. Give the form a file of its own.`);
  deliverText(formFile(readEmptyForm(), { review: document.review, carried: findCarried(document) }), options);
}
