import { type Answer, APPROVAL_LABELS, UNSET } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import type { Round } from '../rounds/chain.js';
import { type Copy, codesAmong, completes, isReplaced, namesIn } from '../rounds/copies.js';
import { groupBy } from '../support/collections.js';
import { keepCommand, type MayRestoreTo, restoreCommand } from './restore.js';
import type { CopyReport } from './schema.js';

/** The respondent's name and role, without any that is blank. */
function nameAndRole(file: FeedbackDocument | undefined): string[] {
  const { name, role } = file?.feedback.respondent ?? {};
  return [name, role].flatMap((part) => (part?.trim() ? part : []));
}

export function respondentOf(file: FeedbackDocument | undefined): string | undefined {
  return nameAndRole(file).join(', ') || undefined;
}

function countAnswers(
  { feedback }: FeedbackDocument,
  answers: readonly Answer[] = [],
): Pick<CopyReport, 'tally' | 'unansweredQuestions'> {
  const responses = answers.filter(({ kind, standing }) => kind === 'response' && standing !== 'nothing');
  const byVerdict = groupBy(responses, ({ verdict }) => verdict);
  const order = new Set([...feedback.verdictSet.options.map(({ value }) => value), ...APPROVAL_LABELS.keys(), UNSET]);
  const tally = [...order].flatMap((verdict) => {
    const same = byVerdict.get(verdict);
    return same ? { label: same[0].label, count: same.length } : [];
  });
  const unset = responses.filter(({ standing }) => standing === 'unset');
  return { tally, unansweredQuestions: new Set(unset.map((answer) => answer.pick?.sectionId ?? answer)).size };
}

export function reportCopies(round: Round, mayRestoreTo: MayRestoreTo): CopyReport[] {
  const { copies, chosen, choice, allCount = false, overLimit } = round.competing();
  const staying = copies.filter((copy) => !isReplaced(copy));
  const codeOf = codesAmong(round.id, copies);
  const commandsFor = (replaced: Copy): Pick<CopyReport, 'restore' | 'keep'> => ({
    restore: staying.length > 0 ? restoreCommand(replaced, round, mayRestoreTo) : undefined,
    keep: chosen && chosen !== replaced ? keepCommand(replaced, round, mayRestoreTo) : undefined,
  });
  return copies.map((copy) => {
    const people = namesIn(copy);
    const completed =
      overLimit || isReplaced(copy)
        ? []
        : staying.filter((other) => other !== copy && completes(copy, other) && !completes(other, copy));
    return {
      letter: copy.letter,
      code: codeOf(copy.digest),
      digest: copy.digest,
      paths: isReplaced(copy) ? [copy.origin.path] : copy.files.map(({ origin }) => origin.path),
      chosen: allCount || choice?.chosen === copy.digest,
      dropped: isReplaced(copy),
      choosable: copy.document !== undefined && !overLimit,
      commit: copy.origin.commit,
      blob: copy.origin.blob,
      respondent: respondentOf(copy.document),
      name: nameAndRole(copy.document)[0],
      people: people.length > 1 ? people : undefined,
      respondedAt: copy.document?.feedback.respondedAt,
      ...(copies.length > 1 && copy.document && countAnswers(copy.document, round.comparison().columns.get(copy))),
      completes: completed.length ? completed.map(({ letter }) => letter) : undefined,
      ...(isReplaced(copy) && copy.document && commandsFor(copy)),
    };
  });
}
