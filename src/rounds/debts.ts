import type { FeedbackDocument } from '../protocol/document.js';
import type { FindingCode } from '../protocol/finding.js';
import { type Answer, answersOf, isGap, UNSET } from '../protocol/meaning.js';
import type { Proposal, Request, SectionPick } from '../protocol/schemas/feedback.js';
import { groupBy, indexBy } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import { normalise, quote, sameText } from '../support/text.js';
import type { Round } from './chain.js';
import { isReplaced } from './copies.js';

/** What the next round has to ask about. */
export type Subject =
  | { type: 'item'; id: string }
  /**
   * `ownsId` is false where the answer of record uses its id for something else. `namesakes` are the titles that other
   * losing copies have under that id: an item with one of those carries that one, not this.
   */
  | { type: 'added'; id: string; ownsId: boolean; byTitle: boolean; namesakes: string[] }
  | { type: 'choice'; id: string; options: string[] }
  | { type: 'mark'; id: string; diagram: string };

/** Something that a round leaves open, and that the next one must carry. */
export interface Debt {
  code: FindingCode;
  round: Round;
  subject: Subject;
  id: string;
  title: string;
  /** What the reviewer said, in a few words. */
  label: string;
  note?: string | null;
  body?: string;
  request?: Request['kind'];
  file: FeedbackDocument;
  at: JsonPath;
}

type Owed = Omit<Debt, 'round' | 'file'>;

export const REQUEST_LABELS: Record<Request['kind'], string> = {
  example: 'asks for an example',
  explain: 'asks for another explanation',
};

export function proposalLabel({ op, text }: Pick<Proposal, 'op' | 'text'>): string {
  const words = quote(normalise(text));
  const labels: Record<Proposal['op'], string> = {
    rename: `rename it to ${words}`,
    'remove-node': 'remove this box',
    'add-node': `add a box ${words} after it`,
    'add-edge': `add this arrow${text ? `, labelled ${words}` : ''}`,
    'remove-edge': 'remove this arrow',
    'relabel-edge': `label this arrow ${words}`,
  };
  return `proposal: ${labels[op]}`;
}

function owedAnswer(
  code: FindingCode,
  { id, itemId, title, label, note, body, at, source, verdict }: Answer,
  subject?: Subject,
): Owed {
  const said = source === 'added' && verdict === UNSET ? 'raised by the reviewer' : label;
  return { code, subject: subject ?? { type: 'item', id: itemId }, id, title, label: said, note, body, at };
}

function owedChoice(code: FindingCode, choice: SectionPick, n: number, options: readonly Answer[] = []): Owed {
  const { sectionId: id, sectionLabel: title, itemId, title: picked } = choice;
  const subject: Subject = { type: 'choice', id, options: options.map((option) => option.id) };
  return {
    code,
    subject,
    id,
    title,
    label: itemId === null ? 'no option picked' : `picked ${quote(picked ?? itemId)}`,
    at: ['choices', n],
  };
}

function owedRequest(code: FindingCode, { itemId: id, title, kind, note }: Request, n: number): Owed {
  return { code, subject: { type: 'item', id }, id, title, label: REQUEST_LABELS[kind], note, at: ['requests', n] };
}

