import type { ChoiceDocument, Document } from '../protocol/document.js';
import type { ChoiceFile } from '../protocol/schemas/choice.js';
import type { Round } from '../rounds/chain.js';
import { roundsOf } from '../rounds/chain.js';
import { byTime, choiceOf, storyOf } from '../rounds/choice-file.js';
import type { Decision } from '../rounds/competing-copies.js';
import { groupBy } from '../support/collections.js';
import type { Snapshot } from './snapshot.js';
import { replacedFilesOf } from './snapshot.js';

export function choiceDocumentsIn(documents: readonly Document[]): ChoiceDocument[] {
  return documents.filter((document) => document.kind === 'choice');
}

/** Whether a receipt, or the loss of one, overrules a choice file. */
export function overrules(decision: Decision, file: ChoiceFile): boolean {
  if (decision.kind === 'edited') return !decision.isInherited;
  // A receipt that is not written yet has no address, and is the latest of all.
  return decision.url === undefined || byTime(decision, choiceOf(file)) > 0;
}

export function latestOf(files: readonly ChoiceFile[]): ChoiceFile | undefined {
  return files.toSorted((a, b) => byTime(choiceOf(a), choiceOf(b))).at(-1);
}

/** The decision that rules each review: of its receipts and the choice files that count, the latest. */
export function decisionsIn({ documents, decisions, proof }: Snapshot): Map<string, Decision> {
  const latestByReview = new Map(decisions);
  const counting = proof?.trusted ?? choiceDocumentsIn(documents).map(({ choice }) => choice);
  for (const [review, files] of groupBy(counting, (file) => file.review)) {
    const [given, latest] = [decisions.get(review), latestOf(files)];
    const counts = proof
      ? !given || (latest && !overrules(given, latest))
      : !given && new Set(files.map(storyOf)).size === 1;
    if (latest && counts) latestByReview.set(review, choiceOf(latest));
  }
  return latestByReview;
}

export function roundsIn(snapshot: Snapshot): Round[] {
  return roundsOf(snapshot.documents, replacedFilesOf(snapshot), decisionsIn(snapshot));
}
