import { CHOICE_PROTOCOL } from '../protocol/reading/check-choice.js';
import type { ChoiceFile } from '../protocol/schemas/choice.js';
import { parseDateTime } from '../support/date-time.js';
import { maskSecrets } from '../support/secrets.js';
import { normalise } from '../support/text.js';
import { ALL, type Choice, type Decision, type QuestionChoice } from './competing-copies.js';
import { questionKey } from './table.js';

/** A receipt is followed by these two numbers, so that a choice outlives the repository's name and host. */
export function receiptNumbersOf(url: string | undefined): { pull: number; comment: number } | undefined {
  const [, pull, comment] = /\/(?:pulls?|issues)\/([1-9]\d{0,8})\/?#issuecomment-(\d{1,15})$/.exec(url ?? '') ?? [];
  return pull && comment ? { pull: Number(pull), comment: Number(comment) } : undefined;
}

export function choiceOf(file: ChoiceFile): Choice {
  const { chosen, seen, by, at, reason, receipt } = file;
  const questions = file.schemaVersion === 2 ? file.questions : undefined;
  return { kind: 'chosen', chosen, seen, questions, by, at, reason, url: receipt, isInherited: true };
}

/**
 * Undefined for a choice that leaves conflicts, or has no receipt, such as one made with `--chosen`. The choice of one
 * copy is written as version 1, which every release reads.
 */
export function choiceFileOf(review: string, choice: Choice): ChoiceFile | undefined {
  // A receipt from an earlier release may have a secret in its reason, which must not reach git.
  const { chosen, seen, questions = [], isPartial, by, at, url } = choice;
  const reason = choice.reason && maskSecrets(choice.reason);
  if (!by || !at || !url || isPartial) return undefined;
  const receipted = { seen: seen.toSorted(), by, at, reason, receipt: url };
  return chosen === ALL
    ? { protocol: CHOICE_PROTOCOL, schemaVersion: 2, review, chosen, questions: [...questions], ...receipted }
    : { protocol: CHOICE_PROTOCOL, schemaVersion: 1, review, chosen, ...receipted };
}

/** Equal for choices that make the same answers count. */
export function choiceKey({ chosen, questions = [], isPartial = false }: Choice): string {
  return JSON.stringify([chosen, isPartial, questions.map((each) => `${questionKey(each)} ${each.chosen}`).sort()]);
}

/** Equal for files that tell the same story, however they are formatted. */
export function choiceFileKey(file: ChoiceFile): string {
  const { questions = [] } = choiceOf(file);
  const told = ({ chosen, by, reason }: ChoiceFile | QuestionChoice): string[] => [
    chosen,
    by.toLowerCase(),
    maskSecrets(normalise(reason)),
  ];
  return JSON.stringify([
    file.review,
    told(file),
    questions.map((question) => JSON.stringify([questionKey(question), told(question)])).sort(),
    file.seen.toSorted(),
    parseDateTime(file.at),
    receiptNumbersOf(file.receipt) ?? file.receipt,
  ]);
}

/** Earlier first. Within one second, the receipts' ids say which came first. */
export function byTime(a: Decision, b: Decision): number {
  const time = ({ at }: Decision): number => (at ? parseDateTime(at) : 0);
  const id = ({ url }: Decision): number => receiptNumbersOf(url)?.comment ?? 0;
  return time(a) - time(b) || id(a) - id(b);
}
