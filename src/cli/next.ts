import { type Draft, draftNextRound } from '../draft/draft.js';
import { choicesByPath } from '../gate/chosen.js';
import { roundsIn } from '../gate/decisions.js';
import { faultyFileFindings, fileFindings } from '../gate/round-findings.js';
import { snapshotOf } from '../gate/snapshot.js';
import type { Document } from '../protocol/document.js';
import { type Finding, isError } from '../protocol/finding.js';
import { LIMITS } from '../protocol/limits.js';
import { isFinal, type Round, roundsBefore, roundsOf } from '../rounds/chain.js';
import { isUndecided } from '../rounds/competing-copies.js';
import { Refusal } from '../support/refusal.js';
import { shellWord } from '../support/shell.js';
import { plural, quote, quoteAll } from '../support/text.js';
import { isSameFile } from './disk.js';
import { type FileOptions, readDocuments, shownPath } from './files.js';
import { EXIT, tell, tellFindings } from './output.js';
import { deliver, type OutOptions } from './write.js';

export interface NextOptions extends FileOptions, OutOptions {}

/** A file too broken to name its review might be a copy of this one. */
function errorsOf(round: Round, documents: Document[]): Finding[] {
  const nameless = documents.filter(({ reviewId }) => reviewId === undefined).flatMap(({ findings }) => findings);
  return [...fileFindings(round), ...[...roundsBefore(round)].flatMap(faultyFileFindings), ...nameless].filter(isError);
}

function tellHowToDecide({ id, competing }: Round): void {
  const { copies, overLimit } = competing();
  if (overLimit) {
    tell(
      `No draft: there are ${copies.length} different copies of the answers to ${quote(id)}, over the limit of ${LIMITS.copies}.`,
    );
    tell(
      `Move the files on at least ${copies.length - LIMITS.copies} of these lines out of the repository, then name the copy that a maintainer chose with --chosen:`,
    );
    for (const { files } of copies) tell(`  ${files.map(({ origin }) => shellWord(origin.path)).join(' ')}`);
  } else {
    tell(`No draft: the copies of the answers to ${quote(id)} differ. Name the one that a maintainer chose:`);
    for (const { origin } of copies) tell(`  --chosen ${shellWord(origin.path)}`);
  }
}

/** Says why no draft can be made yet, if that is so. */
function isBlocked(round: Round, documents: Document[]): boolean {
  const errors = errorsOf(round, documents);
  tellFindings(errors);
  if (errors.length) tell(`No draft: fix ${plural(errors.length, 'error')} first, or answers could be lost.`);
  const undecided = [round, ...roundsBefore(round)].filter((each) => isUndecided(each.competing()));
  for (const each of undecided) tellHowToDecide(each);
  return errors.length > 0 || undecided.length > 0;
}

/** The files, without the one that the draft may overwrite. An answered review must not change, so it is never that one. */
function documentsFor(id: string, paths: string[], options: NextOptions, now: number): Document[] {
  const { force, out } = options;
  const found = readDocuments(paths, options, now);
  if (!force || out === undefined) return found;
  const overwritten = found.filter(({ origin }) => isSameFile(origin.path, out));
  const answered = roundsOf(found, [], new Map()).filter((round) => round.id === id || isFinal(round));
  if (answered.some(({ documents }) => documents.some((document) => overwritten.includes(document))))
    throw new Refusal(
      `${quote(out)} holds answers, or a review that they depend on. Give the draft a file of its own.`,
    );
  return found.filter((document) => !overwritten.includes(document));
}

function tellWhatIsLeft({ required, expected }: Draft, { id, later }: Round): void {
  const others = later.map((round) => round.id);
  if (others.length) tell(`${quoteAll(others)} already continues ${quote(id)}. Keep only one of them and this draft.`);
  if (required.length) tell('Still to write, before the draft passes "check":');
  for (const task of required) tell(`  - ${task}`);
  if (expected.length) tell('Still to write, for the reviewer:');
  for (const task of expected) tell(`  - ${task}`);
}

export function next(id: string, paths: string[], options: NextOptions): void {
  const now = Date.now();
  const documents = documentsFor(id, paths, options, now);
  const rounds = roundsIn(snapshotOf(documents, choicesByPath(documents, options.chosen?.map(shownPath) ?? [])));
  const round = rounds.find((candidate) => candidate.id === id);
  if (!round) {
    const known = rounds.length ? `Use one of ${quoteAll(rounds.map((each) => each.id))}, or name` : 'Name';
    throw new Refusal(`No review has the id ${quote(id)}. ${known} the folder that holds it.`);
  }
  if (isBlocked(round, documents)) {
    process.exitCode = EXIT.blocked;
    return;
  }
  const chosen = round.competing().chosen?.document?.feedback;
  if (!chosen)
    throw new Refusal(`${quote(id)} has no answers yet, so there is nothing to carry. Add its feedback file first.`);

  const draft = draftNextRound(round, chosen, rounds, now);
  if (draft) {
    deliver(draft.review, options);
    tellWhatIsLeft(draft, round);
  } else
    tell(
      `No draft: ${quote(id)} leaves nothing that a next round must carry. To ask more all the same, write a review that continues it.`,
    );
}
