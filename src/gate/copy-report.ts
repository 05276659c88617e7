import { answersOf, isOverruled } from '../protocol/meaning.js';
import { tonesOf } from '../protocol/rules/fit.js';
import type { Feedback } from '../protocol/schemas/feedback.js';
import type { Review } from '../protocol/schemas/review.js';
import type { Round } from '../rounds/chain.js';
import { codeOf, completes, isReplaced, letterOf } from '../rounds/copies.js';
import { proposalLabel, REQUEST_LABELS } from '../rounds/debts.js';
import { type Difference, differencesOf, type Side } from '../rounds/differences.js';
import type { Statement } from '../rounds/statements.js';
import { groupBy, indexBy, memoise } from '../support/collections.js';
import { valueAt } from '../support/json.js';
import { quote } from '../support/text.js';
import type { CopyReport, DifferenceReport, SideReport } from './report-schema.js';
import { type MayRestoreTo, restoreCommand } from './restore.js';

export function copyReportsOf(round: Round, mayRestoreTo: MayRestoreTo): CopyReport[] {
  const { copies, choice, overLimit } = round.competing();
  const staying = copies.filter((copy) => !isReplaced(copy));
  return copies.map((copy, n) => {
    const { respondent, respondedAt } = copy.document?.feedback ?? {};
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
      respondent: [respondent?.name, respondent?.role].filter((part) => part?.trim()).join(', ') || undefined,
      respondedAt,
      completes: completed.length ? completed.map((other) => letterOf(copies.indexOf(other))) : undefined,
      restore:
        isReplaced(copy) && copy.document && staying.length ? restoreCommand(copy, round, mayRestoreTo) : undefined,
    };
  });
}

type Said = Omit<SideReport, 'copies'>;

const ABSENT: Record<Statement['kind'], string> = {
  verdicts: 'none',
  response: 'not in this copy',
  choice: 'not in this copy',
  added: 'did not raise this',
  layer: 'not judged',
  request: 'no request',
  comment: 'no comment',
  proposal: 'no proposal',
  picture: 'no such picture',
};

function describer(feedback: Feedback, review: Review | undefined): (statement: Statement) => Said {
  const answers = indexBy(answersOf(feedback, review), ({ at }) => at.join());
  return ({ kind, at, said }) => {
    const n = Number(at[1]);
    const note = said.note || null;
    const answer = answers.get(at.join());
    if (answer) {
      const label = kind === 'added' && !said.verdict ? 'raised this' : answer.label;
      return {
        label,
        kind: answer.standing === 'nothing' ? 'unset' : answer.standing,
        note,
        body: said.body || undefined,
      };
    }
    const choice = kind === 'choice' ? feedback.choices?.[n] : undefined;
    const request = kind === 'request' ? feedback.requests?.[n] : undefined;
    const proposal = kind === 'proposal' ? feedback.proposals?.[n] : undefined;
    if (choice)
      return {
        label: said.verdict
          ? `${said.body}${isOverruled(choice) ? ', against the recommendation' : ''}`
          : 'no option picked',
        note,
      };
    if (request) return { label: REQUEST_LABELS[request.kind], note };
    if (proposal) return { label: proposalLabel(proposal), note };
    return { label: kind === 'verdicts' ? tonesOf(feedback.verdictSet).join(', ') : kind, note };
  };
}

/** How a copy put the question, for the rare difference that is not in the answer. */
function askedIn(feedback: Feedback, { kind, at }: Statement): string {
  const n = Number(at[1]);
  const response = kind === 'response' ? feedback.responses[n] : undefined;
  if (response?.approval) return `as an approval of ${Object.values(response.approval).map(quote).join(', ')}`;
  if (response) return response.sectionKind ? 'as a doubt' : 'as an ordinary item';
  if (kind === 'choice') return `recommending ${quote(feedback.choices?.[n]?.recommended?.title ?? 'nothing')}`;
  return kind === 'proposal' ? `as proposal ${n + 1}` : `in the layer ${feedback.layerVerdicts?.[n]?.layer}`;
}

function titleOf({ subject, sides }: Difference): string {
  if (subject.kind === 'verdicts') return 'The verdicts on offer';
  const holder = sides.find(({ statement }) => statement === subject)?.copies[0].document?.feedback;
  return subject.kind === 'picture'
    ? `Picture on ${String(valueAt(holder, [...subject.at, 'onTitle']))}`
    : subject.title;
}

export function differenceReportsOf(round: Round): DifferenceReport[] {
  const { copies, overLimit } = round.competing();
  const letters = new Map(copies.map((copy, n) => [copy, letterOf(n)]));
  const describe = memoise((feedback: Feedback) => describer(feedback, round.questions?.review));
  return differencesOf(overLimit ? [] : copies).map((difference) => {
    const { subject, sides, onlyIds } = difference;
    const varies = (part: 'title' | 'asked'): boolean =>
      groupBy(
        sides.flatMap(({ statement }) => statement ?? []),
        (statement) => statement[part],
      ).size > 1;
    const sideOf = ({ copies: group, statement }: Side): SideReport => {
      const feedback = group[0].document?.feedback;
      const names = group.map((copy) => letters.get(copy) ?? '');
      if (!statement || !feedback) return { copies: names, label: ABSENT[subject.kind], note: null };
      const said = describe(feedback)(statement);
      const remarks = [
        varies('title') && `worded ${quote(statement.title)}`,
        varies('asked') && subject.kind !== 'verdicts' && askedIn(feedback, statement),
        onlyIds && `with the id ${statement.id}`,
      ];
      return { copies: names, ...said, label: [said.label, ...remarks.filter(Boolean)].join(', ') };
    };
    return { id: subject.id, title: titleOf(difference), about: subject.kind, sides: sides.map(sideOf) };
  });
}