function* owedByRecord({ feedback }: FeedbackDocument, answers: Answer[]): Iterable<Owed> {
  const unsetOptions = groupBy(
    answers.filter(({ standing }) => standing === 'unset'),
    (answer) => answer.choice,
  );
  for (const answer of answers) {
    if (answer.source === 'added')
      yield owedAnswer('added-items-carried', answer, {
        type: 'added',
        id: answer.id,
        ownsId: true,
        byTitle: false,
        namesakes: [],
      });
    else if (answer.standing === 'unset' && answer.choice) continue;
    else if (isGap(answer.standing)) yield owedAnswer('gaps-carried', answer);
    else if (answer.standing === 'open' && answer.source === 'response')
      yield owedAnswer('open-answers-carried', answer);
  }
  for (const [n, choice] of (feedback.choices ?? []).entries()) {
    if (unsetOptions.has(choice)) yield owedChoice('gaps-carried', choice, n, unsetOptions.get(choice));
  }
  for (const [n, request] of (feedback.requests ?? []).entries())
    yield { ...owedRequest('requests-answered', request, n), request: request.kind };
  for (const [n, { id, diagram, label, note }] of (feedback.comments ?? []).entries()) {
    yield {
      code: 'comments-answered',
      subject: { type: 'mark', id, diagram },
      id,
      title: label,
      label: 'comment',
      note,
      at: ['comments', n],
    };
  }
  for (const [n, proposal] of (feedback.proposals ?? []).entries()) {
    const { id, diagram, label, why } = proposal;
    yield {
      code: 'proposals-answered',
      subject: { type: 'mark', id, diagram },
      id,
      title: label,
      label: proposalLabel(proposal),
      note: why,
      at: ['proposals', n],
    };
  }
}

/** What a losing copy says that the record does not. What it left unset needs nothing. */
function* owedByOther(
  { feedback }: FeedbackDocument,
  answers: Answer[],
  record: FeedbackDocument,
  recorded: Answer[],
  titlesById: ReadonlyMap<string, { title: string }[]>,
): Iterable<Owed> {
  const code = 'differences-asked-again';
  const keyOf = ({ source, id, title }: Answer): string => `${source} ${source === 'added' ? normalise(title) : id}`;
  const byKey = indexBy(recorded, keyOf);
  const usedIds = new Set(recorded.map(({ id }) => id));
  const adds = (text?: string | null, known?: string | null): boolean =>
    normalise(text) !== '' && !sameText(text, known);

  for (const answer of answers) {
    const known = byKey.get(keyOf(answer));
    const saysMore =
      (answer.verdict !== UNSET && answer.verdict !== known?.verdict) ||
      adds(answer.note, known?.note) ||
      adds(answer.body, known?.body);
    if (answer.source !== 'added') {
      if (saysMore) yield owedAnswer(code, answer);
    } else if (saysMore || !known) {
      const id = known?.id ?? answer.id;
      yield owedAnswer(code, answer, {
        type: 'added',
        id,
        ownsId: known !== undefined || !usedIds.has(id),
        byTitle: true,
        namesakes: (titlesById.get(id) ?? [])
          .map(({ title }) => normalise(title))
          .filter((title) => title !== normalise(answer.title)),
      });
    }
  }
  const picks = indexBy(record.feedback.choices, (choice) => choice.sectionId);
  const options = groupBy([...answers, ...recorded], (answer) => answer.choice?.sectionId);
  for (const [n, choice] of (feedback.choices ?? []).entries()) {
    if (choice.itemId !== null && choice.itemId !== picks.get(choice.sectionId)?.itemId)
      yield owedChoice(code, choice, n, options.get(choice.sectionId));
  }
  const requests = indexBy(record.feedback.requests, ({ kind, itemId }) => `${kind} ${itemId}`);
  for (const [n, request] of (feedback.requests ?? []).entries()) {
    const known = requests.get(`${request.kind} ${request.itemId}`);
    if (!known || adds(request.note, known.note)) yield owedRequest(code, request, n);
  }
}

/** Nothing is owed while no copy is chosen: the rules wait. */
export function debtsOf(round: Round): Debt[] {
  const { chosen: record, copies } = round.competing();
  const file = record?.document;
  if (!file) return [];
  const review = round.questions?.review;
  const recorded = answersOf(file.feedback, review);
  const others = copies.flatMap((copy) => (copy !== record && !isReplaced(copy) && copy.document) || []);
  const titlesById = groupBy(
    others.flatMap(({ feedback }) => feedback.addedItems ?? []),
    ({ id }) => id,
  );
  return [
    ...[...owedByRecord(file, recorded)].map((owed) => ({ ...owed, round, file })),
    ...others.flatMap((other) =>
      [...owedByOther(other, answersOf(other.feedback, review), file, recorded, titlesById)].map((owed) => ({
        ...owed,
        round,
        file: other,
      })),
    ),
  ];
}
