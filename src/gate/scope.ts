import { groupIntoRounds, type Round, roundsBefore } from '../rounds/chain.js';
import { choiceOf } from '../rounds/choice-file.js';
import { losersOf } from '../rounds/competing-copies.js';
import { copyOf } from '../rounds/copies.js';
import { memoiseWeakly } from '../support/collections.js';
import { addCommentAnswers, type CommentAnswers } from './comment-answers.js';
import type { Conversation } from './conversation.js';
import { findDecisions, listChosenAgain } from './decisions.js';
import { type Files, replacedFilesOf } from './files.js';

/** The files and the conversation as rounds, and which of them a change is checked on. Faults in others never block it. */
export interface Scope {
  /** With the answers by comment among them, as if they were committed. */
  files: Files;
  conversation: Conversation;
  commentAnswers: CommentAnswers[];
  all: Round[];
  /** The rounds whose files it adds, changes or removes. */
  touched: Set<Round>;
  /** The rounds whose step from the round before is checked. */
  steps: Set<Round>;
  /** The rounds that need a chosen copy: those touched, and those that a checked step starts from. */
  decisive: Set<Round>;
  /** The touched rounds with all before and after them, earlier ones first. */
  shown: Round[];
}

/** Answers that a pull request's own commits overwrote count as seen, unless another pull request has dealt with them. */
function addEarlierAnswers(files: Files, { settledElsewhere }: Conversation): Files {
  const { earlierAnswers = [], trustedChoices = [] } = files.pull ?? {};
  const settled = new Set([...settledElsewhere, ...trustedChoices.map(choiceOf).flatMap(losersOf)]);
  const unsettled = earlierAnswers
    .filter((document) => !settled.has(copyOf(document).digest))
    .map((document) => ({ origin: document.origin, reviewId: document.reviewId, document }));
  return unsettled.length ? { ...files, seen: [...files.seen, ...unsettled] } : files;
}

/** These rounds, all that follow them, and all that come before any of those. `all` has earlier rounds first. */
function addEarlierAndLater(all: readonly Round[], some: readonly Round[]): Round[] {
  const reached = new Set(some);
  for (const round of all) if (round.earlier && reached.has(round.earlier)) reached.add(round);
  for (const round of all.toReversed()) if (round.earlier && reached.has(round)) reached.add(round.earlier);
  return all.filter((round) => reached.has(round));
}

function findScope(committed: Files, conversation: Conversation): Scope {
  const { files, commentAnswers } = addCommentAnswers(addEarlierAnswers(committed, conversation), conversation);
  const replaced = replacedFilesOf(files);
  const all = groupIntoRounds(files.documents, replaced, findDecisions(files, conversation), conversation.chooseWhen);
  const changed = files.documents.filter(({ origin }) => files.changed.has(origin.path));
  const ids = new Set([...changed, ...files.replaced, ...replaced, ...files.seen].map(({ reviewId }) => reviewId));
  for (const id of listChosenAgain(files, conversation)) ids.add(id);
  const touched = new Set(all.filter(({ id }) => ids.has(id)));

  const reviewChanged = new Set(changed.flatMap((document) => (document.kind === 'review' ? [document.reviewId] : [])));
  const isStep = ({ id, questions }: Round): boolean =>
    questions !== undefined &&
    (reviewChanged.has(id) ||
      files.changed.has(questions.origin.path) ||
      (questions.review.continues !== undefined && ids.has(questions.review.continues)));
  const steps = new Set(all.filter(isStep));

  const shown = addEarlierAndLater(all, [...touched, ...steps]);
  // Whichever file closes a loop, the loop is reported where it was cut.
  for (const round of all.filter(({ closesLoop }) => closesLoop)) {
    const last = all.find(({ id }) => id === round.questions?.review.continues);
    if (last && [last, ...roundsBefore(last)].some(({ id }) => reviewChanged.has(id))) steps.add(round);
  }

  const decisive = new Set([...touched, ...[...steps].flatMap(({ earlier }) => earlier ?? [])]);
  return { files, conversation, commentAnswers, all, touched, steps, decisive, shown };
}

const scopesOf = memoiseWeakly((files: Files) =>
  memoiseWeakly((conversation: Conversation) => findScope(files, conversation)),
);

/** It is worked out once, so the report, the commands and the files to commit all rest on the same rounds. */
export function scopeOf(files: Files, conversation: Conversation): Scope {
  return scopesOf(files)(conversation);
}
