import { isOverruled } from '../protocol/answers.js';
import type { FeedbackDocument } from '../protocol/document.js';
import type { Round } from '../rounds/chain.js';
import type { ComparedAnswer } from '../rounds/comparison.js';
import { type Copy, codeOf, completes, isReplaced, letterOf } from '../rounds/copies.js';
import { type Difference, differencesOf, type Side } from '../rounds/differences.js';
import { quote } from '../support/text.js';
import type { CopyReport, DifferenceReport, SideReport } from './report-schema.js';
import { keepCommand, type MayRestoreTo, restoreCommand } from './restore.js';

export function respondentOf(file: FeedbackDocument | undefined): string | undefined {
  const { name, role } = file?.feedback.respondent ?? {};
  return [name, role].filter((part) => part?.trim()).join(', ') || undefined;
}

function commandsFor(copy: Copy, round: Round, mayRestoreTo: MayRestoreTo): Pick<CopyReport, 'restore' | 'keep'> {
  if (!isReplaced(copy) || !copy.document) return {};
  const { copies, chosen } = round.competing();
  return {
    restore: copies.every(isReplaced) ? undefined : restoreCommand(copy, round, mayRestoreTo),
    keep: chosen && chosen !== copy ? keepCommand(copy, round, mayRestoreTo) : undefined,
  };
}

export function copyReportsOf(round: Round, mayRestoreTo: MayRestoreTo): CopyReport[] {
  const { copies, choice, overLimit } = round.competing();
  const staying = copies.filter((copy) => !isReplaced(copy));
  return copies.map((copy, n) => {
    const { respondedAt } = copy.document?.feedback ?? {};
    const completed =
      overLimit || isReplaced(copy)
        ? []
        : staying.filter((other) => other !== copy && completes(copy, other) && !completes(other, copy));
    return {
      letter: letterOf(n),
      code: codeOf(round.id, copies, copy),
      digest: copy.digest,
      paths: isReplaced(copy) ? [copy.origin.path] : copy.files.map(({ origin }) => origin.path),
      chosen: choice?.chosen === copy.digest,
      dropped: isReplaced(copy),
      choosable: copy.document !== undefined && !overLimit,
      commit: copy.origin.commit,
      blob: copy.origin.blob,
      respondent: respondentOf(copy.document),
      respondedAt,
      completes: completed.length ? completed.map((other) => letterOf(copies.indexOf(other))) : undefined,
      ...commandsFor(copy, round, mayRestoreTo),
    };
  });
}

type Said = Omit<SideReport, 'copies'>;

/** How a kind of answer reads in the differences. */
interface Wording {
  /** For a copy that does not have it. */
  absent: string;
  /** The default is its label and note. */
  said?: (answer: ComparedAnswer) => Said;
  /** How a copy put the question, for the rare difference that is not in the answer. */
  asked?: (answer: ComparedAnswer['original']) => string;
}

function labelAndNote({ original, said }: ComparedAnswer): Said {
  return { label: original.label, note: said.note || null };
}

function verdictSaid({ kind, original: { label, standing }, said }: ComparedAnswer): Said {
  return {
    label: kind === 'added' && !said.verdict ? 'raised this' : label,
    kind: standing === 'nothing' ? 'unset' : standing,
    note: said.note || null,
    body: said.body || undefined,
  };
}

function pickSaid({ original: { label, pick }, said }: ComparedAnswer): Said {
  const against = pick && isOverruled(pick) ? ', against the recommendation' : '';
  return { label: said.verdict ? said.body + against : label, note: null };
}

function responseAsked({ approval, question }: ComparedAnswer['original']): string {
  if (approval) return `as an approval of ${Object.values(approval).map(quote).join(', ')}`;
  return question?.sectionKind ? 'as a doubt' : 'as an ordinary item';
}

const WORDING: Record<ComparedAnswer['kind'], Wording> = {
  verdicts: { absent: 'none' },
  response: { absent: 'not in this copy', said: verdictSaid, asked: responseAsked },
  choice: {
    absent: 'not in this copy',
    said: pickSaid,
    asked: ({ pick }) => `recommending ${quote(pick?.recommended?.title ?? 'nothing')}`,
  },
  added: { absent: 'did not raise this', said: verdictSaid },
  layer: { absent: 'not judged', said: verdictSaid, asked: ({ question }) => `in the layer ${question?.layer}` },
  request: { absent: 'no request' },
  comment: { absent: 'no comment' },
  proposal: { absent: 'no proposal', asked: ({ question }) => `as proposal ${Number(question?.position) + 1}` },
  picture: { absent: 'no such picture' },
};

function differenceReportOf({ subject, sides, onlyIds }: Difference, all: readonly Copy[]): DifferenceReport {
  const { absent, said = labelAndNote, asked } = WORDING[subject.kind];
  const varies = (part: 'title' | 'asked'): boolean =>
    new Set(sides.flatMap(({ answer }) => answer?.[part] ?? [])).size > 1;
  const sideOf = ({ copies: group, answer }: Side): SideReport => {
    const copies = group.map((copy) => letterOf(all.indexOf(copy)));
    if (!answer) return { copies, label: absent, note: null };
    const { label, ...rest } = said(answer);
    const remarks = [
      varies('title') && `worded ${quote(answer.title)}`,
      varies('asked') && asked?.(answer.original),
      onlyIds && `with the id ${answer.id}`,
    ];
    return { copies, label: [label, ...remarks.filter(Boolean)].join(', '), ...rest };
  };
  return {
    id: subject.id,
    title: subject.title || subject.original.title,
    about: subject.kind,
    sides: sides.map(sideOf),
  };
}

export function differenceReportsOf(round: Round): DifferenceReport[] {
  const { copies, overLimit } = round.competing();
  return differencesOf(overLimit ? [] : copies).map((difference) => differenceReportOf(difference, copies));
}
