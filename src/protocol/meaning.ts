import { indexBy } from '../support/collections.js';
import type { JsonPath } from '../support/json.js';
import type { Feedback, Response, SectionPick } from './schemas/feedback.js';
import type { Approval, Tone } from './schemas/parts.js';
import type { Review } from './schemas/review.js';

export const UNSET = 'unset';
export const APPROVAL_LABELS: ReadonlyMap<string, string> = new Map([
  ['approve', 'Approved'],
  ['decline', 'Declined'],
]);

export type GapKind = 'negative' | 'concern' | 'unset';

/** `nothing` is an unset option of a choice that has a pick. */
export type Standing = GapKind | 'open' | 'approval' | 'settled' | 'nothing';

/** A response, an added item or a layer verdict, with what it means. */
export interface Answer {
  source: 'response' | 'added' | 'layer';
  id: string;
  /** The item that would ask it again: itself, or the step of a layer verdict. */
  itemId: string;
  title: string;
  verdict: string;
  label: string;
  standing: Standing;
  at: JsonPath;
  note?: string | null;
  body?: string;
  ref?: string;
  approval?: Approval;
  /** The choice that it is an option of. */
  choice?: SectionPick;
}

export type Answers = Omit<Feedback, 'summary'>;

export function isGap(standing: Standing): standing is GapKind {
  return standing === 'negative' || standing === 'concern' || standing === 'unset';
}

export function isOverruled({ itemId, recommended }: SectionPick): boolean {
  return itemId !== null && recommended !== undefined && itemId !== recommended.itemId;
}

function labelOf(feedback: Answers, verdict: string): string {
  if (verdict === UNSET) return 'not answered';
  const option = feedback.verdictSet.options.find(({ value }) => value === verdict);
  return option?.label ?? APPROVAL_LABELS.get(verdict) ?? verdict;
}

function standingOf(tone: Tone | undefined, response?: Response, choice?: SectionPick): Standing {
  if (!tone) return choice && choice.itemId !== null ? 'nothing' : 'unset';
  if (tone === 'caution' || tone === 'neutral') return 'open';
  if (response?.sectionKind === 'challenge') return tone === 'positive' ? 'concern' : 'settled';
  return tone === 'negative' ? 'negative' : 'settled';
}

/**
 * Real responses often lack `sectionId`. The review knows every item's section; without it, a choice still names its
 * pick and its recommendation as options.
 */
function choiceFinder({ choices = [] }: Answers, review?: Review): (response: Response) => SectionPick | undefined {
  const bySection = indexBy(choices, (choice): string | undefined => choice.sectionId);
  const byPick = indexBy(choices, (choice) => choice.itemId);
  const byRecommendation = indexBy(choices, (choice) => choice.recommended?.itemId);
  const items = indexBy(choices.length ? review?.items : [], (item) => item.id);
  return ({ itemId, sectionId }) => {
    const item = items.get(itemId);
    if (item || sectionId) return bySection.get(item ? item.sectionId : sectionId);
    return byPick.get(itemId) ?? byRecommendation.get(itemId);
  };
}

/** What each answer means. Always derived: a file's own `gaps` and `summary` are checked, never believed. */
export function answersOf(feedback: Answers, review?: Review): Answer[] {
  const tones = new Map(feedback.verdictSet.options.map((option) => [option.value, option.tone]));
  tones.delete(UNSET);
  const choiceOf = choiceFinder(feedback, review);
  const judged = ({
    verdict,
    note,
  }: Pick<Answer, 'verdict' | 'note'>): Pick<Answer, 'verdict' | 'note' | 'label' | 'standing'> => ({
    verdict,
    note,
    label: labelOf(feedback, verdict),
    standing: standingOf(tones.get(verdict)),
  });

  const responses = feedback.responses.map((response, n): Answer => {
    const { itemId, title, verdict, note, ref, approval } = response;
    const choice = choiceOf(response);
    const decided = approval && APPROVAL_LABELS.get(verdict);
    const standing = decided ? 'approval' : standingOf(tones.get(verdict), response, choice);
    const label = decided ?? labelOf(feedback, verdict);
    return {
      source: 'response',
      id: itemId,
      itemId,
      title,
      verdict,
      label,
      standing,
      note,
      ref,
      approval,
      choice,
      at: ['responses', n],
    };
  });
  const added = (feedback.addedItems ?? []).map((item, n): Answer => {
    const { id, title, body } = item;
    return { source: 'added', id, itemId: id, title, body, at: ['addedItems', n], ...judged(item) };
  });
  const layers = (feedback.layerVerdicts ?? []).map((layer, n): Answer => {
    const title = `${layer.stepTitle}: ${layer.entry}`;
    return { source: 'layer', id: layer.id, itemId: layer.stepId, title, at: ['layerVerdicts', n], ...judged(layer) };
  });
  return [...responses, ...added, ...layers];
}

export function summaryOf({ responses, addedItems = [], verdictSet }: Answers): Feedback['summary'] {
  const counts = new Map([...verdictSet.options.map(({ value }) => value), UNSET].map((value) => [value, 0]));
  for (const { verdict } of responses) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  const unset = counts.get(UNSET) ?? 0;
  const total = responses.length;
  return { total, answered: total - unset, unset, added: addedItems.length, byVerdict: Object.fromEntries(counts) };
}

export function gapIdsOf(feedback: Answers): string[] {
  return answersOf(feedback).flatMap((answer) => (isGap(answer.standing) ? [answer.id] : []));
}
