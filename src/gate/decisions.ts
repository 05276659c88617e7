// A choice can be in a receipt, in a choice file, or in both. This says which one counts.
import type { ChoiceFile } from '../protocol/schemas/choice.js';
import { byTime, choiceFileKey, choiceKey, choiceOf } from '../rounds/choice-file.js';
import type { Decision } from '../rounds/competing-copies.js';
import { groupBy } from '../support/collections.js';
import type { Conversation } from './conversation.js';
import { choiceDocumentsIn, type Files } from './files.js';

/** Whether a receipt, or the loss of one, overrules a choice file. */
export function overrules(decision: Decision, file: ChoiceFile): boolean {
  if (decision.kind === 'edited') return !decision.isInherited;
  // A receipt that is not written yet has no address, and is the latest of all.
  return decision.url === undefined || byTime(decision, choiceOf(file)) > 0;
}

export function latestOf(files: readonly ChoiceFile[]): ChoiceFile | undefined {
  return files.toSorted((a, b) => byTime(choiceOf(a), choiceOf(b))).at(-1);
}

/** By review id, the latest among its receipts and the choice files that count. */
export function findDecisions({ documents, pull }: Files, { decisions }: Conversation): Map<string, Decision> {
  const latestByReview = new Map(decisions);
  const counting = pull?.trustedChoices ?? choiceDocumentsIn(documents).map(({ choice }) => choice);
  for (const [review, files] of groupBy(counting, (file) => file.review)) {
    const [given, latest] = [decisions.get(review), latestOf(files)];
    const counts = pull
      ? !given || (latest && !overrules(given, latest))
      : !given && new Set(files.map(choiceFileKey)).size === 1;
    if (latest && counts) latestByReview.set(review, choiceOf(latest));
  }
  return latestByReview;
}

/** The reviews whose choice file the pull request's own choice contradicts, even once it changes none of their files. */
export function listChosenAgain({ documents }: Files, { decisions }: Conversation): string[] {
  return choiceDocumentsIn(documents).flatMap(({ choice }) => {
    const own = decisions.get(choice.review);
    const isLater = own?.kind === 'chosen' && own.isInherited === false && overrules(own, choice);
    return isLater && choiceKey(own) !== choiceKey(choiceOf(choice)) ? choice.review : [];
  });
}
