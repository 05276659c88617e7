import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { FileChange } from '../../draft/files-to-commit.js';
import { filesToCommit } from '../../draft/files-to-commit.js';
import type { Pull } from '../../forge/forge.js';
import { faultOfChoiceFile } from '../../gate/checks/choice-files.js';
import { isOutdated } from '../../gate/comment-answers.js';
import { blobOnBranch, choiceDocumentsIn, type Files } from '../../gate/files.js';
import { type Scope, scopeOf } from '../../gate/scope.js';
import type { ChoiceDocument, Document } from '../../protocol/document.js';
import { isChoiceRole } from '../../protocol/document.js';
import { sizeLimitOf } from '../../protocol/limits.js';
import { readDocument } from '../../protocol/read.js';
import type { ChoiceFile } from '../../protocol/schemas/choice.js';
import { logLine } from '../../render/annotations.js';
import { uniqueBy } from '../../support/collections.js';
import { Refusal } from '../../support/refusal.js';
import { quote, quoteAll } from '../../support/text.js';
import { readBytes, statIfPresent } from '../disk/disk.js';
import type { FileOptions } from '../disk/files.js';
import { readDocuments } from '../disk/files.js';
import { askGit, findCheckoutRoot } from '../disk/git.js';
import { pathInside, shownPath, slashed } from '../disk/paths.js';
import type { Change } from '../disk/write.js';
import { changeFiles } from '../disk/write.js';
import { tell } from '../output.js';
import type { LivePull, PullOptions } from '../remote/read-pull.js';
import { readLivePull } from '../remote/read-pull.js';

interface SyncOptions extends PullOptions, Pick<FileOptions, 'include' | 'exclude'> {}

/** Git works it out, so that line endings that it has converted make no difference. */
function hashFile(root: string, path: string): string {
  return askGit(root, 'hash-object', '--', path);
}

/** The copies that a choice was made among must be here. Commits on top of the pull request's may have changed them. */
function refuseOtherCheckout(
  root: string,
  pull: Pull,
  { documents, changed }: Files,
  changes: readonly FileChange[],
): void {
  const hasHead = askGit(root, 'merge-base', pull.head, 'HEAD') === pull.head;
  const isHere = ({ kind, origin: { path, blob } }: Document): boolean =>
    existsSync(join(root, path)) && (hasHead || kind !== 'feedback' || hashFile(root, path) === blob);
  const missing = documents
    .filter((file) => file.reviewId !== undefined && !isChoiceRole(file) && changed.has(file.origin.path))
    .filter((file) => !changes.some(({ path }) => path === file.origin.path) && !isHere(file))
    .map(({ origin }) => origin.path);
  if (missing.length)
    throw new Refusal(
      `Nothing was written: this checkout lacks ${quoteAll(missing)} as pull request ${pull.number} has it. Switch to its branch and pull, or push what you have changed.`,
    );
}

function readChoice(path: string, content: Uint8Array): ChoiceFile | undefined {
  const document = readDocument({ path, content, named: true }, Date.now());
  return document?.kind === 'choice' ? document.choice : undefined;
}

/** The files in the checkout that hold what someone has since amended or withdrawn, pushed or not. */
function findOutdatedAnswers(root: string, documents: readonly Document[], { commentAnswers }: Scope): Set<string> {
  const outdated = documents.filter(
    (file) => file.kind === 'feedback' && commentAnswers.some((each) => isOutdated(each, file)),
  );
  return new Set(outdated.map(({ origin }) => slashed(relative(root, origin.path))));
}

/** Whether the checkout still lacks a change. It refuses to replace a file that is neither the branch's nor one that sync wrote. */
function isNeeded(root: string, { path, content, replaces }: FileChange, outdated: ReadonlySet<string>): boolean {
  const place = pathInside(root, path);
  const stats = statIfPresent(place);
  if (!stats) return content !== null;
  const inTheWay = new Refusal(
    `Nothing was written: ${quote(path)} is not the file that the pull request has there. Move it away, and run this again.`,
  );
  if (!stats.isFile() || stats.size > sizeLimitOf(path)) throw inTheWay;
  const present = readBytes(place);
  if (present.toString().replaceAll('\r\n', '\n') === content) return false;
  if (outdated.has(path) || hashFile(root, path) === replaces) return true;
  const review = readChoice(path, present)?.review;
  if (review !== undefined && content !== null && review === readChoice(path, Buffer.from(content))?.review)
    return true;
  throw inTheWay;
}

/** What an earlier run wrote for a choice that was overturned before the file was pushed. */
function findOverturnedChoices(
  root: string,
  documents: readonly Document[],
  { pull, files, conversation }: LivePull,
): string[] {
  const isFromThisPull = ({ choice }: ChoiceDocument): boolean => choice.receipt.includes(`/${pull.number}#`);
  return choiceDocumentsIn(documents)
    .filter((file) => isFromThisPull(file) && conversation.decisions.has(file.reviewId))
    .filter((file) =>
      faultOfChoiceFile(file, { files: { ...files, changed: new Set([file.origin.path]) }, conversation }),
    )
    .map(({ origin }) => slashed(relative(root, origin.path)));
}

/** Adds the removal of each leftover file, unless it is about to be rewritten or `git pull` would replace it. */
function withLeftovers(wanted: readonly FileChange[], leftovers: readonly FileChange[], files: Files): FileChange[] {
  const removals = leftovers.filter(({ path }) => {
    const change = wanted.find((each) => each.path === path);
    return change ? change.content === null : !blobOnBranch(files, path);
  });
  return uniqueBy([...removals, ...wanted], ({ path }) => path);
}

function verbFor({ path, content }: Change): string {
  if (content === null) return 'Removed';
  return existsSync(path) ? 'Renewed' : 'Wrote';
}

export async function sync(options: SyncOptions): Promise<void> {
  const root = findCheckoutRoot();
  const live = await readLivePull(options);
  const scope = scopeOf(live.files, live.conversation);
  const wanted = filesToCommit(scope);
  refuseOtherCheckout(root, live.pull, scope.files, wanted);

  const documents = readDocuments([root], options, Date.now());
  const outdated = findOutdatedAnswers(root, documents, scope);
  const leftovers = [...findOverturnedChoices(root, documents, live), ...outdated].map(
    (path): FileChange => ({ path, content: null, replaces: hashFile(root, path) }),
  );
  const changes = withLeftovers(wanted, leftovers, live.files)
    .filter((change) => isNeeded(root, change, outdated))
    .map(
      ({ path, content }): Change => ({ path: shownPath(join(root, path)), content, isOutdated: outdated.has(path) }),
    );
  const lines = changes.map((change) => `${logLine(`${verbFor(change)} ${change.path}`)}\n`);
  changeFiles(changes);
  process.stdout.write(lines.join(''));

  const heldBack = scope.commentAnswers.filter(({ state }) => state === 'holds-secret');
  for (const { login } of heldBack)
    tell(
      `The answers of ${login} hold what looks like a secret, and were not written. Ask them to revoke it, and to amend them.`,
    );
  if (changes.length) tell('Nothing is committed yet. Commit this, and push.');
  else if (wanted.length) tell('Nothing to write: the files are here already. Commit them, and push.');
  else if (heldBack.length === 0)
    tell(`Nothing to write: the branch of pull request ${live.pull.number} has every file that its receipts call for.`);
}
