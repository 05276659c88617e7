import { APPROVAL_LABELS, answersOf, UNSET } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import type { Round } from '../rounds/chain.js';
import { type Copy, codesAmong, completes, isReplaced, letterAmong, letterOf } from '../rounds/copies.js';
import { groupBy, memoiseWeakly } from '../support/collections.js';
import { keepCommand, type MayRestoreTo, restoreCommand } from './restore.js';
import type { CopyReport } from './schema.js';

export function respondentOf(file: FeedbackDocument | undefined): string | undefined {
  const { name, role } = file?.feedback.respondent ?? {};
  return [name, role].filter((part) => part?.trim()).join(', ') || undefined;
}

function nameOf(file: FeedbackDocument | undefined): string | undefined {
  const { name, role } = file?.feedback.respondent ?? {};
  return [name, role].find((part) => part?.trim()) ?? undefined;
}

function tallyOf({ feedback }: FeedbackDocument, round: Round): CopyReport['tally'] {
  const responses = answersOf(feedback, round.questions?.review).filter(
    ({ kind, standing }) => kind === 'response' && standing !== 'nothing',
  );
  const byVerdict = groupBy(responses, ({ verdict }) => verdict);
  const order = new Set([...feedback.verdictSet.options.map(({ value }) => value), ...APPROVAL_LABELS.keys(), UNSET]);
  return [...order].flatMap((verdict) => {
    const same = byVerdict.get(verdict);
    return same ? { label: same[0].label, count: same.length } : [];
  });
}

const hasStayingCopy = memoiseWeakly((round: Round) => !round.competing().copies.every(isReplaced));

function commandsFor(copy: Copy, round: Round, mayRestoreTo: MayRestoreTo): Pick<CopyReport, 'restore' | 'keep'> {
  if (!isReplaced(copy) || !copy.document) return {};
  const { chosen } = round.competing();
  return {
    restore: hasStayingCopy(round) ? restoreCommand(copy, round, mayRestoreTo) : undefined,
    keep: chosen && chosen !== copy ? keepCommand(copy, round, mayRestoreTo) : undefined,
  };
}

export function copyReportsOf(round: Round, mayRestoreTo: MayRestoreTo): CopyReport[] {
  const { copies, choice, overLimit } = round.competing();
  const staying = copies.filter((copy) => !isReplaced(copy));
  const codeOf = codesAmong(round.id, copies);
  return copies.map((copy, n) => {
    const { respondedAt } = copy.document?.feedback ?? {};
    const completed =
      overLimit || isReplaced(copy)
        ? []
        : staying.filter((other) => other !== copy && completes(copy, other) && !completes(other, copy));
    return {
      letter: letterOf(n),
      code: codeOf(copy),
      digest: copy.digest,
      paths: isReplaced(copy) ? [copy.origin.path] : copy.files.map(({ origin }) => origin.path),
      chosen: choice?.chosen === copy.digest,
      dropped: isReplaced(copy),
      choosable: copy.document !== undefined && !overLimit,
      commit: copy.origin.commit,
      blob: copy.origin.blob,
      respondent: respondentOf(copy.document),
      name: nameOf(copy.document),
      respondedAt,
      tally: copies.length > 1 && copy.document ? tallyOf(copy.document, round) : undefined,
      completes: completed.length ? completed.map((other) => letterAmong(copies, other)) : undefined,
      ...commandsFor(copy, round, mayRestoreTo),
    };
  });
}
