import { type Answer, isOverruled, isVerdict } from '../protocol/answers.js';
import { tonesOf } from '../protocol/rules/fit.js';
import type { ComparedAnswer } from '../rounds/digest.js';
import { type Cell, type Difference, isConflict } from '../rounds/table.js';
import { quote } from '../support/text.js';
import { placeIn } from './entries.js';
import type { DifferenceReport, SideReport } from './schema.js';

/** For a copy that has no such answer. */
const ABSENT: Record<ComparedAnswer['kind'], string> = {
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

function describeAnswer({ answer, compared: { said }, file }: Cell): Omit<SideReport, 'copies'> {
  if (!answer) return { label: tonesOf(file.feedback.verdictSet).join(', '), note: null };
  const { kind, id, label, standing, pick } = answer;
  const note = said.note || null;
  if (kind === 'pick') {
    const against = pick && isOverruled(pick) ? ', against the recommendation' : '';
    return { label: said.verdict ? said.body + against : label, note };
  }
  if (!isVerdict(answer)) return { label, note };
  const body = said.body || undefined;
  if (standing === 'nothing') return { label: pick?.itemId === id ? 'picked' : 'not picked', note, body };
  return { label: kind === 'added' && !said.verdict ? 'raised this' : label, kind: standing, note, body };
}

/** How a copy put the question, for the rare difference that is not in the answer. */
function describeQuestion({ kind, approval, question, pick }: Answer): string | undefined {
  if (kind === 'pick') return `recommending ${quote(pick?.recommended?.title ?? 'nothing')}`;
  if (kind === 'layer') return `in the layer ${question?.layer}`;
  if (kind === 'proposal') return `as proposal ${Number(question?.position) + 1}`;
  if (kind !== 'response') return undefined;
  if (approval) return `as an approval of ${Object.values(approval).map(quote).join(', ')}`;
  return question?.sectionKind ? 'as a doubt' : 'as an ordinary item';
}

export function reportDifference({ row, sides, onlyIds }: Difference): DifferenceReport {
  const [{ compared: subject, answer: first, file }] = row;
  const varies = (part: 'title' | 'asked'): boolean => row.some(({ compared }) => compared[part] !== subject[part]);
  const [isReworded, isAskedOtherwise] = [varies('title'), varies('asked')];
  return {
    id: subject.id,
    title: subject.title || (first?.title ?? 'The verdicts on offer'),
    about: subject.kind,
    conflict: isConflict(row),
    ...placeIn(file, first?.at ?? ['verdictSet']),
    sides: sides.map(({ copies: group, cell }): SideReport => {
      const copies = group.map(({ letter }) => letter);
      if (!cell) return { copies, label: ABSENT[subject.kind], note: null, absent: true };
      const { label, ...rest } = describeAnswer(cell);
      const remarks = [
        isReworded && `worded ${quote(cell.compared.title)}`,
        isAskedOtherwise && cell.answer && describeQuestion(cell.answer),
        onlyIds && `with the id ${cell.compared.id}`,
      ];
      return { copies, label: [label, ...remarks.filter(Boolean)].join(', '), ...rest };
    }),
  };
}
