import { dirname, resolve } from 'node:path';
import { describeLines } from '../../documents/ref.js';
import type { SourceContent } from '../../documents/source-document.js';
import { type ChainDocument, type DocumentChange, type Reread, rereadDocuments } from '../../draft/document/reread.js';
import { type Draft, draftNextRound } from '../../draft/draft.js';
import { choiceFindings } from '../../gate/checks/choice-files.js';
import { describeWait } from '../../gate/checks/fail-on.js';
import { faultyFileFindings, fileFindings } from '../../gate/checks/round-files.js';
import { checkoutFiles, type Files, referredPaths } from '../../gate/files.js';
import { type Scope, scopeOf } from '../../gate/scope.js';
import type { Document } from '../../protocol/document.js';
import { isError } from '../../protocol/finding.js';
import { LIMITS } from '../../protocol/limits.js';
import type { ReportFinding } from '../../report/schema.js';
import { feedbackFilesOf, groupIntoRounds, type Round, roundsBefore } from '../../rounds/chain.js';
import { isUndecided } from '../../rounds/competing-copies.js';
import { groupBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { plural, quote, quoteAll, shellWord, shorten } from '../../support/text.js';
import { isSameFile } from '../disk/disk.js';
import { chooseInCheckout, type FileOptions, readDocuments } from '../disk/files.js';
import { findRepositoryRoot } from '../disk/paths.js';
import { readDocumentAsAsked, readReferredDocument, requireDocument } from '../disk/source-documents.js';
import { deliver, type OutOptions } from '../disk/write.js';
import { EXIT, tell, tellFindings } from '../output.js';
import { type PullOptions, readLivePull, refusePaths } from '../remote/read-pull.js';

interface NextOptions extends FileOptions, OutOptions, PullOptions {}

/** In a pull request the receipts decide, whatever its choice files say. */
function choiceFileFindings(round: Round, scope: Scope): ReportFinding[] {
  if (scope.files.pull) return [];
  const chain = new Set<string | undefined>([round, ...roundsBefore(round)].map(({ id }) => id));
  return choiceFindings(scope, []).filter(({ review }) => chain.has(review));
}

/** A file too broken to name its review might be a copy of this one. */
function findErrors(round: Round, scope: Scope): ReportFinding[] {
  const nameless = scope.files.documents
    .filter(({ reviewId, origin }) => reviewId === undefined && scope.files.changed.has(origin.path))
    .flatMap(({ findings }) => findings);
  return [
    ...fileFindings(round),
    ...[...roundsBefore(round)].flatMap(faultyFileFindings),
    ...choiceFileFindings(round, scope),
    ...nameless,
  ].filter(isError);
}

function tellHowToDecide({ id, competing }: Round, isPull: boolean): void {
  const { copies, overLimit } = competing();
  if (overLimit) {
    tell(
      `No draft: there are ${copies.length} different copies of the answers to ${quote(id)}, over the limit of ${LIMITS.copies}.`,
    );
    tell(
      `Move the files on at least ${copies.length - LIMITS.copies} of these lines out of the repository, then have a maintainer choose among the rest:`,
    );
    for (const { files } of copies) tell(`  ${files.map(({ origin }) => shellWord(origin.path)).join(' ')}`);
  } else {
    tell(
      `No draft: the copies of the answers to ${quote(id)} differ, and a maintainer must choose one on the pull request, or all:`,
    );
    for (const { origin } of copies) tell(`  ${shellWord(origin.path)}`);
    if (!isPull) tell('Once one has, run "review-rounds sync" to bring the choice here, or add --pr.');
  }
}

/** Tells why no draft can be made yet, and returns whether there is any such reason. */
function tellObstacles(round: Round, scope: Scope): boolean {
  const errors = findErrors(round, scope);
  tellFindings(errors);
  if (errors.length) tell(`No draft: fix ${plural(errors.length, 'error')} first, or answers could be lost.`);
  const undecided = [round, ...roundsBefore(round)].filter((each) => isUndecided(each.competing()));
  for (const each of undecided) tellHowToDecide(each, scope.files.pull !== undefined);
  return errors.length > 0 || undecided.length > 0;
}

/** The files, without the one that the draft may overwrite. An answered review must not change, so it is never that one. */
function withoutOverwritten(
  found: readonly Document[],
  root: string,
  id: string,
  { force, out }: OutOptions,
): readonly Document[] {
  if (!force || out === undefined) return found;
  const overwritten = found.filter(({ origin }) => isSameFile(resolve(root, origin.path), out));
  const answered = groupIntoRounds(found, [], new Map()).filter((round) => round.id === id || round.isFinal);
  if (answered.some(({ documents }) => documents.some((document) => overwritten.includes(document))))
    throw new Refusal(
      `${quote(out)} holds answers, or a review that they depend on. Give the draft a file of its own.`,
    );
  return found.filter((document) => !overwritten.includes(document));
}

/** The author edits a source document in the checkout, so the one there comes before a pull request's. */
function readLatestSource({ pull, sources }: Files, review: string, path: string): SourceContent | undefined {
  const root = findRepositoryRoot(pull ? '.' : dirname(review));
  const here = root === undefined ? undefined : readReferredDocument(root, path);
  return pull && (!here || here === 'absent') ? sources?.get(review)?.get(path) : here;
}

/** The source documents of the chain, each as it is today and as it was when this round was asked. */
function readChainDocuments(round: Round, files: Files): Map<string, ChainDocument> {
  const chain = [round, ...roundsBefore(round)].flatMap(({ documents }) => documents);
  const contents = [...referredPaths(chain)].flatMap(([review, paths]) =>
    paths.map((path) => [path, readLatestSource(files, review, path)] as const),
  );
  const root = (files.pull && findRepositoryRoot()) || '.';
  const locate = ({ origin }: Pick<Document, 'origin'>): string => resolve(root, origin.path);
  const readEarlier = (path: string): ChainDocument['earlier'] =>
    round.questions && readDocumentAsAsked(path, locate(round.questions), feedbackFilesOf(round).map(locate));
  const documents = new Map<string, ChainDocument>();
  for (const [path, content] of new Map(contents)) {
    if (content === 'absent')
      tell(`${path} is not there, so its questions are asked as removed. If it has only moved, put it back.`);
    if (content) documents.set(path, { today: requireDocument(path, content), earlier: readEarlier(path) });
    else tell(`${path} was not reread, since this is no checkout of its repository.`);
  }
  return documents;
}

const CHANGES: Record<DocumentChange['kind'], string> = {
  changed: "Changed in the document, and asked with today's text:",
  new: 'New in the document, and added:',
  removed: 'Gone from the document, and asked once more as removed:',
};

function tellWhatHasChanged({ changes, unasked }: Pick<Reread, 'changes' | 'unasked'>): void {
  for (const [kind, all] of groupBy(changes, ({ kind }) => kind)) {
    tell(CHANGES[kind]);
    for (const { id, title } of all) tell(`  - ${id}: ${shorten(title, 100)}`);
  }
  if (unasked.length) tell('In the document, but in no round so far. To ask about one, add an item for it:');
  for (const { path, part } of unasked) tell(`  - ${quote(part.title)} (${path}, ${describeLines(part.lines)})`);
}

function tellWhatIsLeft({ required, expected }: Draft, { id, later }: Round): void {
  const others = later.map((round) => round.id);
  if (others.length) tell(`${quoteAll(others)} already continues ${quote(id)}. Keep only one of them and this draft.`);
  if (required.length) tell('Still to write, before the draft passes "check":');
  for (const task of required) tell(`  - ${task}`);
  if (expected.length) tell('Still to write, for the reviewer:');
  for (const task of expected) tell(`  - ${task}`);
}

function scopeOfFiles(id: string, paths: string[], options: NextOptions, now: number): Scope {
  if (options.statusContext || options.bot)
    throw new Refusal('--status-context and --bot go with --pr. Add it, or leave them out.');
  const documents = withoutOverwritten(readDocuments(paths, options, now), '.', id, options);
  return scopeOf(checkoutFiles(documents), chooseInCheckout(documents, paths, options));
}

async function scopeOfPull(id: string, paths: string[], options: NextOptions, now: number): Promise<Scope> {
  refusePaths(paths);
  const { files, conversation, report } = await readLivePull(options);
  const review = report.reviews.find((each) => each.id === id);
  if (review?.waitingFor)
    tell(
      `Warning: ${quote(id)} still awaits ${describeWait(review)}. Once a next round is pushed, they can only answer that.`,
    );
  const root = findRepositoryRoot() ?? '.';
  // The checkout may have answers that the pull request has not seen.
  if (options.force) withoutOverwritten(readDocuments([root], options, now), '.', id, options);
  const kept = new Set(withoutOverwritten(scopeOf(files, conversation).files.documents, root, id, options));
  return scopeOf({ ...files, documents: files.documents.filter((document) => kept.has(document)) }, conversation);
}

export async function next(id: string, paths: string[], options: NextOptions): Promise<void> {
  const now = Date.now();
  const scope =
    options.pr === undefined ? scopeOfFiles(id, paths, options, now) : await scopeOfPull(id, paths, options, now);
  const rounds = scope.all;
  const round = rounds.find((candidate) => candidate.id === id);
  if (!round) {
    const known = rounds.length ? `Use one of ${quoteAll(rounds.map((each) => each.id))}, or name` : 'Name';
    throw new Refusal(
      `No review has the id ${quote(id)}. ${known} ${options.pr ? 'a pull request that changes its files' : 'the folder that holds it'}.`,
    );
  }
  if (tellObstacles(round, scope)) {
    process.exitCode = EXIT.blocked;
    return;
  }
  if (round.comparison().files.length === 0)
    throw new Refusal(`${quote(id)} has no answers yet, so there is nothing to carry. Add its feedback file first.`);

  const documents = readChainDocuments(round, scope.files);
  const draft = draftNextRound(round, rounds, now, documents);
  if (draft) {
    deliver(draft.review, options);
    tellWhatHasChanged(draft);
    tellWhatIsLeft(draft, round);
  } else {
    tell(
      `No draft: ${quote(id)} leaves nothing that a next round must carry. To ask more all the same, write a review that continues it.`,
    );
    tellWhatHasChanged(rereadDocuments(round, [], documents));
  }
}
