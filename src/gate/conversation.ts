import type { Document } from '../protocol/document.js';
import type { ChoiceFile } from '../protocol/schemas/choice.js';
import type { Choice, Decision } from '../rounds/competing-copies.js';
import { copyOf } from '../rounds/copies.js';
import { Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';

/** What people have decided and answered in a pull request's comments, as it stands. */
export interface Conversation {
  /** By review id: the latest choice, or what took it back. */
  decisions: ReadonlyMap<string, Decision>;
  /** What a choice file may say: each choice that has a valid receipt, even one that has been overruled since. */
  receiptedChoices: readonly ChoiceFile[];
  deferrals: readonly Deferral[];
  answers: readonly GivenAnswers[];
}

/** A maintainer's decision to merge in spite of these answers. It holds for one pull request. */
export interface Deferral {
  /** The answers' keys. */
  answers: readonly string[];
  by: string;
  reason: string;
  at: string;
  url?: string;
}

/** What the receipts of a pull request say of one person's answers to one review. */
export interface GivenAnswers {
  review: string;
  /** In lower case. */
  by: string;
  /** The code of the review as they answered it. */
  code: string;
  digest: string;
  /** Their feedback file. Missing where the receipt was edited or deleted. */
  file?: string;
  isWithdrawn: boolean;
  /** The digests of all that they have given, amended and withdrawn answers included. */
  digests: readonly string[];
  url?: string;
}

export const EMPTY_CONVERSATION: Conversation = {
  decisions: new Map(),
  receiptedChoices: [],
  deferrals: [],
  answers: [],
};

/** A conversation in which only these files were chosen, as `--chosen` does. Each choice has seen every copy among the documents. */
export function chooseByPath(documents: readonly Document[], paths: readonly string[]): Conversation {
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
  return { ...EMPTY_CONVERSATION, decisions: choices };
}
