import type { ChoiceDocument, Document } from '../../protocol/document.js';
import { isChoiceRole } from '../../protocol/document.js';
import type { Finding } from '../../protocol/finding.js';
import type { ChoiceFile } from '../../protocol/schemas/choice.js';
import type { ReportFinding } from '../../report/schema.js';
import type { Round } from '../../rounds/chain.js';
import { feedbackFilesOf, hasAnswers, titleOf } from '../../rounds/chain.js';
import { byTime, choiceFileKey, choiceFileOf, choiceKey, choiceOf } from '../../rounds/choice-file.js';
import { ALL, type Decision } from '../../rounds/competing-copies.js';
import type { FailOn } from '../../settings/parsers.js';
import { groupBy, indexBy } from '../../support/collections.js';
import { quote } from '../../support/text.js';
import { latestOf, overrules } from '../decisions.js';
import { choiceDocumentsIn } from '../files.js';
import { findingOn, RUN_SYNC } from '../finding.js';
import type { Scope } from '../scope.js';

const CHOOSE_AGAIN = `Have a maintainer choose again, or remove the file. ${RUN_SYNC}`;

/** Why a choice file in a pull request must not merge as it is. */
export function faultOfChoiceFile(
  { choice, origin }: ChoiceDocument,
  { files, conversation }: Pick<Scope, 'files' | 'conversation'>,
): Pick<Finding, 'code' | 'message'> | undefined {
  const { pull, changed, replaced } = files;
  if (!pull) return undefined;
  const tellsTheSame = (other: ChoiceFile): boolean =>
    other.review === choice.review && choiceFileKey(other) === choiceFileKey(choice);
  const isBrought =
    changed.has(origin.path) &&
    ![...pull.trustedChoices, ...choiceDocumentsIn(replaced).map((file) => file.choice)].some(tellsTheSame);
  if (isBrought && !conversation.receiptedChoices.some(tellsTheSame))
    return {
      code: 'choice-has-a-receipt',
      message: `This file does not say what a receipt of this pull request, of a merged one or of one below it says. Only a maintainer's command makes a choice. ${CHOOSE_AGAIN}`,
    };
  const onBase = isBrought && latestOf(pull.trustedChoices.filter(({ review }) => review === choice.review));
  if (onBase && byTime(choiceOf(choice), choiceOf(onBase)) < 0)
    return {
      code: 'choice-has-a-receipt',
      message: `This choice is older than the one on the base branch, by ${onBase.by}, and cannot overturn it. ${CHOOSE_AGAIN}`,
    };
  const later = conversation.decisions.get(choice.review);
  if (!later || !overrules(later, choice) || agreesWith(later, choice)) return undefined;
  const what = later.kind === 'chosen' ? `${later.by} has chosen again` : 'its choice has been taken back';
  return { code: 'choice-file-is-current', message: `This file is out of date: ${what}. ${RUN_SYNC}` };
}

function agreesWith(decision: Decision, file: ChoiceFile): boolean {
  if (decision.kind !== 'chosen' || choiceKey(decision) !== choiceKey(choiceOf(file))) return false;
  // With fewer copies, one chosen copy still gives the same answers, but "all" gives other ones.
  const sawAsMany = decision.chosen !== ALL || decision.seen.length === file.seen.length;
  return sawAsMany && decision.seen.every((digest) => file.seen.includes(digest));
}

/** The file that a round's choice calls for, unless none of its copies stays. */
export function choiceFileFor(round: Round): ChoiceFile | undefined {
  const { choice } = round.competing();
  return choice && feedbackFilesOf(round).length > 0 ? choiceFileOf(round.id, choice) : undefined;
}

/** The rounds whose choice files are checked in this change. */
export function roundsWithChoiceInScope({ shown, decisive, conversation: { decisions } }: Scope): Round[] {
  return shown.filter((round) => decisive.has(round) || decisions.get(round.id)?.isInherited === false);
}

/** `first` is the review's first choice file without a fault. Any other must record the same choice. */
function checkFile(file: Document, first: ChoiceDocument | undefined, scope: Scope, isAnswered: boolean): Finding[] {
  if (file.kind !== 'choice') return file.findings;
  const fault = faultOfChoiceFile(file, scope);
  if (fault) return [findingOn(file.origin, fault.code, 'error', fault.message)];
  if (!isAnswered) {
    const message = `This choice is for ${quote(file.reviewId)}, whose answers are not here. Add them, or remove the file.`;
    return [findingOn(file.origin, 'choice-names-a-review', 'warning', message)];
  }
  if (!first || choiceFileKey(first.choice) === choiceFileKey(file.choice)) return [];
  const message = `${quote(first.origin.path)} and ${quote(file.origin.path)} record different choices for ${quote(file.reviewId)}. Keep the one with the later "at", and remove the other.`;
  return [findingOn(file.origin, 'choice-files-agree', 'error', message)];
}

function missingFileFindings(round: Round, files: readonly Document[], failOn: readonly FailOn[]): Finding[] {
  const wanted = choiceFileFor(round);
  const { copies, chosen = copies[0] } = round.competing();
  if (!wanted || !chosen) return [];
  if (choiceDocumentsIn(files).some(({ choice }) => choiceFileKey(choice) === choiceFileKey(wanted))) return [];
  const message = `The choice for ${quote(titleOf(round))} is not in a file yet, so a checkout does not know of it. ${RUN_SYNC}`;
  return [
    findingOn(chosen.origin, 'choice-is-committed', failOn.includes('uncommitted') ? 'error' : 'warning', message),
  ];
}

/** Each choice file in scope needs a receipt, and each choice needs a file. */
export function choiceFindings(scope: Scope, failOn: readonly FailOn[]): ReportFinding[] {
  const inScope = indexBy(roundsWithChoiceInScope(scope), ({ id }) => id);
  const answered = new Set(
    scope.all.filter((round) => hasAnswers(round) || round.replaced.length > 0).map(({ id }) => id),
  );
  const byReview = groupBy(scope.files.documents.filter(isChoiceRole), ({ reviewId }) => reviewId);
  return [...new Set([...inScope.keys(), ...byReview.keys()])].flatMap((review) => {
    if (review === undefined) return [];
    const [round, files = []] = [inScope.get(review), byReview.get(review)];
    const judged = files.filter(({ origin }) => round || scope.files.changed.has(origin.path));
    const first = choiceDocumentsIn(files).find((file) => !faultOfChoiceFile(file, scope));
    const faults = judged.flatMap((file) => checkFile(file, first, scope, answered.has(review)));
    const missing = round && scope.files.pull && faults.length === 0 ? missingFileFindings(round, files, failOn) : [];
    return [...faults, ...missing].map((finding) => ({ ...finding, review }));
  });
}
