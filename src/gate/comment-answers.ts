import type { Document, FeedbackDocument } from '../protocol/document.js';
import { isError } from '../protocol/finding.js';
import { readDocument } from '../protocol/read.js';
import { chatFileStem } from '../protocol/reading/ownership.js';
import { fitProblems } from '../protocol/rules/fit.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import { feedbackFilesOf, groupIntoRounds, type Questions, type Round } from '../rounds/chain.js';
import { copyOf, type ReplacedFile } from '../rounds/copies.js';
import { indexById, memoiseWeakly } from '../support/collections.js';
import { gitBlobId } from '../support/git-blob.js';
import { sameLogin } from '../support/text.js';
import type { Conversation, GivenAnswers } from './conversation.js';
import { undeferred } from './deferrals.js';
import { type Files, freePathBeside, type PullFiles } from './files.js';
import { isOwnFile, type UpdatedAnswers, updateAnswers } from './given-answers.js';

/** One person's answers by comment, compared with the pull request's files. */
export interface CommentAnswers extends Omit<GivenAnswers, 'changed'>, UpdatedAnswers {
  /** Where their file is, or is to be written. */
  path: string;
  /** `withdrawn` is also for answers of which nothing is left, once every changed question is deferred. */
  state: 'committed' | 'uncommitted' | 'withdrawn' | 'receipt-lost' | 'review-changed' | 'holds-secret';
  /** The review is still there under its id, and no later round continues it. */
  canBeAnswered: boolean;
  /** Their files on the branch that no longer count: amended, withdrawn, or written for another version of the review. */
  outdated: FeedbackDocument[];
  /** The answers that count. */
  document?: FeedbackDocument;
  /** What an amendment starts from. */
  feedback?: Feedback;
}

const parsedIn = memoiseWeakly((_: PullFiles) => new Map<string, Document | undefined>());

/** Parses a receipt's file once, however many conversations it is part of. */
function parseAnswers(file: string, path: string, pull: PullFiles): FeedbackDocument | undefined {
  const content = Buffer.from(file);
  const [parsed, blob] = [parsedIn(pull), gitBlobId(content, pull.head.length)];
  const document = parsed.get(blob + path) ?? readDocument({ path, content, blob, commit: pull.head }, pull.readAt);
  parsed.set(blob + path, document);
  return document?.kind === 'feedback' ? document : undefined;
}

/** Whether their file can be written. Until then an older file must stay, since it is all that is left of them. */
export function isReadyToWrite({ state }: CommentAnswers): boolean {
  return state !== 'receipt-lost' && state !== 'review-changed' && state !== 'holds-secret';
}

/** Whether a file holds other answers of this person than those that count. */
function isSuperseded(answers: CommentAnswers, file: FeedbackDocument): boolean {
  return (answers.isWithdrawn || copyOf(file).digest !== answers.digest) && isOwnFile(answers, file);
}

/** Whether a file holds answers that this person has amended or withdrawn, and can go. */
export function isOutdated(answers: CommentAnswers, file: FeedbackDocument): boolean {
  return isReadyToWrite(answers) && isSuperseded(answers, file);
}

function findState(
  given: GivenAnswers,
  updated: UpdatedAnswers | undefined,
  isCommitted: boolean,
  { deferrals }: Conversation,
): CommentAnswers['state'] {
  if (given.isWithdrawn) return 'withdrawn';
  if (!updated || (updated.restated && undeferred(updated.changed, deferrals).length > 0)) return 'review-changed';
  if (given.hasLostChanged) return 'receipt-lost';
  if (!updated.digest) return 'withdrawn';
  if (isCommitted) return 'committed';
  return updated.file === undefined ? 'receipt-lost' : 'uncommitted';
}

/** Someone may have taken over the login of another who has answered. The later of the two has their account in the name. */
function fileStem(given: GivenAnswers, { answers }: Conversation): string {
  const first = answers.find(({ review, by }) => review === given.review && by === given.by);
  return chatFileStem(given.review, first?.account === given.account ? given.by : `${given.by}.${given.account}`);
}

