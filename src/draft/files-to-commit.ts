import { choiceFileFor, faultOfChoiceFile, roundsWithChoiceInScope } from '../gate/checks/choice-files.js';
import { scopeOf } from '../gate/scope.js';
import type { CommentAnswers, Snapshot } from '../gate/snapshot.js';
import { freePathBeside } from '../gate/snapshot.js';
import type { Document } from '../protocol/document.js';
import { isChoiceRole } from '../protocol/document.js';
import type { Round } from '../rounds/chain.js';
import { feedbackFilesOf } from '../rounds/chain.js';
import { storyOf } from '../rounds/choice-file.js';
import { groupBy } from '../support/collections.js';

/** A change that a pull request's receipts call for. `sync` and `commit: true` make it. */
export interface FileChange {
  /** From the repository's root. */
  path: string;
  /** Null removes the file. */
  content: string | null;
  /** The blob that the pull request's branch has there now, if it has one. */
  replaces?: string;
}

export function fileText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function choiceChanges(round: Round, files: readonly Document[], snapshot: Snapshot): Omit<FileChange, 'replaces'>[] {
  if (files.some((file) => file.kind === 'faulty' && file.isOfLaterVersion)) return [];
  const removal = ({ origin }: Document): FileChange => ({ path: origin.path, content: null });
  const wanted = choiceFileFor(round);
  if (!wanted) return files.filter((file) => file.kind !== 'choice' || faultOfChoiceFile(file, snapshot)).map(removal);

  const isCurrent = (file: Document): boolean => file.kind === 'choice' && storyOf(file.choice) === storyOf(wanted);
  const outdated = files.filter((file) => !isCurrent(file));
  if (files.some(isCurrent)) return outdated.map(removal);
  const beside = (round.competing().chosen?.files[0] ?? feedbackFilesOf(round)[0])?.origin.path ?? '';
  const path = outdated[0]?.origin.path ?? freePathBeside(snapshot, beside, round.id, 'choice.json');
  return [{ path, content: fileText(wanted) }, ...outdated.slice(1).map(removal)];
}

function answerChanges({ state, path, file, outdated }: CommentAnswers): Omit<FileChange, 'replaces'>[] {
  const written = state === 'uncommitted' && file !== undefined ? [{ path, content: file }] : [];
  const removed = outdated.map(({ origin }) => origin.path).filter((old) => old !== written[0]?.path);
  return [...written, ...removed.map((old) => ({ path: old, content: null }))];
}

/** What to write, renew or remove so that a checkout tells the same story as the pull request. */
export function filesToCommit(snapshot: Snapshot): FileChange[] {
  const choiceFiles = groupBy(snapshot.documents.filter(isChoiceRole), ({ reviewId }) => reviewId);
  const choices = roundsWithChoiceInScope(scopeOf(snapshot), snapshot).flatMap((round) =>
    choiceChanges(round, choiceFiles.get(round.id) ?? [], snapshot),
  );
  return [...(snapshot.commentAnswers ?? []).flatMap(answerChanges), ...choices]
    .map((change) => ({ ...change, replaces: snapshot.lookAt?.(change.path).blob }))
    .filter(({ content, replaces }) => content !== null || replaces !== undefined);
}
