import { choiceFileFor, faultOfChoiceFile, roundsWithChoiceInScope } from '../gate/checks/choice-files.js';
import { type CommentAnswers, isReadyToWrite } from '../gate/comment-answers.js';
import { blobOnBranch, freePathBeside } from '../gate/files.js';
import type { Scope } from '../gate/scope.js';
import { type Document, isChoiceRole } from '../protocol/document.js';
import { feedbackFilesOf, type Round } from '../rounds/chain.js';
import { choiceFileKey } from '../rounds/choice-file.js';
import { groupBy } from '../support/collections.js';
import { fileText } from '../support/json.js';

/** A change that a pull request's receipts call for. `sync` and `commit: true` make it. */
export interface FileChange {
  /** From the repository's root. */
  path: string;
  /** Null removes the file. */
  content: string | null;
  /** The blob that the pull request's branch has there now, if it has one. */
  replaces?: string;
}

function choiceChanges(round: Round, files: readonly Document[], scope: Scope): Omit<FileChange, 'replaces'>[] {
  if (files.some((file) => file.kind === 'faulty' && file.isOfLaterVersion)) return [];
  const removal = ({ origin }: Document): FileChange => ({ path: origin.path, content: null });
  const wanted = choiceFileFor(round);
  if (!wanted) return files.filter((file) => file.kind !== 'choice' || faultOfChoiceFile(file, scope)).map(removal);

  const isCurrent = (file: Document): boolean =>
    file.kind === 'choice' && choiceFileKey(file.choice) === choiceFileKey(wanted);
  const outdated = files.filter((file) => !isCurrent(file));
  if (files.some(isCurrent)) return outdated.map(removal);
  const beside = (round.competing().chosen?.files[0] ?? feedbackFilesOf(round)[0])?.origin.path ?? '';
  const path = outdated[0]?.origin.path ?? freePathBeside(scope.files, beside, round.id, 'choice.json');
  return [{ path, content: fileText(wanted) }, ...outdated.slice(1).map(removal)];
}

function answerChanges(answers: CommentAnswers): Omit<FileChange, 'replaces'>[] {
  const { state, path, file, outdated } = answers;
  if (!isReadyToWrite(answers)) return [];
  const written = state === 'uncommitted' && file !== undefined ? [{ path, content: file }] : [];
  const removed = outdated.map(({ origin }) => origin.path).filter((old) => old !== written[0]?.path);
  return [...written, ...removed.map((old) => ({ path: old, content: null }))];
}

/** What to write, renew or remove so that a checkout tells the same story as the pull request. */
export function filesToCommit(scope: Scope): FileChange[] {
  const choiceFiles = groupBy(scope.files.documents.filter(isChoiceRole), ({ reviewId }) => reviewId);
  const choices = roundsWithChoiceInScope(scope).flatMap((round) =>
    choiceChanges(round, choiceFiles.get(round.id) ?? [], scope),
  );
  return [...scope.commentAnswers.flatMap(answerChanges), ...choices]
    .map((change) => ({ ...change, replaces: blobOnBranch(scope.files, change.path) }))
    .filter(({ content, replaces }) => content !== null || replaces !== undefined);
}