/** Whether a file matches the review's present words. Its digest cannot tell, since it leaves some of them out. */
function fits({ feedback }: FeedbackDocument, questions: Questions | undefined): boolean {
  return !questions || !fitProblems(feedback, questions.review, () => true).some(isError);
}

/** Adds the answers that count: the committed file, or else the one that is to be written. */
function attachDocument(
  answers: CommentAnswers,
  committed: FeedbackDocument | undefined,
  pull: PullFiles,
): CommentAnswers {
  const { file, path, state, feedback } = answers;
  const document = committed ?? (file === undefined ? undefined : parseAnswers(file, path, pull));
  const attached = { ...answers, document, feedback: document?.feedback ?? feedback };
  if (state !== 'uncommitted') return attached;
  if (!document) return { ...answers, state: 'receipt-lost', outdated: [] };
  // The branch may have the file where "exclude" keeps it from being read.
  if (pull.headTree.get(path)?.blob === document.origin.blob) return { ...attached, state: 'committed' };
  // Earlier releases accepted a secret in a note.
  return document.findings.some(({ code }) => code === 'no-secrets')
    ? { ...attached, state: 'holds-secret' }
    : attached;
}

function compareWithFiles(
  given: GivenAnswers,
  round: Round | undefined,
  files: Files,
  pull: PullFiles,
  conversation: Conversation,
): CommentAnswers {
  const questions = round?.questions;
  const own = (round ? feedbackFilesOf(round) : []).filter((file) => isOwnFile(given, file));
  const updated = questions && updateAnswers(given, questions.review, own, conversation.deferrals);
  const { file, digest, restated, changed, changedAnswers } = updated ?? { digest: given.latest.digest, changed: [] };
  const current = own.filter((each) => copyOf(each).digest === digest && fits(each, questions));
  const [committed] = current;
  const state = findState(given, updated, committed !== undefined, conversation);
  const isLost = !given.isWithdrawn && (!updated || state === 'receipt-lost');
  const stale = given.isWithdrawn ? own : own.filter((each) => !isLost && !current.includes(each));
  const outdated = stale.filter(({ origin }) => files.changed.has(origin.path));

  // A file is named after the login in it, so one from before a change of login is not written over.
  const present = committed ?? outdated.find(({ feedback }) => sameLogin(feedback.respondent?.name, given.by));
  const ownBlob = gitBlobId(Buffer.from(file ?? ''), pull.head.length);
  const path =
    present?.origin.path ??
    freePathBeside(files, questions?.origin.path ?? '', fileStem(given, conversation), 'feedback.json', ownBlob);
  const canBeAnswered = round?.later.length === 0 && questions !== undefined;
  const answers = { ...given, file, digest, changed, changedAnswers, path, state, outdated, canBeAnswered };
  if (given.isWithdrawn) return { ...answers, changed: [] };

  return attachDocument({ ...answers, feedback: restated }, committed, pull);
}

/**
 * From its receipt on, a person's answers are a copy like any other, as if their file were committed. What they have
 * amended or withdrawn is no copy any more, so that needs no choice.
 */
export function addCommentAnswers(
  files: Files,
  conversation: Conversation,
): { files: Files; commentAnswers: CommentAnswers[] } {
  const { pull } = files;
  if (!pull || conversation.answers.length === 0) return { files, commentAnswers: [] };
  const rounds = indexById(groupIntoRounds(files.documents, [], new Map()));
  const commentAnswers = conversation.answers.map((each) =>
    compareWithFiles(each, rounds.get(each.review), files, pull, conversation),
  );
  const outdated = new Set<Document>(commentAnswers.flatMap((each) => each.outdated));
  const read = new Set(files.documents);
  const unread = commentAnswers.flatMap(({ document }) => (document && !read.has(document) ? [document] : []));
  const isTakenBack = (file: ReplacedFile): boolean =>
    commentAnswers.some((each) => {
      if ('document' in file) return isSuperseded(each, file.document);
      const isKnown = file.reviewId === each.review && each.versions.some(({ digest }) => digest === file.digest);
      return isKnown && (each.isWithdrawn || file.digest !== each.digest);
    });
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
