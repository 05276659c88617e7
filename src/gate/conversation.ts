import type { NamedQuestion } from '../protocol/restate.js';
import type { ChoiceFile } from '../protocol/schemas/choice.js';
import type { ChooseWhen, Decision } from '../rounds/competing-copies.js';

/** What people have decided and answered in a pull request's comments, as it stands. */
export interface Conversation {
  /** By review id: the latest choice, or what took it back. */
  decisions: ReadonlyMap<string, Decision>;
  /** What the maintainers have decided ahead of time, with the setting `choose-when`. */
  chooseWhen?: ChooseWhen;
  /** What a choice file may say: each choice that has a valid receipt, even one that has been overruled since. */
  receiptedChoices: readonly ChoiceFile[];
  /** The digests of the copies that were chosen against, or given by comment, in other pull requests. */
  settledElsewhere: ReadonlySet<string>;
  deferrals: readonly Deferral[];
  answers: readonly GivenAnswers[];
  unrecorded: readonly UnrecordedCommand[];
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

/** A person is their account. Only where that is unknown, as in an old receipt, does a login stand for them. */
export interface Person {
  account?: number;
  /** In lower case: each one that they are known to have had, oldest first. */
  logins: readonly string[];
}

export function isSamePerson(a: Person, b: Person): boolean {
  if (a.account !== undefined && b.account !== undefined) return a.account === b.account;
  return a.logins.some((login) => b.logins.includes(login));
}

/** A person's whole answers as one receipt has them. */
export interface AnswersVersion {
  at: string;
  /** The code of the review as they answered it. */
  code: string;
  digest: string;
  /** Their feedback file. Missing where the receipt was edited or deleted. */
  file?: string;
  /** The hashes of the questions that they answered. Where these are missing, any question may have changed. */
  asked?: readonly string[];
  /** The version before it, unless that was withdrawn. */
  amends?: AnswersVersion;
}

/** A question that changed after someone had answered it, `at` that time. */
export interface ChangedQuestion extends NamedQuestion {
  at: string;
}

/** What the receipts of a pull request say of one person's answers to one review. */
export interface GivenAnswers extends Person {
  review: string;
  /** Their login in their latest receipt, and so in their file. */
  by: string;
  /** Their login now. */
  login: string;
  latest: AnswersVersion;
  /** All that they have given, amended and withdrawn answers included. */
  versions: readonly AnswersVersion[];
  /** The changed questions that their later answers have passed over. */
  changed: readonly ChangedQuestion[];
  /** There were such questions, and the receipt that named them is lost. */
  hasLostChanged: boolean;
  isWithdrawn: boolean;
  url?: string;
}

/** A command without a reply that would be recorded, or would have been but for a push. */
export interface UnrecordedCommand {
  id: string;
  verb: string;
  by: string;
  /** Why its receipt could not be posted. Missing where it waits for a later run. */
  failure?: string;
}

export const EMPTY_CONVERSATION: Conversation = {
  decisions: new Map(),
  receiptedChoices: [],
  settledElsewhere: new Set(),
  deferrals: [],
  answers: [],
  unrecorded: [],
};
