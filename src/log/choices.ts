import type { ChoiceDocument } from '../protocol/document.js';
import type { CopyReport } from '../report/schema.js';
import { byTime, choiceFileKey, choiceOf } from '../rounds/choice-file.js';
import { ALL } from '../rounds/competing-copies.js';
import { uniqueBy } from '../support/collections.js';

export interface LoggedChoice {
  review: string;
  /** The choice file. */
  path: string;
  by: string;
  at: string;
  reason: string | null;
  receipt: string;
  /** The digest of the chosen copy, or "all". */
  chosen: string;
  /** How many copies it was made among, and how many of those are no longer here. */
  among: number;
  removed: number;
  state: 'stands' | 'lapsed';
  why?: 'new-answers' | 'chosen-copy-gone' | 'files-disagree';
}

function whyLapsed({ choice }: ChoiceDocument, digests: readonly string[]): LoggedChoice['why'] {
  if (!digests.every((digest) => choice.seen.includes(digest))) return 'new-answers';
  const needed = choice.chosen === ALL ? choice.seen : [choice.chosen];
  return needed.every((digest) => digests.includes(digest)) ? undefined : 'chosen-copy-gone';
}

/** The choices in one review's choice files, oldest first. The report has none once a single copy is left, but the log does. */
export function loggedChoices(files: readonly ChoiceDocument[], copies: readonly CopyReport[]): LoggedChoice[] {
  const digests = copies.map(({ digest }) => digest);
  const distinct = uniqueBy(files, ({ choice }) => choiceFileKey(choice));
  distinct.sort((a, b) => byTime(choiceOf(a.choice), choiceOf(b.choice)));
  return distinct.map((file) => {
    const { review, by, at, reason, receipt, chosen, seen } = file.choice;
    const why = whyLapsed(file, digests) ?? (distinct.length > 1 ? 'files-disagree' : undefined);
    return {
      review,
      path: file.origin.path,
      by,
      at,
      reason: reason || null,
      receipt,
      chosen,
      among: seen.length,
      removed: seen.filter((digest) => !digests.includes(digest)).length,
      state: why ? 'lapsed' : 'stands',
      why,
    };
  });
}
