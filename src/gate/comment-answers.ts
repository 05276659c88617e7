import type { Document, FeedbackDocument } from '../protocol/document.js';
import { answerCodeOf } from '../protocol/questions.js';
import { readDocument } from '../protocol/read.js';
import { chatFileStem } from '../protocol/reading/ownership.js';
import type { Questions, Round } from '../rounds/chain.js';
import { feedbackFilesOf, roundsOf } from '../rounds/chain.js';
import type { ReplacedFile } from '../rounds/copies.js';
import { copyOf } from '../rounds/copies.js';
import { indexBy } from '../support/collections.js';
import { blobIdOf } from '../support/git-blob.js';
import { sameLogin } from '../support/text.js';
import type { CommentAnswers, GivenAnswers, Snapshot } from './snapshot.js';
import { freePathBeside } from './snapshot.js';

/** The same person's answered page is never their comments' file, even if it says the same: it must not be written over. */
function isBy({ review, by }: GivenAnswers, { reviewId, feedback }: FeedbackDocument): boolean {
  return reviewId === review && feedback.via === 'chat' && sameLogin(feedback.respondent?.name, by);
}

function isSuperseded({ digests, digest, isWithdrawn }: GivenAnswers, other: string): boolean {
  return digests.includes(other) && (isWithdrawn || other !== digest);
}

function stateOf(given: GivenAnswers, questions: Questions | undefined, isCommitted: boolean): CommentAnswers['state'] {
  if (given.isWithdrawn) return 'withdrawn';
  if (!questions || answerCodeOf(questions.review) !== given.code) return 'review-changed';
  if (isCommitted) return 'committed';
  return given.file === undefined ? 'receipt-lost' : 'uncommitted';
}

function documentOf(file: string, path: string, { readAt = 0, head }: Snapshot): FeedbackDocument | undefined {
  const content = Buffer.from(file);
  const document = readDocument({ path, content, blob: blobIdOf(content, head?.length), commit: head }, readAt);
  return document?.kind === 'feedback' ? document : undefined;
}

/** Whether a file holds answers that this person has amended or withdrawn, and can go. */
export function isOutdated(answers: GivenAnswers & Pick<CommentAnswers, 'state'>, file: FeedbackDocument): boolean {
  // Until the newer answers can be written, the older file is all that is left of them.
  if (answers.state === 'receipt-lost' || answers.state === 'review-changed') return false;
  return isBy(answers, file) && isSuperseded(answers, copyOf(file).digest);
}

function heldAgainst(given: GivenAnswers, round: Round | undefined, snapshot: Snapshot): CommentAnswers {
  const files = (round ? feedbackFilesOf(round) : []).filter((file) => isBy(given, file));
  const committed = files.find((file) => copyOf(file).digest === given.digest);
  const state = stateOf(given, round?.questions, committed !== undefined);
  const outdated = files.filter(
    (file) => snapshot.changed.has(file.origin.path) && isOutdated({ ...given, state }, file),
  );
  const [beside, stem] = [round?.questions?.origin.path ?? '', chatFileStem(given.review, given.by)];
  const ownBlob = blobIdOf(Buffer.from(given.file ?? ''), snapshot.head?.length);
  const path =
    (committed ?? outdated[0])?.origin.path ?? freePathBeside(snapshot, beside, stem, 'feedback.json', ownBlob);
  const held = { ...given, path, canBeAnswered: round?.questions !== undefined && round.later.length === 0 };
  if (state !== 'uncommitted')
    return { ...held, state, outdated, document: state === 'committed' ? committed : undefined };

  const document = documentOf(given.file ?? '', path, snapshot);
  if (!document) return { ...held, state: 'receipt-lost', outdated: [] };
  // The branch may have the file where "exclude" keeps it from being read.
  return { ...held, state: snapshot.lookAt?.(path).blob === ownBlob ? 'committed' : state, outdated, document };
}

/**
 * From its receipt on, a person's answers are a copy like any other, as if their file were committed. What they have
 * amended or withdrawn is no copy any more, so that needs no choice.
 */
export function withCommentAnswers(snapshot: Snapshot, given: readonly GivenAnswers[]): Snapshot {
  if (given.length === 0) return snapshot;
  const rounds = indexBy(roundsOf(snapshot.documents, [], new Map()), ({ id }) => id);
  const commentAnswers = given.map((each) => heldAgainst(each, rounds.get(each.review), snapshot));
  const outdated = new Set<Document>(commentAnswers.flatMap((each) => each.outdated));
  const read = new Set(snapshot.documents);
  const unread = commentAnswers.flatMap(({ document }) => (document && !read.has(document) ? [document] : []));
  const isTakenBack = (file: ReplacedFile): boolean =>
    given.some((each) =>
      'document' in file
        ? isBy(each, file.document) && isSuperseded(each, copyOf(file.document).digest)
        : file.reviewId === each.review && isSuperseded(each, file.digest),
    );
  return {
    ...snapshot,
    commentAnswers,
    documents: [...snapshot.documents.filter((document) => !outdated.has(document)), ...unread],
    changed: new Set([...snapshot.changed, ...unread.map(({ origin }) => origin.path)]),
    seen: snapshot.seen.filter((file) => !isTakenBack(file)),
  };
}
