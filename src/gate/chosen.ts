import type { Document } from '../protocol/document.js';
import type { Choice } from '../rounds/competing-copies.js';
import { copyOf } from '../rounds/copies.js';
import { Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';

/** Choices made by naming a file. Each has seen every copy among the documents. */
export function choicesByPath(documents: readonly Document[], paths: readonly string[]): Map<string, Choice> {
  const copies = documents.filter((document) => document.kind === 'feedback');
  const choices = new Map<string, Choice>();
  for (const path of paths) {
    const chosen = copies.find(({ origin }) => origin.path === path);
    if (!chosen) {
      const fault = documents.find(({ origin }) => origin.path === path)?.findings[0]?.message;
      throw new Refusal(
        `${quote(path)} cannot be chosen: it is not a valid feedback file. ${fault ?? 'Choose one of the copies of the answers.'}`,
      );
    }
    const { digest } = copyOf(chosen);
    if ((choices.get(chosen.reviewId)?.chosen ?? digest) !== digest) {
      throw new Refusal(`Two different copies of ${quote(chosen.reviewId)} are chosen. Choose one for each review.`);
    }
    const seen = copies.filter(({ reviewId }) => reviewId === chosen.reviewId).map((copy) => copyOf(copy).digest);
    choices.set(chosen.reviewId, { kind: 'chosen', chosen: digest, seen });
  }
  return choices;
}
