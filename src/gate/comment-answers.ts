import type { Document, FeedbackDocument } from '../protocol/document.js';
import { answerCodeOf } from '../protocol/questions.js';
import { readDocument } from '../protocol/read.js';
import { chatFileStem } from '../protocol/reading/ownership.js';
import type { Questions, Round } from '../rounds/chain.js';
import { feedbackFilesOf, roundsOf } from '../rounds/chain.js';
import type { ReplacedFile } from '../rounds/copies.js';
import { copyOf } from '../rounds/copies.js';
import { indexBy, memoiseWeakly } from '../support/collections.js';
import { blobIdOf } from '../support/git-blob.js';
import { sameLogin } from '../support/text.js';
import type { GivenAnswers } from './conversation.js';
import { blobOnBranch, type Files, freePathBeside, type PullFiles } from './files.js';

/** One person's answers by comment, held against the pull request's files. */
export interface CommentAnswers extends GivenAnswers {
  /** Where their file is, or is to be written. */
  path: string;
  state: 'committed' | 'uncommitted' | 'withdrawn' | 'receipt-lost' | 'review-changed';
  /** The review is still there under its id, and no later round continues it. */
  canBeAnswered: boolean;
  /** Files on the branch that hold answers which they have amended or withdrawn. */
  outdated: FeedbackDocument[];
  /** The answers that count, and that an amendment starts from. */
  document?: FeedbackDocument;
}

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

const parsedIn = memoiseWeakly((_: PullFiles) => new Map<string, Document | undefined>());

/** Parses a receipt's file once, however many conversations it is part of. */
function parseAnswers(file: string, path: string, pull: PullFiles): FeedbackDocument | undefined {
  const content = Buffer.from(file);
  const [parsed, blob] = [parsedIn(pull), blobIdOf(content, pull.head.length)];
  const document = parsed.get(blob + path) ?? readDocument({ path, content, blob, commit: pull.head }, pull.readAt);
  parsed.set(blob + path, document);
  return document?.kind === 'feedback' ? document : undefined;
}

/** Whether a file holds answers that this person has amended or withdrawn, and can go. */
export function isOutdated(answers: GivenAnswers & Pick<CommentAnswers, 'state'>, file: FeedbackDocument): boolean {
  // Until the newer answers can be written, the older file is all that is left of them.
  if (answers.state === 'receipt-lost' || answers.state === 'review-changed') return false;
  return isBy(answers, file) && isSuperseded(answers, copyOf(file).digest);
}

function holdAgainstFiles(
  given: GivenAnswers,
  round: Round | undefined,
  files: Files,
  pull: PullFiles,
): CommentAnswers {
  const own = (round ? feedbackFilesOf(round) : []).filter((file) => isBy(given, file));
  const committed = own.find((file) => copyOf(file).digest === given.digest);
  const state = stateOf(given, round?.questions, committed !== undefined);
  const outdated = own.filter((file) => files.changed.has(file.origin.path) && isOutdated({ ...given, state }, file));
  const [beside, stem] = [round?.questions?.origin.path ?? '', chatFileStem(given.review, given.by)];
  const ownBlob = blobIdOf(Buffer.from(given.file ?? ''), pull.head.length);
  const path = (committed ?? outdated[0])?.origin.path ?? freePathBeside(files, beside, stem, 'feedback.json', ownBlob);
  const held = { ...given, path, canBeAnswered: round?.questions !== undefined && round.later.length === 0 };
  if (state !== 'uncommitted')
    return { ...held, state, outdated, document: state === 'committed' ? committed : undefined };

  const document = parseAnswers(given.file ?? '', path, pull);
  if (!document) return { ...held, state: 'receipt-lost', outdated: [] };
  // The branch may have the file where "exclude" keeps it from being read.
  return { ...held, state: blobOnBranch(files, path) === ownBlob ? 'committed' : state, outdated, document };
}

/**
 * From its receipt on, a person's answers are a copy like any other, as if their file were committed. What they have
 * amended or withdrawn is no copy any more, so that needs no choice.
 */
export function addCommentAnswers(
  files: Files,
  given: readonly GivenAnswers[],
): { files: Files; commentAnswers: CommentAnswers[] } {
  const { pull } = files;
  if (!pull || given.length === 0) return { files, commentAnswers: [] };
  const rounds = indexBy(roundsOf(files.documents, [], new Map()), ({ id }) => id);
  const commentAnswers = given.map((each) => holdAgainstFiles(each, rounds.get(each.review), files, pull));
  const outdated = new Set<Document>(commentAnswers.flatMap((each) => each.outdated));
  const read = new Set(files.documents);
  const unread = commentAnswers.flatMap(({ document }) => (document && !read.has(document) ? [document] : []));
  const isTakenBack = (file: ReplacedFile): boolean =>
    given.some((each) =>
      'document' in file
        ? isBy(each, file.document) && isSuperseded(each, copyOf(file.document).digest)
        : file.reviewId === each.review && isSuperseded(each, file.digest),
    );
  return {
    commentAnswers,
    files: {
      ...files,
      documents: [...files.documents.filter((document) => !outdated.has(document)), ...unread],
      changed: new Set([...files.changed, ...unread.map(({ origin }) => origin.path)]),
      seen: files.seen.filter((file) => !isTakenBack(file)),
    },
  };
}
