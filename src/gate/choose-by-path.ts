import type { Document } from '../protocol/document.js';
import { groupIntoRounds } from '../rounds/chain.js';
import { choiceOf } from '../rounds/choice-file.js';
import { ALL, type Choice, type ChooseWhen, obstacleToAll } from '../rounds/competing-copies.js';
import { copyOf } from '../rounds/copies.js';
import { indexBy } from '../support/collections.js';
import { Refusal } from '../support/refusal.js';
import { quote } from '../support/text.js';
import { type Conversation, EMPTY_CONVERSATION } from './conversation.js';
import { choiceDocumentsIn } from './files.js';

/** As `/rounds choose all` would, it keeps the choices by question. An earlier round keeps its choice file. */
function chooseAll(documents: readonly Document[], choices: Map<string, Choice>): void {
  const files = indexBy(choiceDocumentsIn(documents), ({ reviewId }) => reviewId);
  for (const { id, later, competing } of groupIntoRounds(documents, [], new Map())) {
    const [file, seen] = [files.get(id)?.choice, competing().copies.map(({ digest }) => digest)];
    if (seen.length < 2 || choices.has(id) || (file && later.length > 0)) continue;
    if (obstacleToAll(competing()) === 'other-questions')
      throw new Refusal(
        `The copies of ${quote(id)} differ in their questions or in what their verdicts mean, so they cannot all count. Choose one by its path.`,
      );
    const isCurrent = file?.seen.toSorted().join() === seen.toSorted().join();
    const questions = file && isCurrent ? choiceOf(file).questions : undefined;
    choices.set(id, { kind: 'chosen', chosen: ALL, seen, questions });
  }
}

/**
 * A conversation in which only these files were chosen, or `all`, as `--chosen` does. Each choice has seen every copy
 * among the documents.
 */
export function chooseByPath(
  documents: readonly Document[],
  paths: readonly string[],
  chooseWhen?: ChooseWhen,
): Conversation {
  const copies = documents.filter((document) => document.kind === 'feedback');
  const choices = new Map<string, Choice>();
  for (const path of paths.filter((each) => each !== ALL)) {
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
  if (paths.includes(ALL)) chooseAll(documents, choices);
  return { ...EMPTY_CONVERSATION, decisions: choices, chooseWhen };
}
